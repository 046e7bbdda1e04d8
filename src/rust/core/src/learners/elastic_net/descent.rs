//! Coordinate descent on a penalised quadratic, with active sets and the strong rule.

use super::design::Design;
use super::on_rows::WINDOW;
use super::quadratic::Quadratic;
use crate::{Cancel, Result};

/// glmnet's limit for a whole path.
const MOST_PASSES: usize = 100_000;

/// The weights of the absolute and of half the squared coefficients.
#[derive(Debug, Clone, Copy)]
pub struct Penalty {
    pub lasso: f64,
    pub ridge: f64,
    /// The slope from which a column is expected to enter.
    pub screen: f64,
}

/// A set of coefficients for each linear predictor, and the record of which columns are in play.
#[derive(Clone)]
pub struct Coefficients<'d> {
    pub values: Vec<f64>,
    /// By column, the multipliers of [`Penalty`].
    factors: &'d [(f64, f64)],
    /// The columns that have moved, in the order of their first move.
    active: Vec<usize>,
    is_active: Vec<bool>,
    /// The columns that may move. The intercept is in neither list: it ends every pass.
    admitted: Vec<usize>,
    is_admitted: Vec<bool>,
    passes: usize,
    tolerance: f64,
}

impl<'d> Coefficients<'d> {
    /// Descent ends when no move has a curvature times squared step of `tolerance`.
    pub fn new(design: &'d Design, intercepts: &[f64], tolerance: f64) -> Self {
        let mut values = vec![0.0; design.width() * intercepts.len()];
        values
            .iter_mut()
            .step_by(design.width())
            .zip(intercepts)
            .for_each(|(slot, &at)| *slot = at);
        let only_intercept = Vec::from_iter((0..design.width()).map(|column| column == 0));
        Self {
            values,
            factors: &design.penalties,
            active: Vec::new(),
            is_active: only_intercept.clone(),
            admitted: Vec::new(),
            is_admitted: only_intercept,
            passes: 0,
            tolerance,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.passes >= MOST_PASSES
    }

    pub fn is_negligible(&self, size: f64) -> bool {
        size < self.tolerance
    }

    /// The least lasso weight that holds every penalised coefficient at zero.
    pub fn entry_point(&self, slopes: &[f64]) -> f64 {
        let penalised = slopes
            .iter()
            .zip(self.factors.iter().cycle())
            .filter(|(_, factor)| factor.0 > 0.0);
        penalised.fold(0.0, |most, (slope, factor)| {
            (slope.abs() / factor.0).max(most)
        })
    }

    /// The intercept and the admitted columns.
    pub fn movable(&self) -> Vec<usize> {
        [&[0], self.admitted.as_slice()].concat()
    }

    pub fn is_admitted(&self, column: usize) -> bool {
        self.is_admitted[column]
    }

    /// Admits the columns with a slope beyond `level`, and tells whether any is new.
    pub fn admit(&mut self, slopes: &[f64], level: f64) -> bool {
        for set in slopes.chunks_exact(self.factors.len()) {
            for ((admitted, slope), factor) in
                self.is_admitted.iter_mut().zip(set).zip(self.factors)
            {
                *admitted |= slope.abs() > level * factor.0;
            }
        }
        let before = self.admitted.len();
        self.admitted = (1..self.factors.len())
            .filter(|&column| self.is_admitted[column])
            .collect();
        self.admitted.len() > before
    }

    /// Minimises over one `set`, and returns the number of passes. After a pass over all admitted
    /// columns, the active ones are cycled until they settle. With `resume` they come first.
    pub fn descend(
        &mut self,
        loss: &mut Quadratic,
        set: usize,
        penalty: Penalty,
        resume: bool,
        cancel: &Cancel,
    ) -> Result<usize> {
        let (mut among_all, before) = (!resume || self.active.is_empty(), self.passes);
        let mut turns = Vec::new();
        while !self.is_exhausted() {
            cancel.spend((self.admitted.len() + 1) * loss.move_cost())?;
            self.passes += 1;
            let mut largest: f64 = 0.0;
            turns.clone_from(if among_all {
                &self.admitted
            } else {
                &self.active
            });
            turns.push(0);
            for window in turns.chunks(WINDOW) {
                loss.focus(window);
                for turn in window.iter().copied().enumerate() {
                    largest = largest.max(self.update(loss, set, turn, penalty));
                }
            }
            let settled = self.is_negligible(largest);
            if settled && among_all {
                break;
            }
            among_all = settled;
        }
        Ok(self.passes - before)
    }

    #[inline]
    fn update(
        &mut self,
        loss: &mut Quadratic,
        set: usize,
        turn @ (_, column): (usize, usize),
        penalty: Penalty,
    ) -> f64 {
        let (absolute, squared) = self.factors[column];
        let value = &mut self.values[set * self.factors.len() + column];
        let (old, slope, threshold) = (*value, loss.slope(turn), penalty.lasso * absolute);
        if old == 0.0 && slope.abs() <= threshold {
            return 0.0;
        }
        let curvature = loss.curvature(column);
        let pull = slope + curvature * old;
        let new = (pull.abs() - threshold).max(0.0).copysign(pull)
            / (curvature + penalty.ridge * squared);
        if new == old || !new.is_finite() {
            return 0.0;
        }
        *value = new;
        if !std::mem::replace(&mut self.is_active[column], true) {
            self.active.push(column);
        }
        loss.shift(turn, new - old);
        curvature * (new - old).powi(2)
    }

    /// Moving a column's coefficients alike in all classes changes only the penalty. This takes
    /// the move that makes it least, which lies between their mean and their median.
    pub fn recentre(&mut self, penalty: Penalty) {
        let width = self.factors.len();
        let mut knots = Vec::new();
        for &column in &self.active {
            knots.clear();
            knots.extend(self.values[column..].iter().step_by(width));
            let (sets, mean) = (knots.len(), knots.iter().sum::<f64>() / knots.len() as f64);
            let (absolute, squared) = self.factors[column];
            let reach = penalty.lasso * absolute / (penalty.ridge * squared);
            if reach.is_finite() {
                knots.extend(
                    (0..=sets).map(|i| mean + reach * (1.0 - 2.0 * i as f64 / sets as f64)),
                );
            }
            knots.sort_unstable_by(f64::total_cmp);
            let median = (knots[(knots.len() - 1) / 2] + knots[knots.len() / 2]) / 2.0;
            self.values[column..]
                .iter_mut()
                .step_by(width)
                .for_each(|value| *value -= median);
        }
    }
}
