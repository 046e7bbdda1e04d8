//! The iterations of one run.

use super::bag::{Bag, Drawn};
use super::bins::Binned;
use super::grow::Grower;
use super::histogram::{pack, Entry};
use super::loss::Loss;
use super::tree::{Rule, Tree};
use super::Settings;
use crate::data::{Dataset, Outcome};
use crate::learners::Prediction;
use crate::linalg::vectorized;
use crate::rng::{stream, Stream};
use crate::{Cancel, Error, Result};

/// What the absolute gradients of a bag, and all weights, add up to as whole numbers.
const PACKED_TOTAL: f64 = (1 << 30) as f64;

pub struct Booster<'a> {
    settings: Settings,
    binned: &'a Binned<'a>,
    grower: Grower<'a>,
    pub bag: Bag,
    rng: Stream,
    /// For the distinct training rows, with a mean of one over their repeats.
    pub weights: Vec<f64>,
    /// What turns a weight into a whole number.
    weight_scale: f64,
    targets: Vec<Vec<f64>>,
    pub gradients: Vec<Vec<f64>>,
    pub start: f64,
    /// For the training rows and then the test rows.
    pub scores: Vec<Vec<f64>>,
}

impl<'a> Booster<'a> {
    /// `rows` are the distinct training rows, and `repeats` how often the resample has them.
    pub fn new(
        binned: &'a Binned<'a>,
        data: &Dataset,
        (rows, repeats): (&[u32], &[u32]),
        settings: Settings,
        seed: i32,
    ) -> Result<Self> {
        let size = f64::from(repeats.iter().sum::<u32>());
        if size * settings.bag_fraction <= (2 * settings.min_leaf + 1) as f64 {
            return Err(Error::input(format!(
                "The data set is too small: {size} rows times `bag.fraction` must be more than \
                 2 * `n.minobsinnode` + 1."
            )));
        }
        let mean = |values: &[f64], weights: &[f64]| {
            let terms = values.iter().zip(weights).zip(repeats);
            terms
                .map(|((value, weight), &n)| value * weight * f64::from(n))
                .sum::<f64>()
                / size
        };
        let mut weights = Vec::from_iter(rows.iter().map(|&row| data.weight(row as usize)));
        let unit = mean(&vec![1.0; rows.len()], &weights);
        if unit == 0.0 {
            return Err(Error::input("All the training rows have a weight of zero."));
        }
        weights.iter_mut().for_each(|weight| *weight /= unit);
        let targets = targets(&data.y, rows, settings.loss);
        let start = settings.loss.start(mean(&targets[0], &weights));
        let mut booster = Self {
            settings,
            binned,
            grower: Grower::new(binned, settings.min_leaf, data.weights.is_some()),
            bag: Bag::new(repeats, (size * settings.bag_fraction) as usize),
            rng: stream(seed, 0),
            weights,
            weight_scale: data.weights.map_or(1.0, |_| PACKED_TOTAL / size),
            gradients: targets.clone(),
            start,
            scores: vec![vec![start; binned.codes[0].len()]; targets.len()],
            targets,
        };
        booster.update_gradients();
        Ok(booster)
    }

    /// Grows a tree for each output, and hands it to `keep`.
    pub fn iterate(&mut self, cancel: &Cancel, mut keep: impl FnMut(Tree)) -> Result<()> {
        vectorized(
            #[inline(always)]
            || self.bag.draw(&mut self.rng),
        );
        for output in 0..self.targets.len() {
            cancel.check()?;
            let gradient_scale = self.pack_bag(output);
            let mut tree = self.grower.grow(self.settings.splits);
            self.fill_values(
                &mut tree,
                output,
                self.weight_scale / gradient_scale / gradient_scale,
            );
            tree.add_to(&self.binned.codes, 0, &mut self.scores[output]);
            keep(tree);
        }
        self.update_gradients();
        Ok(())
    }

    fn update_gradients(&mut self) {
        vectorized(
            #[inline(always)]
            || {
                for (responses, scores) in self.gradients.iter_mut().zip(&self.scores) {
                    responses.copy_from_slice(&scores[..self.weights.len()]);
                }
                self.settings.loss.respond(&mut self.gradients);
                for (gradients, targets) in self.gradients.iter_mut().zip(&self.targets) {
                    for (gradient, target) in gradients.iter_mut().zip(targets) {
                        *gradient = target - *gradient;
                    }
                }
            },
        );
    }

