//! Linear maps of columns and rows.

use crate::data::Matrix;
use crate::linalg::vectorized;
use ndarray::{linalg::general_mat_mul, ArrayViewMut2, ShapeBuilder};

/// `(value - shift) / divisor + offset`.
#[derive(Debug, Clone, Copy)]
pub struct Rescaling {
    pub shift: f64,
    pub divisor: f64,
    pub offset: f64,
}

impl Rescaling {
    pub fn apply(self, values: &[f64], out: &mut [f64]) {
        vectorized(
            #[inline(always)]
            move || {
                for (slot, value) in out.iter_mut().zip(values) {
                    *slot = (value - self.shift) / self.divisor + self.offset;
                }
            },
        );
    }
}

/// The values of `rows`, written to the start of `out`.
pub fn gather<'a>(column: &[f64], rows: &[u32], out: &'a mut [f64]) -> &'a [f64] {
    for (slot, &row) in out.iter_mut().zip(rows) {
        *slot = column[row as usize];
    }
    &out[..rows.len()]
}

/// The Euclidean length of each row, over its values that are present.
pub fn row_lengths(x: Matrix) -> Vec<f64> {
    let mut squares = vec![0.0; x.rows()];
    for column in x.columns() {
        for (square, value) in squares.iter_mut().zip(column) {
            *square += if value.is_nan() { 0.0 } else { value * value };
        }
    }
    let length = |(row, square): (usize, f64)| match square.is_finite() {
        true => square.sqrt(),
        false => {
            let values = x.columns().map(|column| column[row]);
            values.filter(|v| !v.is_nan()).fold(0.0, f64::hypot)
        }
    };
    squares.into_iter().enumerate().map(length).collect()
}

/// Fills `out`, column-major, with the product of `x` and `loadings`.
pub fn project(x: Matrix, loadings: Matrix, out: &mut [f64]) {
    let shape = (x.rows(), loadings.cols()).f();
    let mut out = ArrayViewMut2::from_shape(shape, out).expect("a slot for each score");
    general_mat_mul(1.0, &x.view(), &loadings.view(), 0.0, &mut out);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_skip_missing_values_and_do_not_overflow() {
        let values = [3.0, 3e200, 4.0, 4e200, f64::NAN, f64::NAN];
        let lengths = row_lengths(Matrix::new(&values, 2, 3));
        assert_eq!(lengths[0], 5.0);
        assert!((lengths[1] / 5e200 - 1.0).abs() < 1e-15);
    }
}
