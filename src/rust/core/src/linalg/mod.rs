//! Dense kernels that ndarray lacks. Vector instructions are picked at run time.

mod cholesky;
mod gram;
mod vector;

pub use cholesky::Cholesky;
pub use gram::{gram, GramAccumulator};
pub use vector::{add_scaled, dot, vectorized};
