//! What the bindings of forests and boosting share.

use crate::by_column::lend_columns;
use crate::convert::{field, rows};
use caretrs_core::{Error, Result};
use extendr_api::prelude::*;

pub fn damaged() -> Error {
    Error::input("The fit is damaged: its trees are incomplete or malformed.")
}

/// Lends `work` the columns that `tree_columns()` has picked, at least one, without copying them.
pub fn with_columns<T>(data: &Robj, work: impl FnOnce(&[&[f64]]) -> Result<T>) -> Result<T> {
    let values = field(data, "values");
    lend_columns(&values, |all| {
        let picked = match values.is_matrix() {
            true => rows(&field(data, "positions"), all.len())?,
            false => (0..all.len() as u32).collect(),
        };
        match picked.is_empty() {
            true => Err(damaged()),
            false => work(&Vec::from_iter(picked.iter().map(|&j| all[j as usize]))),
        }
    })
}
