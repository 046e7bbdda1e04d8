//! Growing one regression tree on the gradients of a bag.

use super::bins::Binned;
use super::histogram::{Entry, Histogram, Sums};
use super::split::{between, Candidate, Division, Rows, Splitter};
use super::tree::{Node, Rule, Tree};
use crate::tree::ranks::MISSING;
use crate::tree::{partition, Gap};
use std::ops::Range;

struct Leaf {
    node: usize,
    total: Sums,
    histogram: Histogram,
    candidate: Option<Candidate>,
}

pub struct Grower<'a> {
    binned: &'a Binned<'a>,
    splitter: Splitter<'a>,
    weighted: bool,
    /// The bag. Afterwards each node's rows lie together, where `ranges` says.
    pub entries: Vec<Entry>,
    pub ranges: Vec<Range<usize>>,
    spare: Vec<Entry>,
    leaves: Vec<Leaf>,
    unused: Vec<Histogram>,
}

impl<'a> Grower<'a> {
    pub fn new(binned: &'a Binned<'a>, min_leaf: usize, weighted: bool) -> Self {
        Self {
            binned,
            splitter: Splitter::new(binned, min_leaf),
            weighted,
            entries: Vec::new(),
            ranges: Vec::new(),
            spare: Vec::new(),
            leaves: Vec::new(),
            unused: Vec::new(),
        }
    }

    /// The shape of the tree for `entries`, with gains in packed units and no values yet.
    pub fn grow(&mut self, splits: usize) -> Tree {
        let mut tree = Tree(vec![Node::default()]);
        self.spare.resize(self.entries.len(), Entry::default());
        self.ranges.clear();
        self.ranges.push(0..self.entries.len());
        let histogram = self.histogram_of(0);
        self.add_leaf(0, Sums::of(&self.entries), histogram);
        for remaining in (0..splits).rev() {
            let Some((leaf, candidate)) = self.take_best_leaf() else {
                break;
            };
            let totals = self.split(&mut tree, &leaf, candidate);
            match remaining > 0 && totals.iter().any(|&total| self.can_split(total)) {
                true => self.add_children(tree.0.len() - 3, totals, leaf.histogram),
                false => self.unused.push(leaf.histogram),
            }
        }
        self.unused
            .extend(self.leaves.drain(..).map(|leaf| leaf.histogram));
        tree
    }

    fn can_split(&self, total: Sums) -> bool {
        total.count >= 2 * self.splitter.min_leaf
    }

    fn histogram_of(&mut self, node: usize) -> Histogram {
        let mut histogram = self.unused.pop().unwrap_or_default();
        histogram.fill(
            self.binned,
            &self.entries[self.ranges[node].clone()],
            self.weighted,
        );
        histogram
    }

    fn add_leaf(&mut self, node: usize, total: Sums, histogram: Histogram) {
        let rows = Rows {
            entries: &self.entries[self.ranges[node].clone()],
            total,
            histogram: &histogram,
        };
        match self
            .can_split(total)
            .then(|| self.splitter.best(rows))
            .flatten()
        {
            None => self.unused.push(histogram),
            candidate => self.leaves.push(Leaf {
                node,
                total,
                histogram,
                candidate,
            }),
        }
    }

    fn take_best_leaf(&mut self) -> Option<(Leaf, Candidate)> {
        let gain = |i: usize| {
            self.leaves[i]
                .candidate
                .as_ref()
                .map_or(0.0, |best| best.gain)
        };
        let best = (0..self.leaves.len()).max_by(|&a, &b| gain(a).total_cmp(&gain(b)))?;
        let mut leaf = self.leaves.swap_remove(best);
        leaf.candidate.take().map(|candidate| (leaf, candidate))
    }

    /// The largest child inherits what the others leave of the parent's histogram.
    fn add_children(&mut self, first: usize, totals: [Sums; 3], mut parent: Histogram) {
        let largest = (0..3)
            .max_by_key(|&side| self.ranges[first + side].len())
            .unwrap_or(0);
        for side in (0..3).filter(|&side| side != largest && totals[side].count > 0) {
            let histogram = self.histogram_of(first + side);
            parent.subtract(&histogram);
            self.add_leaf(first + side, totals[side], histogram);
        }
        self.add_leaf(first + largest, totals[largest], parent);
    }

    /// Gives the leaf its rule and three children, and returns their sums.
    fn split(&mut self, tree: &mut Tree, leaf: &Leaf, candidate: Candidate) -> [Sums; 3] {
        let (range, column) = (self.ranges[leaf.node].clone(), candidate.column);
        let codes = self.binned.codes[column].as_slice();
        let code = |entry: &Entry| codes[entry.row as usize];
        let entries = &mut self.entries[range.clone()];
        let (rule, left, complete) = match candidate.division {
            Division::Bins { position, bin } => {
                let rows = Rows {
                    entries,
                    total: leaf.total,
                    histogram: &leaf.histogram,
                };
                let (cut, mut gap) = (self.splitter.exact_cut(rows, position, bin), Gap::OPEN);
                let left = partition(entries, &mut self.spare, |entry| {
                    gap.observe(code(entry), cut)
                });
                let scale = &self.binned.scales[column];
                let threshold = scale.first_right(gap);
                let cut = scale.cut_in(gap, |value| value < threshold);
                (
                    Rule::Below { threshold, cut },
                    left,
                    !leaf.histogram.has_missing(position),
                )
            }
            Division::Levels(levels) => {
                let goes_left = |entry: &Entry| levels.get(code(entry) as usize) == Some(&true);
                let left = partition(entries, &mut self.spare, goes_left);
                (Rule::Levels(levels), left, false)
            }
        };
        let right = match complete {
            true => entries.len() - left,
            false => partition(&mut entries[left..], &mut self.spare, |entry| {
                code(entry) != MISSING
            }),
        };
        let (left_sums, missing) = (
            Sums::of(&entries[..left]),
            Sums::of(&entries[left + right..]),
        );
        let present = leaf.total.without(missing);
        let right_sums = present.without(left_sums);
        let (a, b, first) = (
            range.start + left,
            range.start + left + right,
            tree.0.len() as u32,
        );
        self.ranges.extend([range.start..a, a..b, b..range.end]);
        tree.0.resize(tree.0.len() + 3, Node::default());
        tree.0[leaf.node] = Node {
            column: column as u32,
            rule,
            children: [first, first + 1, first + 2],
            gain: between(left_sums.packed, right_sums.packed)
                + between(present.packed, missing.packed),
            ..Node::default()
        };
        [left_sums, right_sums, missing]
    }
}
