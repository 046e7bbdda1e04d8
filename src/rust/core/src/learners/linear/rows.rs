//! The distinct training rows of one fit, served in blocks that stay in cache.

use super::design::Design;
use crate::data::{distinct_rows, Dataset, Matrix, Outcome};
use crate::linalg::GramAccumulator;
use crate::{Cancel, Result};
use std::ops::Range;

const BLOCK: usize = GramAccumulator::ROWS;

/// Up to this many values are gathered once and kept. Larger data are gathered again on each pass,
/// so that memory does not grow with the number of threads.
const KEPT_VALUES: usize = 1 << 19;

pub struct Rows<'a> {
    design: &'a Design<'a>,
    intercept: bool,
    /// Rows of the data, ascending. Those without weight are left out.
    pub members: Vec<u32>,
    pub y: Vec<f64>,
    pub offset: Vec<f64>,
    pub case_weights: Vec<f64>,
    /// Case weights times the number of repeats.
    pub weights: Vec<f64>,
    pub data_rows: usize,
    gathered: Vec<f64>,
    kept: bool,
}

impl<'a> Rows<'a> {
    pub fn new(design: &'a Design<'a>, data: &Dataset, train: &[u32], intercept: bool) -> Self {
        let (members, repeats) = distinct_rows(train, data.rows());
        let weighted = members.into_iter().zip(repeats);
        let weighted =
            weighted.map(|(row, repeats)| (row, f64::from(repeats) * data.weight(row as usize)));
        let (members, weights): (Vec<u32>, _) =
            weighted.filter(|&(_, weight)| weight > 0.0).unzip();
        let each =
            |value: &dyn Fn(usize) -> f64| members.iter().map(|&row| value(row as usize)).collect();
        Self {
            design,
            intercept,
            y: each(&|row| match &data.y {
                Outcome::Numeric(y) => y[row],
                Outcome::Classes { codes, .. } => f64::from(codes[row]),
                Outcome::Labels(labels) => labels.get(row, 0),
            }),
            offset: each(&|row| data.offset.map_or(0.0, |offset| offset[row])),
            case_weights: each(&|row| data.weight(row)),
            weights,
            members,
            data_rows: data.rows(),
            gathered: Vec::new(),
            kept: false,
        }
    }

    /// The first column is the intercept's: ones, or zeros if there is none.
    pub fn cols(&self) -> usize {
        self.design.columns.len() + 1
    }

    /// What has been subtracted from a column.
    pub fn shift(&self, col: usize) -> f64 {
        match col > 0 && self.intercept {
            true => self.design.shifts[col - 1],
            false => 0.0,
        }
    }

    /// Calls `visit` with each range of members and its rows of the shifted model matrix.
    pub fn for_each_block(
        &mut self,
        cancel: &Cancel,
        mut visit: impl FnMut(Range<usize>, Matrix),
    ) -> Result<()> {
        let (count, cols) = (self.members.len(), self.cols());
        let keep = count * cols <= KEPT_VALUES;
        let mut gathered = std::mem::take(&mut self.gathered);
        gathered.resize(if keep { count } else { BLOCK } * cols, 0.0);
        for start in (0..count).step_by(BLOCK) {
            cancel.check()?;
            let range = start..count.min(start + BLOCK);
            let block = &mut gathered[if keep { start * cols } else { 0 }..][..range.len() * cols];
            if !self.kept {
                self.gather(&self.members[range.clone()], block);
            }
            visit(range.clone(), Matrix::new(block, range.len(), cols));
        }
        (self.gathered, self.kept) = (gathered, keep);
        Ok(())
    }

    fn gather(&self, members: &[u32], block: &mut [f64]) {
        let (ones, rest) = block.split_at_mut(members.len());
        ones.fill(f64::from(self.intercept));
        let columns = rest
            .chunks_exact_mut(members.len())
            .zip(&self.design.columns);
        for (col, (out, column)) in (1..).zip(columns) {
            let (column, shift) = (column.as_ref(), self.shift(col));
            for (out, &row) in out.iter_mut().zip(members) {
                *out = column[row as usize] - shift;
            }
        }
    }
}
