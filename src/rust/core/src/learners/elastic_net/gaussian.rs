//! Least squares. The outcome is standardised too, so the loss starts at a half.

use super::descent::{Coefficients, Penalty};
use super::design::Design;
use super::path::Family;
use super::quadratic::{suits_hessian, Quadratic};
use crate::linalg::{centre, gather, weighted_squares, Aligned};
use crate::{Cancel, Error, Result};

/// The number of columns from which glmnet uses the strong rule.
const SCREENED_FROM: usize = 500;

#[derive(Clone)]
pub struct Gaussian<'d> {
    loss: Quadratic<'d>,
    coefficients: Coefficients<'d>,
    /// At zero coefficients, and at the present ones.
    first_slopes: Vec<f64>,
    slopes: Vec<f64>,
    mean: f64,
    spread: f64,
}

impl<'d> Gaussian<'d> {
    pub fn new(design: &'d Design, y: &[f64], threshold: f64, cancel: &Cancel) -> Result<Self> {
        let mut residuals = Vec::new();
        gather(y, &design.rows, &mut residuals);
        let mean = centre(&mut residuals, &design.weights, 1.0);
        let spread = weighted_squares(&residuals, &design.weights).sqrt();
        if spread == 0.0 || !spread.is_finite() {
            return Err(Error::input(
                "The outcome is constant or infinite in the training rows.",
            ));
        }
        residuals
            .iter_mut()
            .zip(&*design.weights)
            .for_each(|(value, w)| *value *= w / spread);
        // One Hessian serves every pass of every path.
        let mut loss = if suits_hessian(design, design.width(), usize::MAX) {
            let all = Vec::from_iter(0..design.width());
            Quadratic::on_hessian(design, &all, (&residuals, &design.weights), cancel)?
        } else {
            Quadratic::on_rows(design, Aligned::copy_of(&residuals), design.weights.clone())
        };
        let slopes = loss.all_slopes();
        let mut coefficients = Coefficients::new(design, &[0.0], threshold);
        if design.width() <= SCREENED_FROM {
            coefficients.admit(&slopes, -1.0);
        }
        Ok(Self {
            loss,
            coefficients,
            first_slopes: slopes.clone(),
            slopes,
            mean,
            spread,
        })
    }

    pub fn unscale(&self, mut links: Vec<f64>) -> Vec<f64> {
        links
            .iter_mut()
            .for_each(|link| *link = *link * self.spread + self.mean);
        links
    }
}

impl Family for Gaussian<'_> {
    fn solve(&mut self, penalty: Penalty, cancel: &Cancel) -> Result<Option<f64>> {
        self.coefficients.admit(&self.slopes, penalty.screen);
        let mut resume = true;
        while resume || self.coefficients.admit(&self.slopes, penalty.lasso) {
            self.coefficients
                .descend(&mut self.loss, 0, penalty, resume, cancel)?;
            self.slopes = self.loss.all_slopes();
            resume = false;
        }
        let slopes = self.first_slopes.iter().zip(&self.slopes);
        let shares = slopes
            .zip(&self.coefficients.values)
            .map(|((first, now), b)| b * (first + now));
        Ok((!self.coefficients.is_exhausted()).then(|| shares.sum()))
    }

    fn coefficients(&self) -> &[f64] {
        &self.coefficients.values
    }

    fn entry_point(&self) -> f64 {
        self.coefficients.entry_point(&self.slopes)
    }

    fn unit(&self) -> f64 {
        self.spread
    }

    fn least_gain(&self, explained: f64) -> f64 {
        super::path::LEAST_GAIN * explained
    }
}
