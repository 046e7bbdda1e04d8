//! Bindings of compare.

use extendr_api::prelude::*;

extendr_module! {
    mod compare;
}
