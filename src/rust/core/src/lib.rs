//! The computations of caretrs. Nothing here knows about R, so the crate builds and tests alone.
//!
//! Row numbers and class codes start at zero, matrices are column-major, and NaN means missing.
//! Parallel code uses the rayon pool that the caller has installed.

pub mod cancel;
pub mod compare;
pub mod data;
pub mod engine;
pub mod error;
pub mod learners;
pub mod linalg;
pub mod memory;
pub mod metrics;
pub mod preprocess;
pub mod rng;
pub mod sort;
pub mod split;
pub mod tasks;
pub mod tree;

pub use cancel::Cancel;
pub use error::{Error, Result};
