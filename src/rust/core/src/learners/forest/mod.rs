//! Random forests and extremely randomised trees, behind both `rf` and `ranger`.
//!
//! Each tree draws from a stream of its own, and trees are tallied in their order, so the number
//! of threads changes nothing.

mod bag;
mod fit;
mod gain;
mod grow;
mod importance;
mod leaf;
mod plan;
mod predict;
mod proximity;
mod route;
mod search;
mod settings;
mod table;
mod tree;

pub use fit::{fit, Fit, Wanted};
pub use importance::Losses;
pub use predict::Predictor;
pub use proximity::{proximity, EXCLUDED};
pub use settings::{ClassWeights, Cuts, Sampling, Settings, SizeUnit};
pub use tree::{Node, Tally, Tree};

use super::{Learner, Prediction, Task};
use crate::data::Dataset;
use crate::rng::Stream;
use crate::{Cancel, Result};
use grow::Grown;
use importance::permutation_losses;
use plan::Plan;
use table::Table;

/// A grid of forests. Their importance is the sums of [`Losses`], followed by the squares.
pub struct Forests(pub Vec<Settings>);

impl Learner for Forests {
    /// The table for the best cuts and that for random ones, as far as the grid needs them.
    type Shared<'a> = [Option<Table>; 2];

    fn groups(&self) -> Vec<Vec<usize>> {
        (0..self.0.len()).map(|candidate| vec![candidate]).collect()
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, cancel: &Cancel) -> Result<[Option<Table>; 2]> {
        let table = |random: bool| {
            let user = self.0.iter().find(|s| (s.cuts != Cuts::Best) == random);
            user.map(|settings| Table::new(&data.x, settings.cuts, cancel))
                .transpose()
        };
        Ok([table(false)?, table(true)?])
    }

    fn fit_predict(&self, tables: &[Option<Table>; 2], task: &Task) -> Result<Vec<Prediction>> {
        let candidate = task.candidates[0];
        let settings = &self.0[candidate];
        let table = tables[usize::from(settings.cuts != Cuts::Best)].as_ref();
        let table = table.expect("prepared for every candidate");
        let plan = Plan::new(table, task.data, task.train, settings, task.cancel)?;
        let mut tally = Tally::new(task.test.len(), task.data.y.width());
        let mut losses = Losses::default();
        let digest = |grown: &Grown, rng: &mut Stream| {
            let tree = &grown.tree;
            let unseen = settings.ranks.then(|| plan.out_of_bag(grown));
            let lost =
                unseen.map(|(rows, ends)| permutation_losses(&plan, tree, &rows, &ends, rng));
            (plan.leaves(tree, task.test), tree.without_cuts(), lost)
        };
        plan.grow_all(task.seeds[candidate], digest, |(leaves, tree, lost)| {
            tally.add(tree, (0..).zip(leaves.iter().copied()));
            lost.iter().for_each(|lost| losses.add(lost));
        })?;
        let mut prediction = Prediction::from_values(tally.outcomes(&settings.cutoff));
        if task.probabilities {
            prediction.probabilities = tally.means();
        }
        prediction.importance = [losses.sums, losses.squares].concat();
        Ok(vec![prediction])
    }
}

#[cfg(test)]
mod tests;
