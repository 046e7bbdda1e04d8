//! Support vector machines for classes and numbers, with the conventions of kernlab's `ksvm()`.
//!
//! Candidates with the same kernel form a group: its costs, and the folds behind its
//! probabilities, share one cache of kernel rows, and each cost starts from the one before.

mod cache;
mod fitted;
mod kernel;
mod machine;
mod plane;
mod probability;
mod scaling;
mod solver;
mod working_set;

pub use fitted::Expansion;
pub use kernel::Kernel;
pub use probability::{class_scores, Sigmoid};

use super::discriminant::members;
use super::discriminant::posterior::Posteriors;
use super::{Learner, Prediction, Task};
use crate::data::{Dataset, Outcome};
use crate::{Cancel, Error, Result};
use cache::Arenas;
use machine::{Examples, Machine, Output};
use scaling::Scaled;

#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub kernel: Kernel,
    pub cost: f64,
}

/// The arguments of `ksvm()` that are honoured.
#[derive(Debug, Clone)]
pub struct Settings {
    pub scaled: bool,
    /// Half the width of the tube in which regression errors are free.
    pub epsilon: f64,
    pub tolerance: f64,
    /// By class, the multiple of the cost.
    pub class_weights: Vec<f64>,
    /// Whether classes come from calibrated probabilities, and not from votes.
    pub calibrated: bool,
    /// For the kernel rows of each running fit.
    pub cache_bytes: usize,
}

pub struct Svm {
    candidates: Vec<Candidate>,
    settings: Settings,
    arenas: Arenas,
}

impl Svm {
    pub fn new(candidates: Vec<Candidate>, settings: Settings) -> Self {
        Self {
            candidates,
            settings,
            arenas: Arenas::default(),
        }
    }

    fn regress(
        &self,
        task: &Task,
        machine: &Machine,
        y: &[f64],
        scaled: bool,
    ) -> Result<Vec<Prediction>> {
        let (mean, spread) = if scaled {
            scaling::moments(y, task.train)
        } else {
            (0.0, 1.0)
        };
        let examples = Examples::numbers(task, |row| (y[row as usize] - mean) / spread);
        if !examples.targets.iter().all(|target| target.is_finite()) {
            return Err(Error::input(
                "The outcome is constant or infinite in the training rows.",
            ));
        }
        let predict = |output: Output| {
            let values = output.decisions.iter().map(|value| value * spread + mean);
            with_warning(Prediction::from_values(values.collect()), output.converged)
        };
        Ok(machine
            .run(&examples, &mut [])?
            .into_iter()
            .map(predict)
            .collect())
    }

    /// One machine for each pair of the classes in the training rows.
    fn classify(&self, task: &Task, machine: &Machine) -> Result<Vec<Prediction>> {
        let members = members(task);
        let present =
            Vec::from_iter((0..members.len()).filter(|&class| !members[class].is_empty()));
        if present.len() < 2 {
            return Err(Error::input("The training rows hold only one class."));
        }
        let calibrated = task.candidates.iter().filter(|_| self.settings.calibrated);
        let mut samplers = Vec::from_iter(calibrated.map(|&candidate| task.sampler(candidate)));
        let mut by_candidate = vec![Vec::new(); task.candidates.len()];
        for (a, b) in probability::pairs(present.len()) {
            let sides = [present[a], present[b]];
            let weights = sides.map(|class| self.settings.class_weights[class]);
            let examples = Examples::classes(task, sides.map(|class| &members[class][..]), weights);
            let outputs = machine.run(&examples, &mut samplers)?;
            by_candidate
                .iter_mut()
                .zip(outputs)
                .for_each(|(all, output)| all.push(output));
        }
        Ok(by_candidate
            .iter()
            .map(|outputs| self.combine(task, &present, outputs))
            .collect())
    }

    fn combine(&self, task: &Task, present: &[usize], outputs: &[Output]) -> Prediction {
        let classes = task.data.y.width();
        let mut scores = vec![0.0; task.test.len() * classes];
        let sigmoids = Vec::from_iter(outputs.iter().map(|output| output.sigmoid));
        let sigmoids = self.settings.calibrated.then_some(&sigmoids[..]);
        for (row, scores) in scores.chunks_exact_mut(classes).enumerate() {
            let decisions = outputs.iter().map(|output| output.decisions[row]);
            for (&class, score) in
                present
                    .iter()
                    .zip(class_scores(decisions, sigmoids, present.len()))
            {
                scores[class] = score;
            }
        }
        let prediction = Posteriors::from_probabilities(scores, classes).first_best(task);
        with_warning(prediction, outputs.iter().all(|output| output.converged))
    }
}

fn with_warning(mut prediction: Prediction, converged: bool) -> Prediction {
    if !converged {
        prediction
            .warnings
            .push("A support vector machine did not converge. Scale the predictors or lower `C`.");
    }
    prediction
}

impl Learner for Svm {
    type Shared<'a> = ();

    /// By kernel, and in each by rising cost. A cost of zero fails, so it keeps apart.
    fn groups(&self) -> Vec<Vec<usize>> {
        let mut order = Vec::from_iter(0..self.candidates.len());
        order.sort_by(|&a, &b| self.candidates[a].cost.total_cmp(&self.candidates[b].cost));
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for at in order {
            let kind = |at: usize| (self.candidates[at].kernel, self.candidates[at].cost > 0.0);
            match groups.iter_mut().find(|group| kind(group[0]) == kind(at)) {
                Some(group) => group.push(at),
                None => groups.push(vec![at]),
            }
        }
        groups
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, _: &Cancel) -> Result<()> {
        data.x.matrix.require_all_finite()
    }

    fn fit_predict(&self, _: &(), task: &Task) -> Result<Vec<Prediction>> {
        let kernel = self.candidates[task.candidates[0]].kernel;
        let x = Scaled::new(task.data.x.matrix, task.train, self.settings.scaled, kernel);
        let machine = Machine {
            kernel,
            costs: task
                .candidates
                .iter()
                .map(|&at| self.candidates[at].cost)
                .collect(),
            x: &x,
            test: x.points(task.test),
            settings: &self.settings,
            arenas: &self.arenas,
            cancel: task.cancel,
        };
        let mut predictions = match &task.data.y {
            Outcome::Numeric(y) => self.regress(task, &machine, y, x.is_scaled)?,
            Outcome::Classes { .. } => self.classify(task, &machine)?,
            Outcome::Labels(_) => unreachable!("a machine takes one outcome"),
        };
        if self.settings.scaled && !x.is_scaled {
            predictions[0]
                .warnings
                .push("A predictor is constant in a resample, so none was scaled.");
        }
        Ok(predictions)
    }
}
