//! Bindings of linear.

use extendr_api::prelude::*;

extendr_module! {
    mod linear;
}
