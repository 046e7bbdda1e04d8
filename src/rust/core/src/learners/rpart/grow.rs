//! Growing a tree.

use super::choose::{Choice, Chooser, PARALLEL_WORK};
use super::criterion::Criterion;
use super::parting::Parting;
use super::tree::{Node, Shape, Tree};
use super::weigh::{weigh, Yield};
use super::{Item, Settings, Sorted};
use crate::data::Dataset;
use crate::tree::{keep_flagged, partition};
use crate::{Cancel, Result};
use rayon::prelude::*;
use std::ops::Range;

/// rpart ignores a gain below this share of the largest one so far.
const NEGLIGIBLE: f64 = 1e-10;
/// Where one row outweighs another by more, rounding decides rpart's splits in too many ways.
const WIDEST_WEIGHTS: f64 = 1e7;

struct Grower<'a> {
    criterion: Criterion<'a>,
    sorted: &'a Sorted,
    settings: &'a Settings,
    cancel: &'a Cancel,
    /// The cost of a split, and the risk below which nothing is wanted.
    alpha: f64,
    floor: f64,
    largest_gain: f64,
    /// The rows that may yet be spent on trying equally good splits.
    trial_budget: usize,
    /// The distinct training rows, and the same sorted by each column. A node has a range of each.
    rows: Vec<u32>,
    lists: Vec<Vec<Item>>,
    /// The test rows, and then the training rows of weight zero. Splits carry both along.
    carried: Vec<u32>,
    /// By row, the side of the latest split.
    goes_first: Vec<bool>,
    tree: Tree,
}

/// A node and its range of the rows.
type Child = (usize, Range<usize>);

/// `floor` is a share of the root's risk. Nodes below it stay leaves.
pub fn grow(
    data: &Dataset,
    sorted: &Sorted,
    (train, test): (&[u32], &[u32]),
    settings: &Settings,
    floor: f64,
    cancel: &Cancel,
) -> Result<Tree> {
    let (train, weightless): (Vec<u32>, Vec<u32>) =
        (train.iter()).partition(|&&row| data.weight(row as usize) > 0.0);
    let criterion = Criterion::new(data, &train, settings);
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
    let has_mass = |class: u32| root.masses.get(class as usize) > Some(&0.0);
    let lost_class = (weightless.iter()).any(|&row| !has_mass(criterion.cases[row as usize].class));
    let carried = [test, &weightless].concat();
    let mut grower = Grower {
        sorted,
        settings,
        cancel,
        alpha: settings.cp * risk,
        floor: floor * risk,
        largest_gain: 0.0,
        trial_budget: 2 * rows.len(),
        lists: lists.map(own).collect(),
        goes_first: vec![false; data.rows()],
        tree: Tree::new(
            Node::leaf(root, 0..carried.len(), weightless.len(), 0),
            test.len(),
            settings.cp,
            criterion.whole_risks,
        ),
        criterion,
        rows,
        carried,
    };
    // rpart refuses priors or losses for a last class that has no rows.
    let specified = !(settings.priors.is_empty() && settings.losses.is_empty());
    let is_refused = specified && grower.criterion.classes < data.y.width();
    if lost_class || is_refused || weight_ratio(data, &grower.rows) > WIDEST_WEIGHTS {
        grower.tree.doubt = f64::INFINITY;
    }
    grower.expand(0, 0..grower.rows.len(), risk)?;
    Ok(grower.tree.finish())
}

fn weight_ratio(data: &Dataset, rows: &[u32]) -> f64 {
    let weights = || rows.iter().map(|&row| data.weight(row as usize));
    weights().fold(0.0, f64::max) / weights().fold(f64::INFINITY, f64::min)
}

