//! The columns of the model matrix, over all rows of the data.

use crate::data::{ColumnKind, Dataset, Features};
use crate::{Error, Result};
use std::borrow::Cow;

/// Numeric columns as they are, and an indicator for each level of a factor but the first. Other
/// contrasts span the same space, so they predict the same.
pub struct Design<'a> {
    pub columns: Vec<Cow<'a, [f64]>>,
    /// What may be subtracted from each column when there is an intercept to absorb it.
    pub shifts: Vec<f64>,
}

impl<'a> Design<'a> {
    pub fn new(data: &Dataset<'a>) -> Self {
        let mut columns = Vec::new();
        for (column, kind) in data.x.matrix.columns().zip(&data.x.kinds) {
            let indicator = |level| {
                column
                    .iter()
                    .map(|&code| f64::from(code == level as f64))
                    .collect()
            };
            match levels(kind) {
                Some(count) => columns.extend((1..count).map(indicator).map(Cow::Owned)),
                None => columns.push(Cow::Borrowed(column)),
            }
        }
        let shifts = columns.iter().map(|column| shift(column)).collect();
        Self { columns, shifts }
    }

    /// For `coefficients` that begin with the intercept.
    pub fn linear_predictor(
        &self,
        coefficients: &[f64],
        offset: Option<&[f64]>,
        rows: &[u32],
    ) -> Vec<f64> {
        let known =
            |&row: &u32| coefficients[0] + offset.map_or(0.0, |offset| offset[row as usize]);
        let mut eta: Vec<f64> = rows.iter().map(known).collect();
        for (column, slope) in self.columns.iter().zip(&coefficients[1..]) {
            for (eta, &row) in eta.iter_mut().zip(rows) {
                *eta += slope * column[row as usize];
            }
        }
        eta
    }
}

fn levels(kind: &ColumnKind) -> Option<usize> {
    match *kind {
        ColumnKind::Numeric => None,
        ColumnKind::Ordered { levels } | ColumnKind::Unordered { levels } => Some(levels),
    }
}

/// A column far from zero is nearly parallel to the intercept, and is centred. One that is mostly
/// zero is not: once its other rows lose their weight, centring would make it parallel.
fn shift(column: &[f64]) -> f64 {
    let sample = || column.iter().step_by(column.len() / 256 + 1);
    let count = sample().count() as f64;
    let mean = sample().sum::<f64>() / count;
    let variance = sample().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
    match mean * mean > 4.0 * variance {
        true => mean,
        false => 0.0,
    }
}

/// As in R, a fit cannot predict for a level that it has not seen.
pub fn check_levels(x: &Features, train: &[u32], test: &[u32]) -> Result<()> {
    for (index, (column, kind)) in x.matrix.columns().zip(&x.kinds).enumerate() {
        let Some(count @ 2..) = levels(kind) else {
            continue;
        };
        let level = |&row: &u32| column[row as usize] as usize;
        let mut seen = vec![false; count];
        train.iter().for_each(|row| seen[level(row)] = true);
        if test.iter().any(|row| !seen[level(row)]) {
            return Err(Error::column(
                index,
                "has a level that the training rows lack",
            ));
        }
    }
    Ok(())
}
