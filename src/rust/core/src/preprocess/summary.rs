//! Statistics of one column. Missing values are left out.

use crate::linalg::vectorized;

/// Independent sums, which the compiler turns into vector instructions.
const LANES: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moments {
    pub count: usize,
    pub mean: f64,
    /// Exactly zero for a constant column, and NaN below two values.
    pub sd: f64,
    pub min: f64,
    pub max: f64,
}

impl Moments {
    pub fn new(values: &[f64]) -> Self {
        vectorized(
            #[inline(always)]
            || Self::in_lanes(values),
        )
    }

    #[inline(always)]
    fn in_lanes(values: &[f64]) -> Self {
        let count = values.iter().filter(|v| !v.is_nan()).count();
        let lower = |least: f64, v: f64| if v < least { v } else { least };
        let higher = |most: f64, v: f64| if v > most { v } else { most };
        let min = fold(values, f64::INFINITY, lower, lower);
        let max = fold(values, f64::NEG_INFINITY, higher, higher);
        let n = count as f64;
        // A second pass mends the rounding of the first, and makes a constant its own mean.
        let rough = sum(values, |v| v) / n;
        let mean = match rough.is_finite() {
            true => (rough + sum(values, |v| v - rough) / n).max(min).min(max),
            false => rough,
        };
        // In units of the range, squares neither overflow nor vanish.
        let unit = (max - min).max(f64::MIN_POSITIVE);
        let per_unit = unit.recip();
        let squares = sum(values, |v| ((v - mean) * per_unit).powi(2));
        let sd = match count {
            0 => f64::NAN,
            _ => unit * (squares / (n - 1.0)).sqrt(),
        };
        Self {
            count,
            mean,
            sd,
            min,
            max,
        }
    }
}

#[inline(always)]
fn fold(
    values: &[f64],
    start: f64,
    step: impl Fn(f64, f64) -> f64,
    merge: impl Fn(f64, f64) -> f64,
) -> f64 {
    let (blocks, tail) = pulp::as_arrays::<LANES, _>(values);
    let mut lanes = [start; LANES];
    for block in blocks {
        for (lane, &value) in lanes.iter_mut().zip(block) {
            *lane = step(*lane, value);
        }
    }
    let rest = tail.iter().fold(start, |total, &value| step(total, value));
    lanes.into_iter().fold(rest, merge)
}

/// The sum of `term` over the values that are present.
#[inline(always)]
pub(super) fn sum(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let step = |total: f64, v: f64| total + if v.is_nan() { 0.0 } else { term(v) };
    fold(values, 0.0, step, |a, b| a + b)
}

pub(super) fn present(values: &[f64]) -> Vec<f64> {
    let mut kept = values.to_vec();
    kept.retain(|v| !v.is_nan());
    kept
}

/// The third central moment over the cubed sample standard deviation.
pub fn skewness(values: &[f64], moments: &Moments) -> f64 {
    sum(values, |v| ((v - moments.mean) / moments.sd).powi(3)) / moments.count as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moments_skip_missing_values_at_any_scale() {
        for unit in [1e-200, 1.0, 1e200] {
            let moments = Moments::new(&[unit, f64::NAN, 2.0 * unit, 3.0 * unit]);
            assert_eq!((moments.count, moments.min), (3, unit));
            assert!((moments.mean / unit - 2.0).abs() < 1e-15);
            assert!((moments.sd / unit - 1.0).abs() < 1e-15);
        }
    }

    #[test]
    fn a_constant_has_no_spread() {
        let moments = Moments::new(&[0.1; 1001]);
        assert_eq!((moments.mean, moments.sd), (0.1, 0.0));
    }
}
