//! A linear machine by Mehrotra's (1992) interior-point method.
//!
//! Pairwise steps crawl where the columns differ much in scale or the cost is high. This takes a
//! few dozen Newton steps whatever the scales, each a weighted regression on the columns (Ferris
//! and Munson, 2002).

use super::kernel::Points;
use super::solver::Solver;
use crate::linalg::{add_scaled, dot, gram, Cholesky};
use crate::{Cancel, Result};

/// A step holds two square matrices of this size.
const MOST_COLUMNS: usize = 2000;
const MOST_STEPS: usize = 100;
/// The duality gap at the end, as a share of the objective.
const LEAST_GAP: f64 = 1e-8;
/// How much of the way to the boundary a step goes.
const REACH: f64 = 0.99;

/// The decision function.
pub struct Plane {
    /// One for each column, and then the bias.
    weights: Vec<f64>,
    pub converged: bool,
}

impl Plane {
    /// The number of pairwise steps that take as long as [`Self::fit`]. None if it cannot be used.
    pub fn price(points: &Points) -> Option<usize> {
        let (rows, cols) = (points.count(), points.cols());
        (cols <= MOST_COLUMNS).then(|| (rows + cols) * (cols + 30).pow(2) / 60)
    }

    /// Solves the problem of `solver`, whose kernel is `scale` times the dot product.
    pub fn fit(points: &Points, scale: f64, solver: &Solver, cancel: &Cancel) -> Result<Self> {
        let mut search = Search::new(points, scale, solver);
        let mut converged = false;
        for _ in 0..MOST_STEPS {
            cancel.check()?;
            converged = search.is_optimal();
            if converged || !search.step(cancel)? {
                break;
            }
        }
        Ok(Self {
            weights: search.weights,
            converged,
        })
    }

    pub fn decision(&self, point: &[f32]) -> f64 {
        let terms = point.iter().chain(&[1.0]).zip(&self.weights);
        terms.map(|(&x, weight)| f64::from(x) * weight).sum()
    }
}

/// The positive or the negative part of a row's dual variable.
struct Part {
    row: usize,
    sign: f64,
    /// Its linear term in the objective.
    slope: f64,
    state: State,
}

/// The distances of a part from its two bounds, and their multipliers. Or a change in those.
#[derive(Clone, Copy)]
struct State {
    rooms: [f64; 2],
    prices: [f64; 2],
}

impl State {
    fn moved(self, change: &Self, length: f64) -> Self {
        Self {
            rooms: [0, 1].map(|end| self.rooms[end] + length * change.rooms[end]),
            prices: [0, 1].map(|end| self.prices[end] + length * change.prices[end]),
        }
    }

    fn products(&self) -> [f64; 2] {
        [0, 1].map(|end| self.rooms[end] * self.prices[end])
    }

    fn gap(&self) -> f64 {
        self.products().iter().sum()
    }

    /// The row's weight in the regression.
    fn give(&self) -> f64 {
        (self.prices[0] / self.rooms[0] + self.prices[1] / self.rooms[1]).recip()
    }

    /// The largest share of one of its values that `change` takes away.
    fn strain(&self, change: &Self) -> f64 {
        let values = self.rooms.iter().chain(&self.prices);
        let changes = change.rooms.iter().chain(&change.prices);
        values
            .zip(changes)
            .fold(0.0, |most, (v, c)| most.max(-c / v))
    }
}

struct Direction {
    weights: Vec<f64>,
    parts: Vec<State>,
    /// The longest step that stays within the bounds.
    limit: f64,
}

struct Search {
    /// Column-major, with a last column of ones.
    x: Vec<f64>,
    rows: usize,
    ridge: f64,
    parts: Vec<Part>,
    weights: Vec<f64>,
    /// What is left of the start's violation of the equations, as a share.
    infeasibility: f64,
}

impl Search {
    fn new(points: &Points, scale: f64, solver: &Solver) -> Self {
        let (rows, cols) = (points.count(), points.cols());
        let mut x = vec![1.0; rows * (cols + 1)];
        let mut parts = Vec::new();
        for (row, (variable, target)) in solver.variables.iter().zip(solver.targets).enumerate() {
            for (col, value) in points.point(row).into_iter().enumerate() {
                x[col * rows + row] = value.into();
            }
            let ends = [variable.lower, variable.upper].into_iter();
            parts.extend(ends.filter(|&end| end != 0.0).map(|end| Part {
                row,
                sign: end.signum(),
                slope: solver.epsilon - end.signum() * target,
                state: State {
                    rooms: [end.abs() / 2.0; 2],
                    prices: [1.0 + target.abs(); 2],
                },
            }));
        }
        Self {
            x,
            rows,
            ridge: scale.recip(),
            parts,
            weights: vec![0.0; cols + 1],
            infeasibility: 1.0,
        }
    }

    fn gap(&self) -> f64 {
        self.parts.iter().map(|part| part.state.gap()).sum()
    }

