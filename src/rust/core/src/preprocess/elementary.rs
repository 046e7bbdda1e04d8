//! `exp_m1` and `ln_1p` without branches or calls, so that loops over them are vectorised.
//!
//! Both are accurate to a few units in the last place.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Adding this rounds to a whole number, and leaves that number in the low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
/// `ln(2)` in two parts. The first is short enough for exact multiples.
const LN_2_HIGH: f64 = 0.693_145_751_953_125;
const LN_2_LOW: f64 = 1.428_606_820_309_417_2e-6;

/// `1/2!`, `1/3!` and so on.
const EXP_SERIES: [f64; 12] = {
    let mut terms = [0.5; 12];
    let mut i = 1;
    while i < terms.len() {
        terms[i] = terms[i - 1] / (i + 2) as f64;
        i += 1;
    }
    terms
};

/// `1/3`, `1/5` and so on.
const ATANH_SERIES: [f64; 10] = {
    let mut terms = [0.0; 10];
    let mut i = 0;
    while i < terms.len() {
        terms[i] = 1.0 / (2 * i + 3) as f64;
        i += 1;
    }
    terms
};

/// Takes the terms in pairs, which halves the chain of dependent operations.
#[inline(always)]
fn polynomial<const N: usize>(coefficients: &[f64; N], x: f64) -> f64 {
    let mut total = coefficients[N - 2] + coefficients[N - 1] * x;
    for pair in (0..N / 2 - 1).rev() {
        total = total * (x * x) + (coefficients[2 * pair] + coefficients[2 * pair + 1] * x);
    }
    total
}

/// Infinite from 709 on.
#[inline(always)]
pub fn exp_m1(x: f64) -> f64 {
    let bounded = x.clamp(-50.0, 709.0);
    let rounded = bounded * LOG2_E + ROUNDER;
    let doublings = rounded - ROUNDER;
    let rest = bounded - doublings * LN_2_HIGH - doublings * LN_2_LOW;
    let power = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    let value = power * (rest + rest * rest * polynomial(&EXP_SERIES, rest)) + (power - 1.0);
    match x >= 709.0 {
        true => f64::INFINITY,
        false => value,
    }
}

/// For `x` that is not negative.
#[inline(always)]
pub fn ln_1p(x: f64) -> f64 {
    let whole = 1.0 + x;
    let halvings = whole.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) >> 52;
    let rest = f64::from_bits(whole.to_bits().wrapping_sub(halvings << 52));
    let s = (rest - 1.0) / (rest + 1.0);
    let log = 2.0 * (s + s * s * s * polynomial(&ATANH_SERIES, s * s));
    let lost_in_sum = (x - (whole - 1.0)) / whole;
    let value = (f64::from_bits(ROUNDER.to_bits() + halvings) - ROUNDER) * LN_2 + log + lost_in_sum;
    match x < f64::INFINITY {
        true => value,
        false => x,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agree_with_the_standard_library() {
        let close = |a: f64, b: f64| a == b || (a / b - 1.0).abs() < 1e-15;
        let sizes = (-3000..3000).map(|i| 1.26f64.powi(i));
        for x in sizes.chain([0.0, f64::INFINITY]) {
            assert!(close(ln_1p(x), x.ln_1p()), "{x}");
            assert!(
                close(exp_m1(x), x.exp_m1()) && close(exp_m1(-x), (-x).exp_m1()),
                "{x}"
            );
        }
        assert!(exp_m1(f64::NAN).is_nan() && ln_1p(f64::NAN).is_nan());
    }
}
