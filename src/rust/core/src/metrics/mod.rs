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

use crate::{Cancel, Result};
use rayon::prelude::*;

/// Where a kernel runs. Most inputs take less time than starting a thread pool would.
#[derive(Debug, Clone, Copy)]
pub enum Workers<'a> {
    Caller,
    /// The installed rayon pool.
    Pool(&'a Cancel),
}

impl Workers<'_> {
    /// `task(0)` to `task(count - 1)`, in order.
    pub fn map<T: Send>(
        self,
        count: usize,
        task: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        // Behind `dyn`, rayon is compiled once per result type and not once per caller.
        let task: &(dyn Fn(usize) -> Result<T> + Sync) = &task;
        self.map_dyn(count, task)
    }

    fn map_dyn<T: Send>(
        self,
        count: usize,
        task: &(dyn Fn(usize) -> Result<T> + Sync),
    ) -> Result<Vec<T>> {
        match self {
            Self::Caller => (0..count).map(task).collect(),
            Self::Pool(cancel) => (0..count)
                .into_par_iter()
                .map(|index| cancel.check().and_then(|()| task(index)))
                .collect(),
        }
    }
}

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
