//! Choosing the split of one node, and knowing how sure that choice is.

use super::criterion::{Criterion, Impurity, Summary};
use super::parting::Parting;
use super::search::{Division, Search};
use super::ties::{survivors, Split};
use super::{Item, Settings, Sorted};
use crate::tree::ranks::MISSING;
use crate::{Cancel, Result};
use rayon::prelude::*;
use std::borrow::Cow;
use std::ops::Range;

/// Rows times columns that are worth a thread's while.
pub const PARALLEL_WORK: usize = 1 << 15;
/// Beyond this many equal splits, rpart is asked instead.
const MOST_CONTENDERS: usize = 200;

/// One node's rows.
pub struct Chooser<'a> {
    pub criterion: &'a Criterion<'a>,
    pub settings: &'a Settings,
    pub sorted: &'a Sorted,
    pub cancel: &'a Cancel,
    pub node: &'a Summary,
    pub lists: &'a [Vec<Item>],
    pub range: Range<usize>,
    pub rows: &'a [u32],
    /// The rows that it only carries along.
    pub held: &'a [u32],
    /// Whether some of those are training rows of weight zero.
    pub has_weightless: bool,
}

pub struct Choice {
    pub gain: f64,
    /// The ways that rpart may have taken. None if no split is worth it.
    pub partings: Vec<Parting>,
    /// Whether it may also have taken another.
    pub open: bool,
}

/// A column's two best gains, its best split, and what a split that rpart may not try would gain.
struct Leaders {
    best: f64,
    second: f64,
    division: Division,
    hidden: f64,
}

impl<'a> Chooser<'a> {
    /// A split must gain more than `negligible`.
    pub fn choose(&self, negligible: f64) -> Result<Choice> {
        let columns = (0..self.lists.len()).into_par_iter();
        let columns = columns.with_min_len(1 + PARALLEL_WORK / self.rows.len());
        let slack = self.rounding();
        let search = |record: &mut f64, column| {
            let leaders = self.leaders(column, *record - slack)?;
            *record = record.max(leaders.best);
            Ok(leaders)
        };
        let leaders: Vec<_> = columns.map_with(0.0, search).collect::<Result<_>>()?;
        let gain = leaders
            .iter()
            .fold(0.0, |best, column| column.best.max(best));
        let least = negligible.max(slack);
        let mut open = leaders
            .iter()
            .any(|column| column.hidden >= least.max(gain - slack));
        if gain <= least {
            return Ok(Choice {
                gain: 0.0,
                partings: Vec::new(),
                // Beside a huge weight, a gain that counts can be lost in our rounding.
                open: open || slack > negligible,
            });
        }
        let mut splits = Vec::new();
        for (column, leaders) in leaders.into_iter().enumerate() {
            let mut enter = |division| splits.push(Split { column, division });
            if leaders.second >= gain - slack {
                self.each_reaching(column, gain - slack, enter)?;
            } else if leaders.best >= gain - slack {
                enter(leaders.division);
            }
        }
        open |= splits.len() > MOST_CONTENDERS;
        splits.truncate(MOST_CONTENDERS);
        let mut partings = self.partings(&splits);
        if partings.len() > 1 || (splits.len() > 1 && partings[0].held.is_none()) {
            partings = self.partings(&self.settle(&splits));
        }
        let may_miscount = |parting: &Parting| self.has_weightless && parting.held.is_none();
        open |= partings
            .iter()
            .any(|parting| !parting.is_sure || may_miscount(parting));
        Ok(Choice {
            gain,
            partings,
            open,
        })
    }

    /// How far apart rounding can put two gains that are equal.
    fn rounding(&self) -> f64 {
        let node = self.node;
        let size = match self.criterion.impurity {
            Impurity::Variance => {
                node.risk + 1e-2 * node.mean.abs() * (node.risk * node.masses[0]).sqrt()
            }
            _ => node.masses.iter().sum(),
        };
        size * (1e-12 + 1e-15 * node.count as f64)
    }

    /// The sorted rows that have a value.
    pub fn list(&self, column: usize) -> &[Item] {
        self.gaps_and_list(column).1
    }

    pub fn gaps_and_list(&self, column: usize) -> (&[Item], &[Item]) {
        let all = &self.lists[column][self.range.clone()];
        all.split_at(all.iter().take_while(|item| item.code == MISSING).count())
    }

