//! The statistics of tests between models. Distribution functions are left to the caller.
//!
//! Where a statistic is 0/0 because the models never differ, it is 0: no evidence either way.

pub mod agreement;
pub mod delong;
pub mod design;
pub mod distance;
pub mod friedman;
pub mod paired;
pub mod patterns;
pub mod ranks;
pub mod wilcoxon;

/// `signal / noise`, with no signal giving 0 even where there is no noise.
fn quotient(signal: f64, noise: f64) -> f64 {
    match signal == 0.0 {
        true => 0.0,
        false => signal / noise,
    }
}
