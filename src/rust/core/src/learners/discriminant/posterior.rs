//! From the scores of generative classifiers to classes and probabilities.

use crate::learners::{Prediction, Task};
use crate::rng::Uniform;
use crate::Result;

/// MASS takes posteriors within this share of the largest as tied.
const TIE_TOLERANCE: f64 = 1e-5;
/// The test rows that are scored at a time.
const BLOCK: usize = 256;

/// Each test row's probability of each class, row after row. A row of NaN has no prediction.
pub struct Posteriors {
    classes: usize,
    values: Vec<f64>,
}

impl Posteriors {
    /// `score(rows, out)` writes, row after row, logarithms of the posteriors up to a constant.
    /// A class that it leaves alone is impossible.
    pub fn from_scores(task: &Task, mut score: impl FnMut(&[u32], &mut [f64])) -> Result<Self> {
        let classes = task.data.y.width();
        let mut values = vec![f64::NEG_INFINITY; task.test.len() * classes];
        for (rows, out) in task
            .test
            .chunks(BLOCK)
            .zip(values.chunks_mut(BLOCK * classes))
        {
            task.cancel.check()?;
            score(rows, out);
            out.chunks_exact_mut(classes).for_each(normalise);
        }
        Ok(Self { classes, values })
    }

    pub fn from_logs(mut values: Vec<f64>, classes: usize) -> Self {
        values.chunks_exact_mut(classes).for_each(normalise);
        Self { classes, values }
    }

    pub fn from_probabilities(values: Vec<f64>, classes: usize) -> Self {
        Self { classes, values }
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// Ties go to the first class.
    pub fn first_best(&self, task: &Task) -> Prediction {
        self.prediction(task, |row| {
            let best = largest(row);
            row.iter().position(|&p| p == best)
        })
    }

    /// Ties among the classes `present` are drawn as R's `max.col()` draws them.
    pub(super) fn random_best(&self, task: &Task, present: &[usize]) -> Prediction {
        let mut stream = task.sampler(task.candidates[0]).source;
        self.prediction(task, |row| {
            let margin = TIE_TOLERANCE * largest(row);
            let (mut winner, mut level, mut tied) = (present[0], row[present[0]], 1.0);
            for &class in &present[1..] {
                if row[class] > level + margin {
                    (winner, level, tied) = (class, row[class], 1.0);
                } else if row[class] >= level - margin {
                    tied += 1.0;
                    if tied * stream.uniform() < 1.0 {
                        winner = class;
                    }
                }
            }
            Some(winner)
        })
    }

    /// A tie needs the seed of its own resample, so leave-one-out leaves that row to a refit.
    pub(super) fn clear_best(&self, task: &Task) -> Prediction {
        self.prediction(task, |row| {
            let level = largest(row) * (1.0 - 2.0 * TIE_TOLERANCE);
            let mut leaders = (0..row.len()).filter(|&class| row[class] >= level);
            leaders.next().filter(|_| leaders.next().is_none())
        })
    }

    fn prediction(&self, task: &Task, mut pick: impl FnMut(&[f64]) -> Option<usize>) -> Prediction {
        let class = |row: &[f64]| {
            let known = if row[0].is_nan() { None } else { pick(row) };
            known.map_or(f64::NAN, |class| class as f64)
        };
        let rows = self.values.chunks_exact(self.classes);
        let mut prediction = Prediction::from_values(rows.clone().map(class).collect());
        for class in (0..self.classes).filter(|_| task.probabilities) {
            prediction
                .probabilities
                .extend(rows.clone().map(|row| row[class]));
        }
        prediction
    }
}

fn largest(row: &[f64]) -> f64 {
    row.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

/// Turns logarithms, up to a constant, into probabilities.
fn normalise(row: &mut [f64]) {
    let best = largest(row);
    row.iter_mut().for_each(|log| *log = (*log - best).exp());
    let total: f64 = row.iter().sum();
    row.iter_mut().for_each(|odds| *odds /= total);
}
