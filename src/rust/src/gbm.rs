//! Bindings of gbm.

use extendr_api::prelude::*;

extendr_module! {
    mod gbm;
}
