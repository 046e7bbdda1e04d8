//! Trees as the ranger package lays them out: for each field a list with a vector of doubles per
//! tree. Nodes and columns count from zero, classes from one, and a level's bit sends it right.

use crate::convert::{doubles, elements, field};
use crate::slots::Slots;
use crate::tree::damaged;
use caretrs_core::data::{ColumnKind, Dataset};
use caretrs_core::learners::forest::{Node, Tree};
use caretrs_core::Result;
use extendr_api::prelude::*;

/// All the levels that a double has bits for.
const ALL_LEVELS: i64 = (1 << 53) - 1;

pub fn write(trees: Vec<Tree>, data: &Dataset, shares: bool) -> Robj {
    let classes = data.y.width();
    let levels = |column: u32| match data.x.kinds[column as usize] {
        ColumnKind::Unordered { levels } => Some((1 << levels) - 1),
        _ => None,
    };
    let value = |node: &Node| match (node.child, levels(node.column)) {
        (0, _) if shares => 0.0,
        (0, _) => node.value + f64::from(classes > 0),
        (_, Some(all)) => (all & !(node.value as i64)) as f64,
        _ => node.value,
    };
    let [children, columns, values, counts] = [(); 4].map(|()| List::new(trees.len()));
    // The leaves of one class share a vector, and so do all inner nodes, which is the last here.
    let common = List::new(classes + 1);
    for k in (0..=classes).filter(|_| shares) {
        let length = if k < classes { classes } else { 0 };
        Slots::of(&common).doubles(k, (0..length).map(|j| f64::from(j == k)));
    }
    // Freeing the last tree first lets the allocator return memory while R's vectors fill.
    for (k, tree) in trees.into_iter().enumerate().rev() {
        let (nodes, sides) = (tree.nodes.iter(), Slots::of(&children).list(k, 2));
        sides.doubles(0, nodes.clone().map(|node| node.child.into()));
        sides.doubles(
            1,
            nodes
                .clone()
                .map(|node| (node.child + node.child.min(1)).into()),
        );
        Slots::of(&columns).doubles(k, nodes.clone().map(|node| node.column.into()));
        Slots::of(&values).doubles(k, nodes.clone().map(value));
        if shares {
            write_shares(
                &tree,
                classes,
                Slots::of(&counts).list(k, nodes.len()),
                Slots::of(&common),
            );
        }
    }
    List::from_pairs([
        ("child.nodeIDs", Robj::from(children)),
        ("split.varIDs", columns.into()),
        ("split.values", values.into()),
        ("terminal.class.counts", counts.into()),
    ])
    .into()
}

fn write_shares(tree: &Tree, classes: usize, list: Slots, common: Slots) {
    for (at, node) in tree.nodes.iter().enumerate() {
        let label = node.value as usize;
        match (node.child == 0).then(|| tree.mixed(label, classes)) {
            Some(Some(mixed)) => list.doubles(at, mixed.iter().copied()),
            Some(None) => list.share(at, common, label),
            None => list.share(at, common, classes),
        }
    }
}

pub fn read(forest: &Robj, classes: usize, by_levels: &[bool]) -> Result<Vec<Tree>> {
    let trees = |name| elements(&field(forest, name));
    let (children, columns) = (trees("child.nodeIDs")?, trees("split.varIDs")?);
    let (values, counts) = (
        trees("split.values")?,
        field(forest, "terminal.class.counts"),
    );
    let shares = (!counts.is_null()).then(|| elements(&counts)).transpose()?;
    let lengths = [
        columns.len(),
        values.len(),
        shares.as_ref().map_or(values.len(), Vec::len),
    ];
    if lengths != [children.len(); 3] {
        return Err(damaged());
    }
    let tree = |k: usize| {
        let sides = elements(&children[k])?;
        let left = doubles(sides.first().ok_or_else(damaged)?)?;
        let (columns, values) = (doubles(&columns[k])?, doubles(&values[k])?);
        if [columns.len(), values.len()] != [left.len(); 2] {
            return Err(damaged());
        }
        let node = |at| read_node(left[at], columns[at], values[at], classes, by_levels);
        let mut tree = Tree {
            nodes: (0..left.len()).map(node).collect(),
            ..Tree::default()
        };
        if let Some(shares) = &shares {
            read_shares(&mut tree, &shares[k], classes)?;
        }
        Ok(tree)
    };
    (0..children.len()).map(tree).collect()
}

fn read_node(left: f64, column: f64, value: f64, classes: usize, by_levels: &[bool]) -> Node {
    // What is not a position must fail the tree's check, and not pass for zero.
    let position = |x: f64| if x >= 0.0 { x as u32 } else { u32::MAX };
    let (child, column) = (position(left), position(column));
    let value = match (child, by_levels.get(column as usize)) {
        (0, _) => value - f64::from(classes > 0),
        (_, Some(true)) => (ALL_LEVELS & !(value as i64)) as f64,
        _ => value,
    };
    Node {
        child,
        column,
        value,
    }
}

fn read_shares(tree: &mut Tree, list: &Robj, classes: usize) -> Result<()> {
    let list = list
        .as_list()
        .filter(|list| list.len() == tree.nodes.len() && classes > 0);
    let list = list.ok_or_else(damaged)?;
    let leaves = tree.nodes.iter_mut().enumerate();
    for (at, leaf) in leaves.filter(|(_, node)| node.child == 0) {
        let shares = Slots::of(&list)
            .read(at)
            .filter(|shares| shares.len() == classes);
        let shares = shares.ok_or_else(damaged)?;
        let label = shares
            .iter()
            .position(|&share| share == 1.0)
            .unwrap_or_else(|| {
                tree.shares.extend_from_slice(shares);
                classes + tree.shares.len() / classes - 1
            });
        leaf.value = label as f64;
    }
    Ok(())
}
