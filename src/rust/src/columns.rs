//! Between the columns of a data frame and a matrix. In R each column would cost several calls and
//! each step a copy.

use crate::convert::{doubles, elements, expected, integers, matrix, require_room};
use crate::reply::reply;
use crate::slots::Slots;
use caretrs_core::data::Matrix;
use caretrs_core::linalg::vectorized;
use caretrs_core::{Error, Result};
use extendr_api::prelude::*;
use std::borrow::Cow;

/// Doubles as they are, or integers as doubles.
pub fn numbers(column: &Robj) -> Result<Cow<'_, [f64]>> {
    if column.is_real() {
        return Ok(doubles(column)?.into());
    }
    let (values, missing) = (integers(column)?, f64::na());
    require_room(column, size_of::<f64>())?;
    let widen = |&value: &i32| if value.is_na() { missing } else { value.into() };
    Ok(values.iter().map(widen).collect())
}

#[extendr]
fn rs_bare_numbers(columns: Robj) -> Robj {
    reply(|| {
        let list = columns.as_list().ok_or_else(|| expected("a list"))?;
        Ok(Slots::of(&list).bare_numbers())
    })
}

/// A matrix of `rows` rows. A column's entry in `codings` is `NULL` if it holds numbers, and for a
/// factor a matrix with the row that stands for each level.
#[extendr]
fn rs_bind_columns(columns: Robj, codings: Robj, rows: i32) -> Robj {
    reply(|| {
        let (columns, codings, rows) = (elements(&columns)?, elements(&codings)?, rows as usize);
        let width = |(column, coding): (&Robj, &Robj)| match coding.is_null() {
            true => column.ncols(),
            false => coding.ncols(),
        };
        let widths = Vec::from_iter(columns.iter().zip(&codings).map(width));
        let mut out = RMatrix::<f64>::new(rows, widths.iter().sum());
        let mut rest = out.data_mut();
        for ((column, coding), width) in columns.iter().zip(&codings).zip(widths) {
            let block;
            (block, rest) = rest.split_at_mut(rows * width);
            if column.len() != if coding.is_null() { block.len() } else { rows } {
                return Err(Error::input("The table's columns differ in length."));
            }
            match coding.is_null() {
                true => block.copy_from_slice(&numbers(column)?),
                false => look_up(integers(column)?, matrix(coding)?, block),
            }
        }
        Ok(out)
    })
}

fn look_up(codes: &[i32], coding: Matrix, out: &mut [f64]) {
    let missing = f64::na();
    for (values, out) in coding.columns().zip(out.chunks_mut(codes.len().max(1))) {
        for (slot, &code) in out.iter_mut().zip(codes) {
            let level = (code as usize).wrapping_sub(1);
            *slot = values.get(level).copied().unwrap_or(missing);
        }
    }
}

#[extendr]
fn rs_matrix_columns(x: Robj) -> Robj {
    reply(|| {
        let x = matrix(&x)?;
        let mut list = List::new(x.cols());
        for (column, out) in x.columns().zip(Slots::blank_columns(&mut list, x.rows())) {
            out.copy_from_slice(column);
        }
        Ok(list)
    })
}

/// The number of `rows` with a missing value in a list of factors, numbers and numeric matrices.
#[extendr]
fn rs_count_incomplete(columns: Robj, rows: f64) -> Robj {
    reply(|| {
        let (mut gaps, rows) = (Vec::new(), rows as usize);
        for column in elements(&columns)? {
            match column.as_real_slice() {
                Some(values) => mark(&mut gaps, rows, values, f64::is_nan),
                None => mark(&mut gaps, rows, integers(&column)?, |code| code.is_na()),
            }
        }
        Ok(gaps.into_iter().filter(|&gap| gap).count() as f64)
    })
}

/// `gaps` stays empty until a value is missing.
fn mark<T: Copy>(gaps: &mut Vec<bool>, rows: usize, values: &[T], is_missing: impl Fn(T) -> bool) {
    let any_missing = vectorized(
        #[inline(always)]
        || values.iter().fold(false, |any, &x| any | is_missing(x)),
    );
    if any_missing {
        gaps.resize(rows, false);
        for column in values.chunks(rows.max(1)) {
            let cells = gaps.iter_mut().zip(column);
            vectorized(
                #[inline(always)]
                || cells.for_each(|(gap, &value)| *gap |= is_missing(value)),
            );
        }
    }
}

extendr_module! {
    mod columns;
    fn rs_count_incomplete;
    fn rs_bare_numbers;
    fn rs_bind_columns;
    fn rs_matrix_columns;
}
