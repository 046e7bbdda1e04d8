//! Binomial and multinomial likelihoods, by proximal Newton steps.
//!
//! Two classes have one linear predictor, for the second. More have one each. glmnet steps for one
//! class at a time.

use super::descent::{Coefficients, Penalty};
use super::design::Design;
use super::likelihood::Likelihood;
use super::path::{Family, LEAST_GAIN};
use super::quadratic::{suits_hessian, Quadratic};
use crate::linalg::dot;
use crate::{Cancel, Error, Result};

/// Later sweeps at one penalty need about as many passes as the last of these.
const DISTINCT_SWEEPS: usize = 4;

#[derive(Clone)]
pub struct Logistic<'d> {
    design: &'d Design,
    sets: usize,
    smallest_class: u32,
    coefficients: Coefficients<'d>,
    likelihood: Likelihood<'d>,
    /// Up to date between solutions, for the columns that are not yet admitted.
    slopes: Vec<f64>,
    null_loss: f64,
    /// By set and sweep, the passes that the last penalty needed.
    passes: Vec<[usize; DISTINCT_SWEEPS]>,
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
        let mut family = Self {
            design,
            sets,
            smallest_class,
            slopes: vec![0.0; coefficients.values.len()],
            coefficients,
            likelihood: Likelihood::new(design, &targets[(classes - sets) * rows..], &intercepts),
            null_loss,
            passes: vec![[0; DISTINCT_SWEEPS]; sets],
        };
        family.measure_outsiders(cancel)?;
        Ok(family)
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

    fn measure_outsiders(&mut self, cancel: &Cancel) -> Result<()> {
        let (x, width) = (self.design.matrix(), self.design.width());
        let outsiders = Vec::from_iter((0..width).filter(|&at| !self.coefficients.is_admitted(at)));
        for set in (0..self.sets).filter(|_| !outsiders.is_empty()) {
            cancel.check()?;
            let residuals = self.likelihood.derivatives(set).0;
            for &column in &outsiders {
                self.slopes[set * width + column] = dot(x.column(column), &residuals);
            }
        }
        Ok(())
    }

    /// One class's Newton step. Returns the largest curvature times squared change.
    fn step(&mut self, set: usize, sweep: usize, penalty: Penalty, cancel: &Cancel) -> Result<f64> {
        let (design, movable) = (self.design, self.coefficients.movable());
        let (residuals, variances) = self.likelihood.derivatives(set);
        let passes = &mut self.passes[set][sweep.min(DISTINCT_SWEEPS - 1)];
        let mut loss = match suits_hessian(design, movable.len(), *passes) {
            true => Quadratic::on_hessian(design, &movable, (&residuals, &variances), cancel)?,
            false => Quadratic::on_rows(design, residuals, variances),
        };
        let span = set * design.width()..(set + 1) * design.width();
        let before = self.coefficients.values[span.clone()].to_vec();
        *passes = (self.coefficients).descend(&mut loss, set, penalty, false, cancel)?;
        let after = self.coefficients.values[span].iter();
        let changes = Vec::from_iter(after.zip(before).map(|(new, old)| new - old));
        self.likelihood.advance(set, &changes);
        let moved = movable.into_iter().filter(|&at| changes[at] != 0.0);
        Ok(moved.fold(0.0, |most, at| {
            (loss.curvature(at) * changes[at].powi(2)).max(most)
        }))
    }
}

impl Family for Logistic<'_> {
    fn solve(&mut self, penalty: Penalty, cancel: &Cancel) -> Result<Option<f64>> {
        self.coefficients.admit(&self.slopes, penalty.screen);
        for sweep in 0.. {
            let mut size: f64 = 0.0;
            for set in 0..self.sets {
                size = size.max(self.step(set, sweep, penalty, cancel)?);
            }
            if self.sets > 1 {
                // This leaves the probabilities as they are.
                self.coefficients.recentre(penalty);
            }
            if self.coefficients.is_exhausted() {
                break;
            }
            if self.coefficients.is_negligible(size) {
                self.measure_outsiders(cancel)?;
                if !self.coefficients.admit(&self.slopes, penalty.lasso) {
                    return Ok(Some(1.0 - self.likelihood.loss() / self.null_loss));
                }
            }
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
}
