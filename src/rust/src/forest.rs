//! Bindings of forest.

use extendr_api::prelude::*;

extendr_module! {
    mod forest;
}
