//! Measures of how well predictions match the truth.
//!
//! Labels are borrowed factor codes, so here they count from one; any other code is missing.
//! Rows with a missing value are left out.

pub mod confusion;
pub mod labels;
pub mod multilabel;
pub mod ranking;
pub mod regression;
pub mod summary;

/// The position of a label among `classes`, from zero.
#[inline]
fn class_of(code: i32, classes: usize) -> Option<usize> {
    let position = (code as u32).wrapping_sub(1) as usize;
    (position < classes).then_some(position)
}

/// The mean of the values that are not NaN.
fn mean_of_known(values: impl Iterator<Item = f64>) -> f64 {
    let known = values.filter(|value| !value.is_nan());
    let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
