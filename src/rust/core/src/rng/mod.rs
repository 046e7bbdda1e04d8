//! Random numbers: R's own stream, draw for draw, and independent streams for parallel work.

mod mersenne;
mod sampler;

pub use mersenne::MersenneTwister;
pub use sampler::{SampleKind, Sampler, Uniform};

use rand::SeedableRng;

/// The generator of forests and boosting. Its output is fixed across platforms and versions.
pub type Stream = rand_xoshiro::Xoshiro256PlusPlus;

/// The stream of one unit of work, such as a tree, so that results do not depend on threads.
pub fn stream(seed: i32, unit: u32) -> Stream {
    Stream::seed_from_u64(u64::from(seed as u32) << 32 | u64::from(unit))
}
