//! Dense kernels that ndarray lacks. Vector instructions are picked at run time.

mod aligned;
mod cholesky;
mod columns;
mod eigen;
pub mod elementary;
mod gram;
mod vector;

pub use aligned::{Aligned, CACHE_LINE};
pub use cholesky::Cholesky;
pub use columns::{centre, gather, weighted_squares};
pub use eigen::{symmetric_eigen, EigenPair};
pub use gram::{gram, GramAccumulator};
pub use vector::{add_scaled, dot, vectorized};
