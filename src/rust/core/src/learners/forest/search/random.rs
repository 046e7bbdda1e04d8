//! Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006): the best of one random cut for
//! each column. Here the lanes of a vector are columns.

use super::{Rule, Search, Split};
use crate::learners::forest::gain::{Codes, Sample, Source, LANES};
use crate::rng::Stream;
use crate::tree::lanes::{integers, Score};
use crate::tree::{draw_next, pick};
use pulp::Simd;
use rand::Rng;
use std::ops::Range;

impl Source<1> for &[Codes] {
    #[inline(always)]
    fn codes<S: Simd>(&self, _: S, part: usize, position: usize, _: u32) -> [S::i32s; 1] {
        [integers::<S>(&self[position], part)]
    }
}

impl<S: Simd> Search<'_, S> {
    #[inline(always)]
    pub(super) fn random_cut(
        &mut self,
        sample: &Sample,
        drawn: Range<usize>,
        tries: usize,
        rng: &mut Stream,
    ) -> Split {
        let mut best = Split::NONE;
        let (mut columns, mut len) = ([0; LANES], 0);
        for position in drawn.clone() {
            let column = draw_next(&mut self.columns, position, rng) as usize;
            for attempt in 1..=tries {
                columns[len] = column;
                len += 1;
                if len == LANES || (position + 1 == drawn.end && attempt == tries) {
                    self.offer_random(&mut best, sample, &columns[..len], rng);
                    len = 0;
                }
            }
            if best.is_perfect(sample) {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn offer_random(
        &mut self,
        best: &mut Split,
        sample: &Sample,
        columns: &[usize],
        rng: &mut Stream,
    ) {
        let (lowest, highest) = self.gather(sample, columns);
        let mut cuts = [i32::MAX; LANES];
        let mut sets = [0; LANES];
        for (lane, &column) in columns.iter().enumerate() {
            // A column without a choice sends every row left.
            let choices = (highest[lane] - lowest[lane]) as usize;
            cuts[lane] = lowest[lane] + pick(rng, choices) as i32;
            if self.by_levels(column) && choices > 0 {
                (cuts[lane], sets[lane]) = (0, self.divide_levels(sample.entries.len(), lane, rng));
            }
        }
        let gathered = &self.gathered[..sample.entries.len()];
        let score = sample.best(self.simd, &[cuts], &gathered);
        if score != Score::NONE {
            let lane = score.cut();
            let rule = match sets[lane] {
                0 => Rule::Drawn(cuts[lane]),
                left => Rule::Levels(left),
            };
            best.offer(score, columns[lane], rule);
        }
    }

    /// Copies the node's codes side by side, and returns each column's lowest and highest.
    #[inline(always)]
    fn gather(&mut self, sample: &Sample, columns: &[usize]) -> (Codes, Codes) {
        let rows = sample.entries.len();
        if self.gathered.len() < rows {
            self.gathered.resize(rows, [0; LANES]);
        }
        for (quad, columns) in columns.chunks(4).enumerate() {
            let mut padded = [columns[0]; 4];
            (0..4).for_each(|k| padded[k] = columns[k.min(columns.len() - 1)]);
            let codes = self.table.select(padded);
            for (lanes, entry) in self.gathered.iter_mut().zip(sample.entries) {
                let lanes = &mut lanes[quad % 4 * 4..][..4];
                (0..4).for_each(|k| lanes[k] = codes.code(entry.row, k));
            }
        }
        let (mut lowest, mut highest) = ([i32::MAX; LANES], [0; LANES]);
        let (lows, highs) = (
            S::as_mut_simd_i32s(&mut lowest).0,
            S::as_mut_simd_i32s(&mut highest).0,
        );
        for (part, (low, high)) in lows.iter_mut().zip(highs).enumerate() {
            for row in &self.gathered[..rows] {
                let codes = integers::<S>(row, part);
                (*low, *high) = (
                    self.simd.min_i32s(*low, codes),
                    self.simd.max_i32s(*high, codes),
                );
            }
        }
        (lowest, highest)
    }

    /// Sends each level one way or the other, and rewrites the lane as 0 for left and 1 for right.
    fn divide_levels(&mut self, rows: usize, lane: usize, rng: &mut Stream) -> u64 {
        let gathered = &mut self.gathered[..rows];
        let present = gathered.iter().fold(0u64, |set, row| set | 1 << row[lane]);
        let left = loop {
            // 53 bits are what a double holds.
            let left = rng.next_u64() >> 11;
            if left & present != 0 && left & present != present {
                break left;
            }
        };
        for row in gathered {
            row[lane] = (!left >> row[lane] & 1) as i32;
        }
        left
    }
}
