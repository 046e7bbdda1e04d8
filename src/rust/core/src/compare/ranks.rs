//! Mid-ranks of numbers that carry rounding error.

use crate::sort::sort_by;
use crate::{Cancel, Result};

/// Two routes to the same score, such as two ways to add up a fold, agree to about this.
const RELATIVE_ROUNDING: f64 = 64.0 * f64::EPSILON;

/// A computed number, and how far rounding may have moved it.
#[derive(Debug, Clone, Copy)]
pub struct Rounded {
    pub value: f64,
    pub slack: f64,
}

impl Rounded {
    pub fn new(value: f64) -> Self {
        let slack = RELATIVE_ROUNDING * value.abs();
        Self { value, slack }
    }

    /// `a - b`, which is exactly zero where they differ only by rounding.
    pub fn difference(a: f64, b: f64) -> Self {
        let slack = RELATIVE_ROUNDING * a.abs().max(b.abs());
        let value = if (a - b).abs() <= slack { 0.0 } else { a - b };
        Self { value, slack }
    }

    pub fn equals(&self, other: &Self) -> bool {
        (self.value - other.value).abs() <= self.slack.max(other.slack)
    }
}

/// Twice the mid-rank of each number, which is whole. The smallest has rank 1.
pub fn doubled_ranks(numbers: &[Rounded], cancel: &Cancel) -> Result<Vec<usize>> {
    let mut order = Vec::from_iter(numbers.iter().copied().enumerate());
    sort_by(
        &mut order,
        |(_, a), (_, b)| a.value.total_cmp(&b.value),
        cancel,
    )?;
    let mut ranks = vec![0; numbers.len()];
    let mut start = 0;
    while let Some((_, first)) = order.get(start) {
        // Measuring from the first of a run keeps close neighbours from chaining into one tie.
        let tied = order[start + 1..].iter();
        let end = start + 1 + tied.take_while(|(_, next)| first.equals(next)).count();
        for &(position, _) in &order[start..end] {
            ranks[position] = start + 1 + end;
        }
        start = end;
    }
    Ok(ranks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_what_differs_only_by_rounding() {
        let numbers = [0.1 + 0.2, 0.3, 1e-30, 0.300_000_001].map(Rounded::new);
        assert_eq!(
            doubled_ranks(&numbers, &Cancel::default()).unwrap(),
            [5, 5, 2, 8]
        );
        assert_eq!(Rounded::difference(0.1 + 0.2, 0.3).value, 0.0);
    }
}
