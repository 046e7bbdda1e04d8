//! The rank codes row by row: a small node's rows then stay in the cache whichever columns it tries.

use crate::data::Features;
use crate::tree::ranks::{Ranks, Scale, MISSING};
use crate::{Cancel, Error, Result};
use rayon::prelude::*;

const BLOCK_ROWS: usize = 256;

pub struct Table {
    pub scales: Vec<Scale>,
    codes: Vec<i32>,
    rows: usize,
}

impl Table {
    pub fn new(x: &Features, cancel: &Cancel) -> Result<Self> {
        let Ranks { scales, codes } = Ranks::new(x, cancel)?;
        if let Some(column) = codes.iter().position(|codes| codes.contains(&MISSING)) {
            return Err(missing_values(column));
        }
        let mut by_row = vec![0; x.matrix.rows() * codes.len()];
        let blocks = by_row.par_chunks_mut(BLOCK_ROWS * codes.len()).enumerate();
        blocks.for_each(|(block, out)| transpose(&codes, block * BLOCK_ROWS, out));
        Ok(Self {
            scales,
            codes: by_row,
            rows: x.matrix.rows(),
        })
    }

    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.scales.len()
    }

    #[inline(always)]
    pub fn select<const N: usize>(&self, columns: [usize; N]) -> Selection<'_, N> {
        assert!(columns.iter().all(|&column| column < self.columns()));
        Selection {
            codes: &self.codes,
            rows: self.rows,
            width: self.columns(),
            columns,
        }
    }

    #[inline(always)]
    pub fn code(&self, row: u32, column: usize) -> i32 {
        self.codes[row as usize * self.columns() + column]
    }
}

/// A few columns of a table. The inner loops read through this, with one bounds check per row.
#[derive(Clone, Copy)]
pub struct Selection<'a, const N: usize> {
    codes: &'a [i32],
    rows: usize,
    width: usize,
    columns: [usize; N],
}

impl<const N: usize> Selection<'_, N> {
    /// A row's code in the `k`-th of the columns.
    #[inline(always)]
    pub fn code(&self, row: u32, k: usize) -> i32 {
        assert!((row as usize) < self.rows);
        // SAFETY: there are `rows * width` codes, and `Table::select` has checked the columns.
        unsafe {
            *self
                .codes
                .get_unchecked(row as usize * self.width + self.columns[k])
        }
    }
}

pub fn missing_values(column: usize) -> Error {
    Error::column(column, "has missing values, which a forest cannot use")
}

/// Fills `out` with whole rows of `columns`, from row `first` on.
pub fn transpose<T: Copy>(columns: &[impl AsRef<[T]>], first: usize, out: &mut [T]) {
    for (position, column) in columns.iter().enumerate() {
        let rows = out.chunks_exact_mut(columns.len());
        for (row, &value) in rows.zip(&column.as_ref()[first..]) {
            row[position] = value;
        }
    }
}
