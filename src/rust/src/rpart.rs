//! Bindings of rpart.

use extendr_api::prelude::*;

extendr_module! {
    mod rpart;
}
