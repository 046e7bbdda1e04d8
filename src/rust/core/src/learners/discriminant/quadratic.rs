//! Quadratic discriminant analysis.

use super::groups::{deviations, groups, Group};
use super::posterior::Posteriors;
use super::whitening::within_class;
use super::LEAST_SLACK;
use crate::data::{Dataset, Matrix, Outcome};
use crate::learners::{Learner, Prediction, Task};
use crate::{Cancel, Error, Result};
use ndarray::{Array1, Array2, Axis};

pub struct Qda {
    /// By class. The default is each class's share of the training rows.
    pub prior: Option<Vec<f64>>,
}

/// One class's normal distribution.
struct Normal {
    size: f64,
    mean: Vec<f64>,
    whitening: Array2<f64>,
    /// Of the covariance.
    log_determinant: f64,
}

impl Normal {
    fn new(x: Matrix, group: &Group, cancel: &Cancel) -> Result<Self> {
        let mean = group.mean(x);
        let whitening = within_class(x, group, &mean, cancel)?;
        let log_determinant = -2.0 * whitening.diag().mapv(f64::ln).sum();
        Ok(Self {
            size: group.size,
            mean,
            whitening,
            log_determinant,
        })
    }

    /// Mahalanobis distances, squared.
    fn distances(&self, x: Matrix, rows: &[u32]) -> Array1<f64> {
        let mut whitened = self.whitening.t().dot(&deviations(x, rows, &self.mean).t());
        whitened.mapv_inplace(|value| value * value);
        whitened.sum_axis(Axis(0))
    }

    fn log_density(&self, distance: f64) -> f64 {
        -(distance + self.log_determinant) / 2.0
    }

    /// The same for one of the class's own rows, had it been left out.
    fn log_density_without(&self, distance: f64) -> f64 {
        let (freedom, stretch) = (self.size - 1.0, self.size / (self.size - 1.0));
        let slack = 1.0 - stretch * distance / freedom;
        if slack < LEAST_SLACK {
            return f64::NAN;
        }
        let widening = freedom / (freedom - 1.0);
        let volume = self.mean.len() as f64 * widening.ln() + slack.ln();
        self.log_density(stretch * stretch * distance / (slack * widening)) - volume / 2.0
    }
}

impl Qda {
    /// `left_out(row, class)` tells whether to score as if the class lacked that row.
    fn posteriors(&self, task: &Task, left_out: impl Fn(u32, usize) -> bool) -> Result<Posteriors> {
        let (x, groups) = (task.data.x.matrix, groups(task.data, task.train)?);
        if groups.iter().any(|group| group.size <= x.cols() as f64) {
            return Err(Error::input("Some group is too small for qda: each class needs more rows than there are columns."));
        }
        let fit = |group| Normal::new(x, group, task.cancel);
        let normals = groups.iter().map(fit).collect::<Result<Vec<_>>>()?;
        Posteriors::from_scores(task, |rows, out| {
            for (class, normal) in normals.iter().enumerate() {
                let log_prior = |size: f64| self.prior.as_ref().map_or(size, |p| p[class]).ln();
                let (with, without) = (log_prior(normal.size), log_prior(normal.size - 1.0));
                let slots = out[class..].iter_mut().step_by(normals.len());
                for ((slot, &row), distance) in slots.zip(rows).zip(normal.distances(x, rows)) {
                    *slot = match left_out(row, class) {
                        true => without + normal.log_density_without(distance),
                        false => with + normal.log_density(distance),
                    };
                }
            }
        })
    }
}

impl Learner for Qda {
    type Shared<'a> = ();

    fn groups(&self) -> Vec<Vec<usize>> {
        vec![vec![0]]
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, _: &Cancel) -> Result<()> {
        data.x.matrix.require_all_finite()
    }

    fn fit_predict(&self, _: &(), task: &Task) -> Result<Vec<Prediction>> {
        let classes = Vec::from_iter(0..task.data.y.width());
        Ok(vec![self
            .posteriors(task, |_, _| false)?
            .random_best(task, &classes)])
    }

    fn leave_one_out(&self, _: &(), task: &Task) -> Result<Option<Vec<Prediction>>> {
        let Outcome::Classes { codes, .. } = &task.data.y else {
            return Ok(None);
        };
        let own = |row: u32, class| codes[row as usize] as usize == class;
        Ok(Some(vec![self.posteriors(task, own)?.clear_best(task)]))
    }
}
