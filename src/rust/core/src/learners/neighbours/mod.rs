//! Exact nearest neighbours, and the learners built on them.

mod index;
mod search;

pub use index::Index;
pub use search::{Neighbour, Reach};
