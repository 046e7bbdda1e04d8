//! A grown tree, the way of rows through it, and the sum of many trees' predictions.

use crate::{Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Node {
    /// The left child, which the right one follows. Zero in a leaf.
    pub child: u32,
    pub column: u32,
    /// The largest value that goes left, or the levels that do, as the bits of a whole number.
    /// In a leaf: the mean, the class, or the number of classes plus a row of [`Tree::shares`].
    pub value: f64,
}

impl Node {
    #[inline(always)]
    pub fn sends_level_right(&self, level: u32) -> bool {
        (self.value as i64).wrapping_shr(level) & 1 == 0
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tree {
    /// The root comes first, and children after their parent.
    pub nodes: Vec<Node>,
    /// For each node, the last rank code that goes left. Only a tree that is being scored has them.
    pub cuts: Vec<i32>,
    /// The class shares of the leaves that hold several classes, one leaf after another.
    pub shares: Vec<f64>,
    /// For a numeric outcome, the mean of each inner node, in the order of their children.
    pub inner_means: Vec<f64>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.cuts.clear();
        self.shares.clear();
        self.inner_means.clear();
    }

    pub fn without_cuts(&self) -> Self {
        Self {
            nodes: self.nodes.clone(),
            cuts: Vec::new(),
            shares: self.shares.clone(),
            inner_means: self.inner_means.clone(),
        }
    }

    /// Makes sure that a tree from outside leads every row to a usable leaf.
    pub fn check(&self, columns: usize, classes: usize) -> Result<()> {
        let labels = classes + self.shares.len().checked_div(classes).unwrap_or(0);
        let sound = |(at, node): (usize, &Node)| match node.child as usize {
            0 if classes == 0 => true,
            0 => (0.0..labels as f64).contains(&node.value),
            child => at < child && child + 1 < self.nodes.len() && (node.column as usize) < columns,
        };
        match !self.nodes.is_empty() && self.nodes.iter().enumerate().all(sound) {
            true => Ok(()),
            false => Err(Error::input("The fit is damaged: a tree is malformed.")),
        }
    }

    /// Takes rows from the nodes that they have `reached` to their leaves. `goes_right` gets a row,
    /// a node's position and the node.
    ///
    /// All rows descend one level at a time and leave without a branch, so that the processor
    /// works on many of them at once.
    #[inline(always)]
    pub fn descend(
        &self,
        mut reached: Vec<u32>,
        mut goes_right: impl FnMut(usize, usize, &Node) -> bool,
    ) -> Vec<u32> {
        const WORD: usize = u64::BITS as usize;
        for (first, block) in (0..).step_by(4 * WORD).zip(reached.chunks_mut(4 * WORD)) {
            // A bit for each row on its way. With a list, each load would wait for the last store.
            let mut moving = [0; 4];
            for (bits, reached) in moving.iter_mut().zip(block.chunks(WORD)) {
                let is_inner = |&at: &u32| u64::from(self.nodes[at as usize].child != 0);
                *bits = reached.iter().rfold(0, |bits, at| bits << 1 | is_inner(at));
            }
            while moving != [0; 4] {
                let words = moving.iter_mut().zip(block.chunks_mut(WORD));
                for (start, (bits, reached)) in (first..).step_by(WORD).zip(words) {
                    let goes_right = |row, at, node: &Node| goes_right(start + row, at, node);
                    *bits = self.step_down(*bits, reached, goes_right);
                }
            }
        }
        reached
    }

    /// Moves the rows whose bits are `due` down one level. Returns the bits of those in no leaf yet.
    #[inline(always)]
    fn step_down(
        &self,
        mut due: u64,
        reached: &mut [u32],
        mut goes_right: impl FnMut(usize, usize, &Node) -> bool,
    ) -> u64 {
        let (nodes, mut moving) = (self.nodes.as_slice(), 0);
        while due != 0 {
            let row = due.trailing_zeros() as usize;
            let at = reached[row] as usize;
            let node = &nodes[at];
            let next = node.child + u32::from(goes_right(row, at, node));
            reached[row] = next;
            moving |= u64::from(nodes[next as usize].child != 0) << row;
            due &= due - 1;
        }
        moving
    }

    /// The shares of a leaf with several classes.
    #[inline]
    pub fn mixed(&self, label: usize, classes: usize) -> Option<&[f64]> {
        Some(&self.shares[label.checked_sub(classes)? * classes..][..classes])
    }
}

/// The predictions of the trees so far, summed for each row.
#[derive(Debug, Clone)]
pub struct Tally {
    /// Zero for a numeric outcome.
    classes: usize,
    totals: Vec<f64>,
    /// The number of trees that have predicted each row.
    pub trees: Vec<u32>,
}

impl Tally {
    pub fn new(rows: usize, classes: usize) -> Self {
        Self {
            classes,
            totals: vec![0.0; rows * classes.max(1)],
            trees: vec![0; rows],
        }
    }

    /// Adds a tree's predictions for pairs of a row and its leaf.
    pub fn add(&mut self, tree: &Tree, reached: impl Iterator<Item = (u32, u32)>) {
        let classes = self.classes;
        for (row, leaf) in reached {
            let (row, value) = (row as usize, tree.nodes[leaf as usize].value);
            self.trees[row] += 1;
            if classes == 0 {
                self.totals[row] += value;
            } else if let Some(shares) = tree.mixed(value as u32 as usize, classes) {
                let totals = self.totals[row * classes..].iter_mut();
                totals
                    .zip(shares)
                    .for_each(|(total, share)| *total += share);
            } else {
                self.totals[row * classes + value as u32 as usize] += 1.0;
            }
        }
    }

    /// A row's mean or its winning class, the first among equals. NaN before any tree.
    #[inline]
    pub fn outcome(&self, row: usize, cutoff: &[f64]) -> f64 {
        if self.classes == 0 || self.trees[row] == 0 {
            return self.totals[row * self.classes.max(1)] / f64::from(self.trees[row]);
        }
        let votes = self.totals[row * self.classes..][..self.classes].iter();
        let mut best = (0, f64::MIN);
        for (class, &votes) in votes.enumerate() {
            let ratio = cutoff.get(class).map_or(votes, |cutoff| votes / cutoff);
            best = if ratio > best.1 { (class, ratio) } else { best };
        }
        f64::from(best.0 as u32)
    }

    pub fn outcomes(&self, cutoff: &[f64]) -> Vec<f64> {
        Vec::from_iter((0..self.trees.len()).map(|row| self.outcome(row, cutoff)))
    }

    /// Means, or class shares as a column-major matrix.
    pub fn means(&self) -> Vec<f64> {
        let width = self.classes.max(1);
        let column = |k| self.totals.iter().skip(k).step_by(width).zip(&self.trees);
        let cells = (0..width).flat_map(column);
        cells.map(|(total, &n)| total / f64::from(n)).collect()
    }
}
