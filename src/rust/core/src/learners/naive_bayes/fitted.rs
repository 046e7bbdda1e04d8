//! The evidence of a column under distributions that the naivebayes package has fitted.

use super::density::Density;
use super::marginals::{add_logs, add_normal, add_shares};

/// One column's distribution in one class.
pub enum Marginal<'a> {
    Normal {
        mean: f64,
        spread: f64,
    },
    /// The probability of each level.
    Categorical(&'a [f64]),
    /// Heights on an even grid.
    Kernel {
        from: f64,
        to: f64,
        heights: &'a [f64],
    },
}

impl Marginal<'_> {
    /// Adds the logarithm of the density at the values `at` to `logs`.
    pub fn add(&self, at: &[f64], logs: &mut [f64]) {
        match *self {
            Self::Normal { mean, spread } => add_normal((mean, spread), at, logs),
            Self::Categorical(shares) => add_shares(shares, at, logs),
            Self::Kernel { from, to, heights } => {
                add_logs(&Density::on_grid(from, to, heights.to_vec()).at(at), logs)
            }
        }
    }
}
