//! The best cut of numeric columns.
//!
//! A column's cuts are the values of the node's own rows. A large node compares its columns at a
//! sample of those, which follows their quantiles, and then closes in on the winner's best cut.

use super::{Rule, Search, Split};
use crate::learners::forest::gain::{Codes, Entry, Sample, Source, LANES, NUMBERS};
use crate::learners::forest::table::{Selection, Table};
use crate::rng::Stream;
use crate::tree::{draw_next, keep_flagged, pick, Gap};
use pulp::Simd;
use std::ops::Range;

/// Blocks of cuts that are scored in one pass over a node.
const BATCH: usize = 4;
/// Cuts per column in a node with more rows than this.
const SAMPLED_CUTS: usize = 2 * LANES;
/// A cut that sends every row left, and so is never chosen.
const UNUSED: i32 = i32::MAX;

struct Batch {
    columns: [usize; BATCH],
    cuts: [Codes; BATCH],
    len: usize,
}

impl Batch {
    const EMPTY: Self = Self {
        columns: [0; BATCH],
        cuts: [[UNUSED; LANES]; BATCH],
        len: 0,
    };

    /// Blocks beyond `len` are unused or have been scored before, so they cannot win.
    #[inline(always)]
    fn offer_to(&mut self, simd: impl Simd, best: &mut Split, sample: &Sample, table: &Table) {
        let columns = self.columns;
        let score = sample.best(simd, &self.cuts, &table.select(columns));
        let (block, lane) = (score.cut() / LANES, score.cut() % LANES);
        best.offer(score, columns[block], Rule::UpTo(self.cuts[block][lane]));
        self.len = 0;
    }
}

/// Every lane of a block sees the same column.
impl Source<BATCH> for Selection<'_, BATCH> {
    #[inline(always)]
    fn codes<S: Simd>(&self, simd: S, _: usize, _: usize, row: u32) -> [S::i32s; BATCH] {
        let mut codes = [simd.splat_i32s(0); BATCH];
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
        let (mut best, mut batch) = (Split::NONE, Batch::EMPTY);
        for position in drawn {
            let column = draw_next(&mut self.columns, position, rng) as usize;
            if self.by_levels(column) {
                // The order of the draw settles ties, so that no kind of column is favoured.
                if batch.len > 0 {
                    batch.offer_to(self.simd, &mut best, sample, self.table);
                }
                self.offer_levels(&mut best, sample, column, rng);
                continue;
            }
            for block in 0..self.blocks(column) {
                batch.columns[batch.len] = column;
                self.fill_cuts(&mut batch.cuts[batch.len], column, block, sampled);
                batch.len += 1;
                if batch.len == BATCH {
                    batch.offer_to(self.simd, &mut best, sample, self.table);
                }
            }
            if best.is_perfect(sample) {
                return best;
            }
        }
        if batch.len > 0 {
            batch.offer_to(self.simd, &mut best, sample, self.table);
        }
        if sampled && !self.has_few_values(best.column) && !best.is_perfect(sample) {
            self.refine(&mut best, sample);
        }
        best
    }

    /// Takes all rows of a small node, or one from each stretch of a large one, and says which.
    #[inline(always)]
    fn choose_cut_rows(&mut self, sample: &Sample, rng: &mut Stream) -> bool {
        let entries = sample.entries;
        self.cut_rows.clear();
        if entries.len() <= SAMPLED_CUTS {
            self.cut_rows.extend(entries.iter().map(|entry| entry.row));
            return false;
        }
        let position = |i| (i * entries.len() + pick(rng, entries.len())) / SAMPLED_CUTS;
        let rows = (0..SAMPLED_CUTS).map(position).map(|i| entries[i].row);
        self.cut_rows.extend(rows);
        true
    }

    /// Whether trying all of a column's codes is no more work than trying those of the cut rows.
    #[inline(always)]
    fn has_few_values(&self, column: usize) -> bool {
        self.table.scales[column].values.len() - 1 <= self.cut_rows.len().next_multiple_of(LANES)
    }

    #[inline(always)]
    fn blocks(&self, column: usize) -> usize {
        let cuts = self.table.scales[column].values.len() - 1;
        cuts.min(self.cut_rows.len()).div_ceil(LANES)
    }

    #[inline(always)]
    fn fill_cuts(&self, cuts: &mut Codes, column: usize, block: usize, sampled: bool) {
        if self.has_few_values(column) {
            *cuts = NUMBERS[block];
            return;
        }
        // Half of a sample's cuts lie just below their value: if most rows have the same value,
        // both of its sides must be tried.
        let shift = i32::from(sampled && block % 2 == 1);
        let codes = self.table.select([column]);
        *cuts = [UNUSED; LANES];
        for (cut, &row) in cuts.iter_mut().zip(&self.cut_rows[block * LANES..]) {
            *cut = codes.code(row, 0) - shift;
        }
    }

    /// Tries the node's values between the cuts on either side of the best one, until none is left.
    #[inline(always)]
    fn refine(&mut self, best: &mut Split, sample: &Sample) {
        let (Rule::UpTo(cut), column) = (best.rule, best.column) else {
            return;
        };
        let mut tried = [[UNUSED; LANES]; SAMPLED_CUTS / LANES];
        for (block, cuts) in tried.iter_mut().enumerate() {
            self.fill_cuts(cuts, column, block, true);
        }
        let untried = between(tried.as_flattened(), cut);
        collect_codes(
            &mut self.nearby,
            sample.entries,
            self.table.select([column]),
            untried,
        );
        while !self.nearby.is_empty() {
            let mut batch = Batch::EMPTY;
            batch.columns = [column; BATCH];
            let step = self.nearby.len().div_ceil(BATCH * LANES);
            let spread = self.nearby.iter().step_by(step);
            let slots = batch.cuts.as_flattened_mut().iter_mut();
            slots.zip(spread).for_each(|(slot, &code)| *slot = code);
            batch.offer_to(self.simd, best, sample, self.table);
            match best.rule {
                Rule::UpTo(cut) if step > 1 => {
                    let untried = between(batch.cuts.as_flattened(), cut);
                    self.nearby.retain(|&code| untried(code));
                }
                _ => break,
            }
        }
    }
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
