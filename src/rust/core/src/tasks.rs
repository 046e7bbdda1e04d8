//! Numbered tasks that can be stopped.

use crate::{Cancel, Result};
use rayon::prelude::*;

/// `task(0)` to `task(count - 1)`, in order, on the installed rayon pool.
///
/// Behind `dyn`, rayon is compiled once per result type and not once per caller.
pub fn each<T: Send>(
    count: usize,
    cancel: &Cancel,
    task: &(dyn Fn(usize) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    let checked = |index| cancel.check().and_then(|()| task(index));
    (0..count).into_par_iter().map(checked).collect()
}
