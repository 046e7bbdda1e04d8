//! Transformations towards normality, and their maximum-likelihood parameters.
//!
//! Each is `(exp(lambda * u) - 1) / lambda` of some `u`: the value itself (Manly, 1976), its
//! logarithm (Box and Cox, 1964), or on either side of zero that of one plus its size (Yeo and
//! Johnson, 2000).

use super::elementary::{exp_m1, ln_1p};
use super::frequency::has_distinct;
use super::minimise::{brent, convex_on_grid};
use super::summary::{present, sum, Moments};
use crate::data::Matrix;
use crate::linalg::{add_scaled, dot, vectorized};

/// A Yeo-Johnson parameter this close to 0, 2 or a limit of the search counts as being there.
const NEAR: f64 = 1e-3;
const YEO_JOHNSON_LIMIT: f64 = 3.0;
/// The square of `exp()` of this is still finite.
const LARGEST_EXPONENT: f64 = 300.0;
/// Below this exponent, the one that is subtracted swamps half of the digits.
const SMALLEST_EXPONENT: f64 = -18.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    BoxCox,
    YeoJohnson,
    Manly,
}

impl Family {
    /// A `lambda` of NaN leaves the values as they are.
    pub fn transform(self, lambda: f64, values: &[f64], out: &mut [f64]) {
        let (upper, lower) = (snap(lambda), snap(lambda - 2.0));
        match self {
            _ if lambda.is_nan() => out.copy_from_slice(values),
            Self::Manly => bend_all(lambda, values, out),
            Self::BoxCox => map(values, out, |v| match v < 0.0 && lambda != 0.0 {
                true => (v.powf(lambda) - 1.0) / lambda,
                false => bend(lambda, v.ln()),
            }),
            Self::YeoJohnson => map(
                values,
                out,
                #[inline(always)]
                move |v| bend(if v < 0.0 { lower } else { upper }, signed_log(v)),
            ),
        }
    }
}

/// `f` must own what it captures, or it is read anew for each value and not vectorised.
///
/// Missing values stay as they are, bit for bit: R tells NA from NaN.
#[inline(always)]
fn map(values: &[f64], out: &mut [f64], f: impl Fn(f64) -> f64) {
    vectorized(
        #[inline(always)]
        move || {
            for (slot, &value) in out.iter_mut().zip(values) {
                let result = f(value);
                *slot = if value.is_nan() { value } else { result };
            }
        },
    );
}

#[inline(always)]
fn signed_log(value: f64) -> f64 {
    ln_1p(value.abs()).copysign(value)
}

#[inline(always)]
fn bend(lambda: f64, u: f64) -> f64 {
    let bent = exp_m1(lambda * u) * lambda.recip();
    match lambda == 0.0 {
        true => u,
        false => bent,
    }
}

fn bend_all(lambda: f64, us: &[f64], out: &mut [f64]) {
    map(
        us,
        out,
        #[inline(always)]
        move |u| bend(lambda, u),
    );
}

fn snap(lambda: f64) -> f64 {
    match lambda.abs() < NEAR {
        true => 0.0,
        false => lambda,
    }
}

fn squared_deviations(values: &[f64]) -> f64 {
    vectorized(
        #[inline(always)]
        || {
            let mean = sum(values, |v| v) / values.len() as f64;
            sum(values, |v| (v - mean).powi(2))
        },
    )
}

/// With a mean of zero the Jacobian drops out, and the least spread is the greatest likelihood.
fn centred(mut us: Vec<f64>) -> Vec<f64> {
    let mean = sum(&us, |u| u) / us.len() as f64;
    us.iter_mut().for_each(|u| *u -= mean);
    us
}

/// The best of an ascending `grid`, if the values are positive and `distinct` of them differ.
///
/// The orthonormal columns of `covariates`, a row per value present, may explain part of the spread.
pub fn box_cox(
    values: &[f64],
    distinct: usize,
    grid: &[f64],
    covariates: Option<Matrix>,
) -> Option<f64> {
    if values.iter().any(|&v| v <= 0.0) || !has_distinct(values, distinct.max(2)) {
        return None;
    }
    let logs = centred(present(values).into_iter().map(f64::ln).collect());
    let mut bent = vec![0.0; logs.len()];
    let directions = covariates.map_or_else(Vec::new, |x| x.columns().collect());
    let spread = |at: usize| {
        bend_all(grid[at], &logs, &mut bent);
        for direction in &directions {
            let share = dot(direction, &bent);
            add_scaled(&mut bent, -share, direction);
        }
        squared_deviations(&bent)
    };
    grid.get(convex_on_grid(spread, grid.len())).copied()
}

