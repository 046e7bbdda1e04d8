//! How often two rows share a leaf.

use crate::linalg::vectorized;
use crate::{Cancel, Result};
use rayon::prelude::*;

/// The leaf of a row in a tree that does not count for it.
pub const EXCLUDED: u32 = u32::MAX;
/// Columns of the result that are filled in one pass over the leaves.
const STRIP: usize = 16;

/// Fills the square matrix `out` with the share of agreeing trees among those that count for both
/// rows. `leaves` holds each row's leaf in each tree, one row after another.
pub fn proximity(leaves: &[u32], trees: usize, out: &mut [f64], cancel: &Cancel) -> Result<()> {
    let rows = leaves.len() / trees;
    let of_row = |row: usize| &leaves[row * trees..][..trees];
    let fill = |(strip, out): (usize, &mut [f64])| {
        cancel.check()?;
        vectorized(
            #[inline(always)]
            || {
                for row in 0..rows {
                    for (column, out) in (strip * STRIP..).zip(out.chunks_exact_mut(rows)) {
                        let share = agreement(of_row(row), of_row(column));
                        out[row] = if row == column { 1.0 } else { share };
                    }
                }
            },
        );
        Ok(())
    };
    (out.par_chunks_mut(STRIP * rows).enumerate()).try_for_each(fill)
}

#[inline(always)]
fn agreement(a: &[u32], b: &[u32]) -> f64 {
    let (mut same, mut counted) = (0u32, 0u32);
    for (&a, &b) in a.iter().zip(b) {
        let counts = a.max(b) != EXCLUDED;
        counted += u32::from(counts);
        same += u32::from(counts & (a == b));
    }
    f64::from(same) / f64::from(counted.max(1))
}
