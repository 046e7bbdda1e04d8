//! Binomial and multinomial likelihoods, by proximal Newton steps.
//!
//! Two classes have one linear predictor, for the second. More have one each. glmnet steps for one
//! class at a time. Where shortcuts are allowed, all step together, on a Hessian that is kept for
//! as long as it serves.

use super::descent::{Coefficients, Penalty};
use super::design::Design;
use super::likelihood::Likelihood;
use super::path::{Family, LEAST_GAIN};
use super::quadratic::{slopes, suits_hessian, Quadratic};
use crate::{Cancel, Error, Result};
use std::ops::Range;
use std::sync::Arc;

const MOST_HALVINGS: usize = 30;
/// A Hessian serves until the rows' variances have changed by this share in all.
const MOST_DRIFT: f64 = 0.15;

#[derive(Clone)]
pub struct Logistic<'d> {
    design: &'d Design,
    sets: usize,
    smallest_class: u32,
    coefficients: Coefficients<'d>,
    likelihood: Likelihood<'d>,
    /// Up to date between solutions, and between steps on a Hessian.
    slopes: Vec<f64>,
    null_loss: f64,
    /// With the variances at which it was formed.
    hessian: Option<(Arc<Vec<f64>>, Vec<f64>)>,
}

impl<'d> Logistic<'d> {
    pub fn new(
        design: &'d Design,
        codes: &[u32],
        classes: usize,
        threshold: f64,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (rows, sets) = (design.rows.len(), if classes == 2 { 1 } else { classes });
        let (mut sizes, mut shares) = (vec![0; classes], vec![0.0; classes]);
        let mut targets = vec![0.0; classes * rows];
        for (at, &row) in design.rows.iter().enumerate() {
            let class = codes[row as usize] as usize;
            sizes[class] += design.copies[at];
            shares[class] += design.weights[at];
            targets[class * rows + at] = design.weights[at];
        }
        let smallest_class = sizes.into_iter().min().unwrap_or(0);
        if smallest_class < 2 || classes < 2 {
            return Err(Error::input(
                "glmnet needs two classes or more, each with two training rows.",
            ));
        }
        let intercepts = Vec::from_iter(
            shares[classes - sets..]
                .iter()
                .map(|share| (share / shares[0]).ln()),
        );
        let null_loss = -shares.iter().map(|share| share * share.ln()).sum::<f64>();
        let coefficients = Coefficients::new(design, &intercepts, threshold * null_loss);
        let mut likelihood = Likelihood::new(design, targets.split_off((classes - sets) * rows));
        likelihood.evaluate(&coefficients.values, 0..sets, cancel)?;
        let slopes = slopes(design, &likelihood.residuals);
        Ok(Self {
            design,
            sets,
            smallest_class,
            coefficients,
            likelihood,
            slopes,
            null_loss,
            hessian: None,
        })
    }