/// There is no estimate unless `distinct` values differ and the maximum lies within the limits.
pub fn yeo_johnson(values: &[f64], distinct: usize) -> Option<f64> {
    if !has_distinct(values, distinct.max(2)) {
        return None;
    }
    let mut bent = vec![0.0; values.len()];
    map(values, &mut bent, signed_log);
    let mut positive = Vec::with_capacity(values.len());
    positive.extend(bent.iter().filter(|&&u| u >= 0.0));
    let negative = Vec::from_iter(bent.iter().copied().filter(|&u| u < 0.0));
    let jacobian = sum(&bent, |u| u);
    bent.truncate(positive.len() + negative.len());
    let deviance = |lambda: f64| {
        let (upper, lower) = bent.split_at_mut(positive.len());
        bend_all(snap(lambda), &positive, upper);
        bend_all(snap(lambda - 2.0), &negative, lower);
        bent.len() as f64 / 2.0 * squared_deviations(&bent).ln() - (lambda - 1.0) * jacobian
    };
    let lambda = brent(deviance, (-YEO_JOHNSON_LIMIT, YEO_JOHNSON_LIMIT), 1e-4);
    (YEO_JOHNSON_LIMIT - lambda.abs() > NEAR).then_some(lambda)
}

/// There is no estimate unless `distinct` values differ, and still do once transformed.
pub fn manly(values: &[f64], distinct: usize, (low, high): (f64, f64)) -> Option<f64> {
    let Moments { min, max, .. } = Moments::new(values);
    // In units of the range, the precision of the search does not depend on the scale of the data.
    let unit = (max - min).max(1.0);
    let limits = (
        (low * unit).max(-LARGEST_EXPONENT),
        (high * unit).min(LARGEST_EXPONENT),
    );
    if !has_distinct(values, distinct.max(2)) || limits.0 > limits.1 || unit.is_infinite() {
        return None;
    }
    let us = centred(present(values).into_iter().map(|v| v / unit).collect());
    let mut bent = vec![0.0; us.len()];
    let spread = |lambda| {
        bend_all(lambda, &us, &mut bent);
        squared_deviations(&bent).ln()
    };
    let lambda = brent(spread, limits, f64::EPSILON.sqrt()) / unit;
    let exponent = (lambda * min).max(lambda * max);
    (SMALLEST_EXPONENT..LARGEST_EXPONENT)
        .contains(&exponent)
        .then_some(lambda)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Symmetric and bell-shaped: the logistic quantiles.
    fn bell() -> impl Iterator<Item = f64> {
        (1..400).map(|i| (f64::from(i) / f64::from(400 - i)).ln() / 10.0)
    }

    #[test]
    fn each_family_undoes_its_inverse() {
        let grid = Vec::from_iter((-20..=20).map(|i| f64::from(i) / 10.0));
        let lognormal = Vec::from_iter(bell().map(f64::exp));
        assert_eq!(box_cox(&lognormal, 3, &grid, None), Some(0.0));
        let shifted = Vec::from_iter(bell().map(|v| (v + 1.0).exp_m1()));
        assert!(yeo_johnson(&shifted, 3).unwrap().abs() < 0.01);
        let logarithms = Vec::from_iter(bell().map(|v| 1000.0 * v.ln_1p()));
        assert!((1000.0 * manly(&logarithms, 3, (-4.0, 4.0)).unwrap() - 1.0).abs() < 0.2);
    }

    #[test]
    fn too_few_values_give_no_estimate() {
        let values = [1.0, 2.0, 2.0, f64::NAN];
        assert_eq!(box_cox(&values, 3, &[0.0, 1.0], None), None);
        assert_eq!(yeo_johnson(&values, 3), None);
        assert_eq!(manly(&[], 3, (-4.0, 4.0)), None);
    }
}
