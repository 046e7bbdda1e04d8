//! The final fit: the trees, and how the deviance fell.

use super::bins::Binned;
use super::boost::Booster;
use super::loss::Loss;
use super::tree::Tree;
use super::Settings;
use crate::data::Dataset;
use crate::linalg::vectorized;
use crate::tree::ranks::Ranks;
use crate::{Cancel, Result};

#[derive(Debug, Clone, Default)]
pub struct Fit {
    pub start: f64,
    /// For each iteration, a tree per output.
    pub trees: Vec<Tree>,
    /// Training rows by outputs.
    pub scores: Vec<f64>,
    /// The mean deviance after each iteration, and how much it fell on the rows outside the bag.
    pub deviances: Vec<f64>,
    pub improvements: Vec<f64>,
}

pub fn fit(
    data: &Dataset,
    ranks: &Ranks,
    (settings, iterations): (Settings, usize),
    seed: i32,
    cancel: &Cancel,
) -> Result<Fit> {
    let rows = Vec::from_iter(0..data.rows() as u32);
    let binned = Binned::new(ranks, &rows, &[]);
    let mut booster = Booster::new(&binned, data, (&rows, &vec![1; rows.len()]), settings, seed)?;
    let mut fit = Fit {
        start: booster.start,
        ..Fit::default()
    };
    let (mut before, mut after) = (vec![0.0; rows.len()], vec![0.0; rows.len()]);
    let mut total = weighted_deviances(&booster, settings.loss, &mut before);
    for _ in 0..iterations {
        booster.iterate(cancel, |tree| fit.trees.push(tree))?;
        let previous = total;
        total = weighted_deviances(&booster, settings.loss, &mut after);
        let (mut fall, mut weight) = (previous - total, rows.len() as f64);
        for row in booster.bag.drawn.iter().map(|drawn| drawn.row as usize) {
            fall -= before[row] - after[row];
            weight -= booster.weights[row];
        }
        // gbm reports the rise in the binomial log-likelihood, which is half of this.
        let unit = if settings.loss == Loss::Bernoulli {
            2.0
        } else {
            1.0
        };
        let whole = booster.bag.drawn.len() == rows.len();
        fit.improvements.push(if whole {
            f64::NAN
        } else {
            fall / weight / unit
        });
        fit.deviances.push(total / rows.len() as f64);
        std::mem::swap(&mut before, &mut after);
    }
    fit.scores = booster.scores.concat();
    Ok(fit)
}

/// Fills `deviances` and returns their sum.
fn weighted_deviances(booster: &Booster, loss: Loss, deviances: &mut [f64]) -> f64 {
    vectorized(
        #[inline(always)]
        || {
            loss.deviances(&booster.gradients, deviances);
            for (deviance, weight) in deviances.iter_mut().zip(&booster.weights) {
                *deviance *= weight;
            }
        },
    );
    deviances.iter().sum()
}
