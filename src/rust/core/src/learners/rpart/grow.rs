//! Growing a tree, and giving each split the complexity at which it is pruned away.

use super::choose::{Chooser, PARALLEL_WORK};
use super::criterion::{Criterion, Summary};
use super::search::Search;
use super::tree::{Node, Tree};
use super::{Item, Settings, Sorted};
use crate::data::Dataset;
use crate::tree::{keep_flagged, partition};
use crate::{Cancel, Result};
use rayon::prelude::*;
use std::ops::Range;

/// rpart ignores a gain below this share of the largest one so far.
const NEGLIGIBLE: f64 = 1e-10;

struct Grower<'a> {
    criterion: Criterion<'a>,
    sorted: &'a Sorted,
    settings: &'a Settings,
    cancel: &'a Cancel,
    /// The cost of a split, and the risk below which nothing is wanted.
    alpha: f64,
    floor: f64,
    largest_gain: f64,
    /// The distinct training rows, and the same sorted by each column. A node has a range of each.
    rows: Vec<u32>,
    lists: Vec<Vec<Item>>,
    test: &'a [u32],
    /// By row, the side of the latest split.
    goes_first: Vec<bool>,
    tree: Tree,
}

/// A node and its range of the rows.
type Child = (usize, Range<usize>);

/// A subtree after pruning what is weaker than its root: its risk and its number of splits.
#[derive(Clone, Copy)]
struct Yield {
    risk: f64,
    splits: f64,
}

/// `floor` is a share of the root's risk. Nodes below it stay leaves.
pub fn grow(
    data: &Dataset,
    sorted: &Sorted,
    (train, test): (&[u32], &[u32]),
    settings: &Settings,
    floor: f64,
    cancel: &Cancel,
) -> Result<Tree> {
    let criterion = Criterion::new(data, train, settings);
    let trained = Vec::from_iter(criterion.cases.iter().map(|case| case.count > 0));
    let rows = Vec::from_iter((0..data.rows() as u32).filter(|&row| trained[row as usize]));
    let own = |all: &Vec<Item>| {
        let mut list = Vec::new();
        keep_flagged(
            &mut list,
            all.iter().map(|&item| (item, trained[item.row as usize])),
        );
        list
    };
    let lists = sorted
        .lists
        .par_iter()
        .with_min_len(1 + PARALLEL_WORK / data.rows());
    let root = criterion.summarise(&rows);
    let risk = root.risk;
    let mut grower = Grower {
        sorted,
        settings,
        cancel,
        alpha: settings.cp * risk,
        floor: floor * risk,
        largest_gain: 0.0,
        lists: lists.map(own).collect(),
        test,
        goes_first: vec![false; data.rows()],
        tree: Tree::new(Node::leaf(root, 0..test.len(), 0), settings.cp),
        criterion,
        rows,
    };
    // rpart refuses priors or losses for a last class that has no rows.
    let specified = !(settings.priors.is_empty() && settings.losses.is_empty());
    if specified && grower.criterion.classes < data.y.width() {
        grower.tree.doubt = f64::INFINITY;
    }
    grower.expand(0, 0..grower.rows.len(), risk)?;
    Ok(grower.tree.finish())
}

