//! What a leaf of a classification tree says.

use super::gain::Run;
use super::plan::Plan;
use crate::rng::Stream;
use crate::tree::pick;

/// The leaf's class, drawn among the heaviest; or, counting on from the classes, the row of `shares`
/// that this adds for it.
#[inline]
pub fn class_label(plan: &Plan, runs: &[Run], shares: &mut Vec<f64>, rng: &mut Stream) -> usize {
    if let [run] = runs {
        return run.class as usize;
    }
    if plan.settings.shares {
        let (classes, start) = (plan.y.width(), shares.len());
        let total: f32 = runs.iter().map(|run| run.count).sum();
        shares.resize(start + classes, 0.0);
        for run in runs {
            shares[start + run.class as usize] = f64::from(run.count) / f64::from(total);
        }
        return classes + start / classes;
    }
    let votes = |run: &Run| {
        let weight = plan.class_weights[run.class as usize];
        weight.square / weight.mass * run.count
    };
    let most = runs.iter().map(votes).fold(0.0, f32::max);
    let mut tied = runs.iter().filter(|run| votes(run) == most);
    let drawn = pick(rng, tied.clone().count());
    tied.nth(drawn).map_or(0, |run| run.class as usize)
}
