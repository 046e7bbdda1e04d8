//! What the bindings of forests and boosting share.

use crate::convert::{doubles, elements, field, matrix, rows};
use caretrs_core::{Error, Result};
use extendr_api::prelude::*;

pub fn damaged() -> Error {
    Error::input("The fit is damaged: its trees are incomplete or malformed.")
}

/// Lends `work` the columns that `tree_columns()` has picked, at least one, without copying them.
pub fn with_columns<T>(data: &Robj, work: impl FnOnce(&[&[f64]]) -> Result<T>) -> Result<T> {
    let values = field(data, "values");
    let vectors;
    let columns: Vec<&[f64]> = if values.is_matrix() {
        let all = matrix(&values)?;
        let positions = rows(&field(data, "positions"), all.cols())?;
        positions.iter().map(|&j| all.column(j as usize)).collect()
    } else {
        vectors = elements(&values)?;
        vectors.iter().map(doubles).collect::<Result<_>>()?
    };
    match columns.first() {
        Some(first) if columns.iter().all(|column| column.len() == first.len()) => work(&columns),
        _ => Err(damaged()),
    }
}
