//! The predictors as codes, row by row: a small node's rows then stay in the cache whichever
//! columns it tries.

use super::settings::Cuts;
use crate::data::Features;
use crate::tree::ranks::{Ranks, Scale, MISSING};
use crate::{Cancel, Error, Result};
use rayon::prelude::*;
use std::ops::Range;

const BLOCK_ROWS: usize = 256;
/// What the range of a column is stretched to for random cuts.
const SPREAD: f64 = (1 << 30) as f64;

pub struct Table {
    /// A scale has no values if its codes are spread.
    pub scales: Vec<Scale>,
    /// For each column, the rank that most rows have, if there is one.
    pub majorities: Vec<Option<i32>>,
    codes: Vec<i32>,
    rows: usize,
}

impl Table {
    /// For the best cuts, codes are ranks. For random cuts they are also spaced like the values,
    /// so that a uniform code is a uniform value.
    pub fn new(x: &Features, cuts: Cuts, cancel: &Cancel) -> Result<Self> {
        let Ranks {
            mut scales,
            mut codes,
        } = Ranks::new(x, cancel)?;
        if let Some(column) = codes.iter().position(|codes| codes.contains(&MISSING)) {
            return Err(missing_values(column));
        }
        if cuts != Cuts::Best {
            let columns = scales.par_iter_mut().zip(&mut codes);
            columns.for_each(|(scale, codes)| spread(scale, codes));
        }
        let mut by_row = vec![0; x.matrix.rows() * codes.len()];
        let blocks = by_row.par_chunks_mut(BLOCK_ROWS * codes.len()).enumerate();
        blocks.for_each(|(block, out)| transpose(&codes, block * BLOCK_ROWS, out));
        Ok(Self {
            scales,
            majorities: codes.par_iter().map(|codes| majority(codes)).collect(),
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

/// A fixed number of a table's rows, whose codes can be read for any column without more checks.
pub struct Rows<'a, const N: usize> {
    table: &'a Table,
    starts: [usize; N],
}

impl<'a, const N: usize> Rows<'a, N> {
    pub fn new(table: &'a Table) -> Self {
        assert!(table.rows > 0);
        Self {
            table,
            starts: [0; N],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, position: usize, row: u32) {
        assert!((row as usize) < self.table.rows);
        self.starts[position] = row as usize * self.table.columns();
    }

    #[inline(always)]
    pub fn codes(&self, column: usize, positions: Range<usize>) -> impl Iterator<Item = i32> + '_ {
        assert!(column < self.table.columns());
        let codes = self.table.codes.as_slice();
        // SAFETY: each start is that of a whole row, and the column is checked.
        let code = move |start: &usize| unsafe { *codes.get_unchecked(start + column) };
        self.starts[positions].iter().map(code)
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

/// Boyer and Moore's vote.
fn majority(codes: &[i32]) -> Option<i32> {
    let vote = |(leader, lead): (i32, usize), &code: &i32| match lead {
        0 => (code, 1),
        _ => (leader, lead + 2 * usize::from(code == leader) - 1),
    };
    let (leader, _) = codes.iter().fold((0, 0), vote);
    (2 * codes.iter().filter(|&&code| code == leader).count() > codes.len()).then_some(leader)
}

/// Adding the rank keeps distinct values apart, however close they are.
fn spread(scale: &mut Scale, codes: &mut [i32]) {
    if scale.unordered {
        return;
    }
    let values = std::mem::take(&mut scale.values);
    let mut halves = values.iter().filter(|x| x.is_finite()).map(|x| x / 2.0);
    let low = halves.next().unwrap_or(0.0);
    let range = halves.next_back().map_or(1.0, |high| high - low);
    for code in codes {
        let share = ((values[*code as usize] / 2.0 - low) / range).clamp(0.0, 1.0);
        *code += (share * SPREAD) as i32;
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
