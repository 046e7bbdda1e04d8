//! A weighted least-squares loss, kept up to date as the coefficients move one at a time.
//!
//! Its two forms take the same steps, but for rounding. They differ in what a step costs.

use super::design::Design;
use super::on_rows::OnRows;
use crate::linalg::{add_scaled, dot, gram, Aligned};
use crate::{Cancel, Result};
use std::sync::Arc;

/// With more columns than this, the Hessian is too large for the processor's caches.
const LARGEST_HESSIAN: usize = 1500;

/// Whether the Hessian of so many `columns` costs less than so many `passes` over the rows.
pub fn suits_hessian(design: &Design, columns: usize, passes: usize) -> bool {
    columns <= LARGEST_HESSIAN.min(design.rows.len()) && passes > 1 + columns / 8
}

#[derive(Clone)]
pub enum Quadratic<'d> {
    OnHessian(OnHessian),
    OnRows(Box<OnRows<'d>>),
}

/// A move costs a pass over the coefficients.
#[derive(Clone)]
pub struct OnHessian {
    /// For each column of the design that is covered, its place in the other two fields.
    places: Vec<usize>,
    hessian: Arc<Vec<f64>>,
    slopes: Vec<f64>,
}

impl<'d> Quadratic<'d> {
    pub fn on_rows(design: &'d Design, residuals: Aligned, weights: Aligned) -> Self {
        Self::OnRows(Box::new(OnRows::new(design.matrix(), residuals, weights)))
    }

    /// Only the columns `covered` may move.
    pub fn on_hessian(
        design: &Design,
        covered: &[usize],
        (residuals, weights): (&[f64], &[f64]),
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut places = vec![usize::MAX; design.width()];
        (0..covered.len()).for_each(|place| places[covered[place]] = place);
        let columns = Vec::from_iter(covered.iter().map(|&at| design.matrix().column(at)));
        Ok(Self::OnHessian(OnHessian {
            places,
            hessian: gram(&columns, Some(weights), cancel)?.into(),
            slopes: Vec::from_iter(columns.iter().map(|column| dot(column, residuals))),
        }))
    }

    /// The numbers that a move passes over.
    #[inline]
    pub fn move_cost(&self) -> usize {
        match self {
            Self::OnHessian(loss) => loss.slopes.len(),
            Self::OnRows(loss) => loss.rows(),
        }
    }

    /// Announces the columns that move next. Each is then named with its `place` among them.
    #[inline]
    pub fn focus(&mut self, columns: &[usize]) {
        if let Self::OnRows(loss) = self {
            loss.focus(columns);
        }
    }

    /// Minus the gradient.
    #[inline]
    pub fn slope(&self, (place, column): (usize, usize)) -> f64 {
        match self {
            Self::OnHessian(loss) => loss.slopes[loss.places[column]],
            Self::OnRows(loss) => loss.slope(place),
        }
    }

    /// Of all columns that may move.
    pub fn all_slopes(&mut self) -> Vec<f64> {
        match self {
            Self::OnHessian(loss) => loss.slopes.clone(),
            Self::OnRows(loss) => loss.all_slopes(),
        }
    }

    #[inline]
    pub fn curvature(&self, column: usize) -> f64 {
        match self {
            Self::OnHessian(loss) => loss.hessian[loss.places[column] * (loss.slopes.len() + 1)],
            Self::OnRows(loss) => loss.curvatures[column],
        }
    }

    #[inline]
    pub fn shift(&mut self, (place, column): (usize, usize), step: f64) {
        match self {
            Self::OnHessian(loss) => {
                let size = loss.slopes.len();
                let line = &loss.hessian[loss.places[column] * size..][..size];
                add_scaled(&mut loss.slopes, -step, line);
            }
            Self::OnRows(loss) => loss.shift(place, step),
        }
    }
}
