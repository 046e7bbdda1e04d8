//! X'WX. A general matrix product would do twice the arithmetic and repack X on every call.

use super::{Aligned, CACHE_LINE};
use crate::{Cancel, Result};
use pulp::{Arch, Simd, WithSimd};

/// `X'WX` as a full symmetric matrix, for weights that are not negative.
pub fn gram(columns: &[&[f64]], weights: Option<&[f64]>, cancel: &Cancel) -> Result<Vec<f64>> {
    let mut total = GramAccumulator::new(columns.len());
    let mut roots = [1.0; GramAccumulator::ROWS];
    let length = columns.first().map_or(0, |column| column.len());
    for start in (0..length).step_by(GramAccumulator::ROWS) {
        cancel.check()?;
        let rows = start..length.min(start + GramAccumulator::ROWS);
        let weights = weights.map_or(&[][..], |weights| &weights[rows.clone()]);
        super::vectorized(
            #[inline(always)]
            || {
                for (root, weight) in roots.iter_mut().zip(weights) {
                    *root = weight.sqrt();
                }
            },
        );
        let block = columns.iter().map(|column| &column[rows.clone()]);
        total.add(block, &roots[..rows.len()]);
    }
    Ok(total.finish())
}

/// Sums `X'X` over blocks of rows that are small enough to stay in cache.
pub struct GramAccumulator {
    cols: usize,
    /// `cols` rounded up to whole tiles.
    padded: usize,
    block: Aligned,
    upper: Vec<f64>,
}

const TILE: usize = 4;
/// The extra line keeps the columns from competing for the same cache sets.
const STRIDE: usize = GramAccumulator::ROWS + CACHE_LINE;

impl GramAccumulator {
    /// The most rows that one call of [`Self::add`] takes.
    pub const ROWS: usize = 512;

    pub fn new(cols: usize) -> Self {
        let padded = cols.next_multiple_of(TILE);
        Self {
            cols,
            padded,
            block: Aligned::zeros(padded * STRIDE),
            upper: vec![0.0; padded * padded],
        }
    }

    /// Adds the rows that `columns` hold, each multiplied by its entry of `row_scales`.
    pub fn add<'a>(&mut self, columns: impl Iterator<Item = &'a [f64]>, row_scales: &[f64]) {
        let block = &mut *self.block;
        let rows = row_scales.len().next_multiple_of(CACHE_LINE);
        super::vectorized(
            #[inline(always)]
            || {
                for (packed, column) in block.chunks_exact_mut(STRIDE).zip(columns) {
                    for ((out, value), scale) in packed.iter_mut().zip(column).zip(row_scales) {
                        *out = value * scale;
                    }
                    packed[row_scales.len()..rows].fill(0.0);
                }
            },
        );
        let upper = &mut self.upper;
        Arch::new().dispatch(BlockProduct { block, rows, upper });
    }

    pub fn finish(self) -> Vec<f64> {
        let entry = |i: usize, j: usize| self.upper[i.max(j) * self.padded + i.min(j)];
        let column = |j| (0..self.cols).map(move |i| entry(i, j));
        (0..self.cols).flat_map(column).collect()
    }
}

struct BlockProduct<'a> {
    block: &'a [f64],
    rows: usize,
    upper: &'a mut [f64],
}

impl WithSimd for BlockProduct<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        // A tile's sums must fit in the registers beside its operands.
        match S::REGISTER_COUNT >= 32 {
            true => self.tiles::<S, TILE>(simd),
            false => self.tiles::<S, 2>(simd),
        }
    }
}

impl BlockProduct<'_> {
    #[inline(always)]
    fn tiles<S: Simd, const WIDE: usize>(&mut self, simd: S) {
        let (block, rows) = (self.block, self.rows);
        let cols = block.len() / STRIDE;
        let column = |j: usize| S::as_simd_f64s(&block[j * STRIDE..][..rows]).0;
        for j in (0..cols).step_by(WIDE) {
            let right: [_; WIDE] = std::array::from_fn(|b| column(j + b));
            for i in (0..=j).step_by(TILE) {
                let sums = tile(simd, std::array::from_fn(|a| column(i + a)), right);
                for (b, sums) in sums.iter().enumerate() {
                    for (total, &sum) in self.upper[(j + b) * cols + i..].iter_mut().zip(sums) {
                        *total += simd.reduce_sum_f64s(sum);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn tile<S: Simd, const WIDE: usize>(
    simd: S,
    left: [&[S::f64s]; TILE],
    right: [&[S::f64s]; WIDE],
) -> [[S::f64s; TILE]; WIDE] {
    let mut sums = [[simd.splat_f64s(0.0); TILE]; WIDE];
    for row in 0..left[0].len() {
        for b in 0..WIDE {
            for a in 0..TILE {
                sums[b][a] = simd.mul_add_e_f64s(left[a][row], right[b][row], sums[b][a]);
            }
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Matrix;

    #[test]
    fn equals_the_plain_sums() {
        for (rows, cols) in [(1, 1), (9, 5), (1300, 7)] {
            let values: Vec<f64> = (0..rows * cols).map(|i| (i as f64).sin()).collect();
            let weights: Vec<f64> = (0..rows).map(|i| (i % 3) as f64).collect();
            let x = Matrix::new(&values, rows, cols);
            let columns = Vec::from_iter(x.columns());
            let gram = gram(&columns, Some(&weights), &Cancel::default()).unwrap();
            for (at, got) in gram.into_iter().enumerate() {
                let term = |r| weights[r] * x.get(r, at % cols) * x.get(r, at / cols);
                assert!((got - (0..rows).map(term).sum::<f64>()).abs() < 1e-9);
            }
        }
    }
}
