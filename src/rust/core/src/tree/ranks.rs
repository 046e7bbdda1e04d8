//! Predictors as ranks, computed once for all resamples and candidates. Nothing is lost: a tree
//! needs only the order of the values, and their midpoints at the cuts that it keeps.

use super::Gap;
use crate::data::{ColumnKind, Features};
use crate::{Cancel, Error, Result};
use rayon::prelude::*;

/// The code of a missing value.
pub const MISSING: i32 = i32::MAX;

/// What the codes of a column stand for.
#[derive(Debug, Clone)]
pub struct Scale {
    /// The distinct values in ascending order. For a factor, all its level numbers.
    pub values: Vec<f64>,
    pub unordered: bool,
}

impl Scale {
    /// The point halfway across a gap, for a tree that sends it left, as `below <= it < above`.
    #[inline(always)]
    pub fn last_left(&self, gap: Gap) -> f64 {
        let (below, middle, above) = self.across(gap);
        if middle < above {
            middle
        } else {
            below
        }
    }

    /// The same for a tree that sends it right. The two differ only beside an infinite value or
    /// between adjacent doubles.
    #[inline(always)]
    pub fn first_right(&self, gap: Gap) -> f64 {
        let (below, middle, above) = self.across(gap);
        if middle > below {
            middle
        } else {
            above
        }
    }

    #[inline(always)]
    fn across(&self, gap: Gap) -> (f64, f64, f64) {
        let (below, above) = (
            self.values[gap.below as usize],
            self.values[gap.above as usize],
        );
        (below, below / 2.0 + above / 2.0, above)
    }

    /// The last code in a gap whose value goes left, so that held-out rows follow the threshold.
    #[inline(always)]
    pub fn cut_in(&self, gap: Gap, goes_left: impl Fn(f64) -> bool) -> i32 {
        let between = &self.values[gap.below as usize + 1..gap.above as usize];
        gap.below + between.partition_point(|&value| goes_left(value)) as i32
    }
}

pub struct Ranks {
    pub scales: Vec<Scale>,
    /// For each column, each row's position in the scale, or [`MISSING`].
    pub codes: Vec<Vec<i32>>,
}

impl Ranks {
    pub fn new(x: &Features, cancel: &Cancel) -> Result<Self> {
        if x.kinds.is_empty() {
            return Err(Error::input("A tree needs at least one predictor."));
        }
        let code = |(column, &kind)| {
            cancel.check()?;
            Ok(code_column(x.matrix.column(column), kind))
        };
        let coded: Result<Vec<_>> = x.kinds.par_iter().enumerate().map(code).collect();
        let (scales, codes) = coded?.into_iter().unzip();
        Ok(Self { scales, codes })
    }

    /// The rows in ascending order of a column, with ties in their own order and missing ones first.
    pub fn order(&self, column: usize) -> Vec<u32> {
        let codes = &self.codes[column];
        let slot = |code: i32| {
            if code == MISSING {
                0
            } else {
                code as usize + 1
            }
        };
        let mut next = vec![0u32; self.scales[column].values.len() + 2];
        codes.iter().for_each(|&code| next[slot(code) + 1] += 1);
        (1..next.len()).for_each(|i| next[i] += next[i - 1]);
        let mut order = vec![0; codes.len()];
        for (row, &code) in (0..).zip(codes) {
            order[next[slot(code)] as usize] = row;
            next[slot(code)] += 1;
        }
        order
    }
}

fn code_column(column: &[f64], kind: ColumnKind) -> (Scale, Vec<i32>) {
    let (values, codes) = match kind {
        ColumnKind::Numeric => rank(column),
        ColumnKind::Ordered { levels } | ColumnKind::Unordered { levels } => {
            let code = |&level: &f64| {
                if level.is_nan() {
                    MISSING
                } else {
                    level as i32
                }
            };
            let values = (0..levels).map(|level| level as f64).collect();
            (values, column.iter().map(code).collect())
        }
    };
    let unordered = matches!(kind, ColumnKind::Unordered { .. });
    (Scale { values, unordered }, codes)
}

fn rank(column: &[f64]) -> (Vec<f64>, Vec<i32>) {
    // Integers in the same order sort faster. Adding zero turns -0 into 0.
    let key = |value: f64| {
        let bits = (value + 0.0).to_bits() as i64;
        bits ^ ((bits >> 63) & i64::MAX)
    };
    let present = column
        .iter()
        .zip(0u32..)
        .filter(|(value, _)| !value.is_nan());
    let mut keyed: Vec<_> = present.map(|(&value, row)| (key(value), row)).collect();
    keyed.sort_unstable_by_key(|&(key, _)| key);
    let (mut values, mut codes) = (Vec::new(), vec![MISSING; column.len()]);
    for ties in keyed.chunk_by(|a, b| a.0 == b.0) {
        for &(_, row) in ties {
            codes[row as usize] = values.len() as i32;
        }
        values.push(column[ties[0].1 as usize]);
    }
    values.shrink_to_fit();
    (values, codes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Matrix;

    #[test]
    fn ranks_ties_zeros_and_missing_values() {
        let values = [2.5, -0.0, f64::NAN, 0.0, f64::NEG_INFINITY, -3.0, 2.5];
        let x = Features::numeric(Matrix::new(&values, 7, 1));
        let ranks = Ranks::new(&x, &Cancel::default()).unwrap();
        assert_eq!(ranks.codes[0], [3, 2, MISSING, 2, 0, 1, 3]);
        assert_eq!(ranks.order(0), [2, 4, 5, 1, 3, 0, 6]);
        let gap = Gap { below: 1, above: 3 };
        let middle = ranks.scales[0].last_left(gap);
        assert_eq!(middle, -0.25);
        assert_eq!(ranks.scales[0].cut_in(gap, |value| value <= middle), 1);
    }
}
