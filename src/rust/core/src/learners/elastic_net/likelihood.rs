//! The logistic loss and its derivatives, as the linear predictors move.

use super::design::{add_links, Design};
use crate::linalg::elementary::{exp, ln};
use crate::linalg::{add_scaled, dot, vectorized, Aligned};

/// The `pmin` and `exmx` of `glmnet.control()`. A smaller probability counts as zero.
const LEAST_PROBABILITY: f64 = 1e-9;
const LARGEST_LINK: f64 = 250.0;

/// Vectors hold the rows for one linear predictor, or set, after another.
#[derive(Clone)]
pub struct Likelihood<'d> {
    design: &'d Design,
    /// The weight of the rows of the set's class, and zero for the others.
    targets: Aligned,
    links: Aligned,
    odds: Aligned,
    /// By row, the odds of all classes.
    totals: Aligned,
    /// The same in two parts: of the sets that have moved in this sweep, and of those after each
    /// set. Taking a set's old odds out of the totals could cancel every digit.
    earlier: Aligned,
    later: Aligned,
}

impl<'d> Likelihood<'d> {
    pub fn new(design: &'d Design, targets: &[f64], intercepts: &[f64]) -> Self {
        let blank = || Aligned::zeros(targets.len());
        let mut likelihood = Self {
            design,
            targets: Aligned::copy_of(targets),
            links: blank(),
            odds: blank(),
            totals: Aligned::zeros(design.rows.len()),
            earlier: Aligned::zeros(design.rows.len()),
            later: blank(),
        };
        for (set, &intercept) in intercepts.iter().enumerate() {
            likelihood.advance(set, &[intercept]);
        }
        likelihood
    }

    /// Catches up with `changes` to the coefficients of one set. The sets must take their turns.
    pub fn advance(&mut self, set: usize, changes: &[f64]) {
        if set == 0 {
            self.begin_sweep();
        }
        let (span, rows) = (self.span(set), self.totals.len());
        let links = &mut self.links[span.clone()][..rows];
        add_links(links, self.design.matrix().values(), changes);
        let (odds, later) = (
            &mut self.odds[span.clone()][..rows],
            &self.later[span][..rows],
        );
        let (earlier, totals) = (&mut self.earlier[..rows], &mut self.totals[..rows]);
        vectorized(
            #[inline(always)]
            || {
                for i in 0..rows {
                    odds[i] = exp(links[i].clamp(-LARGEST_LINK, LARGEST_LINK));
                    earlier[i] += odds[i];
                    totals[i] = earlier[i] + later[i];
                }
            },
        );
    }

    fn begin_sweep(&mut self) {
        let rows = self.totals.len();
        // A lone linear predictor is measured against a class whose own is zero.
        self.earlier.fill(f64::from(self.odds.len() == rows));
        for next in (rows..self.odds.len()).step_by(rows).rev() {
            self.later.copy_within(next..next + rows, next - rows);
            add_scaled(
                &mut self.later[next - rows..next],
                1.0,
                &self.odds[next..][..rows],
            );
        }
    }

    fn span(&self, set: usize) -> std::ops::Range<usize> {
        set * self.totals.len()..(set + 1) * self.totals.len()
    }

    pub fn loss(&self) -> f64 {
        let (mut logs, mut links) = (self.totals.clone(), self.links.clone());
        vectorized(
            #[inline(always)]
            || {
                for total in logs.iter_mut() {
                    *total = ln(*total);
                }
                for link in links.iter_mut() {
                    *link = link.clamp(-LARGEST_LINK, LARGEST_LINK);
                }
            },
        );
        dot(&logs, &self.design.weights) - dot(&links, &self.targets)
    }

    /// The residuals and the variances of one set's rows, both weighted.
    pub fn derivatives(&self, set: usize) -> (Aligned, Aligned) {
        let (totals, rows) = (&*self.totals, self.totals.len());
        let [targets, odds] = [&self.targets, &self.odds].map(|all| &all[self.span(set)][..rows]);
        let mut both = (Aligned::zeros(rows), Aligned::zeros(rows));
        let (residuals, variances) = (&mut both.0[..rows], &mut both.1[..rows]);
        let weights = &self.design.weights[..rows];
        vectorized(
            #[inline(always)]
            || {
                for i in 0..rows {
                    let p = odds[i] / totals[i];
                    let p = if p < LEAST_PROBABILITY { 0.0 } else { p };
                    let p = if p > 1.0 - LEAST_PROBABILITY { 1.0 } else { p };
                    residuals[i] = targets[i] - weights[i] * p;
                    variances[i] = weights[i] * p * (1.0 - p);
                }
            },
        );
        both
    }
}
