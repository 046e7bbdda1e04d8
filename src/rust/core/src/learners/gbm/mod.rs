//! Stochastic gradient boosting (Friedman, 2001 and 2002), with the conventions of the gbm package.
//!
//! Trees grow best first, and every split has a third branch for missing values. Columns are
//! compared on histograms of a few bins; the winner's cut is then found among its exact values.

mod bag;
mod bins;
mod boost;
mod fit;
mod grow;
mod histogram;
mod loss;
mod scan;
mod split;
mod tree;

pub use fit::{fit, Fit};
pub use loss::Loss;
pub use tree::{predict, Node, Rule, Tree};

use super::{Learner, Prediction, Task};
use crate::data::{distinct_rows, Dataset};
use crate::tree::ranks::Ranks;
use crate::{Cancel, Result};
use bins::Binned;
use boost::Booster;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    pub loss: Loss,
    /// The number of splits in a tree.
    pub splits: usize,
    pub shrinkage: f64,
    pub min_leaf: usize,
    pub bag_fraction: f64,
}

/// A grid of settings, each with its number of iterations.
pub struct Boosting(pub Vec<(Settings, usize)>);

impl Learner for Boosting {
    type Shared<'a> = Ranks;

    /// One run serves every number of iterations, the largest last.
    fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (candidate, (settings, _)) in self.0.iter().enumerate() {
            match (groups.iter_mut()).find(|group| self.0[group[0]].0 == *settings) {
                Some(group) => group.push(candidate),
                None => groups.push(vec![candidate]),
            }
        }
        for group in &mut groups {
            group.sort_by_key(|&candidate| self.0[candidate].1);
        }
        groups
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, cancel: &Cancel) -> Result<Ranks> {
        Ranks::new(&data.x, cancel)
    }

    fn fit_predict(&self, ranks: &Ranks, task: &Task) -> Result<Vec<Prediction>> {
        let first = task.candidates[0];
        let (settings, seed) = (self.0[first].0, task.seeds[first]);
        let (rows, repeats) = distinct_rows(task.train, task.data.rows());
        let binned = Binned::new(ranks, &rows, task.test);
        let mut booster = Booster::new(&binned, task.data, (&rows, &repeats), settings, seed)?;
        let mut done = 0;
        let predict = |&candidate: &usize| {
            while done < self.0[candidate].1 {
                booster.iterate(task.cancel, |_| ())?;
                done += 1;
            }
            Ok(booster.test_prediction(&task.data.y))
        };
        task.candidates.iter().map(predict).collect()
    }
}

#[cfg(test)]
mod tests;
