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

/// The label matrix row by row, since a neighbour's labels are read together.
pub struct Labels {
    count: usize,
    flags: Vec<u32>,
}

impl Labels {
    fn new(data: &Dataset) -> Result<Self> {
        let Outcome::Labels(y) = data.y else {
            return Err(Error::input("ML-kNN needs a matrix of labels."));
        };
        let row = |row| y.columns().map(move |label| u32::from(label[row] != 0.0));
        Ok(Self {
            count: y.cols(),
            flags: (0..y.rows()).flat_map(row).collect(),
        })
    }

    fn of(&self, row: u32) -> &[u32] {
        &self.flags[row as usize * self.count..][..self.count]
    }

    /// For each of `ks` in turn, how many of that many nearest rows have each label.
    fn among(&self, near: &[Neighbour], ks: &[usize], itself: Option<u32>) -> Vec<u32> {
        let mut counts = vec![0; ks.len() * self.count];
        for (&k, counts) in ks.iter().zip(counts.chunks_exact_mut(self.count)) {
            let mut places = k as u32;
            for neighbour in near {
                let taken = places.min(neighbour.copies - u32::from(Some(neighbour.row) == itself));
                for (count, flag) in counts.iter_mut().zip(self.of(neighbour.row)) {
                    *count += taken * flag;
                }
                places -= taken;
                if places == 0 {
                    break;
                }
            }
        }
        counts
    }
}

/// For each row of `queries` in turn, how many of its `k` neighbours have each label.
pub fn counts(data: &Dataset, queries: Matrix, k: usize, cancel: &Cancel) -> Result<Vec<u32>> {
    let labels = Labels::new(data)?;
    let index = Index::new(data.x.matrix, &Vec::from_iter(0..data.rows() as u32))?;
    let rows = Vec::from_iter(0..queries.rows() as u32);
    let count = |_, near: &[Neighbour]| labels.among(near, &[k], None);
    Ok(index
        .search(queries, &rows, Reach::exact(k), cancel, count)?
        .concat())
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

    fn posteriors(
        &self,
        (pool, labels): &(Pool, Labels),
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
        let count = |row, near: &[Neighbour]| labels.among(near, &self.ks, Some(row));
        let counts = pool.search(
            train,
            &rows,
            Reach::exact(self.largest_k() + 1),
            cancel,
            count,
        )?;
        let table = |(candidate, &k): (usize, &usize)| {
            let mut seen = vec![[0_u32; 2]; labels.count * (k + 1)];
            for ((&row, &copies), counts) in rows.iter().zip(&copies).zip(&counts) {
                let cells = counts[candidate * labels.count..]
                    .iter()
                    .zip(labels.of(row));
                for (label, (&count, &flag)) in cells.enumerate() {
                    seen[label * (k + 1) + count as usize][flag as usize] += copies;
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
        let (pool, labels) = shared;
        task.data.x.matrix.require_finite(task.test)?;
        let tables = self.posteriors(shared, task.train, task.data.rows(), task.cancel)?;
        let count = |_, near: &[Neighbour]| labels.among(near, &self.ks, None);
        let reach = Reach::exact(self.largest_k());
        let counts = pool.search(task.train, task.test, reach, task.cancel, count)?;
        let predict = |&candidate: &usize| {
            let mut prediction = Prediction::default();
            for (label, table) in tables[candidate].chunks(self.ks[candidate] + 1).enumerate() {
                let at = candidate * labels.count + label;
                prediction
                    .probabilities
                    .extend(counts.iter().map(|row| table[row[at] as usize]));
            }
            prediction
        };
        Ok(task.candidates.iter().map(predict).collect())
    }
}
