//! Correlations of complete columns, summed over parts of the rows.

use super::transform::Rescaling;
use crate::data::Matrix;
use crate::linalg::GramAccumulator;
use crate::{Cancel, Result};
use std::ops::Range;

const BLOCK: usize = GramAccumulator::ROWS;
/// Each part holds a matrix of its own.
const MOST_PARTS: usize = 8;

/// Shares out the rows by their number alone, so that sums do not depend on the threads.
pub fn parts(rows: usize) -> Vec<Range<usize>> {
    let size = rows.div_ceil(MOST_PARTS).next_multiple_of(BLOCK).max(BLOCK);
    let part = |start| start..rows.min(start + size);
    (0..rows).step_by(size).map(part).collect()
}

/// `Z'Z`, where `Z` is `rows` of `x` with each column rescaled.
pub fn rescaled_gram(
    x: Matrix,
    rows: Range<usize>,
    rescalings: &[Rescaling],
    cancel: &Cancel,
) -> Result<Vec<f64>> {
    let mut total = GramAccumulator::new(x.cols());
    let height = rows.len().clamp(1, BLOCK);
    let mut block = vec![0.0; height * x.cols()];
    for start in rows.clone().step_by(height) {
        cancel.check()?;
        let count = height.min(rows.end - start);
        let columns = x.columns().zip(block.chunks_exact_mut(height));
        for ((column, out), rescaling) in columns.zip(rescalings) {
            rescaling.apply(&column[start..][..count], out);
        }
        total.add(block.chunks_exact(height), &[1.0; BLOCK][..count]);
    }
    Ok(total.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_add_up() {
        let values = Vec::from_iter((0..5000).map(f64::from));
        let rescaling = Rescaling {
            shift: 1.0,
            divisor: 2.0,
            offset: 0.0,
        };
        let x = Matrix::new(&values, 5000, 1);
        let part = |rows| rescaled_gram(x, rows, &[rescaling], &Cancel::default()).unwrap()[0];
        let expected: f64 = values.iter().map(|v| (v - 1.0).powi(2) / 4.0).sum();
        assert_eq!(parts(5000).into_iter().map(part).sum::<f64>(), expected);
    }
}
