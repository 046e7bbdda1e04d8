//! Sending new rows through a forest, a block of them at a time.

use super::table::{missing_values, transpose};
use super::tree::{Node, Tally, Tree};
use crate::{Cancel, Result};
use rayon::prelude::*;

/// A forest from outside, with the data for it.
pub struct Predictor<'a> {
    trees: &'a [Tree],
    classes: usize,
    columns: &'a [&'a [f64]],
    /// For each column, whether it holds level numbers that are split into sets.
    by_levels: &'a [bool],
}

impl<'a> Predictor<'a> {
    /// There is at least one column, and all have the same length.
    pub fn new(
        trees: &'a [Tree],
        classes: usize,
        columns: &'a [&'a [f64]],
        by_levels: &'a [bool],
    ) -> Result<Self> {
        (trees.par_iter()).try_for_each(|tree| tree.check(columns.len(), classes))?;
        let incomplete = |column: &&[f64]| column.iter().fold(false, |any, x| any | x.is_nan());
        match columns.par_iter().position_first(incomplete) {
            Some(column) => Err(missing_values(column)),
            None => Ok(Self {
                trees,
                classes,
                columns,
                by_levels,
            }),
        }
    }

    pub fn rows(&self) -> usize {
        self.columns[0].len()
    }

    /// Means, or class shares as a column-major matrix.
    pub fn means(&self, cancel: &Cancel) -> Result<Vec<f64>> {
        let blocks = self.map_blocks(|rows, values| {
            let mut tally = Tally::new(rows, self.classes);
            for tree in self.trees {
                cancel.check()?;
                tally.add(tree, (0..).zip(self.descend(tree, values)));
            }
            Ok(tally.means())
        })?;
        let width = self.classes.max(1);
        let mut means = Vec::with_capacity(self.rows() * width);
        for class in 0..width {
            for block in &blocks {
                let rows = block.len() / width;
                means.extend_from_slice(&block[class * rows..][..rows]);
            }
        }
        Ok(means)
    }

    /// Each row's leaf in each tree, one row after another.
    pub fn leaves(&self, cancel: &Cancel) -> Result<Vec<u32>> {
        let blocks = self.map_blocks(|rows, values| {
            let descend = |tree| cancel.check().map(|()| self.descend(tree, values));
            let by_tree = self.trees.iter().map(descend).collect::<Result<Vec<_>>>()?;
            let mut by_row = vec![0; rows * by_tree.len()];
            transpose(&by_tree, 0, &mut by_row);
            Ok(by_row)
        })?;
        Ok(blocks.concat())
    }

    /// `work` gets the number of rows in a block, and their values one row after another.
    fn map_blocks<T: Send>(
        &self,
        work: impl Fn(usize, &[f64]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        // A block and a tree should fit the second-level cache together.
        let fitting = ((1 << 16) / self.columns.len()).max(256);
        let share = self.rows().div_ceil(rayon::current_num_threads());
        let size = fitting.min(share).max(1);
        let block = |number: usize| {
            let rows = size.min(self.rows() - number * size);
            let mut values = vec![0.0; rows * self.columns.len()];
            transpose(self.columns, number * size, &mut values);
            work(rows, &values)
        };
        let blocks = (0..self.rows().div_ceil(size)).into_par_iter();
        blocks.map(block).collect()
    }

    fn descend(&self, tree: &Tree, values: &[f64]) -> Vec<u32> {
        let width = self.columns.len();
        let roots = vec![0; values.len() / width];
        let value = |row: usize, node: &Node| values[row * width + node.column as usize];
        if !self.by_levels.contains(&true) {
            return tree.descend(roots, |row, _, node| value(row, node) > node.value);
        }
        tree.descend(roots, |row, _, node| {
            let (value, by_levels) = (value(row, node), self.by_levels[node.column as usize]);
            (by_levels & node.sends_level_right(value as u32)) | (!by_levels & (value > node.value))
        })
    }
}
