//! Bindings of the errors of numeric predictions.

use super::pieces::{nan_to_na, Pieces};
use crate::columns::numbers;
use crate::convert::doubles;
use crate::reply::reply;
use crate::slots::is_bare;
use caretrs_core::metrics::regression::{mean_loss, Pairs};
use extendr_api::prelude::*;

/// A row for each piece: RMSE, MSE, MAE, squared correlation and explained variance.
#[extendr]
fn rs_regression_errors(pred: Robj, obs: Robj, sizes: Robj, weights: Robj, threads: i32) -> Robj {
    reply(|| {
        let pieces = Pieces::new(&sizes, pred.ncols())?;
        let (pred, obs, weights) = (doubles(&pred)?, doubles(&obs)?, weights.as_real_slice());
        pieces.score(threads, |piece, _| {
            let (pred, obs) = pieces.slices(piece, pred, obs);
            let weights = weights.map(|weights| &weights[pieces.locate(piece).1]);
            let e = Pairs { pred, obs, weights }.errors();
            let row = [
                e.mean_squared.sqrt(),
                e.mean_squared,
                e.mean_absolute,
                e.squared_correlation,
                e.explained,
            ];
            Ok(row.map(nan_to_na).to_vec())
        })
    })
}

/// The mean squared or absolute error of two plain, complete vectors; `NULL` for any other input.
#[extendr]
fn rs_mean_error(pred: Robj, obs: Robj, squared: bool) -> Robj {
    reply(|| {
        if !is_bare(&pred) || !is_bare(&obs) || pred.len() != obs.len() {
            return Ok(Robj::default());
        }
        let (pred, obs) = (numbers(&pred)?, numbers(&obs)?);
        let mean = match squared {
            true => mean_loss(&pred, &obs, |error| error * error),
            false => mean_loss(&pred, &obs, f64::abs),
        };
        Ok(if mean.is_nan() {
            Robj::default()
        } else {
            mean.into()
        })
    })
}

#[extendr]
fn rs_median_error(pred: Robj, obs: Robj, weights: Robj) -> Robj {
    reply(|| {
        let (pred, obs, weights) = (doubles(&pred)?, doubles(&obs)?, weights.as_real_slice());
        Ok(nan_to_na(
            Pairs { pred, obs, weights }.median_absolute_error(),
        ))
    })
}

extendr_module! {
    mod numbers;
    fn rs_mean_error;
    fn rs_median_error;
    fn rs_regression_errors;
}
