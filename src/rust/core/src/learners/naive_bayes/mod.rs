//! Naive Bayes with normal, kernel and categorical distributions, as in the naivebayes package.
//!
//! Missing values are left out, in fitting and in prediction.

mod density;
mod tails;

pub use density::Bandwidth;
pub use tails::{Sample, Tails};

use super::discriminant::posterior::Posteriors;
use super::discriminant::{groups, Group};
use super::{Learner, Prediction, Task};
use crate::data::{ColumnKind, Dataset, Outcome};
use crate::linalg::elementary::ln;
use crate::linalg::{centre, gather, weighted_squares};
use crate::{Cancel, Error, Result};
use density::Density;

/// Takes the place of a probability, density or standard deviation of zero.
const FLOOR: f64 = 0.001;

#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub laplace: f64,
    /// The multiple of the usual bandwidth for kernel densities, or none for normal ones.
    pub adjust: Option<f64>,
}

pub struct NaiveBayes {
    pub candidates: Vec<Candidate>,
    /// By class. The default is each class's share of the training rows.
    pub prior: Option<Vec<f64>>,
    /// Whether to space kernels as R's `density()` did before version 4.4.
    pub old_coordinates: bool,
    pub tails: Tails,
}

/// The known values of one column in one class.
#[derive(Default)]
struct Observed {
    values: Vec<f64>,
    copies: Vec<f64>,
    size: f64,
}

impl Observed {
    fn read(&mut self, column: &[f64], group: &Group) {
        gather(column, &group.rows, &mut self.values);
        self.copies.clone_from(&group.copies);
        self.size = group.size;
        if self
            .values
            .iter()
            .fold(false, |any, value| any | value.is_nan())
        {
            let mut known = self.values.iter().map(|value| !value.is_nan());
            self.copies.retain(|_| known.next() == Some(true));
            self.values.retain(|value| !value.is_nan());
            self.size = self.copies.iter().sum();
        }
    }

    /// The mean and the standard deviation, where there are any.
    fn moments(&self) -> Option<(f64, f64)> {
        let mut deviations = self.values.clone();
        let mean = centre(&mut deviations, &self.copies, self.size);
        let spread = (weighted_squares(&deviations, &self.copies) / (self.size - 1.0)).sqrt();
        (self.size >= 2.0 && spread.is_finite()).then_some((mean, spread))
    }
}

fn add_categorical(observed: &Observed, levels: usize, laplace: f64, at: &[f64], logs: &mut [f64]) {
    let mut counts = vec![laplace; levels];
    for (&level, copies) in observed.values.iter().zip(&observed.copies) {
        counts[level as usize] += copies;
    }
    let total = observed.size + laplace * levels as f64;
    let log_share = |count: f64| {
        if count > 0.0 {
            (count / total).ln()
        } else {
            FLOOR.ln()
        }
    };
    let table = Vec::from_iter(counts.into_iter().map(log_share));
    for (log, level) in logs.iter_mut().zip(at).filter(|pair| !pair.1.is_nan()) {
        *log += table[*level as usize];
    }
}

fn add_normal((mean, spread): (f64, f64), at: &[f64], logs: &mut [f64]) {
    let spread = if spread > 0.0 { spread } else { FLOOR };
    let peak = (std::f64::consts::TAU.sqrt() * spread).recip();
    let log_peak = peak.ln();
    let safe = 700.0 + log_peak.min(0.0);
    for (log, value) in logs.iter_mut().zip(at) {
        let fall = ((value - mean) / spread).powi(2) / 2.0;
        if fall < safe {
            *log += log_peak - fall;
        } else if !value.is_nan() {
            // The reference forms the density itself, which loses digits and then becomes zero.
            let density = if fall > 1073.0 * std::f64::consts::LN_2 {
                0.0
            } else {
                peak * (-fall).exp()
            };
            *log += if density > 0.0 {
                density.ln()
            } else {
                FLOOR.ln()
            };
        }
    }
}

