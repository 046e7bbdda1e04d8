//! Bindings of preprocess.

use extendr_api::prelude::*;

extendr_module! {
    mod preprocess;
}
