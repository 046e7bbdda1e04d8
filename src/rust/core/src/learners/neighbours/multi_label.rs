//! ML-kNN (Zhang and Zhou, 2007): each label's probability, given how many of the k nearest rows
//! have it. Equal distances go to the earlier row, and no row is its own neighbour.

use super::pool::Pool;
use super::{Index, Neighbour, Reach};
use crate::data::{distinct_rows, Dataset, Matrix, Outcome};
use crate::learners::{Learner, Prediction, Task};
use crate::{Cancel, Error, Result};

pub struct MultiLabelKnn {
    /// Each candidate's k, at least one.
    pub ks: Vec<usize>,
    /// The count that is added to every cell.
    pub smoothing: f64,
    /// See [`super::knn::Knn::share`].
    pub share: bool,
}

/// Labels are counted this many at a time.
const LANES: usize = 8;
type Counts = [u32; LANES];

/// The label matrix row by row, since a neighbour's labels are read together.
pub struct Labels {
    count: usize,
    /// All bits are set where a row has the label.
    masks: Vec<Counts>,
}

impl Labels {
    fn new(data: &Dataset) -> Result<Self> {
        let y = match data.y {
            Outcome::Labels(y) if y.cols() > 0 => y,
            _ => return Err(Error::input("ML-kNN needs a matrix of labels.")),
        };
        let blocks = y.cols().div_ceil(LANES);
        let mut masks = vec![[0; LANES]; y.rows() * blocks];
        for (label, column) in y.columns().enumerate() {
            for (masks, &value) in masks.chunks_mut(blocks).zip(column) {
                masks.as_flattened_mut()[label] = u32::MAX * u32::from(value != 0.0);
            }
        }
        Ok(Self {
            count: y.cols(),
            masks,
        })
    }

    /// How many [`Counts`] hold a number for each label.
    fn blocks(&self) -> usize {
        self.count.div_ceil(LANES)
    }

    fn of(&self, row: u32) -> &[Counts] {
        &self.masks[row as usize * self.blocks()..][..self.blocks()]
    }

    /// For each of `ks` in turn, how many of that many nearest rows have each label.
    fn among(&self, near: &[Neighbour], ks: &[usize], itself: Option<u32>, out: &mut [Counts]) {
        let mut nearer = 0;
        for neighbour in near {
            let (masks, copies) = (
                self.of(neighbour.row),
                neighbour.copies - u32::from(Some(neighbour.row) == itself),
            );
            for (candidate, &k) in ks.iter().enumerate() {
                let taken = copies.min((k as u32).saturating_sub(nearer));
                for (counts, masks) in out[candidate * masks.len()..].iter_mut().zip(masks) {
                    *counts = std::array::from_fn(|lane| counts[lane] + (taken & masks[lane]));
                }
            }
            nearer += copies;
        }
    }
}

/// For each row of `queries` in turn, how many of its `k` neighbours have each label.
pub fn counts(data: &Dataset, queries: Matrix, k: usize, cancel: &Cancel) -> Result<Vec<u32>> {
    let labels = Labels::new(data)?;
    let index = Index::new(data.x.matrix, &Vec::from_iter(0..data.rows() as u32))?;
    let mut counts = vec![[0; LANES]; queries.rows() * labels.blocks()];
    let asked = (0..).zip(counts.chunks_mut(labels.blocks()));
    let count = |_, near: &[Neighbour], out: &mut [Counts]| labels.among(near, &[k], None, out);
    index.search(queries, asked, Reach::exact(k), cancel, count)?;
    let rows = counts.chunks(labels.blocks());
    Ok(rows
        .flat_map(|row| &row.as_flattened()[..labels.count])
        .copied()
        .collect())
}

impl MultiLabelKnn {
    fn largest_k(&self) -> usize {
        self.ks.iter().copied().max().unwrap_or(1)
    }

    /// For each candidate, the posteriors: counts from 0 to k by labels, column-major.
    pub fn fit(&self, data: &Dataset, cancel: &Cancel) -> Result<Vec<Vec<f64>>> {
        let all = Vec::from_iter(0..data.rows() as u32);
        self.posteriors(&self.prepare(data, cancel)?, &all, data.rows(), cancel)
    }

