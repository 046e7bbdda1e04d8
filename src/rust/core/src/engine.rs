//! Maps a [`Learner`] over resamples. It knows nothing of schemes or metrics.

use crate::data::Dataset;
use crate::error::catch_panic;
use crate::learners::{Learner, Prediction, Task};
use crate::{Cancel, Error, Result};
use rayon::prelude::*;

/// The resamples of one data set.
#[derive(Debug, Clone)]
pub enum Splits {
    /// Training and test rows of each resample.
    Listed(Vec<(Vec<u32>, Vec<u32>)>),
    /// Each of these rows in turn is held out from all the others.
    LeaveOneOut(Vec<u32>),
}

impl Splits {
    pub fn count(&self) -> usize {
        match self {
            Self::Listed(pairs) => pairs.len(),
            Self::LeaveOneOut(rows) => rows.len(),
        }
    }

    pub fn test(&self, split: usize) -> &[u32] {
        match self {
            Self::Listed(pairs) => &pairs[split].1,
            Self::LeaveOneOut(rows) => &rows[split..=split],
        }
    }
}

/// A data set and its resamples. Pre-processing makes a problem of each resample.
pub struct Problem<'a> {
    pub data: Dataset<'a>,
    pub splits: Splits,
    /// Candidates by splits, column-major.
    pub seeds: &'a [i32],
    /// Each split's [`Task::stream`] in turn.
    pub streams: &'a [i32],
}

/// The predictions of one group of candidates for consecutive splits, or why there are none.
pub struct Block {
    pub splits: std::ops::Range<usize>,
    pub candidates: Vec<usize>,
    pub result: Result<Vec<Prediction>>,
}

/// Fits every candidate on every split. Where blocks overlap, the later one holds.
pub fn run<L: Learner>(
    learner: &L,
    problems: &[Problem],
    probabilities: bool,
    cancel: &Cancel,
) -> Result<Vec<Vec<Block>>> {
    let groups = learner.groups();
    let all = Vec::from_iter(problems.iter().map(|problem| &problem.data));
    // A failure is no verdict on any one data set.
    let prepared = learner.prepare_together(&all, cancel).unwrap_or_default();
    let solve = |(at, problem)| {
        let runner = Runner {
            learner,
            problem,
            probabilities,
            cancel,
        };
        match prepared.get(at) {
            Some(shared) => runner.all_groups(shared, &groups),
            None => runner.prepare_and_fit(&groups),
        }
    };
    let blocks = problems
        .par_iter()
        .enumerate()
        .with_max_len(1)
        .map(solve)
        .collect();
    cancel.check()?;
    Ok(blocks)
}

struct Runner<'a, L> {
    learner: &'a L,
    problem: &'a Problem<'a>,
    probabilities: bool,
    cancel: &'a Cancel,
}

impl<L: Learner> Runner<'_, L> {
    fn prepare_and_fit(&self, groups: &[Vec<usize>]) -> Vec<Block> {
        let prepare = || {
            self.cancel.check()?;
            self.learner.prepare(&self.problem.data, self.cancel)
        };
        match catch_panic(prepare) {
            Ok(shared) => self.all_groups(&shared, groups),
            Err(error) => vec![self.whole(&groups.concat(), Err(error))],
        }
    }

    fn all_groups(&self, shared: &L::Shared<'_>, groups: &[Vec<usize>]) -> Vec<Block> {
        (groups.par_iter().with_max_len(1))
            .flat_map_iter(|group| self.all_splits(shared, group))
            .collect()
    }

    fn all_splits(&self, shared: &L::Shared<'_>, group: &[usize]) -> Vec<Block> {
        let shortcut = self.shortcut(shared, group);
        let unsettled = |&split: &usize| {
            let lacks = |p: &Prediction| p.values.get(split).is_some_and(|value| value.is_nan());
            shortcut.as_ref().is_none_or(|all| all.iter().any(lacks))
        };
        let pending: Vec<usize> = (0..self.problem.splits.count()).filter(unsettled).collect();
        let mut blocks = Vec::from_iter(shortcut.map(|all| self.whole(group, Ok(all))));
        blocks.par_extend(pending.par_iter().with_max_len(1).map(|&split| Block {
            splits: split..split + 1,
            candidates: group.to_vec(),
            result: catch_panic(|| self.fit(shared, group, split)),
        }));
        blocks
    }

    /// A shortcut that fails is no verdict: the ordinary fits may succeed, or will name the cause.
    fn shortcut(&self, shared: &L::Shared<'_>, group: &[usize]) -> Option<Vec<Prediction>> {
        let Splits::LeaveOneOut(rows) = &self.problem.splits else {
            return None;
        };
        let all: Vec<u32> = (0..self.problem.data.rows() as u32).collect();
        let task = self.task(&all, rows, group, 0);
        self.learner.leave_one_out(shared, &task).ok().flatten()
    }

    fn fit(
        &self,
        shared: &L::Shared<'_>,
        group: &[usize],
        split: usize,
    ) -> Result<Vec<Prediction>> {
        self.cancel.check()?;
        let others: Vec<u32>;
        let train = match &self.problem.splits {
            Splits::Listed(pairs) => &pairs[split].0,
            Splits::LeaveOneOut(rows) => {
                let all = 0..self.problem.data.rows() as u32;
                others = all.filter(|&row| row != rows[split]).collect();
                &others
            }
        };
        let test = self.problem.splits.test(split);
        if train.is_empty() || test.is_empty() {
            return Err(Error::input("The resample has no rows to fit or to score."));
        }
        self.learner
            .fit_predict(shared, &self.task(train, test, group, split))
    }

    fn task<'t>(
        &'t self,
        train: &'t [u32],
        test: &'t [u32],
        candidates: &'t [usize],
        split: usize,
    ) -> Task<'t> {
        let own = |all: &'t [i32]| {
            let per_split = all.len() / self.problem.splits.count();
            &all[split * per_split..][..per_split]
        };
        Task {
            data: &self.problem.data,
            train,
            test,
            candidates,
            seeds: own(self.problem.seeds),
            stream: own(self.problem.streams),
            probabilities: self.probabilities,
            cancel: self.cancel,
        }
    }

    fn whole(&self, candidates: &[usize], result: Result<Vec<Prediction>>) -> Block {
        Block {
            splits: 0..self.problem.splits.count(),
            candidates: candidates.to_vec(),
            result,
        }
    }
}
