//! One machine, for a pair of classes or for numbers, at every cost of a group.

use super::cache::{Arenas, Cache};
use super::kernel::{add_row, Kernel, Points};
use super::plane::Plane;
use super::probability::Sigmoid;
use super::scaling::Scaled;
use super::solver::Solver;
use super::Settings;
use crate::data::distinct_rows;
use crate::learners::Task;
use crate::rng::{MersenneTwister, Sampler};
use crate::{Cancel, Error, Result};

/// kernlab calibrates probabilities on this many folds.
const FOLDS: usize = 3;
/// Unscaled predictors can make a problem all but endless. Small problems count as having
/// [`FEWEST_ROWS`].
const MOST_STEPS_PER_ROW: usize = 2000;
const FEWEST_ROWS: usize = 10_000;

/// The distinct training rows of a machine.
#[derive(Default)]
pub struct Examples {
    rows: Vec<u32>,
    pub targets: Vec<f64>,
    /// The bounds for one copy of the row, at a cost of one.
    unit_bounds: Vec<(f64, f64)>,
    copies: Vec<u32>,
    /// For each of two classes, the places in `rows` of its training rows, in order, with repeats.
    sides: Vec<Vec<usize>>,
}

impl Examples {
    pub fn numbers(task: &Task, target: impl Fn(u32) -> f64) -> Self {
        let (rows, copies) = distinct_rows(task.train, task.data.rows());
        let targets = rows.iter().map(|&row| target(row)).collect();
        Self {
            unit_bounds: vec![(-1.0, 1.0); rows.len()],
            rows,
            targets,
            copies,
            sides: Vec::new(),
        }
    }

    /// The first class is the negative one.
    pub fn classes(task: &Task, members: [&[u32]; 2], weights: [f64; 2]) -> Self {
        let mut all = Self::default();
        let kinds = [(-1.0, (-weights[0], 0.0)), (1.0, (0.0, weights[1]))];
        for (members, (target, bounds)) in members.into_iter().zip(kinds) {
            let (rows, copies) = distinct_rows(members, task.data.rows());
            let place = |row: &u32| all.rows.len() + rows.partition_point(|other| other < row);
            all.sides.push(members.iter().map(place).collect());
            all.rows.extend(rows);
            all.copies.extend(copies);
            all.targets.resize(all.rows.len(), target);
            all.unit_bounds.resize(all.rows.len(), bounds);
        }
        all
    }

    fn bounds<'b>(&'b self, copies: &'b [u32], cost: f64) -> impl Iterator<Item = (f64, f64)> + 'b {
        let scales = copies.iter().map(move |&copies| cost * f64::from(copies));
        self.unit_bounds
            .iter()
            .zip(scales)
            .map(|(unit, scale)| (unit.0 * scale, unit.1 * scale))
    }
}

/// What a machine at one cost says about the test rows.
#[derive(Clone)]
pub struct Output {
    pub decisions: Vec<f64>,
    pub converged: bool,
    pub sigmoid: Sigmoid,
}

pub struct Machine<'m> {
    pub kernel: Kernel,
    /// Ascending.
    pub costs: Vec<f64>,
    pub x: &'m Scaled<'m>,
    pub test: Points,
    pub settings: &'m Settings,
    pub arenas: &'m Arenas,
    pub cancel: &'m Cancel,
}

