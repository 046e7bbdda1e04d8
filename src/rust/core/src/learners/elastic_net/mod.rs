//! Lasso, ridge and elastic net paths for numbers and classes, as the glmnet package defines them
//! (Friedman, Hastie and Tibshirani, 2010).
//!
//! glmnet predicts at a penalty by interpolating along a path of its own, and stops each descent
//! early. That shows in the scores, so the same steps are taken here.

mod descent;
mod design;
mod gaussian;
mod likelihood;
mod logistic;
mod on_rows;
mod path;
mod quadratic;

use super::discriminant::posterior::Posteriors;
use super::{Learner, Prediction, Task};
use crate::data::{Dataset, Outcome};
use crate::{Cancel, Result};
use design::Design;
use gaussian::Gaussian;
use logistic::Logistic;
use path::{Family, Path};
use rayon::prelude::*;

/// The arguments of `glmnet()` that are honoured.
#[derive(Debug, Clone)]
pub struct Settings {
    pub standardize: bool,
    /// By column. An infinite one excludes its column.
    pub penalty_factors: Option<Vec<f64>>,
    pub path_length: usize,
    /// The smallest penalty as a share of the largest.
    pub least_ratio: Option<f64>,
    /// Descent ends when no step changes the objective by this share of the null deviance.
    pub threshold: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub alpha: f64,
    pub lambda: f64,
}

pub struct ElasticNet {
    pub candidates: Vec<Candidate>,
    pub settings: Settings,
}

/// The null model, from which every path of a resample starts.
#[derive(Clone)]
enum Start<'d> {
    Gaussian(Gaussian<'d>),
    Logistic(Logistic<'d>),
}

impl<'d> Start<'d> {
    fn new(design: &'d Design, y: &Outcome, threshold: f64, cancel: &Cancel) -> Result<Self> {
        Ok(match y {
            Outcome::Numeric(y) => Self::Gaussian(Gaussian::new(design, y, threshold, cancel)?),
            Outcome::Classes { codes, count } => {
                Self::Logistic(Logistic::new(design, codes, *count, threshold, cancel)?)
            }
            Outcome::Labels(_) => unreachable!("glmnet takes one outcome"),
        })
    }

    fn family(&mut self) -> &mut dyn Family {
        match self {
            Self::Gaussian(family) => family,
            Self::Logistic(family) => family,
        }
    }
}

/// The penalties of glmnet's path on all rows, up to where it ends.
pub fn lambdas(
    data: &Dataset,
    alpha: f64,
    settings: &Settings,
    cancel: &Cancel,
) -> Result<Vec<f64>> {
    data.x.matrix.require_all_finite()?;
    let design = Design::new(data, &Vec::from_iter(0..data.rows() as u32), settings)?;
    let mut start = Start::new(&design, &data.y, settings.threshold, cancel)?;
    Path::new(start.family(), &design, alpha, settings, cancel)?.lambdas()
}

impl ElasticNet {
    fn alphas(&self) -> Vec<f64> {
        let mut alphas = Vec::from_iter(self.candidates.iter().map(|candidate| candidate.alpha));
        alphas.sort_by(f64::total_cmp);
        alphas.dedup();
        alphas
    }

    /// The predictions of the candidates with this `alpha`, each with its position in the grid.
    fn along_path(
        &self,
        task: &Task,
        (design, test): (&Design, &[f64]),
        mut start: Start,
        alpha: f64,
    ) -> Result<Vec<(usize, Prediction)>> {
        let own = (0..self.candidates.len()).filter(|&at| self.candidates[at].alpha == alpha);
        let lambdas = Vec::from_iter(own.clone().map(|at| self.candidates[at].lambda));
        let path = Path::new(start.family(), design, alpha, &self.settings, task.cancel)?;
        let solutions = path.solutions(&lambdas)?;
        let predict = |coefficients: &Vec<f64>| {
            let links = design.links(test, coefficients);
            match &start {
                Start::Gaussian(family) => Prediction::from_values(family.unscale(links)),
                Start::Logistic(family) => {
                    let logs = family.log_odds(&links);
                    let mut prediction =
                        Posteriors::from_logs(logs, task.data.y.width()).first_best(task);
                    prediction.warnings.extend(family.warning());
                    prediction
                }
            }
        };
        Ok(own.zip(solutions.iter().map(predict)).collect())
    }
}

impl Learner for ElasticNet {
    type Shared<'a> = ();

    /// One group, so that all paths share the standardised columns and their products.
    fn groups(&self) -> Vec<Vec<usize>> {
        vec![(0..self.candidates.len()).collect()]
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, _: &Cancel) -> Result<()> {
        data.x.matrix.require_all_finite()
    }

    fn fit_predict(&self, _: &(), task: &Task) -> Result<Vec<Prediction>> {
        let design = Design::new(task.data, task.train, &self.settings)?;
        let test = design.standardise(task.data.x.matrix, task.test);
        let start = Start::new(&design, &task.data.y, self.settings.threshold, task.cancel)?;
        let follow = |alpha| self.along_path(task, (&design, &test), start.clone(), alpha);
        let paths: Vec<_> = self
            .alphas()
            .into_par_iter()
            .map(follow)
            .collect::<Result<_>>()?;
        let mut all = Vec::from_iter(paths.into_iter().flatten());
        all.sort_by_key(|placed| placed.0);
        Ok(all.into_iter().map(|placed| placed.1).collect())
    }
}
