//! Errors travel to R as values. Raising them from Rust would skip destructors, and extendr uses
//! the text as a C format, so a `%` in a column name could crash R.

use caretrs_core::error::catch_panic;
use caretrs_core::{Error, Result};
use extendr_api::prelude::*;

/// The value of `work`, or a `caretrs_failure` that `native()` raises in R.
pub fn reply<T: Into<Robj>>(work: impl FnOnce() -> Result<T>) -> Robj {
    catch_panic(|| work().map(Into::into)).unwrap_or_else(|error| failure(&error))
}

pub fn failure(error: &Error) -> Robj {
    let mut failure = match error {
        Error::Column { index, problem } => list!(column = *index as i32 + 1, message = problem),
        Error::Interrupted => list!(interrupted = true),
        _ => list!(message = error.to_string()),
    };
    failure
        .set_class(["caretrs_failure"])
        .expect("a list takes a class");
    failure.into()
}
