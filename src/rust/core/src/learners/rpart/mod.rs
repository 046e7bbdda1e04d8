//! CART (Breiman, Friedman, Olshen and Stone, 1984), with the trees and the pruning of rpart.
//!
//! Where splits are equally good, rpart's choice falls to rounding, which depends on how its sort
//! orders tied rows. A tree that hinges on that is in doubt. It predicts NaN, and the caller asks
//! rpart itself.

mod choose;
mod criterion;
mod entropy;
mod factor;
pub mod fitted;
mod grow;
mod parting;
mod search;
mod surrogate;
mod ties;
mod tree;
mod weigh;

pub use tree::{Step, Tree};

use super::{Learner, Prediction, Task};
use crate::data::Dataset;
use crate::tree::ranks::{Ranks, MISSING};
use crate::{Cancel, Result};
use rayon::prelude::*;

#[derive(Debug, Clone)]
pub struct Settings {
    pub min_split: usize,
    pub min_bucket: usize,
    pub max_depth: usize,
    pub cp: f64,
    /// The most surrogates that a split keeps. With none, rows that need one are left to rpart.
    pub surrogates: usize,
    /// Entropy in place of the Gini index.
    pub information: bool,
    /// Empty for the observed shares.
    pub priors: Vec<f64>,
    /// True by predicted classes, column-major. Empty if every error costs one.
    pub losses: Vec<f64>,
}

/// A row and its code in some column.
#[derive(Debug, Clone, Copy, Default)]
struct Item {
    row: u32,
    code: i32,
}

/// The columns, each sorted once for all resamples. Unordered factors are not.
pub struct Sorted {
    ranks: Ranks,
    /// Missing values come first.
    lists: Vec<Vec<Item>>,
    has_gaps: Vec<bool>,
}

impl Sorted {
    pub fn new(data: &Dataset, cancel: &Cancel) -> Result<Self> {
        let ranks = Ranks::new(&data.x, cancel)?;
        let has_gaps = ranks
            .codes
            .iter()
            .map(|codes| codes.contains(&MISSING))
            .collect();
        let list = |(column, codes): (usize, &Vec<i32>)| {
            let item = |row: u32| Item {
                row,
                code: codes[row as usize],
            };
            match ranks.scales[column].unordered {
                true => Vec::new(),
                false => ranks.order(column).into_iter().map(item).collect(),
            }
        };
        let lists = ranks.codes.par_iter().enumerate().map(list).collect();
        Ok(Self {
            ranks,
            lists,
            has_gaps,
        })
    }
}

/// The tree of all rows, grown as far as complexities above `floor` need.
pub fn full_tree(
    data: &Dataset,
    sorted: &Sorted,
    settings: &Settings,
    floor: f64,
    cancel: &Cancel,
) -> Result<Tree> {
    let rows = Vec::from_iter(0..data.rows() as u32);
    grow::grow(data, sorted, (&rows, &[]), settings, floor, cancel)
}

/// A grid that one tree serves.
pub struct Cart {
    /// Those of the largest tree.
    pub settings: Settings,
    pub candidates: Vec<Pruning>,
}

#[derive(Debug, Clone, Copy)]
pub enum Pruning {
    None,
    Complexity(f64),
    /// The smallest subtree of the pruning sequence with at least this many splits.
    Splits(f64),
}

impl Learner for Cart {
    type Shared<'a> = Sorted;

    fn groups(&self) -> Vec<Vec<usize>> {
        vec![(0..self.candidates.len()).collect()]
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, cancel: &Cancel) -> Result<Sorted> {
        Sorted::new(data, cancel)
    }

    fn fit_predict(&self, sorted: &Sorted, task: &Task) -> Result<Vec<Prediction>> {
        let rows = (task.train, task.test);
        let tree = grow::grow(task.data, sorted, rows, &self.settings, 0.0, task.cancel)?;
        let predict = |&at: &usize| tree.predict(self.candidates[at], task.probabilities);
        Ok(task.candidates.iter().map(predict).collect())
    }
}

#[cfg(test)]
mod tests;
