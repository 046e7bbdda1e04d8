//! Wilcoxon's signed-rank test, with the exact distribution given any ties.

use super::ranks::{doubled_ranks, Rounded};
use crate::sort::sort_by;
use crate::{Cancel, Error, Result};

/// The exact distribution is refused past these, at which it takes 400 MB or some ten seconds.
const MOST_CELLS: usize = 50_000_000;
const MOST_STEPS: usize = 10_000_000_000;

/// Differences that arrive already subtracted have lost the size of their operands.
const TIE_TOLERANCE: f64 = 1e-12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zeros {
    /// Dropped before ranking (Wilcoxon).
    Drop,
    /// Dropped after ranking (Pratt).
    Rank,
    /// Half of their ranks go to each side.
    Split,
}

#[derive(Debug, Clone)]
pub struct SignedRanks {
    pub positive_sum: f64,
    pub negative_sum: f64,
    /// Of either sum, under the null hypothesis.
    pub variance: f64,
    /// The doubled ranks of the non-zero differences, ascending.
    flippable: Vec<usize>,
    /// The lesser of the two sums of those.
    lesser_sum: usize,
}

impl SignedRanks {
    pub fn new(a: &[f64], b: &[f64], zeros: Zeros, cancel: &Cancel) -> Result<Self> {
        let differences = a.iter().zip(b).map(|(&a, &b)| Rounded::difference(a, b));
        let (zero, signed): (Vec<_>, Vec<_>) = differences.partition(|d| d.value == 0.0);
        cancel.check()?;
        let sizes = Vec::from_iter(signed.iter().map(|d| Rounded {
            value: d.value.abs(),
            slack: d.slack.max(TIE_TOLERANCE * d.value.abs()),
        }));
        let below = if zeros == Zeros::Drop { 0 } else { zero.len() };
        let mut flippable = doubled_ranks(&sizes, cancel)?;
        let mut sums = [0, 0];
        for (rank, difference) in flippable.iter_mut().zip(&signed) {
            *rank += 2 * below;
            sums[usize::from(difference.value < 0.0)] += *rank;
        }
        sort_by(&mut flippable, usize::cmp, cancel)?;
        let split = if zeros == Zeros::Split { below } else { 0 } as f64;
        let zero_rank = (split + 1.0) / 2.0;
        let squares: f64 = flippable.iter().map(|&r| (r as f64 / 2.0).powi(2)).sum();
        Ok(Self {
            positive_sum: (sums[0] as f64 + split * zero_rank) / 2.0,
            negative_sum: (sums[1] as f64 + split * zero_rank) / 2.0,
            variance: (squares + split * zero_rank * zero_rank) / 4.0,
            flippable,
            lesser_sum: sums[0].min(sums[1]),
        })
    }

    pub fn nonzero(&self) -> usize {
        self.flippable.len()
    }

    pub fn exact_is_affordable(&self) -> bool {
        self.lesser_sum < MOST_CELLS && self.lesser_sum.saturating_mul(self.nonzero()) < MOST_STEPS
    }

    /// The chances of a positive sum at most, and at least, the one observed.
    pub fn exact_tails(&self, cancel: &Cancel) -> Result<[f64; 2]> {
        if !self.exact_is_affordable() {
            return Err(Error::input(
                "There are too many pairs for the exact distribution. Use `exact = FALSE`.",
            ));
        }
        // The distribution is symmetric, so the shorter tail gives both.
        let mut chances = vec![0.0; self.lesser_sum + 1];
        let mut next = chances.clone();
        chances[0] = 1.0;
        for &rank in &self.flippable {
            cancel.check()?;
            let (low, high) = next.split_at_mut(rank.min(chances.len()));
            for (slot, without) in low.iter_mut().zip(&chances) {
                *slot = 0.5 * without;
            }
            for ((slot, without), with) in high.iter_mut().zip(&chances[low.len()..]).zip(&chances)
            {
                *slot = 0.5 * (without + with);
            }
            std::mem::swap(&mut chances, &mut next);
        }
        let beyond: f64 = chances[..self.lesser_sum].iter().sum();
        let (near, far) = (beyond + chances[self.lesser_sum], 1.0 - beyond);
        Ok(match self.positive_sum <= self.negative_sum {
            true => [near, far],
            false => [far, near],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_tails_equal_a_count_of_all_sign_flips() {
        let a = [1.0, -1.0, 2.0, 2.0, 0.0, 3.0, -5.0, 2.0];
        let ranks = SignedRanks::new(&a, &[0.0; 8], Zeros::Rank, &Cancel::default()).unwrap();
        let sum = |signs: usize| -> usize {
            let kept = |(i, rank): (usize, &usize)| (signs >> i & 1) * rank;
            ranks.flippable.iter().enumerate().map(kept).sum()
        };
        let observed = (2.0 * ranks.positive_sum) as usize;
        let at_most = (0..128).filter(|&signs| sum(signs) <= observed).count();
        let at_least = (0..128).filter(|&signs| sum(signs) >= observed).count();
        let expected = [at_most, at_least].map(|count| count as f64 / 128.0);
        assert_eq!(ranks.exact_tails(&Cancel::default()).unwrap(), expected);
    }
}