    /// Gives the grower its entries, and returns what the gradients were multiplied by.
    fn pack_bag(&mut self, output: usize) -> f64 {
        let (gradients, weights) = (self.gradients[output].as_slice(), self.weights.as_slice());
        let terms = |drawn: &Drawn| {
            let weight = weights[drawn.row as usize] * f64::from(drawn.count);
            (weight * gradients[drawn.row as usize], weight)
        };
        let total: f64 = self
            .bag
            .drawn
            .iter()
            .map(|drawn| terms(drawn).0.abs())
            .sum();
        // Scores that have overflowed, or fit perfectly, leave nothing to learn.
        let scale = PACKED_TOTAL / total;
        let usable = scale.is_normal();
        let weight_scale = self.weight_scale;
        let entry = |drawn: &Drawn| {
            let (gradient, weight) = terms(drawn);
            let gradient = if usable { nearest(gradient * scale) } else { 0 };
            Entry {
                row: drawn.row,
                count: drawn.count,
                packed: pack(gradient, nearest(weight * weight_scale) as u32),
            }
        };
        self.grower.entries.clear();
        self.grower.entries.extend(self.bag.drawn.iter().map(entry));
        scale
    }

    /// A leaf takes one Newton step, from its exact gradients. As in gbm, an inner node has the mean
    /// of its children, and so has a branch for missing values with too few rows of its own.
    fn fill_values(&self, tree: &mut Tree, output: usize, gain_unit: f64) {
        for at in (0..tree.0.len()).rev() {
            let nodes = &mut tree.0;
            if nodes[at].rule == Rule::Leaf {
                (nodes[at].value, nodes[at].weight) = self.newton_step(at, output);
                continue;
            }
            let [left, right, missing] = nodes[at].children.map(|child| child as usize);
            let mean = |nodes: &[super::Node], children: &[usize]| {
                let weight: f64 = children.iter().map(|&c| nodes[c].weight).sum();
                let sum: f64 = children
                    .iter()
                    .map(|&c| nodes[c].weight * nodes[c].value)
                    .sum();
                (sum / weight.max(f64::MIN_POSITIVE), weight)
            };
            let rows = self
                .rows_of(missing)
                .iter()
                .map(|entry| entry.count as usize)
                .sum::<usize>();
            let present = mean(nodes, &[left, right]);
            if rows < self.settings.min_leaf.max(1) {
                nodes[missing].value = present.0;
            }
            (nodes[at].value, nodes[at].weight) = mean(nodes, &[left, right, missing]);
            nodes[at].gain *= gain_unit;
            if rows == 0 {
                nodes[missing].weight = present.1;
            }
        }
    }

    fn rows_of(&self, node: usize) -> &[Entry] {
        &self.grower.entries[self.grower.ranges[node].clone()]
    }

    /// The shrunken step of a leaf, and its weight.
    fn newton_step(&self, node: usize, output: usize) -> (f64, f64) {
        let (gradients, loss) = (self.gradients[output].as_slice(), self.settings.loss);
        let (mut slope, mut curvature, mut total) = (0.0, 0.0, 0.0);
        for entry in self.rows_of(node) {
            let weight = self.weights[entry.row as usize] * f64::from(entry.count);
            let gradient = gradients[entry.row as usize];
            slope += weight * gradient;
            curvature += weight * loss.curvature(gradient);
            total += weight;
        }
        let step =
            if curvature > f64::EPSILON * slope.abs() || loss == Loss::Gaussian && total > 0.0 {
                slope / curvature
            } else {
                0.0
            };
        (self.settings.shrinkage * step, total)
    }

    pub fn test_prediction(&self, y: &Outcome) -> Prediction {
        let test = |scores: &Vec<f64>| scores[self.weights.len()..].to_vec();
        let mut responses: Vec<_> = self.scores.iter().map(test).collect();
        self.settings.loss.respond(&mut responses);
        if y.width() == 0 {
            return Prediction::from_values(responses.concat());
        }
        if let [first] = responses.as_slice() {
            responses.push(first.iter().map(|first| 1.0 - first).collect());
        }
        let likeliest = |row: usize| {
            let better = |a: usize, b: usize| {
                if responses[b][row] > responses[a][row] {
                    b
                } else {
                    a
                }
            };
            (1..responses.len()).fold(0, better) as f64
        };
        Prediction {
            values: (0..responses[0].len()).map(likeliest).collect(),
            probabilities: responses.concat(),
            ..Prediction::default()
        }
    }
}

/// Rounds to the nearest whole number, which adding 1.5 * 2^52 leaves in the low bits.
#[inline(always)]
fn nearest(value: f64) -> i32 {
    (value + 1.5 * (1u64 << 52) as f64).to_bits() as i32
}

fn targets(y: &Outcome, rows: &[u32], loss: Loss) -> Vec<Vec<f64>> {
    let target = |output: usize, row: usize| match y {
        Outcome::Numeric(y) => y[row],
        Outcome::Classes { codes, .. } => f64::from(codes[row] as usize == output),
        Outcome::Labels(labels) => labels.get(row, output),
    };
    let outputs = if loss == Loss::Multinomial {
        y.width().max(1)
    } else {
        1
    };
    let column = |output| {
        rows.iter()
            .map(|&row| target(output, row as usize))
            .collect()
    };
    (0..outputs).map(column).collect()
}
