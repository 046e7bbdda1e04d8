//! R values as the core's types, and back. Readers borrow R's memory where they can.
//!
//! A reader fails, rather than panics, on a value of the wrong shape: saved fits can be damaged.

use crate::slots::element_named;
use caretrs_core::data::{ColumnKind, Dataset, Features, Matrix, Outcome};
use caretrs_core::memory::{can_allocate, MARGIN};
use caretrs_core::{Error, Result};
use extendr_api::prelude::*;

pub fn expected(what: &str) -> Error {
    Error::input(format!("The object is malformed: expected {what}."))
}

/// Copies of a long vector that are too small to be estimated in R still need the margin.
fn require_margin(value: &Robj) -> Result<()> {
    require_room(value, 0)
}

/// The margin, beside so many `bytes` for each element of `value`.
pub fn require_room(value: &Robj, bytes: usize) -> Result<()> {
    let needed = MARGIN + bytes * value.len();
    if value.len() < 30_000 || can_allocate(needed) {
        return Ok(());
    }
    // SAFETY: each `Robj` protects its value, and an error in a finalizer does not leave R.
    unsafe { R_gc() };
    match can_allocate(needed) {
        true => Ok(()),
        false => Err(Error::input(
            "The data would need more memory than R has left.",
        )),
    }
}

/// The element `name` of a list; `NULL` where there is none.
pub fn field(list: &Robj, name: &str) -> Robj {
    element_named(list, name).unwrap_or_default()
}

/// The element `name` of a list as a number, flag or string.
pub fn scalar<T: TryFrom<Robj>>(list: &Robj, name: &str) -> Result<T> {
    T::try_from(field(list, name)).map_err(|_| expected(&format!("a single value for `{name}`")))
}

/// The elements of a list.
pub fn elements(list: &Robj) -> Result<Vec<Robj>> {
    Ok(list
        .as_list()
        .ok_or_else(|| expected("a list"))?
        .values()
        .collect())
}

/// Ties the life of a slice to the list that holds its vector, not to a passing handle.
fn held_by<'a, T>(_list: &'a Robj, slice: &[T]) -> &'a [T] {
    // SAFETY: callers pass a slice of an element of the list, which keeps that element alive.
    unsafe { std::slice::from_raw_parts(slice.as_ptr(), slice.len()) }
}

extern "C" {
    fn R_gc();
    fn REAL_RO(vector: *mut std::ffi::c_void) -> *const f64;
}

/// extendr asks R for writable memory, which copies a matrix that has only had its names changed.
pub fn doubles(value: &Robj) -> Result<&[f64]> {
    require_margin(value)?;
    match (value.is_real(), value.len()) {
        (false, _) => Err(expected("doubles")),
        (true, 0) => Ok(&[]),
        // SAFETY: the vector holds `length` doubles and outlives the slice.
        (true, length) => {
            Ok(unsafe { std::slice::from_raw_parts(REAL_RO(value.get().cast()), length) })
        }
    }
}

/// Integers or factor codes. This expands `1:n` in place; [`rows`] does not.
pub fn integers(value: &Robj) -> Result<&[i32]> {
    require_margin(value)?;
    value.as_integer_slice().ok_or_else(|| expected("integers"))
}

pub fn matrix(value: &Robj) -> Result<Matrix<'_>> {
    match value.is_matrix() {
        true => Ok(Matrix::new(doubles(value)?, value.nrows(), value.ncols())),
        false => Err(expected("a matrix")),
    }
}

pub fn doubles_field<'a>(list: &'a Robj, name: &str) -> Result<&'a [f64]> {
    Ok(held_by(list, doubles(&field(list, name))?))
}

pub fn integers_field<'a>(list: &'a Robj, name: &str) -> Result<&'a [i32]> {
    Ok(held_by(list, integers(&field(list, name))?))
}

pub fn matrix_field<'a>(list: &'a Robj, name: &str) -> Result<Matrix<'a>> {
    let element = field(list, name);
    let shape = matrix(&element)?;
    let values = held_by(list, shape.values());
    Ok(Matrix::new(values, shape.rows(), shape.cols()))
}

/// R's positions or factor codes, from 1 to `limit`, counted from zero.
pub fn rows(value: &Robj, limit: usize) -> Result<Vec<u32>> {
    require_margin(value)?;
    let from_zero = |position: i32| (position as u32).wrapping_sub(1);
    let rows: Vec<u32> = match Integers::try_from(value) {
        Ok(source) if value.is_altrep() => {
            let mut copied = vec![Rint::default(); source.len()];
            source.get_region(0, &mut copied);
            copied.into_iter().map(|i| from_zero(i.0)).collect()
        }
        _ => integers(value)?.iter().copied().map(from_zero).collect(),
    };
    match rows.iter().max() {
        Some(&last) if last as usize >= limit => Err(expected(&format!("positions up to {limit}"))),
        _ => Ok(rows),
    }
}

/// The result of `native_features()`.
pub fn features(list: &Robj) -> Result<Features<'_>> {
    let matrix = matrix_field(list, "values")?;
    let described = integers_field(list, "levels")?
        .iter()
        .zip(integers_field(list, "ordered")?);
    let kinds =
        Vec::from_iter(
            described.map(|(&levels, &ordered)| match (levels as usize, ordered) {
                (0, _) => ColumnKind::Numeric,
                (levels, 0) => ColumnKind::Unordered { levels },
                (levels, _) => ColumnKind::Ordered { levels },
            }),
        );
    match kinds.len() == matrix.cols() {
        true => Ok(Features { matrix, kinds }),
        false => Err(expected("a description of each column")),
    }
}

/// The result of `native_dataset()`.
pub fn dataset(list: &Robj) -> Result<Dataset<'_>> {
    let x = features(list)?;
    let y = field(list, "y");
    let per_row = |name| match field(list, name) {
        absent if absent.is_null() => Ok(None),
        found if found.len() == x.matrix.rows() => doubles_field(list, name).map(Some),
        _ => Err(expected(&format!("one `{name}` value for each row"))),
    };
    let (weights, offset) = (per_row("weights")?, per_row("offset")?);
    if y.nrows() != x.matrix.rows() {
        return Err(expected("an outcome for each row"));
    }
    let y = match y.levels().map(Iterator::count) {
        Some(count) => Outcome::Classes {
            codes: rows(&y, count)?,
            count,
        },
        None if y.is_matrix() => Outcome::Labels(matrix_field(list, "y")?),
        None => Outcome::Numeric(doubles_field(list, "y")?),
    };
    Ok(Dataset {
        x,
        y,
        weights,
        offset,
    })
}

/// Positions counted from zero, as R's.
pub fn to_positions(rows: &[u32]) -> Robj {
    let mut out = Robj::alloc_vector(extendr_ffi::SEXPTYPE::INTSXP, rows.len());
    let slots = out.as_integer_slice_mut().unwrap_or_default();
    for (slot, &row) in slots.iter_mut().zip(rows) {
        *slot = row as i32 + 1;
    }
    out
}

/// A matrix from column-major values.
pub fn to_matrix(values: &[f64], rows: usize, cols: usize) -> Robj {
    let mut out = RMatrix::<f64>::new(rows, cols);
    out.data_mut().copy_from_slice(values);
    out.into()
}

/// A matrix from row-major values.
pub fn from_rows(values: &[f64], cols: usize) -> Robj {
    let rows = values.len() / cols.max(1);
    RMatrix::new_matrix(rows, cols, |row, col| values[row * cols + col]).into()
}
