//! The gains of the divisions of an unordered factor.

use super::search::{only_if, Division, Search};
use crate::tree::levels::LevelTable;
use crate::{Error, Result};

/// Beyond this, trying every division of the levels among several classes takes hours.
const MOST_LEVELS: usize = 32;

impl Search<'_> {
    /// Shows `visit` the gain of each division of a factor, with a way to spell it out. Returns the
    /// largest gain that only rounding, or another order of tied levels, may open to rpart.
    pub fn divisions(
        &self,
        (column, codes, levels): (usize, &[i32], usize),
        rows: &[u32],
        visit: impl FnMut(f64, &dyn Fn() -> Division),
    ) -> Result<f64> {
        let table = self.tabulate(codes, levels, rows);
        if self.criterion.classes <= 2 {
            return Ok(self.ordered_divisions(table, levels, visit));
        }
        if table.present.len() > MOST_LEVELS {
            let problem =
                format!("has over {MOST_LEVELS} levels, too many for rpart with several classes");
            return Err(Error::column(column, problem));
        }
        self.all_divisions(table, levels, visit)
    }

    fn all_divisions(
        &self,
        mut table: LevelTable,
        levels: usize,
        mut visit: impl FnMut(f64, &dyn Fn() -> Division),
    ) -> Result<f64> {
        let (order, mut hidden) = (table.present.clone(), 0.0);
        let moves = table
            .all_moves()
            .take_while(|_| self.cancel.check().is_ok());
        table.wander(moves, |members, left| {
            let gain = self.sure_gain(left, self.gain(left), &mut hidden);
            visit(gain, &|| spell(levels, &order, |i| members >> i & 1 == 1));
        });
        self.cancel.check().map(|()| hidden)
    }

    /// With numbers or two classes, the best division cuts the levels in the order of their means.
    fn ordered_divisions(
        &self,
        mut table: LevelTable,
        levels: usize,
        mut visit: impl FnMut(f64, &dyn Fn() -> Division),
    ) -> f64 {
        let key = |sums: &[f64]| match self.criterion.classes {
            0 => sums[2] / sums[1],
            _ => sums[1] / (sums[1] + sums[2]),
        };
        let (mut gains, mut barred, mut hidden) = (Vec::new(), 0.0f64, 0.0);
        table.prefixes(key, |_, left| {
            let gain = self.gain(left);
            barred = barred.max(only_if(gain, !self.allows(left[0] as usize)));
            gains.push(self.sure_gain(left, gain, &mut hidden));
        });
        for (last, &gain) in gains.iter().enumerate() {
            visit(gain, &|| spell(levels, &table.present, |i| i <= last));
        }
        let keys = Vec::from_iter(table.present.iter().map(|&level| key(table.level(level))));
        let tied = keys
            .windows(2)
            .any(|pair| pair[1] - pair[0] <= 1e-12 * (keys[keys.len() - 1] - keys[0]));
        // Without rounding, rpart too leaves tied levels in their own order.
        hidden.max(only_if(barred, tied && !self.criterion.is_exact()))
    }

    /// Zero unless rpart is sure to weigh the division. One that it might weigh raises `hidden`.
    #[inline]
    fn sure_gain(&self, left: &[f64], gain: f64, hidden: &mut f64) -> f64 {
        let gain = only_if(gain, self.allows(left[0] as usize));
        if self.may_leave_crumb(left[1..].iter().copied())
            || self.may_leave_crumb(self.right_of(&left[1..]))
        {
            *hidden = hidden.max(gain);
            return 0.0;
        }
        gain
    }

    /// For each level: the count, then the masses by class, or the mass and the sum of residuals.
    fn tabulate(&self, codes: &[i32], levels: usize, rows: &[u32]) -> LevelTable {
        let (mut table, classes) = (LevelTable::default(), self.criterion.classes);
        let width = 1 + classes.max(2);
        table.tabulate(levels, width, |sums| {
            for &row in rows {
                let case = &self.criterion.cases[row as usize];
                let sums = &mut sums[codes[row as usize] as usize * width..][..width];
                sums[0] += f64::from(case.count);
                sums[1 + case.class as usize] += case.mass;
                if classes == 0 {
                    sums[2] += case.mass * (case.target - self.node.mean);
                }
            }
        });
        table
    }

    /// For a row of that table, summed over the levels on the left.
    fn gain(&self, left: &[f64]) -> f64 {
        let total = self.node.masses[0];
        match self.criterion.classes {
            0 => left[2] * left[2] * total / (left[1] * (total - left[1])),
            _ => self.class_gain(&left[1..]),
        }
    }
}

/// `is_left` tells the side of each position in the `order` of the node's levels.
fn spell(levels: usize, order: &[usize], is_left: impl Fn(usize) -> bool) -> Division {
    let mut sides = vec![None; levels];
    (0..order.len()).for_each(|i| sides[order[i]] = Some(is_left(i)));
    Division::Levels(sides)
}
