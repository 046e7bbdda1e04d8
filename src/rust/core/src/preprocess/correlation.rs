//! Correlations of complete columns, summed over parts of the rows.

use super::transform::{gather, Rescaling};
use crate::data::Matrix;
use crate::linalg::GramAccumulator;
use crate::{Cancel, Result};

const BLOCK: usize = GramAccumulator::ROWS;
/// Each part holds a matrix of its own.
const MOST_PARTS: usize = 8;

/// Shares out the rows by their number alone, so that sums do not depend on the threads.
pub fn parts(rows: &[u32]) -> Vec<&[u32]> {
    let size = rows.len().div_ceil(MOST_PARTS).next_multiple_of(BLOCK);
    rows.chunks(size.max(BLOCK)).collect()
}

/// `Z'Z`, where `Z` is `rows` of `x` with each column rescaled.
pub fn rescaled_gram(
    x: Matrix,
    rows: &[u32],
    rescalings: &[Rescaling],
    cancel: &Cancel,
) -> Result<Vec<f64>> {
    let mut total = GramAccumulator::new(x.cols());
    let height = rows.len().clamp(1, BLOCK);
    let mut picked = [0.0; BLOCK];
    let mut block = vec![0.0; height * x.cols()];
    for rows in rows.chunks(height) {
        cancel.check()?;
        let columns = x.columns().zip(block.chunks_exact_mut(height));
        for ((column, out), rescaling) in columns.zip(rescalings) {
            rescaling.apply(gather(column, rows, &mut picked), out);
        }
        total.add(block.chunks_exact(height), &[1.0; BLOCK][..rows.len()]);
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
        let rows = Vec::from_iter(0..5000);
        assert_eq!(parts(&rows).into_iter().map(part).sum::<f64>(), expected);
    }
}
