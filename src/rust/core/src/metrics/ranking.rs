//! How well scores put one class above the others: ROC and precision-recall curves and areas.

use super::class_of;
use crate::tasks::each;
use crate::{Cancel, Result};

/// The scores of the positive and of the negative rows, each from highest to lowest.
#[derive(Debug, Clone)]
pub struct Ranking {
    keys: Vec<u64>,
    positives: usize,
    negatives: usize,
}

/// The rows whose score is at least `threshold`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub threshold: f64,
    pub true_positives: usize,
    pub false_positives: usize,
}

/// Both are NaN unless there are positive and negative rows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Areas {
    /// The chance that a positive row outscores a negative one, ties counting half.
    pub roc: f64,
    pub average_precision: f64,
}

/// Integers that ascend as the scores descend. They sort faster than floats.
#[inline]
pub(crate) fn to_key(score: f64) -> u64 {
    // Adding zero turns -0.0, which must tie with 0.0, into 0.0.
    flip((score + 0.0).to_bits())
}

/// Its own inverse.
#[inline]
fn flip(bits: u64) -> u64 {
    bits ^ (!((bits as i64) >> 63) as u64 >> 1)
}

/// Numbers of positive and of negative rows.
type Counts = (usize, usize);

/// The positive rows whose part of the areas one task sums. It is fixed, so that the rounding does
/// not depend on the threads.
const STRETCH: usize = 1 << 15;

impl Ranking {
    /// `positive` is the position of the positive class among `classes`, from zero.
    pub fn new(
        scores: &[f64],
        obs: &[i32],
        positive: usize,
        classes: usize,
        cancel: &Cancel,
    ) -> Result<Self> {
        // Positives fill the buffer from the front and negatives from the back. Writing each key
        // to both ends spares a branch that would be mispredicted for every other row.
        let mut keys = vec![0; scores.len()];
        let (mut front, mut back) = (0, keys.len());
        for (&score, &code) in scores.iter().zip(obs) {
            if let Some(class) = class_of(code, classes).filter(|_| !score.is_nan()) {
                keys[front] = to_key(score);
                keys[back - 1] = to_key(score);
                front += usize::from(class == positive);
                back -= usize::from(class != positive);
            }
        }
        keys.drain(front..back);
        let (positives, negatives) = keys.split_at_mut(front);
        crate::sort::sort_both_by([positives, negatives], u64::cmp, cancel)?;
        Ok(Self {
            positives: front,
            negatives: keys.len() - front,
            keys,
        })
    }

    /// A point for each distinct score, from the highest.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.points_between((0, 0), (self.positives, self.negatives))
    }

    /// The points after `start` up to `end`, both counts of positives and of negatives.
    fn points_between(&self, start: Counts, end: Counts) -> impl Iterator<Item = Point> + '_ {
        let (positives, negatives) = self.keys.split_at(self.positives);
        let (positives, negatives) = (&positives[..end.0], &negatives[..end.1]);
        // No score has this key: it would be a NaN.
        const END: u64 = u64::MAX;
        let at = |keys: &[u64], index: usize| keys.get(index).copied().unwrap_or(END);
        let (mut hits, mut alarms) = start;
        std::iter::from_fn(move || {
            let key = at(positives, hits).min(at(negatives, alarms));
            if key == END {
                return None;
            }
            while at(positives, hits).min(at(negatives, alarms)) == key {
                hits += usize::from(at(positives, hits) == key);
                alarms += usize::from(at(negatives, alarms) == key);
            }
            Some(Point {
                threshold: f64::from_bits(flip(key)),
                true_positives: hits,
                false_positives: alarms,
            })
        })
    }

    /// The point of the curve just before the positive row `hit` and the rows tied with it.
    fn counts_before(&self, hit: usize) -> Counts {
        let (positives, negatives) = self.keys.split_at(self.positives);
        let before = |keys: &[u64]| match positives.get(hit) {
            Some(limit) => keys.partition_point(|key| key < limit),
            None => keys.len(),
        };
        (before(positives), before(negatives))
    }

    pub fn areas(&self, cancel: &Cancel) -> Result<Areas> {
        let (positives, negatives) = (self.positives as f64, self.negatives as f64);
        if positives * negatives == 0.0 {
            return Ok(Areas {
                roc: f64::NAN,
                average_precision: f64::NAN,
            });
        }
        let stretches = each(self.positives.div_ceil(STRETCH), cancel, &|stretch| {
            let [start, end] = [stretch, stretch + 1].map(|i| self.counts_before(i * STRETCH));
            Ok(self.sums_between(start, end))
        })?;
        let twice_pairs: i64 = stretches.iter().map(|sums| sums.0).sum();
        Ok(Areas {
            roc: twice_pairs as f64 / (2.0 * positives * negatives),
            average_precision: stretches.iter().map(|sums| sums.1).sum::<f64>() / positives,
        })
    }

    /// Twice the area of the trapezoids in counts, which is a whole number and so exact, and the
    /// sum of the precisions at the positive rows.
    fn sums_between(&self, start: Counts, end: Counts) -> (i64, f64) {
        let (mut twice_pairs, mut precisions) = (0, 0.0);
        let (mut hits_before, mut alarms_before) = (start.0 as i64, start.1 as i64);
        for point in self.points_between(start, end) {
            let (hits, alarms) = (point.true_positives as i64, point.false_positives as i64);
            twice_pairs += (alarms - alarms_before) * (hits + hits_before);
            precisions += ((hits - hits_before) * hits) as f64 / (hits + alarms) as f64;
            (hits_before, alarms_before) = (hits, alarms);
        }
        (twice_pairs, precisions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranking(scores: &[f64], obs: &[i32]) -> Ranking {
        Ranking::new(scores, obs, 0, 2, &Cancel::default()).unwrap()
    }

    #[test]
    fn ties_count_half() {
        let areas = ranking(&[0.9, 0.0, -0.0, -3.0], &[1, 2, 1, 2])
            .areas(&Cancel::default())
            .unwrap();
        assert_eq!(areas.roc, 0.875);
        assert!((areas.average_precision - 5.0 / 6.0).abs() < 1e-15);
    }

    #[test]
    fn thresholds_descend_and_skip_missing_rows() {
        let scores = [-1.5, f64::NAN, f64::INFINITY, 2.0, f64::NEG_INFINITY, 7.0];
        let ranking = ranking(&scores, &[1, 1, 2, 1, 2, i32::MIN]);
        let thresholds = Vec::from_iter(ranking.points().map(|point| point.threshold));
        assert_eq!(thresholds, [f64::INFINITY, 2.0, -1.5, f64::NEG_INFINITY]);
    }
}