    /// For each of `rows` and each candidate in turn, the labels among its neighbours in `train`.
    /// With `leave_out`, no row is its own neighbour.
    fn count_all(
        &self,
        (pool, labels): &(Pool, Labels),
        train: &[u32],
        rows: &[u32],
        leave_out: bool,
        cancel: &Cancel,
    ) -> Result<Vec<Counts>> {
        let width = self.ks.len() * labels.blocks();
        let mut counts = vec![[0; LANES]; rows.len() * width];
        let asked = rows.iter().copied().zip(counts.chunks_mut(width));
        let count = |row, near: &[Neighbour], out: &mut [Counts]| {
            labels.among(near, &self.ks, leave_out.then_some(row), out)
        };
        let reach = Reach::exact(self.largest_k() + usize::from(leave_out));
        pool.search(train, asked, reach, cancel, count)?;
        Ok(counts)
    }

    /// The part of [`Self::count_all`] that belongs to `candidate`, row by row.
    fn counts_of<'c>(
        &self,
        candidate: usize,
        counts: &'c [Counts],
        labels: &Labels,
    ) -> impl Iterator<Item = &'c [u32]> {
        let (blocks, count) = (labels.blocks(), labels.count);
        let rows = counts.chunks(self.ks.len() * blocks);
        rows.map(move |row| &row[candidate * blocks..].as_flattened()[..count])
    }

    fn posteriors(
        &self,
        shared @ (_, labels): &(Pool, Labels),
        train: &[u32],
        total: usize,
        cancel: &Cancel,
    ) -> Result<Vec<Vec<f64>>> {
        if self.largest_k() >= train.len() {
            return Err(Error::input(
                "`k` must be less than the number of training rows.",
            ));
        }
        let (rows, copies) = distinct_rows(train, total);
        let counts = self.count_all(shared, train, &rows, true, cancel)?;
        let table = |(candidate, &k): (usize, &usize)| {
            let mut seen = vec![[0_u32; 2]; labels.count * (k + 1)];
            let counts = self.counts_of(candidate, &counts, labels);
            for ((&row, &copies), counts) in rows.iter().zip(&copies).zip(counts) {
                let cells = counts.iter().zip(labels.of(row).as_flattened());
                for (label, (&count, &mask)) in cells.enumerate() {
                    seen[label * (k + 1) + count as usize][usize::from(mask != 0)] += copies;
                }
            }
            seen.chunks_exact(k + 1)
                .flat_map(|seen| self.by_bayes(seen))
                .collect()
        };
        Ok(self.ks.iter().enumerate().map(table).collect())
    }

    /// `seen[count]` holds the training rows with that count that lack the label, and that have it.
    fn by_bayes<'s>(&self, seen: &'s [[u32; 2]]) -> impl Iterator<Item = f64> + 's {
        let s = self.smoothing;
        let totals = [0, 1].map(|flag| seen.iter().map(|cell| f64::from(cell[flag])).sum::<f64>());
        let prior = (s + totals[1]) / (2.0 * s + totals[0] + totals[1]);
        seen.iter().map(move |cell| {
            let likelihood =
                |flag: usize| (s + f64::from(cell[flag])) / (s * seen.len() as f64 + totals[flag]);
            let present = prior * likelihood(1);
            present / (present + (1.0 - prior) * likelihood(0))
        })
    }
}

impl Learner for MultiLabelKnn {
    type Shared<'a> = (Pool<'a>, Labels);

    fn groups(&self) -> Vec<Vec<usize>> {
        vec![(0..self.ks.len()).collect()]
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, _: &Cancel) -> Result<Self::Shared<'a>> {
        Ok((Pool::alone(data.x.matrix), Labels::new(data)?))
    }

    fn prepare_together<'a>(
        &self,
        all: &[&'a Dataset<'a>],
        cancel: &Cancel,
    ) -> Result<Vec<Self::Shared<'a>>> {
        let sharing = all.iter().filter(|_| self.share).map(|data| data.x.matrix);
        let pools = Pool::together(&Vec::from_iter(sharing), self.largest_k(), cancel)?;
        let label = |(pool, data): (_, &&Dataset)| Ok((pool, Labels::new(data)?));
        pools.into_iter().zip(all).map(label).collect()
    }

    fn fit_predict(&self, shared: &Self::Shared<'_>, task: &Task) -> Result<Vec<Prediction>> {
        task.data.x.matrix.require_finite(task.test)?;
        let tables = self.posteriors(shared, task.train, task.data.rows(), task.cancel)?;
        let counts = self.count_all(shared, task.train, task.test, false, task.cancel)?;
        let predict = |&candidate: &usize| {
            let mut prediction = Prediction::default();
            for (label, table) in tables[candidate].chunks(self.ks[candidate] + 1).enumerate() {
                let rows = self.counts_of(candidate, &counts, &shared.1);
                (prediction.probabilities).extend(rows.map(|row| table[row[label] as usize]));
            }
            prediction
        };
        Ok(task.candidates.iter().map(predict).collect())
    }
}
