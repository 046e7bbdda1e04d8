//! Binomial and multinomial likelihoods, by proximal Newton steps.
//!
//! Two classes have one linear predictor, for the second. More have one each.

use super::descent::{Coefficients, Penalty};
use super::design::Design;
use super::path::{Family, LEAST_GAIN};
use super::quadratic::{coupled_hessian, slopes, suits_hessian, Quadratic};
use crate::linalg::elementary::{exp, ln};
use crate::linalg::{dot, gram, vectorized};
use crate::{Cancel, Error, Result};
use std::sync::Arc;

const MOST_STEPS: usize = 200;
const MOST_HALVINGS: usize = 30;
/// Keeps the curvature of rows that are fitted perfectly from vanishing.
const LEAST_PROBABILITY: f64 = 1e-9;
/// A Hessian serves until the rows' variances have changed by this share in all.
const MOST_DRIFT: f64 = 0.15;

#[derive(Clone)]
pub struct Logistic<'d> {
    design: &'d Design,
    sets: usize,
    /// Set after set, the weight of the rows of that class and zero for the others.
    targets: Vec<f64>,
    smallest_class: u32,
    coefficients: Coefficients,
    state: State,
    null_loss: f64,
    /// With the variances at which it was formed.
    hessian: Option<(Arc<Vec<f64>>, Vec<f64>)>,
    threshold: f64,
}

/// The fit at some coefficients. Vectors hold one set after another.
#[derive(Clone, Default)]
struct State {
    loss: f64,
    probabilities: Vec<f64>,
    residuals: Vec<f64>,
    /// Weighted.
    variances: Vec<f64>,
    slopes: Vec<f64>,
}

impl<'d> Logistic<'d> {
    pub fn new(design: &'d Design, codes: &[u32], classes: usize, threshold: f64) -> Result<Self> {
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
        if smallest_class < 2 {
            return Err(Error::input(
                "glmnet needs at least two training rows of every class.",
            ));
        }
        let mut coefficients = Coefficients::zeros(design, sets);
        for (set, share) in shares[classes - sets..].iter().enumerate() {
            coefficients.values[set * design.width()] = (share / shares[0]).ln();
        }
        let mut family = Self {
            design,
            sets,
            targets: targets.split_off((classes - sets) * rows),
            smallest_class,
            coefficients,
            state: State::default(),
            null_loss: 0.0,
            hessian: None,
            threshold,
        };
        family.evaluate();
        family.null_loss = family.state.loss;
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

    fn evaluate(&mut self) {
        let design = self.design;
        let links = design.links(design.matrix().values(), &self.coefficients.values);
        let fitted = dot(&links, &self.targets);
        self.state.probabilities = links;
        let (state, targets) = (&mut self.state, &self.targets);
        vectorized(
            #[inline(always)]
            || state.fill(targets, &design.weights),
        );
        self.state.loss -= fitted;
        self.state.slopes = slopes(design, &self.state.residuals);
    }

    /// The second-order expansion of the loss. A Hessian that is not too `stale` is used again.
    fn expand(&mut self, stale: bool, cancel: &Cancel) -> Result<Quadratic<'d>> {
        let (design, state) = (self.design, &self.state);
        if !suits_hessian(design, self.sets) {
            let coupled = (self.sets > 1).then(|| state.probabilities.clone());
            let weights = match &coupled {
                None => state.variances.clone(),
                Some(all) => all
                    .iter()
                    .zip(design.weights.iter().cycle())
                    .map(|(p, w)| p * w)
                    .collect(),
            };
            return Ok(Quadratic::on_rows(
                design,
                state.residuals.clone(),
                weights,
                coupled,
            ));
        }
        let usable = self
            .hessian
            .take()
            .filter(|(_, then)| !stale && state.drift(then) < MOST_DRIFT);
        let (hessian, variances) = match (usable, self.sets) {
            (Some(kept), _) => kept,
            (None, 1) => (
                gram(design.matrix(), Some(&state.variances)).into(),
                state.variances.clone(),
            ),
            (None, _) => (
                coupled_hessian(design, &state.probabilities, cancel)?.into(),
                state.variances.clone(),
            ),
        };
        self.hessian = Some((hessian.clone(), variances));
        Ok(Quadratic::Hessian {
            hessian,
            slopes: state.slopes.clone(),
        })
    }

