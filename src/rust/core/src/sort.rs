//! Sorting that can be stopped.

use crate::{Cancel, Result};
use std::cmp::Ordering;

/// Takes some hundredths of a second to sort.
const PIECE: usize = 1 << 20;

/// As `sort_unstable_by`. Long slices are first cut at their medians.
pub fn sort_by<T>(
    values: &mut [T],
    compare: impl Fn(&T, &T) -> Ordering + Copy,
    cancel: &Cancel,
) -> Result<()> {
    cancel.check()?;
    if values.len() <= PIECE {
        values.sort_unstable_by(compare);
        return Ok(());
    }
    let (low, _, high) = values.select_nth_unstable_by(values.len() / 2, compare);
    sort_by(low, compare, cancel)?;
    sort_by(high, compare, cancel)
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
