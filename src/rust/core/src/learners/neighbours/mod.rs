//! Exact nearest neighbours, and the learners built on them.

mod index;
pub mod knn;
pub mod multi_label;
mod pool;
mod search;
mod voters;

pub use index::Index;
pub use search::{Neighbour, Reach};

impl super::Task<'_> {
    /// R's default stream as `set.seed()` leaves it before `candidate` is fitted.
    pub fn sampler(&self, candidate: usize) -> crate::rng::Sampler<crate::rng::MersenneTwister> {
        crate::rng::Sampler {
            source: crate::rng::MersenneTwister::from_seed(self.seeds[candidate]),
            kind: crate::rng::SampleKind::Rejection,
        }
    }
}
