//! Sorting that can be stopped.

use crate::{Cancel, Result};
use std::cmp::Ordering;

/// Takes a hundredth of a second or so to sort.
const PIECE: usize = 1 << 19;

/// As `sort_unstable_by`. Long slices are first cut at their medians, for the threads to share.
pub fn sort_by<T: Send>(
    values: &mut [T],
    compare: impl Fn(&T, &T) -> Ordering + Copy + Send + Sync,
    cancel: &Cancel,
) -> Result<()> {
    cancel.check()?;
    if values.len() <= PIECE {
        values.sort_unstable_by(compare);
        return Ok(());
    }
    let (low, _, high) = values.select_nth_unstable_by(values.len() / 2, compare);
    sort_both_by([low, high], compare, cancel)
}

/// Sorts two slices, each by itself.
pub fn sort_both_by<T: Send>(
    [first, second]: [&mut [T]; 2],
    compare: impl Fn(&T, &T) -> Ordering + Copy + Send + Sync,
    cancel: &Cancel,
) -> Result<()> {
    let sort = |values| sort_by(values, compare, cancel);
    // Outside a pool, rayon would start its global one, which a forked child cannot use.
    if rayon::current_thread_index().is_none() {
        return sort(first).and(sort(second));
    }
    let (first, second) = rayon::join(|| sort(first), || sort(second));
    first.and(second)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sorts_across_pieces_until_stopped() {
        let mut values = Vec::from_iter((0..PIECE as u64 + 99).map(|i| i * 7919 % 1009));
        let cancel = Cancel::default();
        assert!(sort_by(&mut values, u64::cmp, &cancel).is_ok() && values.is_sorted());
        cancel.request();
        assert!(sort_by(&mut values, u64::cmp, &cancel).is_err());
    }
}