    /// The rows that have a level of a factor, and the others.
    fn rows_and_gaps(&self, column: usize) -> (Cow<'a, [u32]>, Vec<u32>) {
        if !self.sorted.has_gaps[column] {
            return (self.rows.into(), Vec::new());
        }
        let codes = &self.sorted.ranks.codes[column];
        let (rows, gaps) = self
            .rows
            .iter()
            .partition(|&&row| codes[row as usize] != MISSING);
        (Cow::Owned(rows), gaps)
    }

    /// A column is judged without its `gaps`.
    fn search(&self, gaps: impl ExactSizeIterator<Item = u32>, floor: f64) -> Search<'a> {
        Search {
            criterion: self.criterion,
            node: match gaps.len() {
                0 => Cow::Borrowed(self.node),
                _ => Cow::Owned(self.criterion.without(self.node, gaps)),
            },
            min_bucket: self.settings.min_bucket,
            floor,
            cancel: self.cancel,
        }
    }

    #[inline(always)]
    fn cuts(&self, column: usize, floor: f64, visit: impl FnMut(usize, f64)) -> f64 {
        let (gaps, list) = self.gaps_and_list(column);
        self.search(gaps.iter().map(|item| item.row), floor)
            .cuts(list, visit)
    }

    fn divisions(
        &self,
        factor: (usize, &[i32], usize),
        visit: impl FnMut(f64, &dyn Fn() -> Division),
    ) -> Result<f64> {
        let (rows, gaps) = self.rows_and_gaps(factor.0);
        self.search(gaps.into_iter(), 0.0)
            .divisions(factor, &rows, visit)
    }

    pub fn factor(&self, column: usize) -> Option<(usize, &'a [i32], usize)> {
        let (ranks, scale) = (&self.sorted.ranks, &self.sorted.ranks.scales[column]);
        (scale.unordered).then(|| (column, ranks.codes[column].as_slice(), scale.values.len()))
    }

    /// Gains below `floor` may be left out.
    fn leaders(&self, column: usize, floor: f64) -> Result<Leaders> {
        let (mut best, mut second) = (0.0, 0.0);
        // Most gains are below both, so the branch is predictable.
        let mut leads = |gain: f64| {
            let leads = gain > second && gain > best;
            if gain > second {
                (second, best) = (gain.min(best), gain.max(best));
            }
            leads
        };
        let (division, hidden) = if let Some(factor) = self.factor(column) {
            let mut division = Division::Below(0);
            let hidden = self.divisions(factor, |gain, spell| {
                if leads(gain) {
                    division = spell();
                }
            })?;
            (division, hidden)
        } else {
            let mut position = 0;
            let hidden = self.cuts(column, floor, |below, gain| {
                if leads(gain) {
                    position = below;
                }
            });
            (Division::Below(position), hidden)
        };
        Ok(Leaders {
            best,
            second,
            division,
            hidden,
        })
    }

    fn each_reaching(
        &self,
        column: usize,
        floor: f64,
        mut enter: impl FnMut(Division),
    ) -> Result<()> {
        let mut entered = 0;
        let mut offer = |gain: f64, spell: &dyn Fn() -> Division| {
            if gain >= floor && entered <= MOST_CONTENDERS {
                entered += 1;
                enter(spell());
            }
        };
        match self.factor(column) {
            Some(factor) => _ = self.divisions(factor, offer)?,
            None => _ = self.cuts(column, floor, |i, gain| offer(gain, &|| Division::Below(i))),
        }
        Ok(())
    }

    /// Drops the splits that lose by rounding.
    fn settle(&self, splits: &[Split]) -> Vec<Split> {
        let bounds = |split: &Split| match &split.division {
            Division::Below(below) => self.criterion.cut_bounds(self.list(split.column), *below),
            Division::Levels(sides) => {
                let codes = &self.sorted.ranks.codes[split.column];
                self.criterion
                    .level_bounds(&self.rows_and_gaps(split.column).0, codes, sides)
            }
        };
        let bounds = Vec::from_iter(splits.iter().map(bounds));
        survivors(splits, &bounds, self.criterion.impurity)
    }
}