    pub fn warning(&self) -> Option<&'static str> {
        (self.smallest_class < 8).then_some("A class has fewer than 8 training rows in a resample.")
    }

    /// From linear predictors by set, a score for every class, row after row.
    pub fn log_odds(&self, links: &[f64]) -> Vec<f64> {
        if self.sets == 1 {
            return links.iter().flat_map(|&link| [0.0, link]).collect();
        }
        let rows = links.len() / self.sets;
        (0..rows)
            .flat_map(|row| links[row..].iter().step_by(rows).copied())
            .collect()
    }

    /// Steps for every class, and returns the largest curvature times squared change.
    fn sweep(&mut self, penalty: Penalty, stale: bool, cancel: &Cancel) -> Result<f64> {
        let (design, rows) = (self.design, self.design.rows.len());
        if self.uses_hessian() {
            let loss = Quadratic::Hessian {
                hessian: self.hessian(stale, cancel)?,
                slopes: self.slopes.clone(),
            };
            return self.step(loss, 0..self.sets, penalty, cancel);
        }
        let mut largest: f64 = 0.0;
        for set in 0..self.sets {
            let own = |all: &[f64]| all[set * rows..][..rows].to_vec();
            let loss = Quadratic::on_rows(
                design,
                own(&self.likelihood.residuals),
                own(&self.likelihood.variances),
            );
            largest = largest.max(self.step(loss, set..set + 1, penalty, cancel)?);
        }
        if self.sets > 1 {
            self.coefficients.recentre(penalty);
            self.likelihood
                .evaluate(&self.coefficients.values, 0..self.sets, cancel)?;
        }
        Ok(largest)
    }

    fn uses_hessian(&self) -> bool {
        self.takes_shortcuts() && suits_hessian(self.design, self.sets)
    }

    fn hessian(&mut self, stale: bool, cancel: &Cancel) -> Result<Arc<Vec<f64>>> {
        let serves = |kept: &(_, Vec<f64>)| !stale && self.likelihood.drift(&kept.1) < MOST_DRIFT;
        let kept = match self.hessian.take().filter(serves) {
            Some(kept) => kept,
            None => (
                self.likelihood.hessian(cancel)?.into(),
                self.likelihood.variances.clone(),
            ),
        };
        Ok(self.hessian.insert(kept).0.clone())
    }

    fn step(
        &mut self,
        mut loss: Quadratic,
        sets: Range<usize>,
        penalty: Penalty,
        cancel: &Cancel,
    ) -> Result<f64> {
        let span = sets.start * self.design.width()..sets.end * self.design.width();
        let before = self.coefficients.values[span.clone()].to_vec();
        let objective = self.likelihood.loss + self.coefficients.cost(penalty);
        self.coefficients
            .descend(&mut loss, sets.clone(), penalty, false, cancel)?;
        let changes = self.coefficients.values[span.clone()]
            .iter()
            .zip(&before)
            .map(|(new, old)| new - old);
        let moved = changes.enumerate().filter(|change| change.1 != 0.0);
        let size = moved.fold(0.0, |most, (at, change)| {
            (loss.curvature(at) * change * change).max(most)
        });
        if sets.len() > 1 {
            self.coefficients.recentre(penalty);
        }
        for _ in 0..MOST_HALVINGS {
            self.likelihood
                .evaluate(&self.coefficients.values, sets.clone(), cancel)?;
            if self.likelihood.loss + self.coefficients.cost(penalty) <= objective + 1e-9 {
                break;
            }
            self.hessian = None;
            let pairs = self.coefficients.values[span.clone()]
                .iter_mut()
                .zip(&before);
            pairs.for_each(|(new, old)| *new = (*new + old) / 2.0);
        }
        Ok(size)
    }
}

impl Family for Logistic<'_> {
    fn solve(&mut self, penalty: Penalty, cancel: &Cancel) -> Result<Option<f64>> {
        self.coefficients.admit(&self.slopes, penalty.screen);
        let (mut previous, mut stale) = (f64::INFINITY, false);
        while !self.coefficients.is_exhausted() {
            let size = self.sweep(penalty, stale, cancel)?;
            let settled =
                self.coefficients.is_negligible(size) && !self.coefficients.is_exhausted();
            if settled || self.uses_hessian() {
                self.slopes = slopes(self.design, &self.likelihood.residuals);
                if !self.coefficients.admit(&self.slopes, penalty.lasso) && settled {
                    return Ok(Some(1.0 - self.likelihood.loss / self.null_loss));
                }
            }
            (stale, previous) = (size > 0.1 * previous, size);
        }
        Ok(None)
    }

    fn coefficients(&self) -> &[f64] {
        &self.coefficients.values
    }

    fn entry_point(&self) -> f64 {
        self.coefficients.entry_point(&self.slopes)
    }

    fn unit(&self) -> f64 {
        1.0
    }

    fn least_gain(&self, _: f64) -> f64 {
        LEAST_GAIN
    }

    fn takes_shortcuts(&self) -> bool {
        self.design.is_long
    }
}
