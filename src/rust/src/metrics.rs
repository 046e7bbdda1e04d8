//! Bindings of metrics.

use extendr_api::prelude::*;

extendr_module! {
    mod metrics;
}
