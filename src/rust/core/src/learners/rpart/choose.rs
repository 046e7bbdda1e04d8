//! Choosing the split of one node, and knowing how sure that choice is.

use super::criterion::{Criterion, Impurity};
use super::search::{Division, Search};
use super::ties::{survivors, Split};
use super::{Item, Sorted};
use crate::data::ColumnKind;
use crate::tree::Gap;
use crate::Result;
use rayon::prelude::*;
use std::ops::Range;

/// Rows times columns that are worth a thread's while.
pub const PARALLEL_WORK: usize = 1 << 15;
/// Beyond this many equal splits, rpart is asked instead.
const MOST_CONTENDERS: usize = 200;

/// One node's rows.
pub struct Chooser<'a> {
    pub search: Search<'a>,
    pub sorted: &'a Sorted,
    pub lists: &'a [Vec<Item>],
    pub range: Range<usize>,
    pub rows: &'a [u32],
}

pub struct Choice {
    pub gain: f64,
    /// The splits that rpart may have taken. There is at least one.
    pub splits: Vec<Split>,
    /// Whether it may also have taken another.
    pub open: bool,
}

/// A column's two best gains, its best split, and what tied levels in another order might gain.
struct Leaders {
    best: f64,
    second: f64,
    division: Division,
    hidden: f64,
}

/// Where a split sends any row.
pub enum Rule<'a> {
    UpTo(&'a [i32], i32),
    Levels(&'a [i32], Vec<Option<bool>>),
}

impl Rule<'_> {
    /// None for a level that the node lacks.
    #[inline]
    pub fn side(&self, row: u32) -> Option<bool> {
        match self {
            Self::UpTo(codes, cut) => Some(codes[row as usize] <= *cut),
            Self::Levels(codes, sides) => sides[codes[row as usize] as usize],
        }
    }
}

impl<'a> Chooser<'a> {
    /// None unless a split gains more than `negligible`.
    pub fn choose(&self, negligible: f64) -> Result<Option<Choice>> {
        let columns = (0..self.lists.len()).into_par_iter();
        let columns = columns.with_min_len(1 + PARALLEL_WORK / self.rows.len());
        let leaders: Vec<_> = columns
            .map(|column| self.leaders(column))
            .collect::<Result<_>>()?;
        let gain = leaders
            .iter()
            .fold(0.0, |best, column| column.best.max(best));
        let slack = self.rounding();
        if gain <= negligible.max(slack) {
            return Ok(None);
        }
        let mut open = leaders.iter().any(|column| column.hidden >= gain - slack);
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
        Ok(Some(Choice { gain, splits, open }))
    }

    /// How far apart rounding can put two gains that are equal.
    fn rounding(&self) -> f64 {
        let node = self.search.node;
        let size = match self.criterion().impurity {
            Impurity::Variance => {
                node.risk + 1e-2 * node.mean.abs() * (node.risk * node.masses[0]).sqrt()
            }
            _ => node.masses.iter().sum(),
        };
        size * (1e-12 + 1e-15 * node.count as f64)
    }

    pub fn criterion(&self) -> &Criterion<'a> {
        self.search.criterion
    }

    pub fn list(&self, column: usize) -> &[Item] {
        &self.lists[column][self.range.clone()]
    }

    pub fn factor(&self, column: usize) -> Option<(usize, &'a [i32], usize)> {
        let (ranks, scale) = (&self.sorted.ranks, &self.sorted.ranks.scales[column]);
        (scale.unordered).then(|| (column, ranks.codes[column].as_slice(), scale.values.len()))
    }

    fn leaders(&self, column: usize) -> Result<Leaders> {
        let (mut best, mut second, mut hidden) = (0.0, 0.0, 0.0);
        // Most gains are below both, so the branch is predictable.
        let mut leads = |gain: f64| {
            let leads = gain > second && gain > best;
            if gain > second {
                (second, best) = (gain.min(best), gain.max(best));
            }
            leads
        };
        let division = if let Some(factor) = self.factor(column) {
            let mut division = Division::Below(0);
            hidden = self.search.divisions(factor, self.rows, |gain, spell| {
                if leads(gain) {
                    division = spell();
                }
            })?;
            division
        } else {
            let mut position = 0;
            self.search.cuts(self.list(column), |below, gain| {
                if leads(gain) {
                    position = below;
                }
            });
            Division::Below(position)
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
            Some(factor) => _ = self.search.divisions(factor, self.rows, offer)?,
            None => (self.search).cuts(self.list(column), |i, gain| {
                offer(gain, &|| Division::Below(i))
            }),
        }
        Ok(())
    }

    /// Drops the splits that lose by rounding.
    pub fn settle(&self, splits: &[Split]) -> Vec<Split> {
        let bounds = |split: &Split| match &split.division {
            Division::Below(below) => self.criterion().cut_bounds(self.list(split.column), *below),
            Division::Levels(sides) => {
                let codes = &self.sorted.ranks.codes[split.column];
                self.criterion().level_bounds(self.rows, codes, sides)
            }
        };
        survivors(splits, &Vec::from_iter(splits.iter().map(bounds)))
    }

    /// Whether all the splits part `rows` alike. Their sides are named after the node's first row.
    pub fn agree(&self, splits: &[Split], rows: &[u32]) -> bool {
        let first = self.rule(&splits[0]);
        splits[1..]
            .iter()
            .map(|split| self.rule(split))
            .all(|other| {
                let mirrored = first.side(self.rows[0]) != other.side(self.rows[0]);
                (rows.iter())
                    .all(|&row| first.side(row) == other.side(row).map(|side| side != mirrored))
            })
    }

    /// The sides of `held` under the first split, if they are known and the same under all.
    pub fn sure_sides(
        &self,
        splits: &[Split],
        held: &[u32],
        surrogates: usize,
    ) -> Option<Vec<bool>> {
        let anchor = |split| self.rule(split).side(self.rows[0]);
        let sides = |split| {
            let mirrored = anchor(split) != anchor(&splits[0]);
            let sides = self.route(split, held, surrogates).into_iter();
            sides
                .map(|side| Some(side? != mirrored))
                .collect::<Option<Vec<_>>>()
        };
        let first = sides(&splits[0])?;
        (splits[1..]
            .iter()
            .all(|split| sides(split).as_ref() == Some(&first)))
        .then_some(first)
    }

    pub fn rule(&self, split: &Split) -> Rule<'a> {
        let (column, ranks) = (split.column, &self.sorted.ranks);
        let below = match &split.division {
            Division::Levels(sides) => return Rule::Levels(&ranks.codes[column], sides.clone()),
            Division::Below(below) => *below,
        };
        let (list, scale) = (self.list(column), &ranks.scales[column]);
        let gap = Gap {
            below: list[below - 1].code,
            above: list[below].code,
        };
        let threshold = scale.first_right(gap);
        // A level of an ordered factor that lies on the cut goes with the lower ones.
        let ordered = self.criterion().data.x.kinds[column] != ColumnKind::Numeric;
        let is_below = |value| value < threshold || (ordered && value == threshold);
        Rule::UpTo(&ranks.codes[column], scale.cut_in(gap, is_below))
    }
}
