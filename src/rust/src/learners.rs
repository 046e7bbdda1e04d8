//! Bindings of learners.

use extendr_api::prelude::*;

extendr_module! {
    mod learners;
}
