//! Naive Bayes with normal, kernel and categorical distributions, as in the naivebayes package.
//!
//! Missing values are left out, in fitting and in prediction.

mod density;
mod fitted;
mod marginals;
mod tails;

pub use density::Bandwidth;
pub use fitted::Marginal;
pub use tails::{Sample, Smoothed, Tails};

use super::discriminant::posterior::Posteriors;
use super::discriminant::{groups, members, Group};
use super::{Learner, Prediction, Task};
use crate::data::{ColumnKind, Dataset};
use crate::linalg::gather;
use crate::{Cancel, Error, Result};
use density::Density;
use marginals::{add_categorical, add_logs, add_normal, normal_peak, Observed};
use tails::Doubt;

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

/// The scores of one candidate on one resample, summed column by column.
struct Evidence<'e> {
    model: &'e NaiveBayes,
    task: &'e Task<'e>,
    candidate: Candidate,
    /// Identifies the training rows and the bandwidth's multiple.
    key: u64,
    /// For each class, the logarithm of each test row's joint density.
    logs: Vec<Vec<f64>>,
    doubts: Vec<Doubt>,
}

impl<'e> Evidence<'e> {
    fn new(model: &'e NaiveBayes, task: &'e Task, groups: &[Group]) -> Self {
        let candidate = model.candidates[task.candidates[0]];
        let log_prior = |(class, group): (usize, &Group)| {
            let prior = model
                .prior
                .as_ref()
                .map_or(group.size, |prior| prior[class]);
            vec![prior.ln(); task.test.len()]
        };
        let rows = task.train.iter().map(|&row| u64::from(row));
        Self {
            model,
            task,
            candidate,
            key: tails::key(rows.chain(candidate.adjust.map(f64::to_bits))),
            logs: groups.iter().enumerate().map(log_prior).collect(),
            doubts: Vec::new(),
        }
    }

    /// `at` holds the column's values in the test rows.
    fn add(
        &mut self,
        (column, class): (usize, usize),
        observed: &Observed,
        at: &[f64],
    ) -> Result<()> {
        if let ColumnKind::Ordered { levels } | ColumnKind::Unordered { levels } =
            self.task.data.x.kinds[column]
        {
            add_categorical(
                observed,
                levels,
                self.candidate.laplace,
                at,
                &mut self.logs[class],
            );
            return Ok(());
        }
        let problem = "needs two values in each class, and none that is infinite";
        let (mean, spread) = observed
            .moments()
            .ok_or_else(|| Error::column(column, problem))?;
        let Some(adjust) = self.candidate.adjust else {
            add_normal((mean, spread), at, &mut self.logs[class]);
            return Ok(());
        };
        let key = tails::key([
            self.key,
            column as u64,
            class as u64,
            mean.to_bits(),
            spread.to_bits(),
        ]);
        let densities = if let Some(Smoothed { heights, bandwidth }) =
            self.model.tails.smoothed.get(&key)
        {
            Density::from_smoothed(heights, bandwidth, bandwidth.width(spread)).at(at)
        } else {
            let observed = &observed.condensed();
            let bandwidth = Bandwidth::new(observed, adjust);
            let width = bandwidth.width(spread);
            let mut densities =
                Density::estimate(observed, &bandwidth, width, self.model.old_coordinates).at(at);
            self.doubts.extend(Doubt::raise(
                key,
                (column, class),
                bandwidth,
                normal_peak(width),
                &mut densities,
            ));
            densities
        };
        add_logs(&densities, &mut self.logs[class]);
        Ok(())
    }

    fn conclude(mut self) -> Result<Prediction> {
        if !self.task.probabilities && !self.doubts.is_empty() {
            self.doubts = tails::decisive(self.doubts, &self.logs, self.task.cancel)?;
        }
        let members = members(self.task);
        for doubt in self.doubts {
            let mut values = Vec::new();
            gather(
                self.task.data.x.matrix.column(doubt.column),
                &members[doubt.class],
                &mut values,
            );
            values.retain(|value| !value.is_nan());
            self.model.tails.request(
                doubt.key,
                Sample {
                    values,
                    bandwidth: doubt.bandwidth,
                },
            );
        }
        let mut done = 0;
        let posteriors = Posteriors::from_scores(self.task, |rows, out| {
            for (class, logs) in self.logs.iter().enumerate() {
                let slots = out[class..].iter_mut().step_by(self.logs.len());
                slots
                    .zip(&logs[done..])
                    .for_each(|(slot, &log)| *slot = log);
            }
            done += rows.len();
        })?;
        Ok(posteriors.first_best(self.task))
    }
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
        if self.candidates[task.candidates[0]].adjust == Some(0.0) {
            return Err(Error::input("A kernel density needs a positive `adjust`."));
        }
        let groups = groups(task.data, task.train)?;
        let mut evidence = Evidence::new(self, task, &groups);
        let (mut observed, mut at) = (Observed::default(), Vec::new());
        for (column, values) in task.data.x.matrix.columns().enumerate() {
            gather(values, task.test, &mut at);
            for (class, group) in groups.iter().enumerate() {
                task.cancel.check()?;
                observed.read(values, group);
                evidence.add((column, class), &observed, &at)?;
            }
        }
        Ok(vec![evidence.conclude()?])
    }
}