    fn is_optimal(&self) -> bool {
        let linear = |part: &Part| part.slope * part.state.rooms[0];
        let size = self.parts.iter().map(linear).sum::<f64>().abs();
        self.gap() < LEAST_GAP * size && self.infeasibility < LEAST_GAP
    }

    /// Tells whether rounding still allows a step.
    fn step(&mut self, cancel: &Cancel) -> Result<bool> {
        let (factor, gap) = (self.factor(cancel)?, self.gap());
        let trial = self.direction(&factor, &vec![[0.0; 2]; self.parts.len()]);
        let changes = self.parts.iter().zip(&trial.parts);
        let after = changes.map(|(part, change)| part.state.moved(change, trial.limit.min(1.0)));
        let shrinkage = after.map(|state| state.gap()).sum::<f64>() / gap;
        let centre = shrinkage.powi(3) * gap / (2 * self.parts.len()) as f64;
        let aim = |change: &State| change.products().map(|product| centre - product);
        let way = self.direction(&factor, &Vec::from_iter(trial.parts.iter().map(aim)));
        if !way.weights.iter().all(|change| change.is_finite()) {
            return Ok(false);
        }
        let length = (REACH * way.limit).min(1.0);
        add_scaled(&mut self.weights, length, &way.weights);
        for (part, change) in self.parts.iter_mut().zip(&way.parts) {
            part.state = part.state.moved(change, length);
        }
        self.infeasibility *= 1.0 - length;
        Ok(true)
    }

    fn factor(&self, cancel: &Cancel) -> Result<Cholesky> {
        let size = self.weights.len();
        let gives = self.by_row(self.parts.iter().map(|part| part.state.give()));
        let columns = Vec::from_iter(self.x.chunks_exact(self.rows));
        let mut system = gram(&columns, Some(&gives), cancel)?;
        let diagonal = system.iter_mut().step_by(size + 1);
        diagonal.take(size - 1).for_each(|cell| *cell += self.ridge);
        Ok(Cholesky::new(&system, size, |_, _| true))
    }

    /// The Newton step after which each room times its price is the part's entry of `aims`.
    fn direction(&self, factor: &Cholesky, aims: &[[f64; 2]]) -> Direction {
        let (decisions, parts) = (self.times(&self.weights), || self.parts.iter().zip(aims));
        let pulls = Vec::from_iter(parts().map(|(part, aim)| {
            let barrier = aim[0] / part.state.rooms[0] - aim[1] / part.state.rooms[1];
            barrier - part.sign * decisions[part.row] - part.slope
        }));
        let loads = self.parts.iter().zip(&pulls);
        let loads = self.by_row(
            loads.map(|(part, pull)| part.sign * (part.state.rooms[0] + pull * part.state.give())),
        );
        let mut weights = Vec::from_iter(self.x.chunks_exact(self.rows).map(|x| dot(x, &loads)));
        let slopes = weights.len() - 1;
        add_scaled(&mut weights[..slopes], -self.ridge, &self.weights[..slopes]);
        factor.solve(&mut weights);

        let (shifts, mut strain) = (self.times(&weights), 0.0_f64);
        let change = |((part, aim), pull): ((&Part, &[f64; 2]), f64)| {
            let now = &part.state;
            let rise = (pull - part.sign * shifts[part.row]) * now.give();
            let rooms = [rise, -rise];
            let price = |end: usize| {
                (aim[end] - now.prices[end] * rooms[end]) / now.rooms[end] - now.prices[end]
            };
            let prices = [0, 1].map(price);
            strain = strain.max(now.strain(&State { rooms, prices }));
            State { rooms, prices }
        };
        Direction {
            parts: parts().zip(pulls).map(change).collect(),
            weights,
            limit: strain.recip(),
        }
    }

    /// Sums a value for each part by row.
    fn by_row(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut sums = vec![0.0; self.rows];
        for (part, value) in self.parts.iter().zip(values) {
            sums[part.row] += value;
        }
        sums
    }

    fn times(&self, weights: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.rows];
        for (column, &weight) in self.x.chunks_exact(self.rows).zip(weights) {
            add_scaled(&mut sums, weight, column);
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_widest_margin_at_any_scale() {
        for unit in [1.0, 1e5] {
            let values = [0.0, 1.0, 3.0, 7.0].map(|value: f32| value * unit);
            let points = Points::new(4, 1, |at, _| values[at]);
            let mut solver = Solver::new(&[-1.0, -1.0, 1.0, 1.0], 0.0);
            let bounds = [(-9.0, 0.0), (-9.0, 0.0), (0.0, 9.0), (0.0, 9.0)];
            solver.widen(bounds.into_iter(), 1.0);
            let plane = Plane::fit(&points, 1.0, &solver, &Cancel::default()).unwrap();
            assert!(plane.converged);
            for (value, expected) in values.into_iter().zip([-2.0, -1.0, 1.0, 5.0]) {
                assert!((plane.decision(&[value]) - expected).abs() < 1e-5);
            }
        }
    }
}
