//! Coordinate descent on a penalised quadratic.

use super::design::Design;
use super::quadratic::Quadratic;
use crate::{Cancel, Error, Result};

/// glmnet's default limit, there for a whole path.
const MOST_PASSES: usize = 100_000;
/// A coefficient is tried once its slope reaches this share of what it takes to leave zero.
const NEARLY: f64 = 0.9;

/// The weights of the absolute and of half the squared coefficients.
#[derive(Debug, Clone, Copy)]
pub struct Penalty {
    pub lasso: f64,
    pub ridge: f64,
}

/// Coefficients, with the record of which have ever moved.
#[derive(Clone)]
pub struct Coefficients {
    pub values: Vec<f64>,
    /// The multipliers of [`Penalty`] for each.
    factors: Vec<(f64, f64)>,
    /// In the order of their first move.
    active: Vec<usize>,
    is_active: Vec<bool>,
    /// Ascending. The others are held at zero.
    tried: Vec<usize>,
}

impl Coefficients {
    pub fn zeros(design: &Design, sets: usize) -> Self {
        let size = design.width() * sets;
        Self {
            values: vec![0.0; size],
            factors: design.penalties.repeat(sets),
            active: Vec::new(),
            is_active: vec![false; size],
            tried: Vec::new(),
        }
    }

    /// The least lasso weight that holds every penalised coefficient at zero.
    pub fn entry_point(&self, slopes: &[f64]) -> f64 {
        let penalised = slopes
            .iter()
            .zip(&self.factors)
            .filter(|(_, factor)| factor.0 > 0.0);
        penalised.fold(0.0, |most, (slope, factor)| {
            (slope.abs() / factor.0).max(most)
        })
    }

    pub fn cost(&self, penalty: Penalty) -> f64 {
        let cost = |&at: &usize| {
            let (value, (absolute, squared)) = (self.values[at], self.factors[at]);
            penalty.lasso * absolute * value.abs() + penalty.ridge * squared * value * value / 2.0
        };
        self.active.iter().map(cost).sum()
    }

    pub fn try_all(&mut self) {
        self.tried = (0..self.values.len()).collect();
    }

    /// Chooses the coefficients to try. Tells whether one that was held at zero wants to move.
    pub fn screen(&mut self, slopes: &[f64], penalty: Penalty) -> bool {
        let pull =
            |at: usize, share| slopes[at].abs() >= share * penalty.lasso * self.factors[at].0;
        let promising = |&at: &usize| self.is_active[at] || pull(at, NEARLY);
        let chosen = Vec::from_iter((0..slopes.len()).filter(promising));
        let missed = chosen
            .iter()
            .any(|at| pull(*at, 1.0) && self.tried.binary_search(at).is_err());
        self.tried = chosen;
        missed
    }

    /// Cycles until no move has a curvature times squared step of `tolerance`.
    pub fn descend(
        &mut self,
        loss: &mut Quadratic,
        penalty: Penalty,
        tolerance: f64,
        cancel: &Cancel,
    ) -> Result<()> {
        let mut among_all = true;
        for _ in 0..MOST_PASSES {
            cancel.check()?;
            let count = if among_all {
                self.tried.len()
            } else {
                self.active.len()
            };
            let mut largest: f64 = 0.0;
            for turn in 0..count {
                let at = if among_all {
                    self.tried[turn]
                } else {
                    self.active[turn]
                };
                largest = largest.max(self.update(loss, at, penalty));
            }
            if among_all && largest < tolerance {
                return Ok(());
            }
            among_all = largest < tolerance;
        }
        Err(Error::input("The elastic net did not converge."))
    }

    #[inline]
    fn update(&mut self, loss: &mut Quadratic, at: usize, penalty: Penalty) -> f64 {
        let (old, (absolute, squared)) = (self.values[at], self.factors[at]);
        let (slope, threshold) = (loss.slope(at), penalty.lasso * absolute);
        if old == 0.0 && slope.abs() <= threshold {
            return 0.0;
        }
        let curvature = loss.curvature(at);
        let pull = slope + curvature * old;
        let new = (pull.abs() - threshold).max(0.0).copysign(pull)
            / (curvature + penalty.ridge * squared);
        if new == old || !new.is_finite() {
            return 0.0;
        }
        if !std::mem::replace(&mut self.is_active[at], true) {
            self.active.push(at);
        }
        self.values[at] = new;
        loss.shift(at, new - old);
        curvature * (new - old).powi(2)
    }
}
