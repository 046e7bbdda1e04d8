//! Exact nearest neighbours, and the learners built on them.

mod guide;
mod index;
pub mod knn;
pub mod multi_label;
mod nearest;
mod pool;
mod search;
mod surroundings;
mod voters;

pub use index::Index;
pub(crate) use nearest::Nearest;
pub use nearest::{Neighbour, Reach};
