//! glmnet's sequence of penalties, where it ends, and the solutions between its points.

use super::descent::Penalty;
use super::design::Design;
use super::Settings;
use crate::{Cancel, Error, Result};
use std::collections::BTreeMap;

/// A path ends at the first point that explains this little more of the deviance, ...
pub const LEAST_GAIN: f64 = 1e-5;
/// ... or this much in all, ...
const MOST_EXPLAINED: f64 = 0.999;
/// ... but has at least this many points.
const LEAST_POINTS: usize = 5;
/// Stands for an infinite penalty, which times zero would be NaN.
const PROHIBITIVE: f64 = 1e35;

/// A loss with its present coefficients.
pub trait Family {
    /// Moves to the minimum under `penalty`, and returns the share of the deviance explained.
    /// There is none once the path has used up its passes.
    fn solve(&mut self, penalty: Penalty, cancel: &Cancel) -> Result<Option<f64>>;
    fn coefficients(&self) -> &[f64];
    /// The least lasso weight at which the penalised coefficients stay zero.
    fn entry_point(&self) -> f64;
    /// One unit of the internal penalty, as the user counts it.
    fn unit(&self) -> f64;
    /// The gain from one point to the next under which the path ends.
    fn least_gain(&self, explained: f64) -> f64;
}

pub struct Path<'p> {
    family: &'p mut dyn Family,
    cancel: &'p Cancel,
    alpha: f64,
    /// Internal, and decreasing. The first holds the solution for an infinite penalty.
    lambdas: Vec<f64>,
    /// By the latest point.
    explained: f64,
}

impl<'p> Path<'p> {
    pub fn new(
        family: &'p mut dyn Family,
        design: &Design,
        alpha: f64,
        settings: &Settings,
        cancel: &'p Cancel,
    ) -> Result<Self> {
        let explained = family.solve(
            Penalty {
                lasso: PROHIBITIVE,
                ridge: 0.0,
                screen: PROHIBITIVE,
            },
            cancel,
        )?;
        let explained =
            explained.ok_or_else(|| Error::input("The unpenalised columns have no finite fit."))?;
        let largest = family.entry_point() / alpha.max(1e-3);
        let ratio = settings
            .least_ratio
            .unwrap_or(if design.is_wide { 1e-2 } else { 1e-4 });
        let fall = -ratio.max(1e-6).ln() / (settings.path_length - 1) as f64;
        let lambdas = (0..settings.path_length).map(|at| largest * (-fall * at as f64).exp());
        Ok(Self {
            family,
            cancel,
            alpha,
            lambdas: lambdas.collect(),
            explained,
        })
    }

    /// The penalties up to the end of the path.
    pub fn lambdas(mut self) -> Result<Vec<f64>> {
        if self.lambdas.len() > LEAST_POINTS {
            // The end matters only if it comes before the last point.
            let before_last = self.lambdas.len() - 2;
            if let Some(last) = self.walk(before_last, |_, _| ())? {
                self.lambdas.truncate(last + 1);
            }
        }
        Ok(self
            .lambdas
            .iter()
            .map(|lambda| lambda * self.family.unit())
            .collect())
    }

    /// The coefficients at each of `wanted`: linear between points, and constant beyond the ends.
    pub fn solutions(mut self, wanted: &[f64]) -> Result<Vec<Vec<f64>>> {
        let brackets = Vec::from_iter(wanted.iter().map(|&lambda| self.bracket(lambda)));
        let needed = brackets.iter().flat_map(|&(left, right, _)| [left, right]);
        let mut solved = BTreeMap::from_iter(needed.map(|point| (point, Vec::new())));
        let goal = solved.keys().next_back().map_or(0, |&goal| goal);
        // Should the path end sooner, its last point stands for the rest.
        let mut last = Vec::new();
        self.walk(goal, |point, coefficients| {
            coefficients.clone_into(&mut last);
            solved
                .entry(point)
                .and_modify(|kept| kept.clone_from(&last));
        })?;
        let at = |point| {
            Some(&solved[&point])
                .filter(|kept| !kept.is_empty())
                .unwrap_or(&last)
        };
        let blend = |(left, right, share): (usize, usize, f64)| {
            Vec::from_iter(
                at(left)
                    .iter()
                    .zip(at(right))
                    .map(|(a, b)| a + share * (b - a)),
            )
        };
        Ok(brackets.into_iter().map(blend).collect())
    }

    /// The points on either side of a user's penalty, and its share of the way to the second.
    fn bracket(&self, lambda: f64) -> (usize, usize, f64) {
        let lambda = lambda / self.family.unit();
        match self.lambdas.partition_point(|&point| point > lambda) {
            0 => (0, 0, 0.0),
            right if right == self.lambdas.len() => (right - 1, right - 1, 0.0),
            right => {
                let (above, below) = (self.lambdas[right - 1], self.lambdas[right]);
                (right - 1, right, (above - lambda) / (above - below))
            }
        }
    }

    /// Shows `visit` each point up to `goal` with its solution. Returns the path's end, if it comes.
    fn walk(&mut self, goal: usize, mut visit: impl FnMut(usize, &[f64])) -> Result<Option<usize>> {
        visit(0, self.family.coefficients());
        for point in 1..=goal {
            let Some(reached) = self.solve(point)? else {
                return Ok(Some(point - 1));
            };
            visit(point, self.family.coefficients());
            let gain = reached - std::mem::replace(&mut self.explained, reached);
            let is_spent = gain < self.family.least_gain(reached) || reached > MOST_EXPLAINED;
            if point + 1 >= LEAST_POINTS && is_spent {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    fn solve(&mut self, point: usize) -> Result<Option<f64>> {
        let (lambda, alpha) = (self.lambdas[point], self.alpha);
        let screen = alpha * (2.0 * lambda - self.lambdas[point - 1]);
        self.family.solve(
            Penalty {
                lasso: lambda * alpha,
                ridge: lambda * (1.0 - alpha),
                screen,
            },
            self.cancel,
        )
    }
}
