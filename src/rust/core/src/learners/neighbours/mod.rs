//! Exact nearest neighbours, and the learners built on them.

mod index;
pub mod knn;
pub mod multi_label;
mod pool;
mod search;
mod voters;

pub use index::Index;
pub use search::{Neighbour, Reach};
