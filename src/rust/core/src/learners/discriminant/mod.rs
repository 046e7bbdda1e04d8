//! Linear and quadratic discriminant analysis, with the rank rules of MASS.

mod groups;
mod linear;
pub mod posterior;
mod quadratic;
mod whitening;

pub use groups::{groups, members, Group};
pub use linear::{Lda, LdaFit};
pub use quadratic::Qda;

/// Below this share of the spread left after a row is held out, the closed form gives way to a fit.
const LEAST_SLACK: f64 = 1e-4;
