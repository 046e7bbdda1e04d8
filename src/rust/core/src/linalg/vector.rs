//! Vector instructions, and operations on two slices of equal length.

use pulp::{Arch, Simd, WithSimd};

/// Runs `work`, an `#[inline(always)]` closure, compiled for this processor's widest instructions.
///
/// Given to pulp directly, a closure that could be called twice goes through a shim, which keeps
/// the baseline instructions. The `FnOnce` bound here prevents that.
#[inline(always)]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    Arch::new().dispatch(work)
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    Arch::new().dispatch(Dot(a, b))
}

/// `target += scale * source`.
pub fn add_scaled(target: &mut [f64], scale: f64, source: &[f64]) {
    assert_eq!(target.len(), source.len());
    vectorized(
        #[inline(always)]
        || {
            for (t, s) in target.iter_mut().zip(source) {
                *t += scale * s;
            }
        },
    );
}

struct Dot<'a>(&'a [f64], &'a [f64]);

impl WithSimd for Dot<'_> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f64 {
        let ((a, a_tail), (b, b_tail)) = (S::as_simd_f64s(self.0), S::as_simd_f64s(self.1));
        let ((a, a_rest), (b, b_rest)) = (pulp::as_arrays::<4, _>(a), pulp::as_arrays::<4, _>(b));
        // Four sums hide the latency of the multiply-add.
        let mut sums = [simd.splat_f64s(0.0); 4];
        for (a, b) in a.iter().zip(b) {
            for i in 0..4 {
                sums[i] = simd.mul_add_e_f64s(a[i], b[i], sums[i]);
            }
        }
        let halves = (
            simd.add_f64s(sums[0], sums[1]),
            simd.add_f64s(sums[2], sums[3]),
        );
        let mut sum = simd.add_f64s(halves.0, halves.1);
        for (&a, &b) in a_rest.iter().zip(b_rest) {
            sum = simd.mul_add_e_f64s(a, b, sum);
        }
        let tail: f64 = a_tail.iter().zip(b_tail).map(|(a, b)| a * b).sum();
        simd.reduce_sum_f64s(sum) + tail
    }
}
