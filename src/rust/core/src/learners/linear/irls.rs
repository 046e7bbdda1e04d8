//! Iteratively reweighted least squares.

use super::family::Family;
use super::rows::Rows;
use super::solve::{by_normal_equations, Orthogonal};
use crate::linalg::{add_scaled, GramAccumulator};
use crate::{Cancel, Error, Result};

/// The defaults of `glm.control()`.
pub const MAX_ITERATIONS: usize = 25;
const CONVERGED: f64 = 1e-8;

pub struct Fit {
    /// The intercept, or zero, and then a slope for each column. Aliased ones are zero.
    pub coefficients: Vec<f64>,
    /// The coefficients before the last iteration.
    pub previous: Vec<f64>,
    pub iterations: usize,
    pub warnings: Vec<&'static str>,
}

pub fn fit(rows: &mut Rows, family: Family, max_iterations: usize, cancel: &Cancel) -> Result<Fit> {
    if rows.members.is_empty() {
        return Err(Error::input("No training row has a weight above zero."));
    }
    let mut state = State::new(rows, family, cancel);
    let mut previous = Vec::new();
    let mut deviance = state.reweight();
    let (mut iterations, mut converged) = (0, false);
    while !converged && iterations < max_iterations {
        previous.clone_from(&state.coefficients);
        state.step(iterations == 0)?;
        let before = std::mem::replace(&mut deviance, state.settle(&previous, iterations == 0)?);
        converged = (deviance - before).abs() / (deviance.abs() + 0.1) < CONVERGED;
        iterations += 1;
        // The second step of a linear model only removes the rounding error of the first.
        converged = if family.is_linear() {
            iterations == 2
        } else {
            converged
        };
    }
    let mut warnings = Vec::from_iter(state.edge_warning());
    if !converged {
        warnings.push("glm.fit: algorithm did not converge");
    }
    Ok(Fit {
        coefficients: state.unshift(&state.coefficients),
        previous: state.unshift(&previous),
        iterations,
        warnings,
    })
}

struct State<'r, 'a> {
    rows: &'r mut Rows<'a>,
    family: Family,
    cancel: &'r Cancel,
    /// For the shifted columns.
    coefficients: Vec<f64>,
    /// Columns that the data alias, as opposed to the weights of one iteration.
    aliased: Vec<bool>,
    eta: Vec<f64>,
    /// Square roots of the working weights.
    roots: Vec<f64>,
    /// Working residuals.
    residuals: Vec<f64>,
}

impl<'r, 'a> State<'r, 'a> {
    fn new(rows: &'r mut Rows<'a>, family: Family, cancel: &'r Cancel) -> Self {
        let starts = rows.y.iter().zip(&rows.case_weights);
        Self {
            coefficients: vec![0.0; rows.cols()],
            aliased: vec![false; rows.cols()],
            eta: starts
                .map(|(&y, &weight)| family.start(y, weight))
                .collect(),
            roots: vec![0.0; rows.y.len()],
            residuals: vec![0.0; rows.y.len()],
            rows,
            family,
            cancel,
        }
    }

    /// Updates the weights and residuals from `eta`, and returns the deviance.
    fn reweight(&mut self) -> f64 {
        let mut deviance = 0.0;
        let inputs = self.eta.iter().zip(&self.rows.y).zip(&self.rows.weights);
        let outputs = self.roots.iter_mut().zip(&mut self.residuals);
        for (((&eta, &y), &weight), (root, residual)) in inputs.zip(outputs) {
            let moments = self.family.moments(eta);
            *root = (weight * moments.slope * moments.slope / moments.variance).sqrt();
            *residual = (y - moments.mean) / moments.slope;
            deviance += weight * self.family.deviance(y, moments.mean);
        }
        deviance
    }

    /// The working response.
    fn response(&self) -> impl Iterator<Item = f64> + '_ {
        let parts = self.eta.iter().zip(&self.rows.offset).zip(&self.residuals);
        parts.map(|((eta, offset), residual)| eta - offset + residual)
    }

    /// Solves for the change in the coefficients, so that each step corrects the last one's error.
    /// The first `eta` came from no coefficients, and there the change is the whole.
    fn step(&mut self, first: bool) -> Result<()> {
        let response = first.then(|| Vec::from_iter(self.response()));
        let target = response.as_ref().unwrap_or(&self.residuals);
        let mut gram = GramAccumulator::new(self.rows.cols() + 1);
        self.rows.for_each_block(self.cancel, |range, block| {
            let columns = block.columns().chain([&target[range.clone()]]);
            gram.add(columns, &self.roots[range]);
        })?;
        let tolerance = self.family.rank_tolerance();
        if let Some(change) =
            by_normal_equations(&gram.finish(), self.rows, &self.aliased, tolerance)
        {
            add_scaled(&mut self.coefficients, 1.0, &change);
            return Ok(());
        }
        let factors = Orthogonal::new(self.rows, &self.roots, tolerance, self.cancel)?;
        let weighted = self.response().zip(&self.roots).map(|(z, root)| z * root);
        self.coefficients = factors.solve(weighted.collect());
        if first {
            self.aliased = factors.aliased();
        }
        Ok(())
    }

    /// Evaluates the new coefficients, halving the step while the deviance overflows.
    fn settle(&mut self, previous: &[f64], first: bool) -> Result<f64> {
        for _ in 0..=MAX_ITERATIONS {
            self.eta.copy_from_slice(&self.rows.offset);
            self.rows.for_each_block(self.cancel, |range, block| {
                for (column, &coefficient) in block.columns().zip(&self.coefficients) {
                    add_scaled(&mut self.eta[range.clone()], coefficient, column);
                }
            })?;
            let deviance = self.reweight();
            if deviance.is_finite() {
                return Ok(deviance);
            }
            if first {
                break;
            }
            let pairs = self.coefficients.iter_mut().zip(previous);
            pairs.for_each(|(new, old)| *new = (*new + old) / 2.0);
        }
        Err(Error::input(
            "The fit overflows: no coefficients give a finite deviance.",
        ))
    }

    fn edge_warning(&self) -> Option<&'static str> {
        let extremes = [f64::min, f64::max].map(|pick| self.eta.iter().copied().reduce(pick));
        let mut means = extremes
            .into_iter()
            .flatten()
            .map(|eta| self.family.mean(eta));
        means.find_map(|mean| self.family.edge_warning(mean))
    }

    fn unshift(&self, shifted: &[f64]) -> Vec<f64> {
        let mut coefficients = shifted.to_vec();
        coefficients[0] -= (0..)
            .zip(shifted)
            .map(|(col, b)| b * self.rows.shift(col))
            .sum::<f64>();
        coefficients
    }
}
