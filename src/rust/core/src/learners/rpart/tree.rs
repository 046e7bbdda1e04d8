//! A grown tree: its pruning sequence, and its predictions for the test rows that it carries.

use super::criterion::Summary;
use super::Pruning;
use crate::learners::Prediction;
use std::ops::Range;

/// Complexities that are closer than this could be in either order, unless risks are whole.
const ROUNDING: f64 = 1e-12;

#[derive(Debug, Clone)]
pub struct Node {
    pub summary: Summary,
    pub depth: usize,
    /// The node's part of [`Tree::held`].
    pub held: Range<usize>,
    /// Those of them that weigh nothing. They count towards `min_split`, but not `min_bucket`.
    pub weightless: usize,
    pub children: Option<[usize; 2]>,
    /// In a finished tree: as a share of the root's risk, and at most that of the parent.
    pub complexity: f64,
    /// The same without regard to the parent. NaN if no split was found.
    pub worth: f64,
    /// Whether rounding chose the class of a node below it, even of one that was pruned.
    pub has_fragile_heir: bool,
    /// Whether rpart sends the test rows the same way.
    pub routes_surely: bool,
}

impl Node {
    pub fn leaf(summary: Summary, held: Range<usize>, weightless: usize, depth: usize) -> Self {
        Self {
            summary,
            depth,
            held,
            weightless,
            children: None,
            complexity: 0.0,
            worth: f64::NAN,
            has_fragile_heir: false,
            routes_surely: true,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Tree {
    pub(super) nodes: Vec<Node>,
    /// Positions among the rows carried along, each node's together.
    pub(super) held: Vec<u32>,
    /// The first so many positions are test rows.
    tested: usize,
    /// rpart's tree may differ in splits of up to this complexity. Zero if it is the same.
    pub doubt: f64,
    cp: f64,
    whole_risks: bool,
}

/// A row of rpart's `cptable`, with the depth of that subtree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    pub cp: f64,
    pub splits: usize,
    pub depth: usize,
}

/// The complexity and the depth of each split of a subtree, in descending order.
pub struct Shape(Vec<(f64, usize)>);

impl Shape {
    /// But for the rounding of sums as large as `risk`.
    pub fn is_like(&self, other: &Self, risk: f64) -> bool {
        let alike = |(a, b): (&(f64, usize), &(f64, usize))| {
            a.1 == b.1 && (a.0 - b.0).abs() <= 1e-13 * risk
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(alike)
    }
}

impl Tree {
    pub(super) fn new(root: Node, tested: usize, cp: f64, whole_risks: bool) -> Self {
        Self {
            held: (0..root.held.end as u32).collect(),
            nodes: vec![root],
            tested,
            doubt: 0.0,
            cp,
            whole_risks,
        }
    }

    fn test_rows(&self, node: &Node) -> impl Iterator<Item = usize> + '_ {
        let held = self.held[node.held.clone()].iter();
        held.map(|&at| at as usize).filter(|&at| at < self.tested)
    }

    /// Adds a leaf that carries a part of [`Tree::held`].
    pub(super) fn add_leaf(&mut self, summary: Summary, held: Range<usize>, depth: usize) {
        let positions = self.held[held.clone()].iter();
        let weightless = positions.filter(|&&at| at as usize >= self.tested).count();
        self.nodes
            .push(Node::leaf(summary, held, weightless, depth));
    }

    /// Of complexities, while the tree grows.
    pub(super) fn rounding(&self) -> f64 {
        f64::from(!self.whole_risks) * ROUNDING * self.nodes[0].summary.risk
    }

    pub(super) fn finish(mut self) -> Self {
        let scale = 1.0 / self.nodes[0].summary.risk.max(f64::MIN_POSITIVE);
        for at in 0..self.nodes.len() {
            let (complexity, children) = (self.nodes[at].complexity, self.nodes[at].children);
            for child in children.into_iter().flatten() {
                self.nodes[child].complexity = self.nodes[child].complexity.min(complexity);
            }
            self.nodes[at].complexity = complexity * scale;
            self.nodes[at].worth *= scale;
        }
        self.doubt *= scale;
        self
    }

    /// The nodes from `top` down in the tree pruned at `cp`, each with whether it is split.
    fn pruned(&self, top: usize, cp: f64) -> impl Iterator<Item = (&Node, bool)> {
        let mut pending = vec![top];
        std::iter::from_fn(move || {
            let node = &self.nodes[pending.pop()?];
            let children = node.children.filter(|_| node.complexity > cp);
            pending.extend(children.into_iter().flatten());
            Some((node, children.is_some()))
        })
    }

    pub(super) fn shape(&self, top: usize) -> Shape {
        let inner = self
            .pruned(top, f64::NEG_INFINITY)
            .filter(|&(_, split)| split);
        let mut inner = Vec::from_iter(inner.map(|(node, _)| (node.complexity, node.depth + 1)));
        inner.sort_by(|a, b| b.0.total_cmp(&a.0));
        Shape(inner)
    }

    /// From the root alone to the whole tree.
    pub fn sequence(&self) -> Vec<Step> {
        let Shape(inner) = self.shape(0);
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

    /// The complexity at which to cut, unless rounding decides which splits stay.
    fn cut_for(&self, pruning: Pruning, probabilities: bool) -> Option<f64> {
        let rivals = |cut: f64, level: f64| {
            let nodes = self.pruned(0, cut).map(|(node, _)| node);
            nodes.filter(move |node| (node.worth - level).abs() < ROUNDING)
        };
        let (cut, is_close) = match pruning {
            Pruning::Splits(splits) => {
                let steps = self.sequence();
                let enough = steps.partition_point(|step| (step.splits as f64) < splits);
                let cut = steps.get(enough).map_or(f64::NEG_INFINITY, |step| step.cp);
                let last = steps[enough.saturating_sub(1)].cp;
                (
                    cut,
                    rivals(cut, last).count() > usize::from(enough < steps.len()),
                )
            }
            Pruning::Complexity(cp) => (cp, rivals(cp, cp).count() > 0),
            Pruning::None => {
                // A split that saves nothing changes no class, unless it leaves a tie.
                let matters = |node: &Node| probabilities || self.cp > 0.0 || node.has_fragile_heir;
                (
                    f64::NEG_INFINITY,
                    rivals(f64::NEG_INFINITY, self.cp).any(matters),
                )
            }
        };
        (self.whole_risks || !is_close).then_some(cut)
    }

    /// NaN for a tree in doubt.
    pub(super) fn predict(&self, pruning: Pruning, probabilities: bool) -> Prediction {
        let rows = self.tested;
        let classes = self.nodes[0].summary.probabilities.len() * usize::from(probabilities);
        let mut prediction = Prediction::from_values(vec![f64::NAN; rows]);
        let unsure = |(node, split): (&Node, bool)| match split {
            true => !node.routes_surely,
            false => node.summary.fragile && self.test_rows(node).count() > 0,
        };
        let is_sure = |&cp: &f64| self.doubt == 0.0 && !self.pruned(0, cp).any(unsure);
        let Some(cp) = self.cut_for(pruning, probabilities).filter(is_sure) else {
            return prediction;
        };
        prediction.probabilities = vec![0.0; rows * classes];
        for (leaf, _) in self.pruned(0, cp).filter(|&(_, split)| !split) {
            for row in self.test_rows(leaf) {
                prediction.values[row] = leaf.summary.outcome;
                for (class, &share) in leaf.summary.probabilities[..classes].iter().enumerate() {
                    prediction.probabilities[class * rows + row] = share;
                }
            }
        }
        prediction
    }
}
