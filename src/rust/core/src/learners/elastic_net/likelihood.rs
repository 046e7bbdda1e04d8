//! The logistic loss and its derivatives, at some coefficients.

use super::design::Design;
use crate::linalg::elementary::{exp, ln};
use crate::linalg::{add_scaled, dot, gram, vectorized};
use crate::{Cancel, Result};
use std::ops::Range;

/// Keeps the curvature of rows that are fitted perfectly from vanishing.
const LEAST_PROBABILITY: f64 = 1e-9;
/// Fewer rows times classes than this are too quick to be worth interrupting.
const CHECKED_CELLS: usize = 1 << 20;

/// Vectors hold the rows for one linear predictor after another.
#[derive(Clone)]
pub struct Likelihood<'d> {
    design: &'d Design,
    /// The weight of the rows of the set's class, and zero for the others.
    targets: Vec<f64>,
    /// By set, the sum of the targets times the linear predictor.
    fitted: Vec<f64>,
    odds: Vec<f64>,
    probabilities: Vec<f64>,
    pub loss: f64,
    /// Weighted, as the variances are.
    pub residuals: Vec<f64>,
    pub variances: Vec<f64>,
}

impl<'d> Likelihood<'d> {
    pub fn new(design: &'d Design, targets: Vec<f64>) -> Self {
        let cells = targets.len();
        let blank = || vec![0.0; cells];
        Self {
            design,
            fitted: vec![0.0; targets.len() / design.rows.len()],
            targets,
            odds: blank(),
            probabilities: blank(),
            loss: 0.0,
            residuals: blank(),
            variances: blank(),
        }
    }

    /// Catches up with `coefficients`, of which only the sets `changed` are new.
    pub fn evaluate(
        &mut self,
        coefficients: &[f64],
        changed: Range<usize>,
        cancel: &Cancel,
    ) -> Result<()> {
        let (design, rows) = (self.design, self.design.rows.len());
        for set in changed {
            cancel.check()?;
            let own = &coefficients[set * design.width()..][..design.width()];
            let links = design.links(design.matrix().values(), own);
            self.fitted[set] = dot(&links, &self.targets[set * rows..][..rows]);
            let odds = &mut self.odds[set * rows..][..rows];
            vectorized(
                #[inline(always)]
                || {
                    for (odds, &link) in odds.iter_mut().zip(&links) {
                        *odds = exp(link);
                    }
                },
            );
        }
        // A lone linear predictor is measured against a class whose own is zero.
        let mut totals = vec![f64::from(self.fitted.len() == 1); rows];
        self.odds
            .chunks_exact(rows)
            .for_each(|odds| add_scaled(&mut totals, 1.0, odds));
        vectorized(
            #[inline(always)]
            || {
                let shared = self.share_out(&totals, cancel);
                for total in &mut totals {
                    *total = ln(*total);
                }
                shared
            },
        )?;
        self.loss = dot(&totals, &design.weights) - self.fitted.iter().sum::<f64>();
        Ok(())
    }

    #[inline(always)]
    fn share_out(&mut self, totals: &[f64], cancel: &Cancel) -> Result<()> {
        let (rows, weights) = (totals.len(), &self.design.weights[..totals.len()]);
        for first in (0..self.odds.len()).step_by(rows) {
            if first > CHECKED_CELLS {
                cancel.check()?;
            }
            let (targets, odds) = (&self.targets[first..][..rows], &self.odds[first..][..rows]);
            let probabilities = &mut self.probabilities[first..][..rows];
            let residuals = &mut self.residuals[first..][..rows];
            let variances = &mut self.variances[first..][..rows];
            for i in 0..rows {
                let exact = odds[i] / totals[i];
                let p = exact.clamp(LEAST_PROBABILITY, 1.0 - LEAST_PROBABILITY);
                probabilities[i] = p;
                residuals[i] = targets[i] - weights[i] * exact;
                variances[i] = weights[i] * p * (1.0 - p);
            }
        }
        Ok(())
    }

    /// How far the variances have moved since they were `then`, judged on a sample of the rows.
    pub fn drift(&self, then: &[f64]) -> f64 {
        let pairs = self
            .variances
            .iter()
            .zip(then)
            .step_by(1 + then.len() / 512);
        let (change, total) = pairs.fold((0.0, 0.0), |sums, (now, then)| {
            (sums.0 + (now - then).abs(), sums.1 + now)
        });
        change / total
    }

    /// For all coefficients. With many classes it is a sum over their pairs.
    pub fn hessian(&self, cancel: &Cancel) -> Result<Vec<f64>> {
        let (design, width) = (self.design, self.design.width());
        let classes = Vec::from_iter(self.probabilities.chunks(design.rows.len()));
        if classes.len() == 1 {
            return Ok(gram(design.matrix(), Some(&self.variances)));
        }
        let size = width * classes.len();
        let mut hessian = vec![0.0; size * size];
        for (a, b) in (0..classes.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            cancel.check()?;
            let shares = classes[a].iter().zip(classes[b]).zip(&design.weights);
            let weights = Vec::from_iter(shares.map(|((a, b), weight)| a * b * weight));
            let block = gram(design.matrix(), Some(&weights));
            for (down, across, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                for (j, line) in block.chunks_exact(width).enumerate() {
                    let first = (across * width + j) * size + down * width;
                    add_scaled(&mut hessian[first..][..width], sign, line);
                }
            }
        }
        Ok(hessian)
    }
}
