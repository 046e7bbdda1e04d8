//! Errors of numeric predictions.

use crate::linalg::vectorized;

/// Predictions beside the truth.
#[derive(Debug, Clone, Copy)]
pub struct Pairs<'a> {
    pub pred: &'a [f64],
    pub obs: &'a [f64],
    /// Finite and not negative.
    pub weights: Option<&'a [f64]>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Errors {
    pub mean_squared: f64,
    pub mean_absolute: f64,
    pub squared_correlation: f64,
    /// One minus the residual over the total sum of squares.
    pub explained: f64,
}

/// The mean `loss` of the errors, in one vectorised pass. A missing value makes it NaN.
pub fn mean_loss(pred: &[f64], obs: &[f64], loss: impl Fn(f64) -> f64) -> f64 {
    const LANES: usize = 16;
    let mut sums = [0.0; LANES];
    vectorized(
        #[inline(always)]
        || {
            let (pred, obs) = (pred.chunks_exact(LANES), obs.chunks_exact(LANES));
            let rest = (pred.remainder(), obs.remainder());
            let mut add = |pred: &[f64], obs: &[f64]| {
                for ((sum, pred), obs) in sums.iter_mut().zip(pred).zip(obs) {
                    *sum += loss(pred - obs);
                }
            };
            pred.zip(obs).for_each(|(pred, obs)| add(pred, obs));
            add(rest.0, rest.1);
        },
    );
    sums.iter().sum::<f64>() / pred.len() as f64
}

/// The weighted sum and the range of one variable.
#[derive(Clone, Copy)]
struct Extent {
    sum: f64,
    low: f64,
    high: f64,
}

impl Extent {
    const EMPTY: Self = Self {
        sum: 0.0,
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
    };

    #[inline]
    fn add(&mut self, value: f64, weight: f64) {
        self.sum += weight * value;
        self.low = if value < self.low { value } else { self.low };
        self.high = if value > self.high { value } else { self.high };
    }

    /// The centre and the factor that bring values within one of zero, so squares cannot overflow.
    /// A constant becomes exactly zero, although its computed mean may be a little off.
    fn standardiser(self, weight: f64) -> (f64, f64) {
        let range = self.high - self.low;
        (
            self.sum / weight,
            if range > 0.0 { range.recip() } else { 0.0 },
        )
    }
}

impl Pairs<'_> {
    /// `(prediction, truth, weight)` of the rows that count.
    fn rows(&self) -> impl Iterator<Item = (f64, f64, f64)> + '_ {
        let weight = |row: usize| self.weights.map_or(1.0, |weights| weights[row]);
        let pairs = self.pred.iter().zip(self.obs).enumerate();
        let rows = pairs.map(move |(row, (&pred, &obs))| (pred, obs, weight(row)));
        rows.filter(|&(pred, obs, weight)| !pred.is_nan() && !obs.is_nan() && weight > 0.0)
    }

    pub fn errors(&self) -> Errors {
        let (mut total, mut squared, mut absolute) = (0.0, 0.0, 0.0);
        let (mut preds, mut truths) = (Extent::EMPTY, Extent::EMPTY);
        for (pred, obs, weight) in self.rows() {
            total += weight;
            squared += weight * (pred - obs).powi(2);
            absolute += weight * (pred - obs).abs();
            preds.add(pred, weight);
            truths.add(obs, weight);
        }
        let (pred_centre, pred_scale) = preds.standardiser(total);
        let (obs_centre, obs_scale) = truths.standardiser(total);
        let (mut xx, mut yy, mut xy) = (0.0, 0.0, 0.0);
        for (pred, obs, weight) in self.rows() {
            let (x, y) = (
                (pred - pred_centre) * pred_scale,
                (obs - obs_centre) * obs_scale,
            );
            xx += weight * x * x;
            yy += weight * y * y;
            xy += weight * x * y;
        }
        let total_squares = if yy == 0.0 {
            0.0
        } else {
            yy / obs_scale / obs_scale
        };
        Errors {
            mean_squared: squared / total,
            mean_absolute: absolute / total,
            squared_correlation: ((xy / xx) * (xy / yy)).clamp(0.0, 1.0),
            explained: 1.0 - squared / total_squares,
        }
    }

    /// With whole weights, the same as the median over repeated rows.
    pub fn median_absolute_error(&self) -> f64 {
        let errors = self
            .rows()
            .map(|(pred, obs, weight)| ((pred - obs).abs(), weight));
        let mut errors = Vec::from_iter(errors);
        errors.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let half = errors.iter().map(|(_, weight)| weight).sum::<f64>() / 2.0;
        let first_beyond = |limit: f64| {
            let mut seen = 0.0;
            let found = errors.iter().find(|(_, weight)| {
                seen += weight;
                seen > limit
            });
            found.map_or(f64::NAN, |&(error, _)| error)
        };
        // The slack keeps an even split even when weights such as 0.1 do not add up exactly.
        let slack = half * 1e-11;
        (first_beyond(half - slack) + first_beyond(half + slack)) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_act_as_repeated_rows() {
        let weights = Some(&[2.0, 1.0, 1.0, 0.0][..]);
        let weighted = Pairs {
            pred: &[1.0, 4.0, 2.0, 9.0],
            obs: &[2.0, 1.0, 7.0, 0.0],
            weights,
        };
        let repeated = Pairs {
            pred: &[1.0, 1.0, 4.0, 2.0],
            obs: &[2.0, 2.0, 1.0, 7.0],
            weights: None,
        };
        assert_eq!(
            weighted.errors().mean_squared,
            repeated.errors().mean_squared
        );
        assert_eq!(weighted.median_absolute_error(), 2.0);
        assert_eq!(repeated.median_absolute_error(), 2.0);
    }

    #[test]
    fn a_constant_has_no_correlation() {
        let pairs = Pairs {
            pred: &[0.1; 3],
            obs: &[1.0, 2.0, 4.0],
            weights: None,
        };
        assert!(pairs.errors().squared_correlation.is_nan());
    }
}
