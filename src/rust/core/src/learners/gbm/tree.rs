//! A tree with three-way splits, and sums of such trees.
//!
//! The trees are small, so a block of rows takes each split in turn, in vector instructions.

use crate::linalg::vectorized;
use crate::tree::ranks::MISSING;
use crate::{Cancel, Error, Result};
use rayon::prelude::*;

const BLOCK: usize = 512;

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Rule {
    #[default]
    Leaf,
    /// Values below the threshold go left. In training, those are the rank codes up to `cut`.
    Below { threshold: f64, cut: i32 },
    /// For each level, whether it goes left.
    Levels(Vec<bool>),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Node {
    pub column: u32,
    pub rule: Rule,
    /// Left, right and missing.
    pub children: [u32; 3],
    /// The decrease in squared error.
    pub gain: f64,
    pub weight: f64,
    /// What the node adds to the score, after shrinkage.
    pub value: f64,
}

/// The root comes first, and children after their parent.
#[derive(Debug, Clone, PartialEq)]
pub struct Tree(pub Vec<Node>);

/// A predictor's value, or its rank code.
pub trait Value: Copy {
    fn is_missing(self) -> bool;
    fn is_below(self, threshold: f64, cut: i32) -> bool;
    fn level(self) -> usize;
}

impl Value for i32 {
    #[inline(always)]
    fn is_missing(self) -> bool {
        self == MISSING
    }

    #[inline(always)]
    fn is_below(self, _: f64, cut: i32) -> bool {
        self <= cut
    }

    #[inline(always)]
    fn level(self) -> usize {
        self as usize
    }
}

impl Value for f64 {
    #[inline(always)]
    fn is_missing(self) -> bool {
        self.is_nan()
    }

    #[inline(always)]
    fn is_below(self, threshold: f64, _: i32) -> bool {
        self < threshold
    }

    #[inline(always)]
    fn level(self) -> usize {
        if self.is_nan() {
            usize::MAX
        } else {
            self as usize
        }
    }
}

impl Tree {
    /// Makes sure that a tree from outside leads every row to a leaf.
    pub fn check(&self, columns: usize) -> Result<()> {
        let sound = |(at, node): (usize, &Node)| {
            let follows = |&child: &u32| (at + 1..self.0.len()).contains(&(child as usize));
            node.rule == Rule::Leaf
                || (node.children.iter().all(follows) && (node.column as usize) < columns)
        };
        match !self.0.is_empty() && self.0.iter().enumerate().all(sound) {
            true => Ok(()),
            false => Err(Error::input("The fit is damaged: a tree is malformed.")),
        }
    }

    /// Adds the tree's values to the scores of the rows from `first` on.
    pub fn add_to<T: Value>(&self, columns: &[impl AsRef<[T]>], first: usize, scores: &mut [f64]) {
        vectorized(
            #[inline(always)]
            || {
                let mut reached = [0; BLOCK];
                for (start, scores) in (first..).step_by(BLOCK).zip(scores.chunks_mut(BLOCK)) {
                    let reached = &mut reached[..scores.len()];
                    reached.fill(0);
                    for (at, node) in (0..)
                        .zip(&self.0)
                        .filter(|(_, n)| !matches!(n.rule, Rule::Leaf))
                    {
                        node.pass_on(
                            at,
                            &columns[node.column as usize].as_ref()[start..],
                            reached,
                        );
                    }
                    for (score, &leaf) in scores.iter_mut().zip(reached.iter()) {
                        *score += self.0[leaf as usize].value;
                    }
                }
            },
        );
    }
}

impl Node {
    /// Moves the rows that have reached this node, which is number `at`, to its children.
    #[inline(always)]
    fn pass_on<T: Value>(&self, at: u32, values: &[T], reached: &mut [u32]) {
        let [left, right, missing] = self.children;
        let rows = reached.iter_mut().zip(values);
        match self.rule {
            Rule::Below { threshold, cut } => {
                for (reached, &value) in rows {
                    let side = if value.is_below(threshold, cut) {
                        left
                    } else {
                        right
                    };
                    let next = if value.is_missing() { missing } else { side };
                    *reached = if *reached == at { next } else { *reached };
                }
            }
            Rule::Levels(ref levels) => {
                for (reached, &value) in rows {
                    let side = |&goes_left: &bool| self.children[usize::from(!goes_left)];
                    let next = levels.get(value.level()).map_or(missing, side);
                    *reached = [*reached, next][usize::from(*reached == at)];
                }
            }
            Rule::Leaf => {}
        }
    }
}

/// Fills `scores`, an array of rows by outputs by `stages`, with `start` plus the trees of that many
/// iterations. Each iteration has a tree for each of the outputs.
pub fn predict(
    (trees, outputs, start): (&[Tree], usize, f64),
    columns: &[&[f64]],
    stages: &[usize],
    scores: &mut [f64],
    cancel: &Cancel,
) -> Result<()> {
    trees
        .iter()
        .try_for_each(|tree| tree.check(columns.len()))?;
    let rows = columns[0].len();
    let mut order = Vec::from_iter(0..stages.len());
    order.sort_by_key(|&stage| stages[stage]);
    let mut blocks = Vec::from_iter((0..rows.div_ceil(BLOCK)).map(|_| Vec::new()));
    for column in scores.chunks_mut(rows.max(1)) {
        let pieces = blocks.iter_mut().zip(column.chunks_mut(BLOCK));
        pieces.for_each(|(block, piece)| block.push(piece));
    }
    blocks
        .into_par_iter()
        .enumerate()
        .try_for_each(|(block, mut pieces)| {
            cancel.check()?;
            for output in 0..outputs {
                let (mut sums, mut done) = (vec![start; pieces[0].len()], 0);
                for &stage in &order {
                    for iteration in std::mem::replace(&mut done, stages[stage])..stages[stage] {
                        trees[iteration * outputs + output].add_to(
                            columns,
                            block * BLOCK,
                            &mut sums,
                        );
                    }
                    pieces[stage * outputs + output].copy_from_slice(&sums);
                }
            }
            Ok(())
        })
}
