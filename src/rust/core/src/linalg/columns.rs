//! Reading the columns of a matrix at some of its rows.

use super::vectorized;
use crate::data::Matrix;
use crate::{Error, Result};

impl Matrix<'_> {
    /// Blames the first column that is missing or infinite in one of `rows`.
    pub fn require_finite(&self, rows: &[u32]) -> Result<()> {
        let finite = |column: &[f64]| rows.iter().all(|&row| column[row as usize].is_finite());
        match self.columns().position(|column| !finite(column)) {
            Some(column) => Err(Error::column(column, "has missing or infinite values")),
            None => Ok(()),
        }
    }

    /// [`Self::require_finite`] for all rows.
    pub fn require_all_finite(&self) -> Result<()> {
        self.require_finite(&Vec::from_iter(0..self.rows() as u32))
    }
}

/// Replaces the contents of `out` by `column` at `rows`.
#[inline]
pub fn gather(column: &[f64], rows: &[u32], out: &mut Vec<f64>) {
    out.clear();
    out.extend(rows.iter().map(|&row| column[row as usize]));
}

/// Subtracts from `values` their mean under `weights`, which sum to `total`, and returns it.
///
/// The mean is taken around the first value, so columns far from zero keep their digits and a
/// constant column becomes exactly zero.
pub fn centre(values: &mut [f64], weights: &[f64], total: f64) -> f64 {
    let first = values.first().copied().unwrap_or(0.0);
    values.iter_mut().for_each(|value| *value -= first);
    let shift = super::dot(values, weights) / total;
    values.iter_mut().for_each(|value| *value -= shift);
    first + shift
}

/// The weighted sum of squares.
pub fn weighted_squares(values: &[f64], weights: &[f64]) -> f64 {
    const LANES: usize = 16;
    let (values, rest) = pulp::as_arrays::<LANES, _>(values);
    let (weights, rest_weights) = pulp::as_arrays::<LANES, _>(weights);
    vectorized(
        #[inline(always)]
        || {
            let mut sums = [0.0; LANES];
            for (values, weights) in values.iter().zip(weights) {
                for i in 0..LANES {
                    sums[i] += weights[i] * values[i] * values[i];
                }
            }
            for ((sum, value), weight) in sums.iter_mut().zip(rest).zip(rest_weights) {
                *sum += weight * value * value;
            }
            sums.iter().sum()
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn centring_is_exact_for_constants_and_offsets() {
        let mut constant = [0.1; 11];
        assert_eq!(centre(&mut constant, &[3.0; 11], 33.0), 0.1);
        assert_eq!(constant, [0.0; 11]);
        let mut shifted = [1e15, 1e15 + 3.0];
        centre(&mut shifted, &[2.0, 1.0], 3.0);
        assert_eq!(weighted_squares(&shifted, &[2.0, 1.0]), 6.0);
    }
}