impl Grower<'_> {
    /// `bound` is the complexity that the ancestors leave for the node.
    fn expand(&mut self, at: usize, range: Range<usize>, bound: f64) -> Result<Yield> {
        self.cancel.check()?;
        let risk = self.tree.nodes[at].summary.risk;
        let alone = Yield { risk, splits: 0.0 };
        self.tree.nodes[at].complexity = self.alpha;
        if !self.may_split(at, bound) {
            return Ok(alone);
        }
        let Some([(left, left_range), (right, right_range)]) = self.split(at, range)? else {
            return Ok(alone);
        };
        let left_yield = self.expand(left, left_range, bound.min(risk) - self.alpha)?;
        // The most that this split could be worth, were the right side to become pure.
        let with_subtree = (risk - left_yield.risk) / (left_yield.splits + 1.0);
        let reach = with_subtree.max(risk - self.tree.nodes[left].summary.risk);
        let right_yield = self.expand(right, right_range, reach.min(bound) - self.alpha)?;
        let (complexity, kept) = self.weigh(risk, [(left, left_yield), (right, right_yield)]);
        self.tree.nodes[at].complexity = complexity;
        if complexity <= self.alpha {
            return Ok(alone);
        }
        self.tree.nodes[at].children = Some([left, right]);
        Ok(kept)
    }

    fn may_split(&self, at: usize, bound: f64) -> bool {
        let node = &self.tree.nodes[at];
        node.summary.count >= self.settings.min_split
            && node.depth < self.settings.max_depth
            && node.summary.risk.min(bound) > self.alpha
            && node.summary.risk > self.floor
    }

    /// The risk saved per split, once the children that would be pruned earlier are leaves.
    fn weigh(&self, risk: f64, mut children: [(usize, Yield); 2]) -> (f64, Yield) {
        let nodes = &self.tree.nodes;
        let joined = |[(_, a), (_, b)]: [(usize, Yield); 2]| Yield {
            risk: a.risk + b.risk,
            splits: a.splits + b.splits + 1.0,
        };
        let worth = |kept: Yield| (risk - kept.risk) / kept.splits;
        let weaker =
            usize::from(nodes[children[1].0].complexity <= nodes[children[0].0].complexity);
        for side in [weaker, 1 - weaker] {
            let child = &nodes[children[side].0];
            if worth(joined(children)) <= child.complexity {
                break;
            }
            children[side].1 = Yield {
                risk: child.summary.risk,
                splits: 0.0,
            };
        }
        (worth(joined(children)), joined(children))
    }

    /// Adds the node's children, and returns them with their rows, the left one first.
    fn split(&mut self, at: usize, range: Range<usize>) -> Result<Option<[Child; 2]>> {
        let Some(sides) = self.choose(at, range.clone())? else {
            return Ok(None);
        };
        let (held, depth) = (
            self.tree.nodes[at].held.clone(),
            self.tree.nodes[at].depth + 1,
        );
        let mut spare = vec![0; range.len().max(held.len())];
        let goes_first = |row: &u32| self.goes_first[*row as usize];
        let middle = range.start + partition(&mut self.rows[range.clone()], &mut spare, goes_first);
        let mut sides = sides.into_iter();
        let positions = &mut self.tree.held[held.clone()];
        let held_middle =
            held.start + partition(positions, &mut spare, |_| sides.next() == Some(true));
        let first = self.tree.nodes.len();
        let ranges = [range.start..middle, middle..range.end];
        for (rows, held) in ranges
            .iter()
            .zip([held.start..held_middle, held_middle..held.end])
        {
            let summary = self.criterion.summarise(&self.rows[rows.clone()]);
            self.tree.nodes.push(Node::leaf(summary, held, depth));
        }
        if (first..first + 2).any(|child| self.may_split(child, f64::INFINITY)) {
            self.partition_lists(range);
        }
        let mean = |child: usize| self.tree.nodes[child].summary.mean;
        let left = usize::from(mean(first) >= mean(first + 1));
        Ok(Some(
            [left, 1 - left].map(|side| (first + side, ranges[side].clone())),
        ))
    }

    /// Marks the side of each training row, and returns those of the node's test rows.
    fn choose(&mut self, at: usize, range: Range<usize>) -> Result<Option<Vec<bool>>> {
        let node = &self.tree.nodes[at];
        let (summary, rows): (&Summary, _) = (&node.summary, &self.rows[range.clone()]);
        let chooser = Chooser {
            search: Search {
                criterion: &self.criterion,
                node: summary,
                min_bucket: self.settings.min_bucket,
                cancel: self.cancel,
            },
            sorted: self.sorted,
            lists: &self.lists,
            range,
            rows,
        };
        let Some(mut choice) = chooser.choose(NEGLIGIBLE * self.largest_gain)? else {
            return Ok(None);
        };
        self.largest_gain = self.largest_gain.max(choice.gain);
        let positions = self.tree.held[node.held.clone()].iter();
        let held = Vec::from_iter(positions.map(|&position| self.test[position as usize]));
        let route = |splits: &[_]| chooser.sure_sides(splits, &held, self.settings.surrogates);
        let alike = chooser.agree(&choice.splits, rows);
        let mut sides = alike.then(|| route(&choice.splits)).flatten();
        if sides.is_none() {
            choice.splits = chooser.settle(&choice.splits);
            sides = route(&choice.splits);
        }
        let rule = chooser.rule(&choice.splits[0]);
        for &row in rows {
            self.goes_first[row as usize] = rule.side(row) == Some(true);
        }
        if choice.open || !chooser.agree(&choice.splits, rows) {
            self.tree.doubt = self.tree.doubt.max(summary.risk);
        }
        self.tree.nodes[at].routes_surely = sides.is_some();
        Ok(Some(sides.unwrap_or_else(|| vec![false; held.len()])))
    }

    fn partition_lists(&mut self, range: Range<usize>) {
        let goes_first = self.goes_first.as_slice();
        let lists = self.lists.par_chunks_mut(4 + PARALLEL_WORK / range.len());
        lists.for_each(|lists| {
            let mut spare = vec![Item::default(); range.len()];
            for list in lists.iter_mut().filter(|list| !list.is_empty()) {
                partition(&mut list[range.clone()], &mut spare, |item| {
                    goes_first[item.row as usize]
                });
            }
        });
    }
}
