//! kernlab's scaling of the predictors.

use super::kernel::{Kernel, Points};
use crate::data::Matrix;
use crate::linalg::{centre, gather, weighted_squares};

/// The mean and standard deviation of `column` at `rows`.
pub fn moments(column: &[f64], rows: &[u32]) -> (f64, f64) {
    let (mut values, ones) = (Vec::new(), vec![1.0; rows.len()]);
    gather(column, rows, &mut values);
    let mean = centre(&mut values, &ones, rows.len() as f64);
    (
        mean,
        (weighted_squares(&values, &ones) / (rows.len() - 1) as f64).sqrt(),
    )
}

pub struct Scaled<'x> {
    x: Matrix<'x>,
    /// By column, what to subtract and what to divide by.
    transforms: Vec<(f64, f64)>,
    pub is_scaled: bool,
}

impl<'x> Scaled<'x> {
    /// As in kernlab, one constant column leaves all unscaled. They are still centred where that
    /// does not change the model, since single precision has few digits to spare.
    pub fn new(x: Matrix<'x>, train: &[u32], wanted: bool, kernel: Kernel) -> Self {
        let mut transforms = Vec::from_iter(x.columns().map(|column| moments(column, train)));
        let is_scaled = wanted && transforms.iter().all(|&(_, spread)| spread > 0.0);
        for transform in transforms.iter_mut().filter(|_| !is_scaled) {
            *transform = (
                if kernel.ignores_shifts() {
                    transform.0
                } else {
                    0.0
                },
                1.0,
            );
        }
        Self {
            x,
            transforms,
            is_scaled,
        }
    }

    pub fn points(&self, rows: &[u32]) -> Points {
        Points::new(rows.len(), self.x.cols(), |at, col| {
            let (shift, spread) = self.transforms[col];
            ((self.x.get(rows[at] as usize, col) - shift) / spread) as f32
        })
    }
}
