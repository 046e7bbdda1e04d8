//! A loss that is quadratic in the coefficients, kept up to date as they move one at a time.

use super::design::Design;
use crate::data::Matrix;
use crate::linalg::{add_scaled, dot, vectorized, weighted_squares};
use std::sync::Arc;

/// Up to this many coefficients, their Hessian is cheaper to use than the rows.
const LARGEST_HESSIAN: usize = 600;

pub fn suits_hessian(design: &Design, sets: usize) -> bool {
    sets * design.width() <= LARGEST_HESSIAN && design.width() <= design.rows.len()
}

/// Minus the gradient of the loss, for each set of `residuals` in turn.
pub fn slopes(design: &Design, residuals: &[f64]) -> Vec<f64> {
    let mut slopes = Vec::with_capacity(design.width() * residuals.len() / design.rows.len());
    for set in residuals.chunks_exact(design.rows.len()) {
        slopes.extend(design.matrix().columns().map(|column| dot(column, set)));
    }
    slopes
}

#[derive(Clone)]
pub enum Quadratic<'d> {
    /// A move costs a pass over the coefficients.
    Hessian {
        hessian: Arc<Vec<f64>>,
        slopes: Vec<f64>,
    },
    /// A move costs a pass over the rows. This covers one linear predictor.
    Rows {
        x: Matrix<'d>,
        weights: Vec<f64>,
        /// Weighted.
        residuals: Vec<f64>,
        /// NaN until asked for.
        curvatures: Vec<f64>,
    },
}

impl<'d> Quadratic<'d> {
    pub fn on_rows(design: &'d Design, residuals: Vec<f64>, weights: Vec<f64>) -> Self {
        Self::Rows {
            x: design.matrix(),
            weights,
            residuals,
            curvatures: vec![f64::NAN; design.width()],
        }
    }

    #[inline]
    pub fn slope(&self, at: usize) -> f64 {
        match self {
            Self::Hessian { slopes, .. } => slopes[at],
            Self::Rows { x, residuals, .. } => dot(x.column(at), residuals),
        }
    }

    #[inline]
    pub fn curvature(&mut self, at: usize) -> f64 {
        match self {
            Self::Hessian { hessian, slopes } => hessian[at * slopes.len() + at],
            Self::Rows {
                x,
                weights,
                curvatures,
                ..
            } => {
                if curvatures[at].is_nan() {
                    curvatures[at] = weighted_squares(x.column(at), weights);
                }
                curvatures[at]
            }
        }
    }

    #[inline]
    pub fn shift(&mut self, at: usize, step: f64) {
        match self {
            Self::Hessian { hessian, slopes } => {
                let size = slopes.len();
                add_scaled(slopes, -step, &hessian[at * size..][..size]);
            }
            Self::Rows {
                x,
                weights,
                residuals,
                ..
            } => vectorized(
                #[inline(always)]
                || {
                    for ((residual, value), weight) in
                        residuals.iter_mut().zip(x.column(at)).zip(&*weights)
                    {
                        *residual -= step * value * weight;
                    }
                },
            ),
        }
    }
}
