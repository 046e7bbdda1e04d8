//! Work on one column at a time. A table is a double matrix or a list of numeric vectors, which is
//! read where it lies: a data frame is spared the copy into a matrix and back.

use crate::columns::numbers;
use crate::convert::{doubles, elements, matrix, to_matrix};
use crate::slots::Slots;
use crate::threads::parallel;
use caretrs_core::tasks::each;
use caretrs_core::{Cancel, Error, Result};
use extendr_api::prelude::*;
use rayon::prelude::*;

/// Lends `work` the columns of a table, which are of one length.
pub fn lend_columns<T>(x: &Robj, work: impl FnOnce(&[&[f64]]) -> Result<T>) -> Result<T> {
    if !x.is_list() {
        let x = matrix(x)?;
        return work(&Vec::from_iter((0..x.cols()).map(|j| x.column(j))));
    }
    let vectors = elements(x)?;
    let widened = vectors.iter().map(numbers).collect::<Result<Vec<_>>>()?;
    if widened.iter().any(|other| other.len() != widened[0].len()) {
        return Err(Error::input("The table's columns differ in length."));
    }
    work(&Vec::from_iter(widened.iter().map(|column| &**column)))
}

pub fn each_column<T: Send>(
    x: &Robj,
    threads: i32,
    work: &(dyn Fn(&[f64], &Cancel) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    lend_columns(x, |columns| {
        parallel(threads, |cancel| {
            each(columns.len(), cancel, &|j| work(columns[j], cancel))
        })
    })
}

/// A matrix with a column of `size` statistics for each column of `x`.
pub fn tabulate(
    x: &Robj,
    size: usize,
    threads: i32,
    statistics: &(dyn Fn(&[f64]) -> Vec<f64> + Sync),
) -> Result<Robj> {
    let table = each_column(x, threads, &|column, _| Ok(statistics(column)))?;
    Ok(to_matrix(&table.concat(), size, table.len()))
}

/// The estimates in `table`, if it has `size` for each of so many `columns`.
pub fn parameters(table: &Robj, size: usize, columns: usize) -> Result<&[f64]> {
    let values = doubles(table)?;
    match values.len() == size * columns {
        true => Ok(values),
        false => Err(Error::input("The estimates do not match the columns.")),
    }
}

/// Writes a new column from the parameters and the values of an old one.
type Filler<'a> = dyn Fn(&[f64], &[f64], &mut [f64]) + Sync + 'a;

/// A new table in the form of `x`, without names. `table` has `size` parameters for each column.
pub fn transform(x: &Robj, table: &Robj, size: usize, threads: i32, fill: &Filler) -> Result<Robj> {
    lend_columns(x, |columns| {
        let table = parameters(table, size, columns.len())?;
        let fill_all = |outs: Vec<&mut [f64]>| {
            let parts = (table.par_chunks(size), columns, outs).into_par_iter();
            parallel(threads, |cancel| {
                parts.try_for_each(|(own, old, out)| cancel.check().map(|()| fill(own, old, out)))
            })
        };
        if x.is_list() {
            let mut list = List::new(columns.len());
            let rows = columns.first().map_or(0, |column| column.len());
            fill_all(Slots::blank_columns(&mut list, rows))?;
            return Ok(list.into());
        }
        let mut out = RMatrix::<f64>::new(x.nrows(), columns.len());
        fill_all(out.data_mut().chunks_mut(x.nrows().max(1)).collect())?;
        Ok(out.into())
    })
}
