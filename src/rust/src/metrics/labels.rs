//! Bindings of class labels and their confusion tables.

use super::pieces::Pieces;
use crate::columns::numbers;
use crate::convert::{from_rows, integers, matrix};
use crate::reply::reply;
use caretrs_core::data::Matrix;
use caretrs_core::metrics::confusion::{asymmetry, count_pairs, Binary, Margins};
use caretrs_core::metrics::labels;
use extendr_api::prelude::*;

/// The confusion tables of all pieces, one after another.
#[extendr]
fn rs_confusion_counts(pred: Robj, obs: Robj, sizes: Robj, classes: i32) -> Robj {
    reply(|| {
        let pieces = Pieces::new(&sizes, pred.ncols())?;
        let (pred, obs) = (integers(&pred)?, integers(&obs)?);
        let mut cells = Vec::new();
        for (pred, obs) in (0..pieces.len()).map(|piece| pieces.slices(piece, pred, obs)) {
            let counts = count_pairs(pred, obs, classes as usize);
            cells.extend(counts.into_iter().map(|count| count as i32));
        }
        Ok(cells)
    })
}

/// The statistics of a square table. `by_class` has a row for each of the classes `wanted`, at
/// the corresponding `prevalence` if that is not `NULL`.
#[extendr]
fn rs_table_statistics(table: Robj, wanted: Robj, prevalence: Robj, beta: f64) -> Robj {
    reply(|| {
        let table = matrix(&table)?;
        let margins = Margins::of_table(table);
        let prevalence = prevalence.as_real_slice();
        let rates = |(row, &class): (usize, &i32)| -> [f64; Binary::STATISTICS] {
            let binary = margins.against_rest(class as usize - 1);
            let rates = binary.statistics(prevalence.map(|given| given[row]), beta);
            rates.map(|rate| rate.unwrap_or(f64::na()))
        };
        let by_class = Vec::from_iter(integers(&wanted)?.iter().enumerate().map(rates));
        Ok(list!(
            by_class = from_rows(by_class.as_flattened(), Binary::STATISTICS),
            total = margins.total(),
            correct = margins.correct(),
            kappa = margins.kappa(),
            no_information = margins.no_information_rate(),
            asymmetry = asymmetry(table)
        ))
    })
}

/// The statistic at position `at` of a row of `by_class`, for the classes flagged `positive` as one.
/// There is a value for each `prevalence`, or one for the table's own if that is `NULL`.
#[extendr]
fn rs_rate(table: Robj, positive: Robj, at: i32, prevalence: Robj, beta: f64) -> Robj {
    reply(|| {
        let flags = positive.as_logical_slice().unwrap_or_default();
        let flags = Vec::from_iter(flags.iter().map(Rbool::is_true));
        let counts = numbers(&table)?;
        let sides = Margins::of_sides(Matrix::new(&counts, flags.len(), flags.len()), &flags);
        let rate = |prevalence| sides.statistics(prevalence, beta)[at as usize - 1];
        let rates = match prevalence.as_real_slice() {
            Some(given) => given.iter().copied().map(Some).map(rate).collect(),
            None => vec![rate(None)],
        };
        Ok(rates)
    })
}

/// `list(values, codes)` for whole numbers that are close together; otherwise `NULL`.
#[extendr]
fn rs_encode_labels(x: Robj) -> Robj {
    reply(|| {
        let mut encoded = Robj::alloc_vector(extendr_ffi::SEXPTYPE::INTSXP, x.len());
        let codes = encoded.as_integer_slice_mut().unwrap_or_default();
        codes.fill(i32::MIN);
        let whole = |value: i32| {
            if value == i32::MIN {
                f64::NAN
            } else {
                f64::from(value)
            }
        };
        let values = match x.as_real_slice() {
            Some(numbers) => labels::encode(numbers, |value| value, codes),
            None => labels::encode(integers(&x)?, whole, codes),
        };
        Ok(values.map_or_else(Robj::default, |values| {
            list!(values = values, codes = encoded).into()
        }))
    })
}

extendr_module! {
    mod labels;
    fn rs_confusion_counts;
    fn rs_encode_labels;
    fn rs_rate;
    fn rs_table_statistics;
}
