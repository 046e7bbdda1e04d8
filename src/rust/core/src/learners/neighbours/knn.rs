//! k-nearest neighbours, for classes and numbers. One search serves every k.

use super::pool::Pool;
use super::voters::{by_lot, distances_in_order, reach, voters};
use super::{Index, Neighbour};
use crate::data::{Dataset, Matrix, Outcome};
use crate::learners::{Learner, Prediction, Task};
use crate::rng::{self, Sampler, Uniform};
use crate::{Cancel, Result};

pub struct Knn {
    /// Each candidate's k, at least one.
    pub ks: Vec<usize>,
    /// Whether the resamples are many enough to repay a search among all rows.
    pub share: bool,
}

/// For each row of `queries`, the votes of each class or the mean outcome, row after row.
///
/// With a `lottery` seed exactly `k` rows vote.
pub fn tallies(
    data: &Dataset,
    queries: Matrix,
    k: usize,
    lottery: Option<i32>,
    cancel: &Cancel,
) -> Result<Vec<f64>> {
    let (x, train) = (data.x.matrix, Vec::from_iter(0..data.rows() as u32));
    let summarise = |row, near: &[Neighbour]| {
        let chosen = match lottery {
            Some(seed) => by_lot(near, k, &mut rng::stream(seed, row)).into(),
            None => voters(near, k, || distances_in_order(x, &train, queries, row)),
        };
        let mut out = vec![0.0; data.y.width().max(1)];
        tally(&data.y, &chosen, &mut out);
        out
    };
    let rows = Vec::from_iter(0..queries.rows() as u32);
    Ok(Index::new(x, &train)?
        .search(queries, &rows, reach(k), cancel, summarise)?
        .concat())
}

fn tally(y: &Outcome, voters: &[Neighbour], out: &mut [f64]) {
    let mut total = 0.0;
    for voter in voters {
        let (row, copies) = (voter.row as usize, f64::from(voter.copies));
        total += copies;
        match y {
            Outcome::Classes { codes, .. } => out[codes[row] as usize] += copies,
            Outcome::Numeric(values) => out[0] += copies * values[row],
            Outcome::Labels(_) => unreachable!("knn takes one outcome"),
        }
    }
    if matches!(y, Outcome::Numeric(_)) {
        out[0] /= total;
    }
}

/// The classes with the most votes.
fn leaders(votes: &[f64]) -> impl Iterator<Item = usize> + Clone + '_ {
    let most = votes.iter().copied().fold(0.0, f64::max);
    (0..votes.len()).filter(move |&class| votes[class] == most)
}

/// The winner of each row's votes. Ties are drawn as caret draws them, from the same stream.
pub fn winners(rows: &[&[f64]], sampler: &mut Sampler<impl Uniform>) -> Vec<usize> {
    // caret first spends a draw, to no effect, on each class that equals the best before it.
    for &votes in rows {
        let mut most = 0.0;
        for &count in votes {
            if count == most {
                sampler.source.uniform();
            }
            most = count.max(most);
        }
    }
    let winner = |votes| {
        let pick = match leaders(votes).count() {
            0 | 1 => 0,
            tied => sampler.index(tied as u32),
        };
        leaders(votes).nth(pick as usize).unwrap_or(0)
    };
    rows.iter().copied().map(winner).collect()
}

impl Knn {
    fn largest_k(&self) -> usize {
        self.ks.iter().copied().max().unwrap_or(1)
    }

    /// The tallies of one query for every k, one after another.
    fn tally_all(
        &self,
        y: &Outcome,
        near: &[Neighbour],
        in_order: impl Fn() -> Vec<Neighbour>,
    ) -> Vec<f64> {
        let width = y.width().max(1);
        let mut out = vec![0.0; self.ks.len() * width];
        for (&k, out) in self.ks.iter().zip(out.chunks_exact_mut(width)) {
            tally(y, &voters(near, k, &in_order), out);
        }
        out
    }

    /// `decide(candidate, votes)` gives the class of each row.
    fn predictions(
        &self,
        task: &Task,
        tallies: &[Vec<f64>],
        decide: impl Fn(usize, &[&[f64]]) -> Vec<f64>,
    ) -> Vec<Prediction> {
        let classes = task.data.y.width();
        let predict = |&candidate: &usize| {
            let own = tallies.iter().map(|all| &all[candidate * classes.max(1)..]);
            let mut prediction = if classes == 0 {
                Prediction::from_values(own.map(|mean| mean[0]).collect())
            } else {
                let votes = Vec::from_iter(own.map(|votes| &votes[..classes]));
                let mut prediction = Prediction::from_values(decide(candidate, &votes));
                for class in (0..classes).filter(|_| task.probabilities) {
                    let share = |votes: &&[f64]| votes[class] / votes.iter().sum::<f64>();
                    prediction.probabilities.extend(votes.iter().map(share));
                }
                prediction
            };
            if self.ks[candidate] > task.train.len() {
                prediction
                    .warnings
                    .push("`k` exceeds the number of training rows.");
            }
            prediction
        };
        task.candidates.iter().map(predict).collect()
    }
}

impl Learner for Knn {
    type Shared<'a> = Pool<'a>;

    fn groups(&self) -> Vec<Vec<usize>> {
        vec![(0..self.ks.len()).collect()]
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, _: &Cancel) -> Result<Pool<'a>> {
        Ok(Pool::alone(data.x.matrix))
    }

    fn prepare_together<'a>(
        &self,
        all: &[&'a Dataset<'a>],
        cancel: &Cancel,
    ) -> Result<Vec<Pool<'a>>> {
        let sharing = all.iter().filter(|_| self.share).map(|data| data.x.matrix);
        Pool::together(&Vec::from_iter(sharing), self.largest_k(), cancel)
    }

    fn fit_predict(&self, pool: &Pool, task: &Task) -> Result<Vec<Prediction>> {
        let (x, y, train) = (task.data.x.matrix, &task.data.y, task.train);
        x.require_finite(task.test)?;
        let summarise = |row, near: &[Neighbour]| {
            self.tally_all(y, near, || distances_in_order(x, train, x, row))
        };
        let reach = reach(self.largest_k());
        let tallies = pool.search(train, task.test, reach, task.cancel, summarise)?;
        Ok(self.predictions(task, &tallies, |candidate, votes| {
            let winners = winners(votes, &mut task.sampler(candidate));
            winners.into_iter().map(|class| class as f64).collect()
        }))
    }

    fn leave_one_out(&self, pool: &Pool, task: &Task) -> Result<Option<Vec<Prediction>>> {
        let (x, y, train) = (task.data.x.matrix, &task.data.y, task.train);
        let summarise = |row, near: &[Neighbour]| {
            let others = |mut all: Vec<Neighbour>| {
                all.retain(|neighbour| neighbour.row != row);
                all
            };
            let in_order = || others(distances_in_order(x, train, x, row));
            self.tally_all(y, &others(near.to_vec()), in_order)
        };
        let reach = reach(self.largest_k() + 1);
        let tallies = pool.search(train, task.test, reach, task.cancel, summarise)?;
        // A tied vote needs the seed of its own resample, so it is left to a refit.
        let clear_winner = |votes: &&[f64]| match leaders(votes).count() {
            1 => leaders(votes).sum::<usize>() as f64,
            _ => f64::NAN,
        };
        Ok(Some(self.predictions(task, &tallies, |_, votes| {
            votes.iter().map(clear_winner).collect()
        })))
    }
}
