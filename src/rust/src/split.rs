//! Bindings of split.

use extendr_api::prelude::*;

extendr_module! {
    mod split;
}
