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
    pub cancel: &'a Cancel,
}

impl Search<'_> {
    #[inline(always)]
    fn allows(&self, left: usize) -> bool {
        (left >= self.min_bucket) & (self.node.count - left >= self.min_bucket)
    }

    /// Shows `visit` the gain after each row of a sorted list, zero where there can be no cut.
    #[inline(always)]
    pub fn cuts(&self, list: &[Item], visit: impl FnMut(usize, f64)) {
        match (self.criterion.impurity, self.criterion.classes) {
            (Impurity::Variance, _) => self.variance_cuts(list, 1.0, visit),
            // The Gini index of two classes is twice the variance of their indicator.
            (Impurity::Gini, 2) => self.variance_cuts(list, 2.0, visit),
            _ => self.class_cuts(list, visit),
        }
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
    fn class_cuts(&self, list: &[Item], mut visit: impl FnMut(usize, f64)) {
        let (criterion, masses) = (self.criterion, &self.node.masses);
        let (total, parent) = (
            masses.iter().sum::<f64>(),
            criterion.purity_of(masses.iter().copied()),
        );
        // For each class: its mass on the left, and its terms on both sides.
        let mut classes =
            Vec::from_iter(masses.iter().map(|&mass| (0.0, 0.0, criterion.term(mass))));
        let (mut left, mut right) = (0.0, classes.iter().map(|class| class.2).sum::<f64>());
        let (mut mass, mut count) = (0.0, 0);
        for (below, pair) in (1..).zip(list.windows(2)) {
            let case = &criterion.cases[pair[0].row as usize];
            let (class, before) = (case.class as usize, classes[case.class as usize]);
            let moved = before.0 + case.mass;
            let after = (
                moved,
                criterion.term(moved),
                criterion.term(masses[class] - moved),
            );
            classes[class] = after;
            (left, right) = (left + (after.1 - before.1), right + (after.2 - before.2));
            (mass, count) = (mass + case.mass, count + case.count as usize);
            let gain =
                criterion.purity(left, mass) + criterion.purity(right, total - mass) - parent;
            visit(
                below,
                only_if(gain, (pair[0].code != pair[1].code) & self.allows(count)),
            );
        }
    }

    /// Shows `visit` the gain of each division of a factor, with a way to spell it out. Returns the
    /// gain that another order of tied levels might reach.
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
                let gain = only_if(self.gain(left), self.allows(left[0] as usize));
                visit(gain, &|| spell(&order, &|i| members >> i & 1 == 1));
            });
            return self.cancel.check().map(|()| 0.0);
        }
        let key = |sums: &[f64]| match self.criterion.classes {
            0 => sums[2] / sums[1],
            _ => sums[1] / (sums[1] + sums[2]),
        };
        let (mut gains, mut barred) = (Vec::new(), 0.0f64);
        table.prefixes(key, |_, left| {
            gains.push((self.gain(left), self.allows(left[0] as usize)))
        });
        for (last, &(gain, allowed)) in gains.iter().enumerate() {
            barred = barred.max(only_if(gain, !allowed));
            visit(only_if(gain, allowed), &|| {
                spell(&table.present, &|i| i <= last)
            });
        }
        let keys = Vec::from_iter(table.present.iter().map(|&level| key(table.level(level))));
        let tied = keys
            .windows(2)
            .any(|pair| pair[1] - pair[0] <= 1e-12 * (keys[keys.len() - 1] - keys[0]));
        // Without rounding, rpart too leaves tied levels in their own order.
        Ok(only_if(barred, tied && !self.criterion.is_exact()))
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

    fn gain(&self, left: &[f64]) -> f64 {
        let (criterion, masses) = (self.criterion, &self.node.masses);
        if criterion.classes == 0 {
            return left[2] * left[2] * masses[0] / (left[1] * (masses[0] - left[1]));
        }
        let right = masses.iter().zip(&left[1..]).map(|(all, left)| all - left);
        criterion.purity_of(left[1..].iter().copied()) + criterion.purity_of(right)
            - criterion.purity_of(masses.iter().copied())
    }
}

/// `gain` or zero, without a branch.
#[inline(always)]
fn only_if(gain: f64, allowed: bool) -> f64 {
    f64::from_bits(gain.to_bits() & u64::from(allowed).wrapping_neg())
}