fn add_logs(densities: &[f64], logs: &mut [f64]) {
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for (log, &density) in logs.iter_mut().zip(densities) {
                *log += ln(if density >= f64::MIN_POSITIVE {
                    density
                } else {
                    FLOOR
                });
            }
        },
    );
}

/// One column of one class, and where it is to be evaluated.
struct Cell<'c> {
    column: usize,
    class: usize,
    observed: &'c Observed,
    at: &'c [f64],
}

impl NaiveBayes {
    fn add_evidence(
        &self,
        task: &Task,
        cell: &Cell,
        with: Candidate,
        logs: &mut [f64],
    ) -> Result<()> {
        if let ColumnKind::Ordered { levels } | ColumnKind::Unordered { levels } =
            task.data.x.kinds[cell.column]
        {
            add_categorical(cell.observed, levels, with.laplace, cell.at, logs);
            return Ok(());
        }
        let problem = "needs two values in each class, and none that is infinite";
        let moments = cell
            .observed
            .moments()
            .ok_or_else(|| Error::column(cell.column, problem))?;
        match with.adjust {
            None => add_normal(moments, cell.at, logs),
            Some(adjust) => add_logs(&self.kernel_densities(task, cell, moments.1, adjust), logs),
        }
        Ok(())
    }

    fn kernel_densities(&self, task: &Task, cell: &Cell, spread: f64, adjust: f64) -> Vec<f64> {
        let bandwidth = Bandwidth::new(cell.observed, adjust);
        let width = bandwidth.width(spread);
        let density = Density::estimate(cell.observed, &bandwidth, width, self.old_coordinates);
        let densities = density.at(cell.at);
        if !density.is_negligible_at_any(&densities) {
            return densities;
        }
        match self.tails.lookup(Sample {
            values: in_order(task, cell),
            bandwidth,
        }) {
            Some(smoothed) => Density::from_smoothed(smoothed, &bandwidth, width).at(cell.at),
            None => densities,
        }
    }
}

/// The cell's known training values with their repeats, as the reference package sees them.
fn in_order(task: &Task, cell: &Cell) -> Vec<f64> {
    let Outcome::Classes { codes, .. } = &task.data.y else {
        return Vec::new();
    };
    let column = task.data.x.matrix.column(cell.column);
    let own = task
        .train
        .iter()
        .filter(|&&row| codes[row as usize] as usize == cell.class);
    own.map(|&row| column[row as usize])
        .filter(|value| !value.is_nan())
        .collect()
}

impl Learner for NaiveBayes {
    type Shared<'a> = ();

    fn groups(&self) -> Vec<Vec<usize>> {
        (0..self.candidates.len())
            .map(|candidate| vec![candidate])
            .collect()
    }

    fn prepare<'a>(&self, _: &'a Dataset<'a>, _: &Cancel) -> Result<()> {
        Ok(())
    }

    fn fit_predict(&self, _: &(), task: &Task) -> Result<Vec<Prediction>> {
        let (groups, rows) = (groups(task.data, task.train)?, task.test.len());
        let log_prior = |(class, group): (usize, &Group)| {
            vec![
                self.prior
                    .as_ref()
                    .map_or(group.size, |prior| prior[class])
                    .ln();
                rows
            ]
        };
        let mut logs = Vec::from_iter(groups.iter().enumerate().map(log_prior));
        let (mut observed, mut at) = (Observed::default(), Vec::new());
        for (column, values) in task.data.x.matrix.columns().enumerate() {
            task.cancel.check()?;
            gather(values, task.test, &mut at);
            for (class, group) in groups.iter().enumerate() {
                observed.read(values, group);
                let cell = Cell {
                    column,
                    class,
                    observed: &observed,
                    at: &at,
                };
                self.add_evidence(
                    task,
                    &cell,
                    self.candidates[task.candidates[0]],
                    &mut logs[class],
                )?;
            }
        }
        let by_row = (0..rows).flat_map(|row| logs.iter().map(move |class| class[row]));
        Ok(vec![
            Posteriors::from_logs(by_row.collect(), groups.len()).first_best(task)
        ])
    }
}
