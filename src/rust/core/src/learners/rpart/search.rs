//! The gains of all splits of one column.

use super::criterion::{Criterion, Impurity, Summary};
use super::Item;
use crate::tree::levels::LevelTable;
use crate::{Cancel, Error, Result};
use std::borrow::Cow;

/// Beyond this, trying every division of the levels among several classes takes hours.
const MOST_LEVELS: usize = 32;

/// A way to split a node.
#[derive(Debug, Clone, PartialEq)]
pub enum Division {
    /// So many of the node's sorted rows lie below the cut.
    Below(usize),
    /// The side of each level: true, false, or none if the node lacks it.
    Levels(Vec<Option<bool>>),
}

pub struct Search<'a> {
    pub criterion: &'a Criterion<'a>,
    pub node: Cow<'a, Summary>,
    pub min_bucket: usize,
    /// Gains below this are of no interest.
    pub floor: f64,
    pub cancel: &'a Cancel,
}

impl Search<'_> {
    #[inline(always)]
    pub fn allows(&self, left: usize) -> bool {
        (left >= self.min_bucket) & (self.node.count - left >= self.min_bucket)
    }

    /// Shows `visit` the gain after rows of a sorted list, zero where there can be no cut. Returns
    /// the largest gain that only rounding may open to rpart.
    #[inline(always)]
    pub fn cuts(&self, list: &[Item], visit: impl FnMut(usize, f64)) -> f64 {
        match (self.criterion.impurity, self.criterion.classes) {
            (Impurity::Variance, _) => self.variance_cuts(list, 1.0, visit),
            // The Gini index of two classes is twice the variance of their indicator.
            (Impurity::Gini, 2) => self.variance_cuts(list, 2.0, visit),
            (Impurity::Gini, _) => self.gini_cuts(list, visit),
            (Impurity::Entropy, _) => return self.entropy_cuts(list, visit),
        }
        0.0
    }

    #[inline(always)]
    fn variance_cuts(&self, list: &[Item], factor: f64, mut visit: impl FnMut(usize, f64)) {
        let (total, mean) = (self.node.masses.iter().sum::<f64>(), self.node.mean);
        let (cases, scale) = (self.criterion.cases.as_slice(), factor * total);
        let (mut mass, mut sum, mut count) = (0.0, 0.0, 0);
        for (below, pair) in (1..).zip(list.windows(2)) {
            let case = &cases[pair[0].row as usize];
            mass += case.mass;
            sum += case.mass * (case.target - mean);
            count += case.count as usize;
            let gain = sum * sum * scale / (mass * (total - mass));
            visit(
                below,
                only_if(gain, (pair[0].code != pair[1].code) & self.allows(count)),
            );
        }
    }

    #[inline(always)]
    fn gini_cuts(&self, list: &[Item], mut visit: impl FnMut(usize, f64)) {
        let (cases, masses) = (self.criterion.cases.as_slice(), &self.node.masses);
        let total: f64 = masses.iter().sum();
        // The sums of the squared masses of the classes on each side.
        let (mut left, mut right) = (0.0, masses.iter().map(|mass| mass * mass).sum::<f64>());
        let (mut moved, parent) = (vec![0.0; masses.len()], right / total);
        let (mut mass, mut count) = (0.0, 0);
        for (below, pair) in (1..).zip(list.windows(2)) {
            let case = &cases[pair[0].row as usize];
            let class = case.class as usize;
            let growth = 2.0 * moved[class] + case.mass;
            left += case.mass * growth;
            right -= case.mass * (2.0 * masses[class] - growth);
            moved[class] += case.mass;
            (mass, count) = (mass + case.mass, count + case.count as usize);
            let gain = left / mass + right / (total - mass) - parent;
            visit(
                below,
                only_if(gain, (pair[0].code != pair[1].code) & self.allows(count)),
            );
        }
    }

    /// Shows `visit` the gain of each division of a factor, with a way to spell it out. Returns the
    /// largest gain that only rounding, or another order of tied levels, may open to rpart.
    pub fn divisions(
        &self,
        (column, codes, levels): (usize, &[i32], usize),
        rows: &[u32],
        mut visit: impl FnMut(f64, &dyn Fn() -> Division),
    ) -> Result<f64> {
        let mut table = self.tabulate(codes, levels, rows);
        let spell = |order: &[usize], is_left: &dyn Fn(usize) -> bool| {
            let mut sides = vec![None; levels];
            (0..order.len()).for_each(|i| sides[order[i]] = Some(is_left(i)));
            Division::Levels(sides)
        };
        let mut hidden = 0.0f64;
        let mut sure_gain = |left: &[f64], gain: f64| {
            let is_unsure = self.may_leave_crumb(left[1..].iter().copied())
                || self.may_leave_crumb(self.right_of(&left[1..]));
            let gain = only_if(gain, self.allows(left[0] as usize));
            hidden = hidden.max(only_if(gain, is_unsure));
            only_if(gain, !is_unsure)
        };
        if self.criterion.classes > 2 {
            let order = table.present.clone();
            if order.len() > MOST_LEVELS {
                let problem = format!(
                    "has over {MOST_LEVELS} levels, too many for rpart with several classes"
                );
                return Err(Error::column(column, problem));
            }
            let moves = table
                .all_moves()
                .take_while(|_| self.cancel.check().is_ok());
            table.wander(moves, |members, left| {
                let gain = sure_gain(left, self.gain(left));
                visit(gain, &|| spell(&order, &|i| members >> i & 1 == 1));
            });
            return self.cancel.check().map(|()| hidden);
        }
        let key = |sums: &[f64]| match self.criterion.classes {
            0 => sums[2] / sums[1],
            _ => sums[1] / (sums[1] + sums[2]),
        };
        let (mut gains, mut barred) = (Vec::new(), 0.0f64);
        table.prefixes(key, |_, left| {
            let gain = self.gain(left);
            barred = barred.max(only_if(gain, !self.allows(left[0] as usize)));
            gains.push(sure_gain(left, gain));
        });
        for (last, &gain) in gains.iter().enumerate() {
            visit(gain, &|| spell(&table.present, &|i| i <= last));
        }
        let keys = Vec::from_iter(table.present.iter().map(|&level| key(table.level(level))));
        let tied = keys
            .windows(2)
            .any(|pair| pair[1] - pair[0] <= 1e-12 * (keys[keys.len() - 1] - keys[0]));
        // Without rounding, rpart too leaves tied levels in their own order.
        Ok(hidden.max(only_if(barred, tied && !self.criterion.is_exact())))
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

    pub fn class_gain(&self, left: &[f64]) -> f64 {
        let criterion = self.criterion;
        criterion.purity(left.iter().copied()) + criterion.purity(self.right_of(left))
            - self.node.purity
    }

    pub fn right_of<'b>(&'b self, left: &'b [f64]) -> impl Iterator<Item = f64> + 'b {
        (self.node.masses.iter().zip(left)).map(|(all, left)| all - left)
    }
}

/// `gain` or zero, without a branch.
#[inline(always)]
fn only_if(gain: f64, allowed: bool) -> f64 {
    f64::from_bits(gain.to_bits() & u64::from(allowed).wrapping_neg())
}
