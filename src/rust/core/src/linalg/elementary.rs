//! `exp` and `ln` without branches or calls, so that loops over them vectorise.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Relative error under 1e-12. Arguments beyond 700 either way are taken as 700.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    // Adding this rounds to a whole number and leaves it in the low bits.
    const ROUND: f64 = 1.5 * (1_u64 << 52) as f64;
    const FACTORIALS: [f64; 11] = [
        1., 1., 2., 6., 24., 120., 720., 5040., 40320., 362880., 3628800.,
    ];
    let x = x.clamp(-700.0, 700.0);
    let rounded = x * LOG2_E + ROUND;
    let rest = x - (rounded - ROUND) * LN_2;
    // Estrin's scheme: Horner's would have each step wait for the one before.
    let (square, term) = (rest * rest, |power: usize| FACTORIALS[power].recip());
    let pair = |power: usize| term(power) + term(power + 1) * rest;
    let (low, middle) = (pair(0) + pair(2) * square, pair(4) + pair(6) * square);
    let (high, fourth) = (pair(8) + term(10) * square, square * square);
    let series = low + middle * fourth + high * (fourth * fourth);
    f64::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 52))
}

/// `2^-x` for `x` that is not negative, to single precision. It is never less than `2^-100`.
#[inline(always)]
pub fn half_power(x: f32) -> f32 {
    const ROUND: f32 = 1.5 * (1 << 23) as f32;
    const FACTORIALS: [f32; 7] = [720., 120., 24., 6., 2., 1., 1.];
    let x = if x > 100.0 { -100.0 } else { -x };
    let rounded = x + ROUND;
    let rest = (x - (rounded - ROUND)) * std::f32::consts::LN_2;
    let mut series = 0.0;
    for factorial in FACTORIALS {
        series = series * rest + 1.0 / factorial;
    }
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// For positive, finite arguments that are not subnormal. Absolute error under 1e-13.
#[inline(always)]
pub fn ln(x: f64) -> f64 {
    const WHOLE: f64 = (1_u64 << 52) as f64;
    // x = mantissa * 2^exponent, with the mantissa between the roots of a half and of two.
    let biased = x
        .to_bits()
        .wrapping_add(1.0_f64.to_bits() - FRAC_1_SQRT_2.to_bits())
        >> 52;
    let mantissa = f64::from_bits(x.to_bits().wrapping_sub(biased.wrapping_sub(1023) << 52));
    let exponent = f64::from_bits(WHOLE.to_bits() | biased) - (WHOLE + 1023.0);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let mut series = 0.0;
    for odd in [15., 13., 11., 9., 7., 5., 3., 1.] {
        series = series * (ratio * ratio) + 2.0 / odd;
    }
    exponent * LN_2 + ratio * series
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agree_with_the_standard_library() {
        for x in (-6900..6900).map(|i| f64::from(i) * 0.1003) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-12);
            assert!((ln(x.exp()) - x).abs() < 1e-12);
            let small = (x.abs() / 7.0) as f32;
            assert!((half_power(small) / (-small).exp2() - 1.0).abs() < 5e-7);
        }
        assert_eq!((half_power(0.0), exp(0.0), ln(1.0)), (1.0, 1.0, 0.0));
    }
}
