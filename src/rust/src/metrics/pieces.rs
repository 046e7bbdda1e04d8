//! Scoring every candidate on every resample.

use crate::convert::{from_rows, integers};
use crate::threads::parallel;
use caretrs_core::tasks::each;
use caretrs_core::{Cancel, Result};
use extendr_api::prelude::*;
use std::ops::Range;

pub fn nan_to_na(value: f64) -> f64 {
    if value.is_nan() {
        f64::na()
    } else {
        value
    }
}

/// Each candidate on each resample, whose held-out rows follow one another.
pub struct Pieces {
    resamples: Vec<Range<usize>>,
    pub candidates: usize,
}

impl Pieces {
    pub fn new(sizes: &Robj, candidates: usize) -> Result<Self> {
        let mut end = 0;
        let resamples = Vec::from_iter(integers(sizes)?.iter().map(|&size| {
            end += size as usize;
            end - size as usize..end
        }));
        Ok(Self {
            resamples,
            candidates,
        })
    }

    pub fn len(&self) -> usize {
        self.candidates * self.resamples.len()
    }

    /// The candidate and the rows of a piece. Resamples vary fastest.
    pub fn locate(&self, piece: usize) -> (usize, Range<usize>) {
        let count = self.resamples.len();
        (piece / count, self.resamples[piece % count].clone())
    }

    /// The predictions and the truth of a piece. `pred` has a column for each candidate.
    pub fn slices<'a, T>(&self, piece: usize, pred: &'a [T], obs: &'a [T]) -> (&'a [T], &'a [T]) {
        let (candidate, rows) = self.locate(piece);
        (&pred[candidate * obs.len()..][rows.clone()], &obs[rows])
    }

    /// A matrix with a row for each piece.
    pub fn score(
        &self,
        threads: i32,
        row: impl Fn(usize, &Cancel) -> Result<Vec<f64>> + Sync,
    ) -> Result<Robj> {
        let rows = parallel(threads, |cancel| {
            each(self.len(), cancel, &|piece| row(piece, cancel))
        })?;
        Ok(from_rows(&rows.concat(), rows.first().map_or(0, Vec::len)))
    }
}
