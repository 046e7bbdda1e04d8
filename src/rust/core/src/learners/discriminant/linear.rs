//! Linear discriminant analysis.

use super::groups::{deviations, groups, Group};
use super::posterior::Posteriors;
use super::whitening::{scaled_vectors, Pooled};
use super::LEAST_SLACK;
use crate::data::{Dataset, Outcome};
use crate::learners::{Learner, Prediction, Task};
use crate::linalg::symmetric_eigen;
use crate::{Cancel, Error, Result};
use ndarray::{Array1, Array2, ArrayView1, Axis};

pub struct Lda {
    /// By class. The default is each class's share of the training rows.
    pub prior: Option<Vec<f64>>,
    pub tolerance: f64,
}

/// All but `present` cover only the classes that were in the training rows.
pub struct LdaFit {
    pub present: Vec<usize>,
    pub sizes: Vec<f64>,
    pub prior: Array1<f64>,
    /// Classes by columns.
    pub means: Array2<f64>,
    /// Columns by discriminants.
    pub scaling: Array2<f64>,
    /// For each discriminant, the deviation between classes over that within them.
    pub separations: Vec<f64>,
    centre: Array1<f64>,
    pooled: Pooled,
}

impl Lda {
    pub fn fit(&self, data: &Dataset, train: &[u32], cancel: &Cancel) -> Result<LdaFit> {
        let (x, all) = (data.x.matrix, groups(data, train)?);
        let present = Vec::from_iter((0..all.len()).filter(|&class| all[class].size > 0.0));
        if present.len() < 2 {
            return Err(Error::input("The training rows hold only one class."));
        }
        let means = Vec::from_iter(present.iter().flat_map(|&class| all[class].mean(x)));
        let classes: Vec<(&Group, &[f64])> = present
            .iter()
            .map(|&class| &all[class])
            .zip(means.chunks(x.cols()))
            .collect();
        let pooled = Pooled::new(x, &classes, self.tolerance, cancel)?;
        let sizes = Vec::from_iter(present.iter().map(|&class| all[class].size));
        let weight = |&class: &usize| self.prior.as_ref().map_or(all[class].size, |p| p[class]);
        let prior = Array1::from_iter(present.iter().map(weight));
        let prior = &prior / prior.sum();
        let means = Array2::from_shape_vec((present.len(), x.cols()), means).expect("a row each");
        let centre = prior.dot(&(&means - &means.row(0))) + means.row(0);
        let spread = (&prior * train.len() as f64 / (present.len() - 1) as f64).mapv(f64::sqrt);
        let between = (&means - &centre).dot(&pooled.whitening) * spread.insert_axis(Axis(1));
        let (directions, separations) = self.discriminants(&between, cancel)?;
        let scaling = pooled.whitening.dot(&directions);
        Ok(LdaFit {
            present,
            sizes,
            prior,
            means,
            scaling,
            separations,
            centre,
            pooled,
        })
    }

    /// The principal directions of the whitened class means, without the negligible ones.
    fn discriminants(
        &self,
        between: &Array2<f64>,
        cancel: &Cancel,
    ) -> Result<(Array2<f64>, Vec<f64>)> {
        let classes = between.nrows();
        let products = Vec::from_iter(between.dot(&between.t()));
        let mut pairs = symmetric_eigen(&products, classes, cancel)?;
        let floor = pairs[0].value * self.tolerance.powi(2).max(1e-14);
        pairs.retain(|pair| pair.value > floor);
        if pairs.is_empty() {
            return Err(Error::input("The class means are identical."));
        }
        let directions = between.t().dot(&scaled_vectors(&pairs, classes, -0.5));
        Ok((
            directions,
            pairs.iter().map(|pair| pair.value.sqrt()).collect(),
        ))
    }

    /// Whether the ranks would be the same, and drop nothing that matters, without any one row.
    fn has_settled_ranks(&self, fit: &LdaFit) -> bool {
        let offsets = &fit.means - &fit.centre;
        let idle =
            |direction: &Array1<f64>| offsets.dot(direction).iter().all(|gap| gap.abs() < 1e-6);
        let full = (fit.present.len() - 1).min(fit.pooled.whitening.ncols());
        fit.pooled.headroom > 1.0
            && fit.pooled.dropped_variance < 1e-12
            && fit.pooled.dropped.iter().all(idle)
            && fit.separations.get(full - 1) > Some(&(10.0 * self.tolerance * fit.separations[0]))
    }

