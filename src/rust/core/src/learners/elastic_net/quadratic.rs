//! A loss that is quadratic in the coefficients, kept up to date as they move one at a time.
//!
//! Coefficients come in sets, one per linear predictor, each as wide as the [`Design`].

use super::design::Design;
use crate::linalg::{add_scaled, dot, gram, triple_dot, weighted_squares, vectorized};
use crate::{Cancel, Result};
use std::sync::Arc;

/// Up to this many coefficients, their Hessian is cheaper to use than the rows.
const LARGEST_HESSIAN: usize = 600;

pub fn suits_hessian(design: &Design, sets: usize) -> bool {
    sets * design.width() <= LARGEST_HESSIAN && design.width() <= design.rows.len()
}

#[derive(Clone)]
pub enum Quadratic<'d> {
    /// A move costs a pass over the coefficients.
    Hessian {
        hessian: Arc<Vec<f64>>,
        slopes: Vec<f64>,
    },
    /// A move costs a pass over the rows.
    Rows(Rows<'d>),
}

#[derive(Clone)]
pub struct Rows<'d> {
    design: &'d Design,
    /// Weighted, set after set.
    residuals: Vec<f64>,
    /// How fast each residual falls as its own linear predictor rises.
    weights: Vec<f64>,
    coupling: Option<Coupling>,
    /// NaN until asked for.
    curvatures: Vec<f64>,
}

/// With many classes, each residual also rises by its weight times `drift`: the mean change of the
/// row's linear predictors under the class probabilities.
#[derive(Clone)]
struct Coupling {
    probabilities: Vec<f64>,
    drift: Vec<f64>,
}

/// Minus the gradient of the loss, for every coefficient.
pub fn slopes(design: &Design, residuals: &[f64]) -> Vec<f64> {
    let of_set = |residuals| {
        design
            .matrix()
            .columns()
            .map(move |column| dot(column, residuals))
    };
    residuals
        .chunks_exact(design.rows.len())
        .flat_map(of_set)
        .collect()
}

/// The Hessian of the multinomial loss. `probabilities` holds one class after another.
pub fn coupled_hessian(
    design: &Design,
    probabilities: &[f64],
    cancel: &Cancel,
) -> Result<Vec<f64>> {
    let (width, classes) = (
        design.width(),
        Vec::from_iter(probabilities.chunks(design.rows.len())),
    );
    let size = width * classes.len();
    let mut hessian = vec![0.0; size * size];
    for a in 0..classes.len() {
        for b in 0..a {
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
    }
    Ok(hessian)
}

impl<'d> Quadratic<'d> {
    /// `probabilities` are given for many classes only.
    pub fn on_rows(
        design: &'d Design,
        residuals: Vec<f64>,
        weights: Vec<f64>,
        probabilities: Option<Vec<f64>>,
    ) -> Self {
        let rows = design.rows.len();
        let coupling = probabilities.map(|probabilities| Coupling {
            probabilities,
            drift: vec![0.0; rows],
        });
        let curvatures = vec![f64::NAN; design.width() * residuals.len() / rows];
        Self::Rows(Rows {
            design,
            residuals,
            weights,
            coupling,
            curvatures,
        })
    }

    #[inline]
    pub fn slope(&self, at: usize) -> f64 {
        match self {
            Self::Hessian { slopes, .. } => slopes[at],
            Self::Rows(rows) => rows.slope(at),
        }
    }

    #[inline]
    pub fn curvature(&mut self, at: usize) -> f64 {
        match self {
            Self::Hessian { hessian, slopes } => hessian[at * slopes.len() + at],
            Self::Rows(rows) => rows.curvature(at),
        }
    }

    #[inline]
    pub fn shift(&mut self, at: usize, step: f64) {
        match self {
            Self::Hessian { hessian, slopes } => {
                let size = slopes.len();
                add_scaled(slopes, -step, &hessian[at * size..][..size]);
            }
            Self::Rows(rows) => rows.shift(at, step),
        }
    }
}

impl<'d> Rows<'d> {
    /// The column of a coefficient, and where its set lies in the vectors by set.
    #[inline]
    fn locate(&self, at: usize) -> (&'d [f64], std::ops::Range<usize>) {
        let (width, rows) = (self.design.width(), self.design.rows.len());
        let (set, column) = if at < width {
            (0, at)
        } else {
            (at / width, at % width)
        };
        (
            self.design.matrix().column(column),
            set * rows..(set + 1) * rows,
        )
    }

    fn slope(&self, at: usize) -> f64 {
        let (column, set) = self.locate(at);
        let own = dot(column, &self.residuals[set.clone()]);
        own + self
            .coupling
            .as_ref()
            .map_or(0.0, |c| triple_dot(column, &self.weights[set], &c.drift))
    }

    fn curvature(&mut self, at: usize) -> f64 {
        if self.curvatures[at].is_nan() {
            let (column, set) = self.locate(at);
            let weights = &self.weights[set.clone()];
            self.curvatures[at] = match &self.coupling {
                None => weighted_squares(column, weights),
                Some(coupling) => {
                    let net = weights
                        .iter()
                        .zip(&coupling.probabilities[set])
                        .map(|(w, p)| w * (1.0 - p));
                    weighted_squares(column, &Vec::from_iter(net))
                }
            };
        }
        self.curvatures[at]
    }

    fn shift(&mut self, at: usize, step: f64) {
        let (column, set) = self.locate(at);
        add_product(
            &mut self.residuals[set.clone()],
            -step,
            column,
            &self.weights[set.clone()],
        );
        if let Some(Coupling {
            probabilities,
            drift,
        }) = &mut self.coupling
        {
            add_product(drift, step, column, &probabilities[set]);
        }
    }
}

fn add_product(target: &mut [f64], scale: f64, a: &[f64], b: &[f64]) {
    vectorized(
        #[inline(always)]
        || {
            for ((target, a), b) in target.iter_mut().zip(a).zip(b) {
                *target += scale * a * b;
            }
        },
    );
}
