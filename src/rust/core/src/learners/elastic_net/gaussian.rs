//! Least squares. The outcome is standardised too, so the loss starts at a half.

use super::descent::{Coefficients, Penalty};
use super::design::Design;
use super::path::Family;
use super::quadratic::{slopes, suits_hessian, Quadratic};
use crate::linalg::{centre, gather, gram, weighted_squares};
use crate::{Cancel, Error, Result};

#[derive(Clone)]
pub struct Gaussian<'d> {
    loss: Quadratic<'d>,
    coefficients: Coefficients,
    /// At zero coefficients, and at the present ones.
    first_slopes: Vec<f64>,
    slopes: Vec<f64>,
    mean: f64,
    spread: f64,
    threshold: f64,
}

impl<'d> Gaussian<'d> {
    pub fn new(design: &'d Design, y: &[f64], threshold: f64) -> Result<Self> {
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
            .zip(&design.weights)
            .for_each(|(value, w)| *value *= w / spread);
        let slopes = slopes(design, &residuals);
        let loss = match suits_hessian(design, 1) {
            true => Quadratic::Hessian {
                hessian: gram(design.matrix(), Some(&design.weights)).into(),
                slopes: slopes.clone(),
            },
            false => Quadratic::on_rows(design, residuals, design.weights.clone(), None),
        };
        let coefficients = Coefficients::zeros(design, 1);
        Ok(Self {
            loss,
            coefficients,
            first_slopes: slopes.clone(),
            slopes,
            mean,
            spread,
            threshold,
        })
    }

    pub fn unscale(&self, mut links: Vec<f64>) -> Vec<f64> {
        links
            .iter_mut()
            .for_each(|link| *link = *link * self.spread + self.mean);
        links
    }

    fn has_hessian(&self) -> bool {
        matches!(self.loss, Quadratic::Hessian { .. })
    }
}

impl Family for Gaussian<'_> {
    fn solve(&mut self, penalty: Penalty, cancel: &Cancel) -> Result<f64> {
        match self.has_hessian() {
            true => self.coefficients.try_all(),
            false => _ = self.coefficients.screen(&self.slopes, penalty),
        }
        loop {
            self.coefficients
                .descend(&mut self.loss, penalty, self.threshold, cancel)?;
            for (at, slope) in self.slopes.iter_mut().enumerate() {
                *slope = self.loss.slope(at);
            }
            if self.has_hessian() || !self.coefficients.screen(&self.slopes, penalty) {
                break;
            }
        }
        let slopes = self.first_slopes.iter().zip(&self.slopes);
        Ok(slopes
            .zip(&self.coefficients.values)
            .map(|((first, now), b)| b * (first + now))
            .sum())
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

    /// Steps on the Hessian cost next to nothing, and taking glmnet's gives its rounding too.
    fn is_cheap(&self) -> bool {
        self.has_hessian()
    }
}
