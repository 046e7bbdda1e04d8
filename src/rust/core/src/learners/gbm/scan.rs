//! The best cut between bins, for a group of columns at once. The work is done in three plain
//! loops, because each of them vectorises.

use super::bins::{BINS, LANES, MISSING_BIN};
use super::histogram::{gradient, weight, Group, Packed, Sums};
use crate::tree::lanes::Score;

/// Working space, by cut and lane.
#[repr(align(64))]
pub struct Scan {
    left: [[Packed; LANES]; BINS],
    right: [[Packed; LANES]; BINS],
    /// The number of rows on the smaller side.
    smaller: [[i64; LANES]; BINS],
    scores: [[Score; LANES]; BINS],
}

impl Scan {
    pub const EMPTY: Self = Self {
        left: [[0; LANES]; BINS],
        right: [[0; LANES]; BINS],
        smaller: [[0; LANES]; BINS],
        scores: [[Score::NONE; LANES]; BINS],
    };

    /// Each lane's best of the first `cuts` cuts. Its gain is yet to be divided by the weight of
    /// the rows that have a value.
    #[inline(always)]
    pub fn best_cuts(
        &mut self,
        sums: &Group,
        counts: &Group,
        cuts: usize,
        total: Sums,
        min_leaf: i64,
    ) -> [Score; LANES] {
        let cuts = cuts.min(MISSING_BIN);
        self.accumulate(sums, counts, cuts, total);
        self.score(cuts, min_leaf);
        let mut best = [Score::NONE; LANES];
        for scores in &self.scores[..cuts] {
            for lane in 0..LANES {
                best[lane] = best[lane].higher(scores[lane]);
            }
        }
        best
    }

    #[inline(always)]
    fn accumulate(&mut self, sums: &Group, counts: &Group, cuts: usize, total: Sums) {
        let count = |packed: Packed| packed & i64::from(u32::MAX);
        let (mut left, mut left_count) = ([0; LANES], [0; LANES]);
        let (missing, missing_count) = (sums[MISSING_BIN].0, counts[MISSING_BIN].0);
        for bin in 0..cuts {
            let (sums, counts) = (sums[bin].0, counts[bin].0);
            for lane in 0..LANES {
                left[lane] += sums[lane];
                left_count[lane] += count(counts[lane]);
                let right_count = total.count - count(missing_count[lane]) - left_count[lane];
                self.left[bin][lane] = left[lane];
                self.right[bin][lane] = total.packed - missing[lane] - left[lane];
                self.smaller[bin][lane] = left_count[lane].min(right_count);
            }
        }
    }

    #[inline(always)]
    fn score(&mut self, cuts: usize, min_leaf: i64) {
        // An even number of bins fills the widest vectors.
        let scores = self.scores[..cuts.next_multiple_of(2)].as_flattened_mut();
        let cells = scores.len();
        let (left, right) = (
            &self.left.as_flattened()[..cells],
            &self.right.as_flattened()[..cells],
        );
        let smaller = &self.smaller.as_flattened()[..cells];
        for cell in 0..cells {
            let (a, b) = (left[cell], right[cell]);
            let (weight_a, weight_b) = (weight(a) as f32, weight(b) as f32);
            let contrast = gradient(a) as f32 * weight_b - gradient(b) as f32 * weight_a;
            let gain = contrast * contrast / (weight_a * weight_b).max(1.0);
            scores[cell] =
                Score::of_cut(gain, cell as u32 / LANES as u32, smaller[cell] >= min_leaf);
        }
    }
}
