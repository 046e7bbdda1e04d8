//! The models that the native engine fits, and the contract that they share.

pub mod discriminant;
pub mod elastic_net;
pub mod forest;
pub mod gbm;
pub mod linear;
pub mod naive_bayes;
pub mod neighbours;
pub mod rpart;
pub mod svm;

use crate::data::Dataset;
use crate::rng::{MersenneTwister, SampleKind, Sampler};
use crate::{Cancel, Result};

/// One fit: train on some rows and predict others, for one group of candidates.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub data: &'a Dataset<'a>,
    /// Never empty. Rows can repeat, come in any order, and lack a class.
    pub train: &'a [u32],
    /// Never empty.
    pub test: &'a [u32],
    /// Positions in the learner's grid: one of [`Learner::groups`].
    pub candidates: &'a [usize],
    /// By grid position, what `set.seed()` would get before that candidate is fitted in R.
    pub seeds: &'a [i32],
    /// Where class sampling left R's default stream, as `.Random.seed[-1]`. Otherwise empty.
    pub stream: &'a [i32],
    /// Whether to fill [`Prediction::probabilities`].
    pub probabilities: bool,
    pub cancel: &'a Cancel,
}

impl Task<'_> {
    /// R's default stream as the fit of `candidate` finds it in R.
    pub fn sampler(&self, candidate: usize) -> Sampler<MersenneTwister> {
        Sampler {
            source: MersenneTwister::from_state(self.stream)
                .unwrap_or_else(|| MersenneTwister::from_seed(self.seeds[candidate])),
            kind: SampleKind::Rejection,
        }
    }
}

/// What one candidate says about a task's test rows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prediction {
    /// A number or class code per test row, NaN where there is none. Empty for label outcomes.
    pub values: Vec<f64>,
    /// Test rows by classes (or labels), column-major. May be empty unless the task asks.
    pub probabilities: Vec<f64>,
    /// What the fit found out about the columns, if its settings ask. The learner gives the layout.
    pub importance: Vec<f64>,
    /// Warnings that the reference package would give.
    pub warnings: Vec<&'static str>,
}

impl Prediction {
    pub fn from_values(values: Vec<f64>) -> Self {
        Self {
            values,
            ..Self::default()
        }
    }
}

/// A model with its grid of candidates. Results must not depend on the number of threads.
pub trait Learner: Sync {
    /// Work done once for all resamples of a data set. It must not let held-out outcomes reach a fit.
    type Shared<'a>: Sync;

    /// The grid positions, partitioned so that one fit serves each group.
    fn groups(&self) -> Vec<Vec<usize>>;

    fn prepare<'a>(&self, data: &'a Dataset<'a>, cancel: &Cancel) -> Result<Self::Shared<'a>>;

    /// As [`Learner::prepare`] for each data set of a batch, where they can share that work.
    /// Otherwise empty, and each is prepared when its turn comes.
    fn prepare_together<'a>(
        &self,
        _all: &[&'a Dataset<'a>],
        _cancel: &Cancel,
    ) -> Result<Vec<Self::Shared<'a>>> {
        Ok(Vec::new())
    }

    /// A prediction for each of the task's candidates, in their order.
    fn fit_predict(&self, shared: &Self::Shared<'_>, task: &Task) -> Result<Vec<Prediction>>;

    /// Predicts each test row as if it alone were left out of `task.train`, which holds all rows.
    ///
    /// Only learners with a shortcut implement this. The engine refits any row whose value is NaN.
    fn leave_one_out(
        &self,
        _shared: &Self::Shared<'_>,
        _task: &Task,
    ) -> Result<Option<Vec<Prediction>>> {
        Ok(None)
    }
}
