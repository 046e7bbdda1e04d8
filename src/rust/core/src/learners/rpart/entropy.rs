//! The cuts of a column under entropy, whose logarithms are costly and can fail in rpart.
//!
//! rpart finds a side's weights by subtraction. With fractional weights, a class that has left the
//! side can leave a negative crumb. That has no logarithm, and rpart passes over the split.

use super::criterion::{Criterion, Impurity};
use super::search::Search;
use super::Item;
use crate::tree::ranks::MISSING;
use std::cell::LazyCell;

/// A side with less than this share of a class may have only a crumb of it.
const CRUMB: f64 = 1e-9;

impl Search<'_> {
    /// Shows `visit` the gain of every cut that could reach the floor, and of a few others. Returns
    /// the largest gain among the cuts that rpart may or may not pass over.
    pub fn entropy_cuts(&self, list: &[Item], mut visit: impl FnMut(usize, f64)) -> f64 {
        let (cases, masses) = (self.criterion.cases.as_slice(), &self.node.masses);
        let total: f64 = masses.iter().sum();
        let inverse_shares = Vec::from_iter(masses.iter().map(|mass| total / mass));
        let heeded = LazyCell::new(|| self.criterion.heeded_cuts(list));
        let mut left = vec![0.0; masses.len()];
        let (mut mass, mut squares, mut count, mut hidden) = (0.0, 0.0, 0, 0.0f64);
        for (below, pair) in (1..).zip(list.windows(2)) {
            let case = &cases[pair[0].row as usize];
            let class = case.class as usize;
            squares += case.mass * (2.0 * left[class] + case.mass) * inverse_shares[class];
            left[class] += case.mass;
            (mass, count) = (mass + case.mass, count + case.count as usize);
            // The gain is at most Pearson's chi-squared of sides by classes, here rounded up.
            let excess = squares * (1.0 + 1e-9) - mass * mass;
            let may_reach = excess * total >= self.floor * mass * (total - mass);
            if !(may_reach & (pair[0].code != pair[1].code) & self.allows(count)) {
                continue;
            }
            match self.may_leave_crumb(self.right_of(&left)).then(|| *heeded) {
                Some(None) => hidden = hidden.max(self.class_gain(&left)),
                Some(Some(last)) if below > last => break,
                _ => visit(below, self.class_gain(&left)),
            }
        }
        hidden
    }

    /// Whether rpart might pass over a split that has a side of these masses.
    pub fn may_leave_crumb(&self, side: impl Iterator<Item = f64>) -> bool {
        let is_erratic =
            self.criterion.impurity == Impurity::Entropy && !self.criterion.whole_weights;
        is_erratic && (side.zip(&self.node.masses)).any(|(own, all)| own < CRUMB * all)
    }
}

impl Criterion<'_> {
    /// How many rows of a sorted list rpart moves to the left before a class has a negative weight
    /// on the right. None if that depends on its order of tied rows.
    fn heeded_cuts(&self, list: &[Item]) -> Option<usize> {
        let parts = |item: &Item| {
            let (row, case) = (item.row as usize, &self.cases[item.row as usize]);
            (case.class as usize, self.data.weight(row), case.count)
        };
        let mut right = vec![0.0; self.classes];
        let mut latest = vec![(MISSING, 0.0); self.classes];
        for item in list {
            let (class, weight, count) = parts(item);
            let before = std::mem::replace(&mut latest[class], (item.code, weight));
            if before.0 == item.code && before.1 != weight {
                return None;
            }
            (0..count).for_each(|_| right[class] += weight);
        }
        let moves = list
            .iter()
            .map(parts)
            .take_while(|&(class, weight, count)| {
                (0..count).for_each(|_| right[class] -= weight);
                right[class] >= 0.0
            });
        Some(moves.count())
    }
}