    /// Takes one step, and returns its largest curvature times squared change.
    fn step(&mut self, penalty: Penalty, stale: bool, cancel: &Cancel) -> Result<f64> {
        let before = self.coefficients.values.clone();
        let objective = self.state.loss + self.coefficients.cost(penalty);
        let mut loss = self.expand(stale, cancel)?;
        self.coefficients
            .descend(&mut loss, penalty, self.tolerance(), cancel)?;
        let changes = self
            .coefficients
            .values
            .iter()
            .zip(&before)
            .map(|(new, old)| new - old);
        let moved = changes.enumerate().filter(|change| change.1 != 0.0);
        let size = moved.fold(0.0, |most, (at, change)| {
            (loss.curvature(at) * change * change).max(most)
        });
        for _ in 0..MOST_HALVINGS {
            self.evaluate();
            if self.state.loss + self.coefficients.cost(penalty) <= objective + 1e-11 {
                break;
            }
            self.hessian = None;
            let pairs = self.coefficients.values.iter_mut().zip(&before);
            pairs.for_each(|(new, old)| *new = (*new + old) / 2.0);
        }
        Ok(size)
    }

    fn tolerance(&self) -> f64 {
        self.threshold * self.null_loss
    }
}

impl State {
    /// Starts from linear predictors in `probabilities`. The loss lacks their term.
    #[inline(always)]
    fn fill(&mut self, targets: &[f64], weights: &[f64]) {
        let rows = weights.len();
        // A lone linear predictor is measured against a class whose own is zero.
        let mut totals = vec![f64::from(targets.len() == rows); rows];
        for set in self.probabilities.chunks_exact_mut(rows) {
            for (odds, total) in set.iter_mut().zip(&mut totals) {
                *odds = exp(*odds);
                *total += *odds;
            }
        }
        self.residuals.resize(targets.len(), 0.0);
        self.variances.resize(targets.len(), 0.0);
        for first in (0..targets.len()).step_by(rows) {
            let (targets, totals) = (&targets[first..][..rows], &totals[..rows]);
            let probabilities = &mut self.probabilities[first..][..rows];
            let residuals = &mut self.residuals[first..][..rows];
            let variances = &mut self.variances[first..][..rows];
            for i in 0..rows {
                let exact = probabilities[i] / totals[i];
                let p = exact.clamp(LEAST_PROBABILITY, 1.0 - LEAST_PROBABILITY);
                probabilities[i] = p;
                residuals[i] = targets[i] - weights[i] * exact;
                variances[i] = weights[i] * p * (1.0 - p);
            }
        }
        for total in &mut totals {
            *total = ln(*total);
        }
        self.loss = dot(&totals, weights);
    }

    /// Judged on a sample of the rows.
    fn drift(&self, then: &[f64]) -> f64 {
        let pairs = self
            .variances
            .iter()
            .zip(then)
            .step_by(1 + then.len() / 1024);
        let (change, total) = pairs.fold((0.0, 0.0), |sums, (now, then)| {
            (sums.0 + (now - then).abs(), sums.1 + now)
        });
        change / total
    }
}

impl Family for Logistic<'_> {
    fn solve(&mut self, penalty: Penalty, cancel: &Cancel) -> Result<f64> {
        self.coefficients.screen(&self.state.slopes, penalty);
        let (mut previous, mut stale) = (f64::INFINITY, false);
        for _ in 0..MOST_STEPS {
            let size = self.step(penalty, stale, cancel)?;
            let missed = self.coefficients.screen(&self.state.slopes, penalty);
            if size < self.tolerance() && !missed {
                break;
            }
            (stale, previous) = (size > 0.1 * previous, size);
        }
        Ok(1.0 - self.state.loss / self.null_loss)
    }

    fn coefficients(&self) -> &[f64] {
        &self.coefficients.values
    }

    fn entry_point(&self) -> f64 {
        self.coefficients.entry_point(&self.state.slopes)
    }

    fn unit(&self) -> f64 {
        1.0
    }

    fn least_gain(&self, _: f64) -> f64 {
        LEAST_GAIN
    }

    fn is_cheap(&self) -> bool {
        false
    }
}
