//! The best cut of numeric columns.
//!
//! A column's cuts are the values of the node's own rows. A large node compares its columns at a
//! sample of those, which follows their quantiles, and then closes in on the winner's best cut.

use super::{Rule, Search, Split};
use crate::learners::forest::gain::{Codes, Entry, Sample, Source, LANES, NUMBERS};
use crate::learners::forest::table::{Rows, Selection, Table};
use crate::rng::Stream;
use crate::tree::{draw_next, keep_flagged, pick, Gap};
use pulp::Simd;
use std::ops::Range;

/// Blocks of cuts that are scored in one pass over a node.
const BATCH: usize = 4;
/// Cuts per column in a node with more rows than this.
pub(super) const SAMPLED_CUTS: usize = 2 * LANES;
/// A cut that sends every row left, and so is never chosen.
const UNUSED: i32 = i32::MAX;

/// The most blocks that one column needs.
const COLUMN_BLOCKS: usize = SAMPLED_CUTS / LANES + 1;

/// Blocks of cuts that wait to be scored.
pub(super) struct Queue {
    columns: [usize; BATCH + COLUMN_BLOCKS],
    cuts: [Codes; BATCH + COLUMN_BLOCKS],
    len: usize,
}

impl Queue {
    pub(super) const EMPTY: Self = Self {
        columns: [0; BATCH + COLUMN_BLOCKS],
        cuts: [[UNUSED; LANES]; BATCH + COLUMN_BLOCKS],
        len: 0,
    };

    /// Scores the first batch, which may be incomplete, and moves the other blocks up.
    #[inline(always)]
    fn offer_to(&mut self, simd: impl Simd, best: &mut Split, sample: &Sample, table: &Table) {
        match self.len {
            1 => self.offer_first::<1>(simd, best, sample, table),
            2 => self.offer_first::<2>(simd, best, sample, table),
            _ => self.offer_first::<BATCH>(simd, best, sample, table),
        }
        if self.len > BATCH {
            self.columns.copy_within(BATCH.., 0);
            self.cuts.copy_within(BATCH.., 0);
        }
        self.len = self.len.saturating_sub(BATCH);
    }

    #[inline(always)]
    fn offer_first<const N: usize>(
        &mut self,
        simd: impl Simd,
        best: &mut Split,
        sample: &Sample,
        table: &Table,
    ) {
        // A batch lacks at most its last block.
        if self.len < N {
            (self.columns[N - 1], self.cuts[N - 1]) = (self.columns[0], [UNUSED; LANES]);
        }
        let columns: [usize; N] = std::array::from_fn(|block| self.columns[block]);
        let cuts = self.cuts.first_chunk().expect("the queue holds a batch");
        let score = sample.best(simd, cuts, &table.select(columns));
        let (block, lane) = (score.cut() / LANES % N, score.cut() % LANES);
        best.offer(score, self.columns[block], Rule::UpTo(cuts[block][lane]));
    }
}

/// Every lane of a block sees the same column.
impl<const N: usize> Source<N> for Selection<'_, N> {
    #[inline(always)]
    fn codes<S: Simd>(&self, simd: S, _: usize, _: usize, row: u32) -> [S::i32s; N] {
        let mut codes = [simd.splat_i32s(0); N];
        for (block, lanes) in codes.iter_mut().enumerate() {
            *lanes = simd.splat_i32s(self.code(row, block));
        }
        codes
    }
}