impl Machine<'_> {
    /// An output for each cost. Those that have one of `samplers` are calibrated with it.
    pub fn run(
        &self,
        examples: &Examples,
        samplers: &mut [Sampler<MersenneTwister>],
    ) -> Result<Vec<Output>> {
        let points = self.x.points(&examples.rows);
        let mut cache = Cache::new(self.kernel, &points, self.settings.cache_bytes, self.arenas);
        let epsilon = if examples.sides.is_empty() {
            self.settings.epsilon
        } else {
            0.0
        };
        let mut solver = Solver::new(&examples.targets, epsilon);
        let (mut outputs, mut solutions) = (Vec::new(), Vec::new());
        for (at, &cost) in self.costs.iter().enumerate() {
            let growth = cost / self.costs[at.saturating_sub(1)];
            solver.widen(examples.bounds(&examples.copies, cost), growth);
            let (converged, plane) = self.solve(&mut solver, &mut cache)?;
            if solver
                .variables
                .iter()
                .all(|variable| variable.value == 0.0)
            {
                return Err(Error::input("No support vectors were found."));
            }
            let sigmoid = match samplers.get_mut(at) {
                Some(sampler) => self.calibrate(examples, cost, &mut cache, sampler)?,
                None => Sigmoid::default(),
            };
            let (decisions, support) = match plane {
                Some(plane) => {
                    let rows =
                        (0..self.test.count()).map(|at| plane.decision(&self.test.point(at)));
                    (rows.collect(), vec![0.0; points.count()])
                }
                None => {
                    let values = solver.variables.iter().map(|variable| variable.value);
                    (vec![solver.bias(); self.test.count()], values.collect())
                }
            };
            outputs.push(Output {
                decisions,
                converged,
                sigmoid,
            });
            solutions.push(support);
        }
        self.add_support(&points, &solutions, &mut outputs)?;
        Ok(outputs)
    }

    /// Tells whether the optimum was reached. A linear machine that has taken as long in pairwise
    /// steps as a [`Plane`] would is found as one, which then stands for the solver's values.
    fn solve(&self, solver: &mut Solver, cache: &mut Cache) -> Result<(bool, Option<Plane>)> {
        let other_way = self.kernel.linear_scale().zip(Plane::price(cache.points));
        let most = MOST_STEPS_PER_ROW * cache.points.count().max(FEWEST_ROWS);
        let budget = other_way.map_or(most, |(_, price)| price.min(most));
        let converged = solver.solve(cache, self.settings.tolerance, budget, self.cancel)?;
        let Some((scale, _)) = other_way.filter(|_| !converged) else {
            return Ok((converged, None));
        };
        let plane = Plane::fit(cache.points, scale, solver, self.cancel)?;
        Ok((plane.converged, Some(plane)))
    }

    /// Each support vector's kernel row against the test rows serves all costs.
    fn add_support(
        &self,
        points: &Points,
        solutions: &[Vec<f64>],
        outputs: &mut [Output],
    ) -> Result<()> {
        let mut row = vec![0.0; self.test.padded()];
        for at in (0..points.count()).filter(|&at| solutions.iter().any(|all| all[at] != 0.0)) {
            self.cancel.spend(self.test.cells())?;
            self.kernel.row(&points.point(at), &self.test, &mut row);
            for (output, solution) in outputs
                .iter_mut()
                .zip(solutions)
                .filter(|pair| pair.1[at] != 0.0)
            {
                add_row(&mut output.decisions, solution[at], &row);
            }
        }
        Ok(())
    }

    /// Fits the sigmoid to cross-validated decisions, on the folds that kernlab would draw.
    ///
    /// A fold is the same problem with narrower bounds, and its gradient holds the decisions.
    fn calibrate(
        &self,
        examples: &Examples,
        cost: f64,
        cache: &mut Cache,
        sampler: &mut Sampler<MersenneTwister>,
    ) -> Result<Sigmoid> {
        if examples.sides.iter().any(|side| side.len() < 2) {
            return Err(Error::input(
                "Probabilities need at least two training rows of each class.",
            ));
        }
        let mut shuffled = Vec::new();
        for side in &examples.sides {
            let order = sampler.without_replacement(side.len() as u32, side.len());
            shuffled.extend(order.into_iter().map(|at| side[at as usize]));
        }
        let mut scored = Vec::with_capacity(shuffled.len());
        for fold in 0..FOLDS {
            let held_out = shuffled.iter().copied().skip(fold).step_by(FOLDS);
            let mut copies = examples.copies.clone();
            held_out.clone().for_each(|at| copies[at] -= 1);
            let mut solver = Solver::new(&examples.targets, 0.0);
            solver.widen(examples.bounds(&copies, cost), 1.0);
            let (_, plane) = self.solve(&mut solver, cache)?;
            let (bias, targets) = (solver.bias(), &examples.targets);
            let decision = |at: usize| match &plane {
                Some(plane) => plane.decision(&cache.points.point(at)),
                None => solver.gradient[at] + targets[at] + bias,
            };
            scored.extend(held_out.map(|at| (decision(at), targets[at] > 0.0)));
        }
        Ok(Sigmoid::fit(&scored))
    }
}
