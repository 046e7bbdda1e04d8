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
        // R's sums have extra digits. The last bit counts: it decides the side of a scaled value
        // that lies on a tree's cut, as whole numbers often do.
        let mean = quotient(precise_sum(values, |v| (v, 0.0)), n);
        // In units near the range, squares neither overflow nor vanish. A power of two is exact.
        let unit = f64::from_bits((max - min).max(f64::MIN_POSITIVE).to_bits() >> 52 << 52);
        let per_unit = unit.recip();
        let squares = precise_sum(values, |v| {
            // Rounded, as in caret, which centres a column before it measures the spread.
            let offset = (v - mean) * per_unit;
            let square = offset * offset;
            (square, offset.mul_add(offset, -square))
        });
        let sd = match count {
            0 => f64::NAN,
            _ => unit * quotient(squares, n - 1.0).sqrt(),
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

/// The rounded sum and its error (Knuth).
#[inline(always)]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let share = sum - a;
    (sum, (a - (sum - share)) + (b - share))
}

/// As [`sum`], with the terms and the result each a number and its error.
#[inline(always)]
fn precise_sum(values: &[f64], term: impl Fn(f64) -> (f64, f64)) -> (f64, f64) {
    let add = |total: (f64, f64), next: (f64, f64)| {
        let (sum, error) = two_sum(total.0, next.0);
        (sum, total.1 + (error + next.1))
    };
    let term = |v: f64| {
        let (high, low) = term(v);
        let kept = |part: f64| if v.is_nan() { 0.0 } else { part };
        (kept(high), kept(low))
    };
    let (blocks, tail) = pulp::as_arrays::<LANES, _>(values);
    let (mut sums, mut errors) = ([0.0; LANES], [0.0; LANES]);
    for block in blocks {
        for i in 0..LANES {
            (sums[i], errors[i]) = add((sums[i], errors[i]), term(block[i]));
        }
    }
    let rest = tail.iter().map(|&v| term(v));
    sums.into_iter()
        .zip(errors)
        .chain(rest)
        .fold((0.0, 0.0), add)
}

#[inline(always)]
fn quotient((high, low): (f64, f64), divisor: f64) -> f64 {
    let rough = high / divisor;
    match rough.is_finite() {
        true => rough + (rough.mul_add(-divisor, high) + low) / divisor,
        false => rough,
    }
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
