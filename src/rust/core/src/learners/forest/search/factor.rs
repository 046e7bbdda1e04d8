//! The best division of an unordered factor's levels.

use super::{Rule, Search, Split};
use crate::learners::forest::gain::{Classes, Sample, Targets};
use crate::rng::Stream;
use crate::tree::lanes::Score;
use crate::tree::pick;
use pulp::Simd;

/// With more levels than this and several classes, random divisions stand in for all of them.
const MOST_LEVELS_TO_ENUMERATE: usize = 10;
const RANDOM_DIVISIONS: usize = 512;

impl<S: Simd> Search<'_, S> {
    pub(super) fn offer_levels(
        &mut self,
        best: &mut Split,
        sample: &Sample,
        column: usize,
        rng: &mut Stream,
    ) {
        self.tabulate(sample, column);
        let levels = &mut self.levels;
        let (mut top, mut members) = (Score::NONE, 0);
        let mut consider = |left: u64, sums: &[f64]| {
            let score = sample.score(sums);
            if score.beats(top) {
                (top, members) = (score, left);
            }
        };
        let prefix = |taken: usize, sums: &[f64]| consider((1 << taken) - 1, sums);
        let present = levels.present.len();
        match sample.targets {
            Targets::Residuals(_) => levels.prefixes(|sums| sums[1] / sums[0], prefix),
            Targets::Classes(Classes { runs: [_, _], .. }) => {
                levels.prefixes(|counts| counts[0] / (counts[0] + counts[1]), prefix);
            }
            _ if present <= MOST_LEVELS_TO_ENUMERATE => levels.wander(levels.all_moves(), consider),
            // Several moves apart, the divisions of a random walk are nearly independent.
            _ => levels.wander(
                (0..2 * RANDOM_DIVISIONS).map(|_| pick(rng, present)),
                consider,
            ),
        }
        let mut left = levels.members(members).map(|level| 1 << level).sum();
        if matches!(sample.targets, Targets::Residuals(_)) && top.beats(best.score) {
            left |= self.absent_on_left(column, members.count_ones() as usize, sample.root_mean);
        }
        best.offer(top, column, Rule::Levels(left));
    }

    /// As in randomForest, levels that the node lacks count as having the overall mean. They go
    /// with the nearer of the two levels beside the cut, which follows the `taken` lowest.
    fn absent_on_left(&self, column: usize, taken: usize, root_mean: f32) -> u64 {
        let present = &self.levels.present;
        let mean = |at: usize| {
            let sums = self.levels.level(present[at]);
            sums[1] / sums[0]
        };
        if f64::from(root_mean) >= (mean(taken - 1) + mean(taken)) / 2.0 {
            return 0;
        }
        let all = (1 << self.table.scales[column].values.len()) - 1;
        present.iter().fold(all, |rest, level| rest & !(1 << level))
    }

    fn tabulate(&mut self, sample: &Sample, column: usize) {
        let table = self.table;
        let levels = table.scales[column].values.len();
        let mut entries = (sample.entries.iter()).map(|entry| {
            (
                table.code(entry.row, column) as usize,
                f64::from(entry.count),
            )
        });
        match sample.targets {
            Targets::Classes(Classes { runs, .. }) => {
                self.levels.tabulate(levels, runs.len(), |counts| {
                    for (position, run) in runs.iter().enumerate() {
                        for (level, count) in entries.by_ref().take(run.len as usize) {
                            counts[level * runs.len() + position] += count;
                        }
                    }
                })
            }
            Targets::Residuals(residuals) => self.levels.tabulate(levels, 2, |sums| {
                for ((level, count), &residual) in entries.zip(residuals) {
                    sums[2 * level] += count;
                    sums[2 * level + 1] += f64::from(residual);
                }
            }),
        }
    }
}