impl<S: Simd> Search<'_, S> {
    #[inline(always)]
    pub(super) fn best_cut(
        &mut self,
        sample: &Sample,
        drawn: Range<usize>,
        rng: &mut Stream,
    ) -> Split {
        let sampled = self.choose_cut_rows(sample, rng);
        let mut best = Split::NONE;
        self.queue.len = 0;
        for position in drawn.clone() {
            let column = draw_next(&mut self.columns, position, rng) as usize;
            let by_levels = self.by_levels(column);
            if !by_levels {
                self.enqueue(column, sampled);
            }
            // The order of the draw settles ties, so a factor must not overtake the queue.
            let least = if by_levels || position + 1 == drawn.end {
                1
            } else {
                BATCH
            };
            while self.queue.len >= least {
                self.queue
                    .offer_to(self.simd, &mut best, sample, self.table);
            }
            if by_levels {
                self.offer_levels(&mut best, sample, column, rng);
            }
            if best.is_perfect(sample) {
                return best;
            }
        }
        if sampled && !self.has_few_values(best.column) {
            self.refine(&mut best, sample);
        }
        best
    }

    /// Takes all rows of a small node, or one from each stretch of a large one, and says which.
    #[inline(always)]
    fn choose_cut_rows(&mut self, sample: &Sample, rng: &mut Stream) -> bool {
        let entries = sample.entries;
        let sampled = entries.len() > SAMPLED_CUTS;
        self.cut_count = entries.len().min(SAMPLED_CUTS);
        if sampled {
            sample_rows(&mut self.cut_rows, entries, rng);
        } else {
            // The last row is repeated to fill its block.
            for i in 0..self.cut_count.next_multiple_of(LANES) {
                self.cut_rows.set(i, entries[i.min(entries.len() - 1)].row);
            }
        }
        sampled
    }

    /// Whether trying all of a column's codes is no more work than trying those of the cut rows.
    #[inline(always)]
    fn has_few_values(&self, column: usize) -> bool {
        self.table.scales[column].values.len() - 1 <= self.cut_count.next_multiple_of(LANES)
    }

    #[inline(always)]
    fn enqueue(&mut self, column: usize, sampled: bool) {
        let (few, first) = (self.has_few_values(column), self.queue.len.min(BATCH));
        let blocks = &mut self.queue.cuts[first..][..COLUMN_BLOCKS];
        let count = if few {
            blocks.copy_from_slice(&NUMBERS[..COLUMN_BLOCKS]);
            self.table.scales[column].values.len() - 1
        } else if let Some(majority) = self.table.majorities[column] {
            blocks.fill([UNUSED; LANES]);
            let codes = self.cut_rows.codes(column, 0..self.cut_count);
            cuts_around(majority, codes, blocks.as_flattened_mut(), sampled)
        } else {
            // Half of a sample's cuts lie just below their value: if most rows have the same
            // value, both of its sides must be tried.
            for (block, cuts) in blocks[..self.cut_count.div_ceil(LANES)]
                .iter_mut()
                .enumerate()
            {
                let shift = i32::from(sampled && block == 1);
                let codes = self
                    .cut_rows
                    .codes(column, block * LANES..(block + 1) * LANES);
                cuts.iter_mut()
                    .zip(codes)
                    .for_each(|(cut, code)| *cut = code - shift);
            }
            self.cut_count
        };
        self.queue.columns[first..][..COLUMN_BLOCKS].fill(column);
        self.queue.len += count.div_ceil(LANES);
    }

    /// Tries the node's values between the cuts on either side of the best one, until none is left.
    #[inline(always)]
    fn refine(&mut self, best: &mut Split, sample: &Sample) {
        let (Rule::UpTo(cut), column) = (best.rule, best.column) else {
            return;
        };
        self.enqueue(column, true);
        let untried = between(self.queue.cuts[..self.queue.len].as_flattened(), cut);
        collect_codes(
            &mut self.nearby,
            sample.entries,
            self.table.select([column]),
            untried,
        );
        while !self.nearby.is_empty() {
            let step = self.nearby.len().div_ceil(BATCH * LANES);
            self.queue = Queue::EMPTY;
            self.queue.columns.fill(column);
            self.queue.len = self.nearby.len().div_ceil(step * LANES);
            let slots = self.queue.cuts.as_flattened_mut().iter_mut();
            slots
                .zip(self.nearby.iter().step_by(step))
                .for_each(|(slot, &code)| *slot = code);
            self.queue.offer_to(self.simd, best, sample, self.table);
            match best.rule {
                Rule::UpTo(cut) if step > 1 => {
                    let untried = between(self.queue.cuts.as_flattened(), cut);
                    self.nearby.retain(|&code| untried(code));
                }
                _ => break,
            }
        }
    }
}

/// One row from each stretch. Out of line, the generator stays in registers.
#[inline(never)]
fn sample_rows(rows: &mut Rows<SAMPLED_CUTS>, entries: &[Entry], rng: &mut Stream) {
    let mut local = rng.clone();
    for i in 0..SAMPLED_CUTS {
        let position = (i * entries.len() + pick(&mut local, entries.len())) / SAMPLED_CUTS;
        rows.set(i, entries[position].row);
    }
    *rng = local;
}

/// For a sparse column: both sides of its common code, and the other codes. Returns their number,
/// which is zero if the node has no others.
#[inline(always)]
fn cuts_around(
    common: i32,
    codes: impl Iterator<Item = i32>,
    cuts: &mut [i32],
    sampled: bool,
) -> usize {
    let mut count = 2;
    (cuts[0], cuts[1]) = (common, common - 1);
    for code in codes {
        cuts[count] = code;
        count += usize::from(code != common);
    }
    count * usize::from(sampled || count > 2)
}

#[inline(never)]
fn collect_codes(
    kept: &mut Vec<i32>,
    entries: &[Entry],
    column: Selection<1>,
    wanted: impl Fn(i32) -> bool,
) {
    let codes = entries.iter().map(|entry| column.code(entry.row, 0));
    keep_flagged(kept, codes.map(|code| (code, wanted(code))));
}

/// A test for the codes, other than `cut`, that lie between its neighbours among `tried`.
#[inline(always)]
fn between(tried: &[i32], cut: i32) -> impl Fn(i32) -> bool {
    let (mut lower, mut upper) = (Gap::OPEN, Gap::OPEN);
    for &code in tried {
        lower.observe(code.max(0), cut - 1);
        upper.observe(code.max(0), cut);
    }
    move |code| (lower.below < code) & (code < upper.above) & (code != cut)
}
