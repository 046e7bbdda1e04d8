//! Vectors of single-precision numbers, with operators.
//!
//! Nothing here fuses a product with a sum or adds across lanes, so that results are the same on
//! every processor.

use pulp::Simd;
use std::ops::{Add, Div, Mul, Sub};

#[derive(Debug, Clone, Copy)]
pub struct Floats<S: Simd>(pub S, pub S::f32s);

impl<S: Simd> Floats<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        Self(simd, simd.splat_f32s(value))
    }

    /// This where `mask` is set, and `other` elsewhere.
    #[inline(always)]
    pub fn where_else(self, mask: S::m32s, other: Self) -> Self {
        Self(self.0, self.0.select_f32s(mask, self.1, other.1))
    }

    /// Adds `amount` where `mask` is set.
    #[inline(always)]
    pub fn plus_where(self, mask: S::m32s, amount: f32) -> Self {
        // Only the widest vectors have masked additions. With others, choosing afterwards would
        // make each addition wait longer for the last.
        match S::F32_LANES {
            16.. => (self + amount).where_else(mask, self),
            _ => self + Self::splat(self.0, amount).where_else(mask, Self::splat(self.0, 0.0)),
        }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0, self.0.min_f32s(self.1, other.1))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0, self.0.max_f32s(self.1, other.1))
    }

    #[inline(always)]
    pub fn at_least(self, other: Self) -> S::m32s {
        self.0.greater_than_or_equal_f32s(self.1, other.1)
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $lanewise:ident) => {
        impl<S: Simd> $operator for Floats<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, self.0.$lanewise(self.1, other.1))
            }
        }

        impl<S: Simd> $operator<f32> for Floats<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(self.0, other))
            }
        }
    };
}

operator!(Add, add, add_f32s);
operator!(Sub, sub, sub_f32s);
operator!(Mul, mul, mul_f32s);
operator!(Div, div, div_f32s);

/// The `part`-th vector of a row of integers, whose length is a multiple of sixteen.
#[inline(always)]
pub fn integers<S: Simd>(row: &[i32], part: usize) -> S::i32s {
    S::as_simd_i32s(row).0[part]
}

/// A gain to seventeen bits and, below them, which of 64 cuts has it. The larger is the better,
/// so a single maximum finds both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score(i32);

impl Score {
    pub const NONE: Self = Self(0);
    const CUT_BITS: i32 = 63;
    /// As integers, positive floats keep their order and negative ones are negative. A cut without
    /// gain is raised to this, which still beats no cut at all.
    const FLOOR: i32 = f32::MIN_POSITIVE.to_bits() as i32;

    #[inline(always)]
    pub fn new(gain: f32) -> Self {
        Self((gain.to_bits() as i32).max(Self::FLOOR) | Self::CUT_BITS)
    }

    /// For loops that the compiler vectorises. Among equal gains the lowest `cut` is the best.
    #[inline(always)]
    pub fn of_cut(gain: f32, cut: u32, allowed: bool) -> Self {
        Self((Self::new(gain).0 ^ cut as i32) & -i32::from(allowed))
    }

    #[inline(always)]
    pub fn higher(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// Scores in each lane, as [`Self::of_cut`] gives them, disguised as floats.
    #[inline(always)]
    pub fn lanes<S: Simd>(gain: Floats<S>, cut: S::i32s, allowed: S::m32s) -> Floats<S> {
        let simd = gain.0;
        let bits = simd.transmute_i32s_f32s(gain.1);
        let bits = simd.max_i32s(bits, simd.splat_i32s(Self::FLOOR));
        let bits = simd.xor_i32s(simd.or_i32s(bits, simd.splat_i32s(Self::CUT_BITS)), cut);
        Floats(simd, simd.transmute_f32s_i32s(bits)).where_else(allowed, Floats::splat(simd, 0.0))
    }

    /// One lane of [`Self::lanes`].
    #[inline(always)]
    pub fn from_lane(lane: f32) -> Self {
        Self(lane.to_bits() as i32)
    }

    #[inline(always)]
    pub fn beats(self, other: Self) -> bool {
        self.0 > (other.0 | Self::CUT_BITS)
    }

    #[inline(always)]
    pub fn gain(self) -> f32 {
        let bits = self.0 & !Self::CUT_BITS;
        f32::from_bits((bits * i32::from(bits > Self::FLOOR)) as u32)
    }

    #[inline(always)]
    pub fn cut(self) -> usize {
        (!self.0 & Self::CUT_BITS) as usize
    }
}
