//! Draws from R's random stream, which ends up where the same draws in R would leave it.

use caretrs_core::rng::{MersenneTwister, SampleKind, Sampler, Uniform};
use caretrs_core::Result;
use extendr_api::prelude::*;
use extendr_ffi::{GetRNGstate, PutRNGstate};

extern "C" {
    fn unif_rand() -> f64;
}

/// The default generator runs in Rust, several times faster than through R. The others stay in R.
pub struct RStream(Option<MersenneTwister>);

impl Uniform for RStream {
    #[inline]
    fn uniform(&mut self) -> f64 {
        match &mut self.0 {
            Some(twister) => twister.uniform(),
            // SAFETY: `with_stream`, which alone makes this type, has loaded R's state.
            None => unsafe { unif_rand() },
        }
    }

    fn as_mersenne(&mut self) -> Option<&mut MersenneTwister> {
        self.0.as_mut()
    }
}

const MERSENNE_TWISTER: i32 = 3;

/// Runs `draw` from `seed`, which is `.Random.seed`, for `drawing()` in R/random.R to unpack.
pub fn with_stream<T: Into<Robj>>(
    seed: &[i32],
    draw: impl FnOnce(&mut Sampler<RStream>) -> Result<T>,
) -> Result<List> {
    // The first element holds the generator in its last two digits, and the sampler in its first.
    let (kinds, state) = (seed[0], &seed[1..]);
    let twister = MersenneTwister::from_state(state).filter(|_| kinds % 100 == MERSENNE_TWISTER);
    let kind = match kinds / 10_000 {
        0 => SampleKind::Rounding,
        _ => SampleKind::Rejection,
    };
    let source = RStream(twister);
    let mut sampler = Sampler { source, kind };
    // SAFETY: this is R's thread, and R has just validated the seed.
    unsafe { GetRNGstate() };
    let value = draw(&mut sampler)?.into();
    // SAFETY: as above.
    unsafe { PutRNGstate() };
    let advanced = sampler
        .source
        .0
        .map(|twister| Vec::from_iter(twister.state()));
    Ok(list!(
        value = value,
        state = advanced.map_or_else(Robj::default, Robj::from)
    ))
}
