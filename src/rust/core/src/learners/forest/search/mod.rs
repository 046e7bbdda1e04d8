//! Finding the split of one node.

mod best;
mod factor;
mod random;

use super::gain::{Codes, Sample};
use super::settings::{Cuts, Settings};
use super::table::{Rows, Table};
use crate::rng::Stream;
use crate::tree::lanes::Score;
use crate::tree::levels::LevelTable;
use pulp::Simd;

/// A gain this close to the impurity is perfect but for rounding.
const PERFECT: f32 = 0.9999;

#[derive(Debug, Clone, Copy)]
pub enum Rule {
    /// Codes up to this one go left. The threshold lies halfway between the two sides.
    UpTo(i32),
    /// The same for spread codes. The threshold lies where the code does.
    Drawn(i32),
    /// These levels go left.
    Levels(u64),
}

#[derive(Debug, Clone, Copy)]
pub struct Split {
    pub score: Score,
    pub column: usize,
    pub rule: Rule,
}

impl Split {
    const NONE: Self = Self {
        score: Score::NONE,
        column: 0,
        rule: Rule::Levels(0),
    };

    #[inline(always)]
    fn offer(&mut self, score: Score, column: usize, rule: Rule) {
        if score.beats(self.score) {
            *self = Self {
                score,
                column,
                rule,
            };
        }
    }

    #[inline(always)]
    fn is_perfect(&self, sample: &Sample) -> bool {
        self.score.gain() > PERFECT * sample.impurity
    }
}

pub struct Search<'a, S> {
    simd: S,
    table: &'a Table,
    settings: &'a Settings,
    /// A permutation of the columns, whose front holds those drawn for the node.
    columns: Vec<u32>,
    /// The rows whose values are the node's cuts.
    cut_rows: Rows<'a, { best::SAMPLED_CUTS }>,
    cut_count: usize,
    queue: best::Queue,
    /// Codes near the best cut so far.
    nearby: Vec<i32>,
    /// Each entry's codes in the columns that get random cuts.
    gathered: Vec<Codes>,
    levels: LevelTable,
}

impl<'a, S: Simd> Search<'a, S> {
    pub fn new(simd: S, table: &'a Table, settings: &'a Settings) -> Self {
        Self {
            simd,
            table,
            settings,
            columns: (0..table.columns() as u32).collect(),
            cut_rows: Rows::new(table),
            cut_count: 0,
            queue: best::Queue::EMPTY,
            nearby: Vec::new(),
            gathered: Vec::new(),
            levels: LevelTable::default(),
        }
    }

    /// With `insist`, further columns are drawn until one can be split.
    #[inline(always)]
    pub fn find(&mut self, sample: &Sample, insist: bool, rng: &mut Stream) -> Option<Split> {
        let total = self.columns.len();
        let mut drawn = 0..0;
        loop {
            drawn = drawn.end..total.min(drawn.end + self.settings.mtry);
            let split = match self.settings.cuts {
                Cuts::Best => self.best_cut(sample, drawn.clone(), rng),
                Cuts::Random(tries) => self.random_cut(sample, drawn.clone(), tries, rng),
            };
            if split.score != Score::NONE {
                return Some(split);
            }
            if !insist || drawn.end == total {
                return None;
            }
        }
    }

    #[inline(always)]
    fn by_levels(&self, column: usize) -> bool {
        self.settings.subsets && self.table.scales[column].unordered
    }
}
