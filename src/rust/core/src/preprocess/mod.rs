//! The kernels of `preProcess()` and its relatives.
//!
//! Most take one column and run serially, so that the caller decides whether threads pay.

pub mod correlation;
mod elementary;
pub mod frequency;
pub mod impute;
mod minimise;
pub mod power;
pub mod redundancy;
pub mod summary;
mod tie_tree;
pub mod transform;
