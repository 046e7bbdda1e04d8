//! Predictions of machines that kernlab has fitted, in double precision.

use super::kernel::Kernel;
use crate::data::Matrix;
use crate::linalg::elementary::exp;
use crate::linalg::vectorized;
use crate::{Cancel, Result};
use ndarray::{Array1, Array2, ArrayView2, Axis};
use rayon::prelude::*;

/// The rows and the support vectors whose kernel values are held at a time.
const BLOCK: usize = 256;

/// Machines that share their support vectors.
pub struct Expansion<'a> {
    pub kernel: Kernel,
    pub support: Matrix<'a>,
    /// Support vectors by machines.
    pub weights: Matrix<'a>,
}

impl Expansion<'_> {
    /// Row after row, each machine's weighted sum of kernel values.
    pub fn sums(&self, x: Matrix, cancel: &Cancel) -> Result<Vec<f64>> {
        let (x, support, weights) = (x.view(), self.support.view(), self.weights.view());
        if self.kernel == Kernel::Linear {
            return Ok(Vec::from_iter(x.dot(&support.t().dot(&weights))));
        }
        let lengths = squared_lengths(support);
        let of_block = |rows: ArrayView2<f64>| {
            let (own, mut sums) = (
                squared_lengths(rows),
                Array2::zeros((rows.nrows(), weights.ncols())),
            );
            for first in (0..support.nrows()).step_by(BLOCK) {
                cancel.check()?;
                let some = first..support.nrows().min(first + BLOCK);
                let [support, weights] = [support.view(), weights.view()]
                    .map(|all| all.slice_move(ndarray::s![some.clone(), ..]));
                let mut values = Array2::zeros((rows.nrows(), some.len()));
                ndarray::linalg::general_mat_mul(1.0, &rows, &support.t(), 0.0, &mut values);
                let cells = values.as_slice_mut().expect("a new array");
                for (products, &own) in cells.chunks_exact_mut(some.len()).zip(&own) {
                    self.finish(products, own, &lengths[some.clone()]);
                }
                sums += &values.dot(&weights);
            }
            Ok(Vec::from_iter(sums))
        };
        let blocks = Vec::from_iter(x.axis_chunks_iter(Axis(0), BLOCK));
        let sums: Result<Vec<_>> = blocks.into_par_iter().map(of_block).collect();
        Ok(sums?.concat())
    }

    /// From a row's dot products with support vectors to its kernel values.
    fn finish(&self, products: &mut [f64], own: f64, lengths: &[f64]) {
        match self.kernel {
            Kernel::Linear => {}
            Kernel::Radial { sigma } => vectorized(
                #[inline(always)]
                || {
                    for (value, length) in products.iter_mut().zip(lengths) {
                        *value = exp(sigma * (2.0 * *value - own - length));
                    }
                },
            ),
            Kernel::Polynomial { degree, scale } => {
                for value in products {
                    *value = (scale * *value + 1.0).powi(degree as i32);
                }
            }
        }
    }
}

fn squared_lengths(x: ArrayView2<f64>) -> Vec<f64> {
    let add = |sums: Array1<f64>, column| sums + &column * &column;
    let columns = x.axis_iter(Axis(1));
    columns.fold(Array1::zeros(x.nrows()), add).to_vec()
}
