//! The way of rows through a tree that rpart has fitted, by its primary splits.

use crate::tasks::each;
use crate::{Cancel, Result};

/// The rows of one task.
const STRETCH: usize = 1 << 14;

pub enum Test {
    Below(f64),
    AtLeast(f64),
    /// For each level, whether it goes left; `None` if the node had no such rows.
    Levels(Vec<Option<bool>>),
}

pub struct Fork<'a> {
    pub values: &'a [f64],
    pub test: Test,
    /// Left and right. They come after their parent.
    pub children: [usize; 2],
}

impl Fork<'_> {
    /// rpart takes infinite values as missing.
    fn child(&self, row: usize) -> Option<usize> {
        let value = Some(self.values[row]).filter(|value| value.is_finite())?;
        let left = match &self.test {
            Test::Below(cut) => value < *cut,
            Test::AtLeast(cut) => value >= *cut,
            Test::Levels(sides) => (*sides.get(value as usize)?)?,
        };
        Some(self.children[usize::from(!left)])
    }
}

/// Each row's leaf among `nodes`, in which a leaf is `None`; `None` if it needs a surrogate split.
pub fn leaves(nodes: &[Option<Fork>], rows: usize, cancel: &Cancel) -> Result<Vec<Option<u32>>> {
    let leaf = |row: usize| {
        let mut at = 0;
        while let Some(fork) = &nodes[at] {
            at = fork.child(row)?;
        }
        Some(at as u32)
    };
    let stretch = |at: usize| Ok(Vec::from_iter((at * STRETCH..rows).take(STRETCH).map(leaf)));
    Ok(each(rows.div_ceil(STRETCH), cancel, &stretch)?.concat())
}
