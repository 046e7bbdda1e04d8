//! The gains of one column's splits: what all kinds share, and the cuts of a sorted list.

use super::criterion::{Criterion, Impurity, Summary};
use super::Item;
use crate::Cancel;
use std::borrow::Cow;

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
        let squares_beside = |moved: &[f64]| self.right_of(moved).map(|mass| mass * mass).sum();
        let mut moved = vec![0.0; masses.len()];
        let (mut left, mut right): (f64, f64) = (0.0, squares_beside(&moved));
        let (mut mass, mut count, mut last_summed) = (0.0, 0, right);
        for (below, pair) in (1..).zip(list.windows(2)) {
            let case = &cases[pair[0].row as usize];
            let class = case.class as usize;
            let growth = 2.0 * moved[class] + case.mass;
            left += case.mass * growth;
            right -= case.mass * (2.0 * masses[class] - growth);
            moved[class] += case.mass;
            (mass, count) = (mass + case.mass, count + case.count as usize);
            // Once a heavy row has gone, the rounding of its square would swamp the rest.
            if right < 1e-4 * last_summed {
                right = squares_beside(&moved);
                last_summed = right;
            }
            let gain = left / mass + right / (total - mass) - self.node.purity;
            visit(
                below,
                only_if(gain, (pair[0].code != pair[1].code) & self.allows(count)),
            );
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
pub fn only_if(gain: f64, allowed: bool) -> f64 {
    f64::from_bits(gain.to_bits() & u64::from(allowed).wrapping_neg())
}
