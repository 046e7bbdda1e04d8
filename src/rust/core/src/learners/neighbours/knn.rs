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
    let answer = |row, near: &[Neighbour], out: &mut [f64]| {
        let chosen = match lottery {
            Some(seed) => by_lot(near, k, &mut rng::stream(seed, row)).into(),
            None => voters(near, k, || distances_in_order(x, &train, queries, row)),
        };
        tally(&data.y, &chosen, out);
    };
    let width = data.y.width().max(1);
    let mut tallies = vec![0.0; queries.rows() * width];
    let asked = (0..).zip(tallies.chunks_mut(width));
    Index::new(x, &train)?.search(queries, asked, reach(k), cancel, answer)?;
    Ok(tallies)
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

    /// The numbers that the tallies of one query for every k take.
    fn width(&self, task: &Task) -> usize {
        self.ks.len() * task.data.y.width().max(1)
    }

    /// For each test row the tallies of every k, one after another. With `leave_out`, no row is
    /// its own neighbour.
    fn tally_all(&self, pool: &Pool, task: &Task, leave_out: bool) -> Result<Vec<f64>> {
        let (x, y, train) = (task.data.x.matrix, &task.data.y, task.train);
        let answer = |row, near: &[Neighbour], out: &mut [f64]| {
            let others = |mut all: Vec<Neighbour>| {
                all.retain(|neighbour| !leave_out || neighbour.row != row);
                all
            };
            let without_itself = leave_out.then(|| others(near.to_vec()));
            let near = without_itself.as_deref().unwrap_or(near);
            let in_order = || others(distances_in_order(x, train, x, row));
            for (&k, out) in self.ks.iter().zip(out.chunks_exact_mut(y.width().max(1))) {
                tally(y, &voters(near, k, in_order), out);
            }
        };
        let mut tallies = vec![0.0; task.test.len() * self.width(task)];
        let asked = task
            .test
            .iter()
            .copied()
            .zip(tallies.chunks_mut(self.width(task)));
        let reach = reach(self.largest_k() + usize::from(leave_out));
        pool.search(train, asked, reach, task.cancel, answer)?;
        Ok(tallies)
    }

    /// `decide(candidate, votes)` gives the class of each row.
    fn predictions(
        &self,
        task: &Task,
        tallies: &[f64],
        decide: impl Fn(usize, &[&[f64]]) -> Vec<f64>,
    ) -> Vec<Prediction> {
        let classes = task.data.y.width();
        let predict = |&candidate: &usize| {
            let own = tallies
                .chunks(self.width(task))
                .map(|all| &all[candidate * classes.max(1)..]);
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
        task.data.x.matrix.require_finite(task.test)?;
        let tallies = self.tally_all(pool, task, false)?;
        Ok(self.predictions(task, &tallies, |candidate, votes| {
            let winners = winners(votes, &mut task.sampler(candidate));
            winners.into_iter().map(|class| class as f64).collect()
        }))
    }

    fn leave_one_out(&self, pool: &Pool, task: &Task) -> Result<Option<Vec<Prediction>>> {
        let tallies = self.tally_all(pool, task, true)?;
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
