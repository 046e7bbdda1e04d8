//! What the trees of one forest have in common, and the loop over them.

use super::bag::Population;
use super::gain::ClassWeight;
use super::grow::{Grower, Grown};
use super::settings::{ClassWeights, Settings};
use super::table::Table;
use super::tree::{Node, Tree};
use crate::data::{Dataset, Matrix, Outcome};
use crate::rng::{stream, Stream};
use crate::tree::keep_flagged;
use crate::{Cancel, Error, Result};
use rayon::prelude::*;

/// A set of levels is kept as the bits of a double.
const MOST_LEVELS: usize = 53;
/// Counts are kept in single precision.
const MOST_DRAWS: usize = 1 << 23;

pub struct Plan<'a> {
    pub table: &'a Table,
    pub x: Matrix<'a>,
    pub y: &'a Outcome<'a>,
    pub settings: &'a Settings,
    pub population: Population,
    pub class_weights: Vec<ClassWeight>,
    pub min_leaf: f32,
    /// For each column, whether it is split into sets of levels. Empty if none is.
    by_levels: Vec<bool>,
    pub cancel: &'a Cancel,
}

impl<'a> Plan<'a> {
    pub fn new(
        table: &'a Table,
        data: &'a Dataset<'a>,
        train: &[u32],
        settings: &'a Settings,
        cancel: &'a Cancel,
    ) -> Result<Self> {
        let by_levels =
            Vec::from_iter(table.scales.iter().map(|s| settings.subsets && s.unordered));
        let crowded = |&j: &usize| by_levels[j] && table.scales[j].values.len() > MOST_LEVELS;
        if let Some(column) = (0..table.columns()).find(crowded) {
            let problem = format!("has more than the {MOST_LEVELS} levels that a forest can split");
            return Err(Error::column(column, problem));
        }
        let population = Population::new(data, train, settings)?;
        if population.draws() > MOST_DRAWS {
            let message = format!("The sample of each tree can have at most {MOST_DRAWS} rows.");
            return Err(Error::Input(message));
        }
        Ok(Self {
            table,
            x: data.x.matrix,
            y: &data.y,
            settings,
            population,
            class_weights: class_weights(&data.y, train, &settings.class_weights),
            // Priors make masses fractional.
            min_leaf: if settings.min_leaf > 1 {
                settings.min_leaf as f32
            } else {
                f32::MIN_POSITIVE
            },
            by_levels: match by_levels.contains(&true) {
                true => by_levels,
                false => Vec::new(),
            },
            cancel,
        })
    }

    /// Grows the trees in parallel, lets `digest` reduce each, and hands the results to `collect`
    /// in their order. Only two waves of trees exist at a time.
    pub fn grow_all<T: Send>(
        &self,
        seed: i32,
        digest: impl Fn(&Grown, &mut Stream) -> T + Sync,
        mut collect: impl FnMut(&mut T) + Send,
    ) -> Result<()> {
        // A result may have a leaf for every row, held out or not.
        let per_thread = ((1 << 19) / self.x.rows()).clamp(4, 128);
        let wave = per_thread * rayon::current_num_threads();
        // Small trees are grown several to a task, which spares them most allocations.
        let batch = (2048 / self.population.rows.len()).clamp(1, 6);
        let one = |grower: &mut Grower, tree: usize| {
            let rng = &mut stream(seed, tree as u32);
            Ok(digest(grower.grow(rng)?, rng))
        };
        let mut ready = Vec::new();
        for first in (0..self.settings.trees).step_by(wave) {
            let trees = (first..self.settings.trees.min(first + wave)).into_par_iter();
            let batches = trees.with_min_len(batch).with_max_len(batch);
            let digests = batches.map_init(|| Grower::new(self), one);
            let grow_wave = || digests.collect::<Result<Vec<T>>>();
            // The last wave is freed afterwards, when no thread would wait for the allocator.
            ready = rayon::join(|| ready.iter_mut().for_each(&mut collect), grow_wave).1?;
        }
        ready.iter_mut().for_each(collect);
        Ok(())
    }

    /// The rows that a tree did not draw, and their leaves.
    pub fn out_of_bag(&self, grown: &Grown) -> (Vec<u32>, Vec<u32>) {
        let mut rows = Vec::new();
        let drawn = self.population.rows.iter().zip(&grown.counts);
        keep_flagged(&mut rows, drawn.map(|(&row, &count)| (row, count == 0)));
        let leaves = self.leaves(&grown.tree, &rows);
        (rows, leaves)
    }

    pub fn leaves(&self, tree: &Tree, rows: &[u32]) -> Vec<u32> {
        tree.descend(vec![0; rows.len()], |i, at, node| {
            self.goes_right(rows[i], (node, tree.cuts[at]))
        })
    }

    #[inline(always)]
    pub fn goes_right(&self, row: u32, (node, cut): (&Node, i32)) -> bool {
        let code = self.table.code(row, node.column as usize);
        match self.by_levels.get(node.column as usize) {
            None => code > cut,
            Some(&by_levels) => {
                (by_levels & node.sends_level_right(code as u32)) | (!by_levels & (code > cut))
            }
        }
    }
}

fn class_weights(y: &Outcome, train: &[u32], weights: &ClassWeights) -> Vec<ClassWeight> {
    let Outcome::Classes { codes, count } = y else {
        return Vec::new();
    };
    let mut sizes = vec![0.0; *count];
    for &row in train {
        sizes[codes[row as usize] as usize] += 1.0;
    }
    let weight = |class: usize| match weights {
        ClassWeights::Equal => (1.0, 1.0),
        ClassWeights::Costs(costs) => (1.0, costs[class]),
        ClassWeights::Priors(priors) => {
            let mass =
                priors[class] / priors.iter().sum::<f64>() * train.len() as f64 / sizes[class];
            (mass, mass * mass)
        }
    };
    let narrow = |(mass, square): (f64, f64)| ClassWeight {
        mass: mass as f32,
        square: square as f32,
    };
    (0..*count).map(weight).map(narrow).collect()
}