    /// Holding a row out changes the scatter by one outer product, which Sherman and Morrison's
    /// formula inverts. `point` and `centres` are whitened, and `own` is a position in `present`.
    fn score_without(
        &self,
        fit: &LdaFit,
        centres: &Array2<f64>,
        (point, own): (ArrayView1<f64>, usize),
        out: &mut [f64],
    ) {
        let freedom = fit.sizes.iter().sum::<f64>() - fit.sizes.len() as f64;
        let residual = &point - &centres.row(own);
        let stretch = fit.sizes[own] / (fit.sizes[own] - 1.0);
        let slack = 1.0 - stretch * residual.dot(&residual) / freedom;
        if !(slack > LEAST_SLACK && slack * fit.pooled.headroom > 1.0) {
            return out.fill(f64::NAN);
        }
        for (at, &class) in fit.present.iter().enumerate() {
            let gap = if at == own {
                &residual * stretch
            } else {
                &point - &centres.row(at)
            };
            let distance = gap.dot(&gap) + stretch * gap.dot(&residual).powi(2) / (freedom * slack);
            let size = fit.sizes[at] - f64::from(at == own);
            let prior = self.prior.as_ref().map_or(size, |prior| prior[class]);
            out[class] = prior.ln() - distance * (freedom - 1.0) / freedom / 2.0;
        }
    }
}

impl LdaFit {
    pub fn is_collinear(&self) -> bool {
        self.pooled.whitening.ncols() < self.means.ncols()
    }

    fn project(&self, task: &Task, rows: &[u32], onto: &Array2<f64>) -> Array2<f64> {
        let centre = self.centre.as_slice().expect("a plain vector");
        deviations(task.data.x.matrix, rows, centre).dot(onto)
    }

    fn with_warnings(&self, task: &Task, mut prediction: Prediction) -> Vec<Prediction> {
        if self.is_collinear() {
            prediction.warnings.push("variables are collinear");
        }
        if self.present.len() < task.data.y.width() {
            prediction
                .warnings
                .push("A class is missing from the training rows of a resample.");
        }
        vec![prediction]
    }
}

impl Learner for Lda {
    type Shared<'a> = ();

    fn groups(&self) -> Vec<Vec<usize>> {
        vec![vec![0]]
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, _: &Cancel) -> Result<()> {
        data.x.matrix.require_all_finite()
    }

    fn fit_predict(&self, _: &(), task: &Task) -> Result<Vec<Prediction>> {
        let fit = self.fit(task.data, task.train, task.cancel)?;
        let centres = (&fit.means - &fit.centre).dot(&fit.scaling);
        let slopes = fit.scaling.dot(&centres.t());
        let intercepts = fit.prior.mapv(f64::ln) - (&centres * &centres).sum_axis(Axis(1)) / 2.0;
        let posteriors = Posteriors::from_scores(task, |rows, out| {
            let scores = fit.project(task, rows, &slopes);
            for (at, &class) in fit.present.iter().enumerate() {
                let slots = out[class..].iter_mut().step_by(task.data.y.width());
                slots
                    .zip(scores.column(at))
                    .for_each(|(slot, score)| *slot = score + intercepts[at]);
            }
        })?;
        Ok(fit.with_warnings(task, posteriors.random_best(task, &fit.present)))
    }

    fn leave_one_out(&self, _: &(), task: &Task) -> Result<Option<Vec<Prediction>>> {
        let fit = self.fit(task.data, task.train, task.cancel)?;
        let (Outcome::Classes { codes, count }, true) =
            (&task.data.y, self.has_settled_ranks(&fit))
        else {
            return Ok(None);
        };
        let centres = (&fit.means - &fit.centre).dot(&fit.pooled.whitening);
        let posteriors = Posteriors::from_scores(task, |rows, out| {
            let points = fit.project(task, rows, &fit.pooled.whitening);
            for ((&row, point), out) in rows.iter().zip(points.rows()).zip(out.chunks_mut(*count)) {
                let own = fit
                    .present
                    .partition_point(|&c| c < codes[row as usize] as usize);
                self.score_without(&fit, &centres, (point, own), out);
            }
        })?;
        Ok(Some(fit.with_warnings(task, posteriors.clear_best(task))))
    }
}
