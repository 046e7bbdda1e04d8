//! The binding behind `check_room()` in R/memory.R.

use crate::reply::reply;
use extendr_api::prelude::*;

#[extendr]
fn rs_fits(bytes: f64) -> Robj {
    reply(|| Ok(caretrs_core::memory::fits(bytes as usize)))
}

extendr_module! {
    mod memory;
    fn rs_fits;
}
