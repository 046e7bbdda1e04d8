//! A grown tree: its pruning sequence, and its predictions for the test rows that it carries.

use super::criterion::Summary;
use crate::learners::Prediction;
use std::ops::Range;

#[derive(Debug, Clone)]
pub struct Node {
    pub summary: Summary,
    pub depth: usize,
    /// The node's part of [`Tree::held`].
    pub held: Range<usize>,
    pub children: Option<[usize; 2]>,
    /// In a finished tree: as a share of the root's risk, and at most that of the parent.
    pub complexity: f64,
    /// Whether rpart sends the test rows the same way.
    pub routes_surely: bool,
}

impl Node {
    pub fn leaf(summary: Summary, held: Range<usize>, depth: usize) -> Self {
        Self {
            summary,
            depth,
            held,
            children: None,
            complexity: 0.0,
            routes_surely: true,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Tree {
    pub(super) nodes: Vec<Node>,
    /// Positions among the test rows, each node's together.
    pub(super) held: Vec<u32>,
    /// rpart's tree may differ in splits of up to this complexity. Zero if it is the same.
    pub doubt: f64,
    cp: f64,
}

/// A row of rpart's `cptable`, with the depth of that subtree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    pub cp: f64,
    pub splits: usize,
    pub depth: usize,
}

impl Tree {
    pub(super) fn new(root: Node, cp: f64) -> Self {
        Self {
            held: (0..root.held.end as u32).collect(),
            nodes: vec![root],
            doubt: 0.0,
            cp,
        }
    }

    pub(super) fn finish(mut self) -> Self {
        let scale = 1.0 / self.nodes[0].summary.risk.max(f64::MIN_POSITIVE);
        for at in 0..self.nodes.len() {
            let (complexity, children) = (self.nodes[at].complexity, self.nodes[at].children);
            for child in children.into_iter().flatten() {
                self.nodes[child].complexity = self.nodes[child].complexity.min(complexity);
            }
            self.nodes[at].complexity = complexity * scale;
        }
        self.doubt *= scale;
        self
    }

    /// The nodes of the tree pruned at `cp`, each with whether it is split.
    fn pruned(&self, cp: f64) -> impl Iterator<Item = (&Node, bool)> {
        let mut pending = vec![0];
        std::iter::from_fn(move || {
            let node = &self.nodes[pending.pop()?];
            let children = node.children.filter(|_| node.complexity > cp);
            pending.extend(children.into_iter().flatten());
            Some((node, children.is_some()))
        })
    }

    /// From the root alone to the whole tree.
    pub fn sequence(&self) -> Vec<Step> {
        let inner = self.pruned(f64::NEG_INFINITY).filter(|&(_, split)| split);
        let mut inner = Vec::from_iter(inner.map(|(node, _)| (node.complexity, node.depth + 1)));
        inner.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut steps, mut splits, mut depth) = (Vec::new(), 0, 0);
        for together in inner.chunk_by(|a, b| a.0 == b.0) {
            steps.push(Step {
                cp: together[0].0,
                splits,
                depth,
            });
            splits += together.len();
            depth = together.iter().fold(depth, |depth, node| depth.max(node.1));
        }
        steps.push(Step {
            cp: self.cp,
            splits,
            depth,
        });
        steps
    }

    /// NaN for a tree in doubt.
    pub(super) fn predict(&self, cp: f64, probabilities: bool) -> Prediction {
        let rows = self.held.len();
        let classes = self.nodes[0].summary.probabilities.len() * usize::from(probabilities);
        let mut prediction = Prediction::from_values(vec![f64::NAN; rows]);
        let unsure = |(node, split): (&Node, bool)| match split {
            true => !node.routes_surely,
            false => node.summary.fragile && !node.held.is_empty(),
        };
        if self.doubt > 0.0 || self.pruned(cp).any(unsure) {
            return prediction;
        }
        prediction.probabilities = vec![0.0; rows * classes];
        for (leaf, _) in self.pruned(cp).filter(|&(_, split)| !split) {
            for &row in &self.held[leaf.held.clone()] {
                prediction.values[row as usize] = leaf.summary.outcome;
                for (class, &share) in leaf.summary.probabilities[..classes].iter().enumerate() {
                    prediction.probabilities[class * rows + row as usize] = share;
                }
            }
        }
        prediction
    }
}
