//! The final fit: the trees, with what their out-of-bag rows say about them.

use super::grow::Grown;
use super::importance::{permutation_losses, Losses};
use super::plan::Plan;
use super::settings::Settings;
use super::table::Table;
use super::tree::{Tally, Tree};
use crate::data::{Dataset, Outcome};
use crate::rng::Stream;
use crate::{Cancel, Result};

/// The results that cost time or memory.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wanted {
    pub error_curve: bool,
    pub permutation: bool,
    pub in_bag: bool,
}

#[derive(Debug, Clone)]
pub struct Fit {
    pub trees: Vec<Tree>,
    pub out_of_bag: Tally,
    /// After each tree, the out-of-bag mean squared error, or the error rate and that of each class.
    pub error_curve: Vec<f64>,
    /// Each column's decrease in impurity, summed over the trees.
    pub gains: Vec<f64>,
    pub losses: Losses,
    /// Rows by trees: how often the row was drawn.
    pub in_bag: Vec<i32>,
}

/// A tree with its out-of-bag rows and their leaves.
struct Scored {
    tree: Tree,
    gains: Vec<f64>,
    /// Empty unless the draws are wanted.
    counts: Vec<u32>,
    rows: Vec<u32>,
    leaves: Vec<u32>,
    losses: Vec<f64>,
}

pub fn fit(
    data: &Dataset,
    settings: &Settings,
    wanted: Wanted,
    seed: i32,
    cancel: &Cancel,
) -> Result<Fit> {
    let table = Table::new(&data.x, settings.cuts, cancel)?;
    let all = Vec::from_iter(0..data.rows() as u32);
    let plan = Plan::new(&table, data, &all, settings, cancel)?;
    let mut fit = Fit {
        trees: Vec::new(),
        out_of_bag: Tally::new(data.rows(), data.y.width()),
        error_curve: Vec::new(),
        gains: vec![0.0; table.columns()],
        losses: Losses::default(),
        in_bag: Vec::new(),
    };
    let mut errors = Errors::new(&data.y, data.rows());
    let collect = |scored: &mut Scored| {
        let reached = scored
            .rows
            .iter()
            .copied()
            .zip(scored.leaves.iter().copied());
        fit.out_of_bag.add(&scored.tree, reached);
        if wanted.error_curve {
            errors.update(&fit.out_of_bag, &scored.rows, &settings.cutoff);
            errors.report(&mut fit.error_curve);
        }
        if wanted.in_bag {
            fit.record_in_bag(&plan.population.rows, &scored.counts);
        }
        fit.keep(scored);
    };
    plan.grow_all(seed, |grown, rng| score(&plan, grown, wanted, rng), collect)?;
    Ok(fit)
}

fn score(plan: &Plan, grown: &Grown, wanted: Wanted, rng: &mut Stream) -> Scored {
    let (rows, leaves) = plan.out_of_bag(grown);
    let losses = match wanted.permutation {
        true => permutation_losses(plan, &grown.tree, &rows, &leaves, rng),
        false => Vec::new(),
    };
    Scored {
        tree: grown.tree.without_cuts(),
        gains: grown.gains.clone(),
        counts: match wanted.in_bag {
            true => grown.counts.clone(),
            false => Vec::new(),
        },
        rows,
        leaves,
        losses,
    }
}

impl Fit {
    fn record_in_bag(&mut self, rows: &[u32], counts: &[u32]) {
        let start = self.in_bag.len();
        self.in_bag.resize(start + rows.len(), 0);
        for (&row, &count) in rows.iter().zip(counts) {
            self.in_bag[start + row as usize] = count as i32;
        }
    }

    fn keep(&mut self, scored: &mut Scored) {
        for (total, gain) in self.gains.iter_mut().zip(&scored.gains) {
            *total += gain;
        }
        self.losses.add(&scored.losses);
        self.trees.push(std::mem::take(&mut scored.tree));
    }
}

/// Each row's out-of-bag loss so far, and the sums and numbers of those by class.
struct Errors<'a> {
    y: &'a Outcome<'a>,
    losses: Vec<f64>,
    by_class: Vec<(f64, f64)>,
}

impl<'a> Errors<'a> {
    fn new(y: &'a Outcome<'a>, rows: usize) -> Self {
        Self {
            y,
            losses: vec![0.0; rows],
            by_class: vec![(0.0, 0.0); y.width().max(1)],
        }
    }

    fn update(&mut self, tally: &Tally, rows: &[u32], cutoff: &[f64]) {
        for row in rows.iter().map(|&row| row as usize) {
            let outcome = tally.outcome(row, cutoff);
            let (class, loss) = match self.y {
                Outcome::Classes { codes, .. } => {
                    (codes[row], f64::from(outcome != f64::from(codes[row])))
                }
                Outcome::Numeric(y) => (0, (outcome - y[row]).powi(2)),
                Outcome::Labels(_) => (0, f64::NAN),
            };
            let (sum, count) = &mut self.by_class[class as usize];
            *sum += loss - std::mem::replace(&mut self.losses[row], loss);
            *count += f64::from(tally.trees[row] == 1);
        }
    }

    fn report(&self, curve: &mut Vec<f64>) {
        let (sum, count) = (self.by_class.iter()).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        curve.push(sum / count);
        let classes = self.by_class.iter().take(self.y.width());
        curve.extend(classes.map(|(sum, count)| sum / count));
    }
}