impl Grower<'_> {
    /// `bound` is the complexity that the ancestors leave for the node.
    fn expand(&mut self, at: usize, range: Range<usize>, bound: f64) -> Result<Yield> {
        self.cancel.check()?;
        let risk = self.tree.nodes[at].summary.risk;
        self.tree.nodes[at].complexity = self.alpha;
        if !self.may_split(at, bound) {
            return Ok(Yield::leaf(risk));
        }
        let choice = self.choose(at, range.clone())?;
        self.largest_gain = self.largest_gain.max(choice.gain);
        if choice.open {
            self.tree.doubt = self.tree.doubt.max(risk);
        }
        let Some((parting, rivals)) = choice.partings.split_first() else {
            return Ok(Yield::leaf(risk));
        };
        let shapes = self.try_rivals(at, range.clone(), bound, rivals)?;
        let kept = self.follow(at, range, bound, parting)?;
        // Rivals that save the same risk at every complexity leave the rest of the tree as it is.
        let is_alike = |shape: &Shape| shape.is_like(&self.tree.shape(at), risk);
        if !shapes.is_some_and(|shapes| shapes.iter().all(is_alike)) {
            self.tree.doubt = self.tree.doubt.max(risk);
        }
        self.tree.nodes[at].routes_surely = rivals.is_empty() && parting.held.is_some();
        Ok(kept)
    }

    /// None if that costs too much, or if the tree is in doubt already.
    fn try_rivals(
        &mut self,
        at: usize,
        range: Range<usize>,
        bound: f64,
        rivals: &[Parting],
    ) -> Result<Option<Vec<Shape>>> {
        let cost = rivals.len() * range.len();
        if cost > self.trial_budget || self.tree.doubt >= self.tree.nodes[at].summary.risk {
            return Ok(None);
        }
        self.trial_budget -= cost;
        let shape = |rival| self.try_out(at, range.clone(), bound, rival).map(Some);
        rivals.iter().map(shape).collect()
    }

    /// Grows the node's subtree for a look at it, and puts everything back.
    fn try_out(
        &mut self,
        at: usize,
        range: Range<usize>,
        bound: f64,
        parting: &Parting,
    ) -> Result<Shape> {
        let (node, count) = (self.tree.nodes[at].clone(), self.tree.nodes.len());
        let held = self.tree.held[node.held.clone()].to_vec();
        let rows = self.rows[range.clone()].to_vec();
        let sorted = self.lists.iter().filter(|list| !list.is_empty());
        let lists = Vec::from_iter(sorted.map(|list| list[range.clone()].to_vec()));
        self.follow(at, range.clone(), bound, parting)?;
        let shape = self.tree.shape(at);
        let sorted = self.lists.iter_mut().filter(|list| !list.is_empty());
        for (list, before) in sorted.zip(lists) {
            list[range.clone()].copy_from_slice(&before);
        }
        self.rows[range].copy_from_slice(&rows);
        self.tree.held[node.held.clone()].copy_from_slice(&held);
        self.tree.nodes.truncate(count);
        self.tree.nodes[at] = node;
        Ok(shape)
    }

    /// Splits the node, expands its children, and keeps them if they are worth it.
    fn follow(
        &mut self,
        at: usize,
        range: Range<usize>,
        bound: f64,
        parting: &Parting,
    ) -> Result<Yield> {
        let risk = self.tree.nodes[at].summary.risk;
        let [(left, left_range), (right, right_range)] = self.split(at, range, parting);
        let left_yield = self.expand(left, left_range, bound.min(risk) - self.alpha)?;
        // The most that this split could be worth, were the right side to become pure.
        let with_subtree = (risk - left_yield.risk) / (left_yield.splits + 1.0);
        let reach = with_subtree.max(risk - self.tree.nodes[left].summary.risk);
        let right_yield = self.expand(right, right_range, reach.min(bound) - self.alpha)?;
        let children = [
            (&self.tree.nodes[left], left_yield),
            (&self.tree.nodes[right], right_yield),
        ];
        let (complexity, kept, is_sure) = weigh(risk, children, self.tree.rounding());
        if !is_sure {
            self.tree.doubt = self.tree.doubt.max(risk);
        }
        let is_fragile = |node: &Node| node.summary.fragile || node.has_fragile_heir;
        let has_fragile_heir = [left, right]
            .iter()
            .any(|&at| is_fragile(&self.tree.nodes[at]));
        let node = &mut self.tree.nodes[at];
        (node.complexity, node.worth) = (complexity, complexity);
        node.has_fragile_heir = has_fragile_heir;
        if complexity <= self.alpha {
            return Ok(Yield::leaf(risk));
        }
        node.children = Some([left, right]);
        Ok(kept)
    }

    fn may_split(&self, at: usize, bound: f64) -> bool {
        let node = &self.tree.nodes[at];
        node.summary.count + node.weightless >= self.settings.min_split
            && node.depth < self.settings.max_depth
            && node.summary.risk.min(bound) > self.alpha
            && node.summary.risk > self.floor
    }

    /// Adds the node's children, and returns them with their rows, the left one first.
    fn split(&mut self, at: usize, range: Range<usize>, parting: &Parting) -> [Child; 2] {
        for (&row, &side) in self.rows[range.clone()].iter().zip(&parting.trained) {
            self.goes_first[row as usize] = side;
        }
        let (held, depth) = (
            self.tree.nodes[at].held.clone(),
            self.tree.nodes[at].depth + 1,
        );
        let mut spare = vec![0; range.len().max(held.len())];
        let goes_first = |row: &u32| self.goes_first[*row as usize];
        let middle = range.start + partition(&mut self.rows[range.clone()], &mut spare, goes_first);
        let mut sides = parting.held.iter().flatten();
        let positions = &mut self.tree.held[held.clone()];
        let held_middle =
            held.start + partition(positions, &mut spare, |_| sides.next() == Some(&true));
        let first = self.tree.nodes.len();
        let ranges = [range.start..middle, middle..range.end];
        for (rows, held) in ranges
            .iter()
            .zip([held.start..held_middle, held_middle..held.end])
        {
            let summary = self.criterion.summarise(&self.rows[rows.clone()]);
            self.tree.add_leaf(summary, held, depth);
        }
        if (first..first + 2).any(|child| self.may_split(child, f64::INFINITY)) {
            self.partition_lists(range);
        }
        let left = usize::from(!parting.first_is_left);
        [left, 1 - left].map(|side| (first + side, ranges[side].clone()))
    }

    fn choose(&self, at: usize, range: Range<usize>) -> Result<Choice> {
        let node = &self.tree.nodes[at];
        let positions = self.tree.held[node.held.clone()].iter();
        let chooser = Chooser {
            criterion: &self.criterion,
            settings: self.settings,
            sorted: self.sorted,
            cancel: self.cancel,
            node: &node.summary,
            lists: &self.lists,
            rows: &self.rows[range.clone()],
            range,
            held: &Vec::from_iter(positions.map(|&position| self.carried[position as usize])),
            has_weightless: node.weightless > 0,
        };
        chooser.choose(NEGLIGIBLE * self.largest_gain)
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
