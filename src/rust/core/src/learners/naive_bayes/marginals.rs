//! The distribution of one column in one class. The `add_*` functions add its logarithm, at the
//! values `at`, to `logs`.

use super::FLOOR;
use crate::learners::discriminant::Group;
use crate::linalg::elementary::ln;
use crate::linalg::{centre, gather, vectorized, weighted_squares};

/// The known values of one column in one class.
#[derive(Default)]
pub struct Observed {
    pub values: Vec<f64>,
    pub copies: Vec<f64>,
    pub size: f64,
}

impl Observed {
    pub fn read(&mut self, column: &[f64], group: &Group) {
        gather(column, &group.rows, &mut self.values);
        self.copies.clone_from(&group.copies);
        self.size = group.size;
        if self
            .values
            .iter()
            .fold(false, |any, value| any | value.is_nan())
        {
            let mut known = self.values.iter().map(|value| !value.is_nan());
            self.copies.retain(|_| known.next() == Some(true));
            self.values.retain(|value| !value.is_nan());
            self.size = self.copies.iter().sum();
        }
    }

    /// The same sample with its least value first and only once. Counts and dummy columns, which
    /// are mostly that value, become much shorter.
    pub fn condensed(&self) -> Self {
        let least = self.values.iter().fold(
            f64::MAX,
            |least, &value| if value < least { value } else { least },
        );
        let (mut values, mut copies) = (
            vec![least; self.values.len() + 1],
            vec![0.0; self.values.len() + 1],
        );
        let mut kept = 1;
        for (&value, &count) in self.values.iter().zip(&self.copies) {
            (values[kept], copies[kept]) = (value, count);
            kept += usize::from(value > least);
        }
        values.truncate(kept);
        copies.truncate(kept);
        copies[0] = self.size - copies.iter().sum::<f64>();
        Self {
            values,
            copies,
            size: self.size,
        }
    }

    /// The mean and the standard deviation, where there are any.
    pub fn moments(&self) -> Option<(f64, f64)> {
        let mut deviations = self.values.clone();
        let mean = centre(&mut deviations, &self.copies, self.size);
        let spread = (weighted_squares(&deviations, &self.copies) / (self.size - 1.0)).sqrt();
        (self.size >= 2.0 && spread.is_finite()).then_some((mean, spread))
    }
}

pub fn add_categorical(
    observed: &Observed,
    levels: usize,
    laplace: f64,
    at: &[f64],
    logs: &mut [f64],
) {
    let mut counts = vec![laplace; levels];
    for (&level, copies) in observed.values.iter().zip(&observed.copies) {
        counts[level as usize] += copies;
    }
    let total = observed.size + laplace * levels as f64;
    let shares = Vec::from_iter(counts.into_iter().map(|count| count / total));
    add_shares(&shares, at, logs);
}

pub fn add_shares(shares: &[f64], at: &[f64], logs: &mut [f64]) {
    let log_share = |&share: &f64| if share > 0.0 { share } else { FLOOR }.ln();
    let table = Vec::from_iter(shares.iter().map(log_share));
    for (log, level) in logs.iter_mut().zip(at).filter(|pair| !pair.1.is_nan()) {
        *log += table[*level as usize];
    }
}

pub fn normal_peak(spread: f64) -> f64 {
    (std::f64::consts::TAU.sqrt() * spread).recip()
}

pub fn add_normal((mean, spread): (f64, f64), at: &[f64], logs: &mut [f64]) {
    let spread = if spread > 0.0 { spread } else { FLOOR };
    let peak = normal_peak(spread);
    let (log_peak, per_unit) = (peak.ln(), spread.recip());
    let safe = 700.0 + log_peak.min(0.0);
    for (log, value) in logs.iter_mut().zip(at) {
        let fall = ((value - mean) * per_unit).powi(2) / 2.0;
        if fall < safe {
            *log += log_peak - fall;
        } else if !value.is_nan() {
            // The reference forms the density itself, which loses digits and then becomes zero.
            let density = if fall > 1073.0 * std::f64::consts::LN_2 {
                0.0
            } else {
                peak * (-fall).exp()
            };
            *log += if density > 0.0 {
                density.ln()
            } else {
                FLOOR.ln()
            };
        }
    }
}

pub fn add_logs(densities: &[f64], logs: &mut [f64]) {
    vectorized(
        #[inline(always)]
        || {
            for (log, &density) in logs.iter_mut().zip(densities) {
                *log += ln(if density >= f64::MIN_POSITIVE {
                    density
                } else {
                    FLOOR
                });
            }
        },
    );
}
