//! The training rows by class, and their moments.

use crate::data::{row_counts, Dataset, Matrix, Outcome};
use crate::learners::Task;
use crate::linalg::{centre, gather, GramAccumulator};
use crate::{Cancel, Error, Result};
use ndarray::{Array2, ShapeBuilder};

/// The training rows of one class.
#[derive(Debug, Clone, Default)]
pub struct Group {
    /// Distinct and ascending.
    pub rows: Vec<u32>,
    pub copies: Vec<f64>,
    /// The sum of `copies`.
    pub size: f64,
}

/// A group for each class, whether or not `train` has it.
pub fn groups(data: &Dataset, train: &[u32]) -> Result<Vec<Group>> {
    let Outcome::Classes { codes, count } = &data.y else {
        return Err(Error::input("The outcome must be a factor."));
    };
    let mut groups = vec![Group::default(); *count];
    for (row, copies) in (0..)
        .zip(row_counts(train, data.rows()))
        .filter(|row| row.1 > 0)
    {
        let group = &mut groups[codes[row as usize] as usize];
        group.rows.push(row);
        group.copies.push(f64::from(copies));
        group.size += f64::from(copies);
    }
    Ok(groups)
}

/// The training rows of each class, in their order and with their repeats.
pub fn members(task: &Task) -> Vec<Vec<u32>> {
    let mut members = vec![Vec::new(); task.data.y.width()];
    if let Outcome::Classes { codes, .. } = &task.data.y {
        task.train
            .iter()
            .for_each(|&row| members[codes[row as usize] as usize].push(row));
    }
    members
}

impl Group {
    pub fn mean(&self, x: Matrix) -> Vec<f64> {
        let mut values = Vec::new();
        let mean = |column| {
            gather(column, &self.rows, &mut values);
            centre(&mut values, &self.copies, self.size)
        };
        x.columns().map(mean).collect()
    }

    /// Adds the products of the deviations from `mean`.
    pub(super) fn add_scatter(
        &self,
        x: Matrix,
        mean: &[f64],
        total: &mut GramAccumulator,
        cancel: &Cancel,
    ) -> Result<()> {
        let mut block = Vec::new();
        let size = GramAccumulator::ROWS;
        for (rows, copies) in self.rows.chunks(size).zip(self.copies.chunks(size)) {
            cancel.check()?;
            fill_deviations(x, rows, mean, &mut block);
            let roots = Vec::from_iter(copies.iter().map(|copies| copies.sqrt()));
            total.add(block.chunks_exact(rows.len()), &roots);
        }
        Ok(())
    }

    /// The deviations from `mean`, weighted so that their products give the scatter.
    pub(super) fn weighted_deviations(&self, x: Matrix, mean: &[f64]) -> Array2<f64> {
        let roots = Array2::from_shape_fn((self.rows.len(), 1), |(i, _)| self.copies[i].sqrt());
        deviations(x, &self.rows, mean) * roots
    }
}

fn fill_deviations(x: Matrix, rows: &[u32], origin: &[f64], out: &mut Vec<f64>) {
    out.clear();
    for (column, origin) in x.columns().zip(origin) {
        out.extend(rows.iter().map(|&row| column[row as usize] - origin));
    }
}

/// `rows` of `x` as seen from `origin`.
pub(super) fn deviations(x: Matrix, rows: &[u32], origin: &[f64]) -> Array2<f64> {
    let mut values = Vec::with_capacity(rows.len() * x.cols());
    fill_deviations(x, rows, origin, &mut values);
    Array2::from_shape_vec((rows.len(), x.cols()).f(), values).expect("filled to this shape")
}
