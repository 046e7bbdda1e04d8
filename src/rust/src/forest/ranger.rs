//! Trees as the ranger package lays them out: for each field a list with a vector of doubles per
//! tree. Nodes and columns count from zero, classes from one, and a level's bit sends it right.

use crate::convert::{doubles, elements, field};
use crate::tree::damaged;
use caretrs_core::data::{ColumnKind, Dataset};
use caretrs_core::learners::forest::{Node, Tree};
use caretrs_core::Result;
use extendr_api::prelude::*;
use extendr_ffi::{Rf_xlength, REAL, SET_VECTOR_ELT, SEXPTYPE, TYPEOF, VECTOR_ELT};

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
    let one_class = |k| Robj::from(Vec::from_iter((0..classes).map(|j| f64::from(j == k))));
    let pure = Vec::from_iter((0..classes * usize::from(shares)).map(one_class));
    let mut fields: [Vec<Robj>; 4] = Default::default();
    // Freeing the last tree first lets the allocator return memory while R's vectors fill.
    for tree in trees.into_iter().rev() {
        let left = per_node(&tree, |node| f64::from(node.child));
        let right = per_node(&tree, |node| f64::from(node.child + node.child.min(1)));
        fields[0].push(list!(left, right).into());
        fields[1].push(per_node(&tree, |node| f64::from(node.column)));
        fields[2].push(per_node(&tree, value));
        fields[3].extend(shares.then(|| write_shares(&tree, &pure)));
    }
    let [children, columns, values, counts] =
        fields.map(|trees| List::from_iter(trees.into_iter().rev()));
    List::from_pairs([
        ("child.nodeIDs", Robj::from(children)),
        ("split.varIDs", columns.into()),
        ("split.values", values.into()),
        ("terminal.class.counts", counts.into()),
    ])
    .into()
}

fn per_node(tree: &Tree, value: impl Fn(&Node) -> f64) -> Robj {
    let mut vector = Robj::alloc_vector(SEXPTYPE::REALSXP, tree.nodes.len());
    let slots = vector.as_real_slice_mut().unwrap_or_default();
    for (slot, node) in slots.iter_mut().zip(&tree.nodes) {
        *slot = value(node);
    }
    vector
}

/// Leaves of one class share the vectors in `pure`, which saves most of the time and memory.
fn write_shares(tree: &Tree, pure: &[Robj]) -> Robj {
    let (list, empty) = (List::new(tree.nodes.len()), Robj::from(Vec::<f64>::new()));
    for (at, node) in tree.nodes.iter().enumerate() {
        let (label, fresh) = (node.value as usize, std::cell::OnceCell::new());
        let shares = match node.child {
            0 => match tree.mixed(label, pure.len()) {
                Some(mixed) => fresh.get_or_init(|| Robj::from(mixed)),
                None => &pure[label],
            },
            _ => &empty,
        };
        // SAFETY: both objects are protected, and `at` lies within the list.
        unsafe { SET_VECTOR_ELT(list.get(), at as isize, shares.get()) };
    }
    list.into()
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

/// A forest has too many leaves to give each a protected handle.
fn read_shares(tree: &mut Tree, list: &Robj, classes: usize) -> Result<()> {
    if !list.is_list() || list.len() != tree.nodes.len() || classes == 0 {
        return Err(damaged());
    }
    let leaves = tree.nodes.iter_mut().enumerate();
    for (at, leaf) in leaves.filter(|(_, node)| node.child == 0) {
        // SAFETY: `at` lies within the list, which protects its elements; the type and the length
        // are checked before the values are read.
        let shares = unsafe {
            let element = VECTOR_ELT(list.get(), at as isize);
            if TYPEOF(element) != SEXPTYPE::REALSXP || Rf_xlength(element) != classes as isize {
                return Err(damaged());
            }
            std::slice::from_raw_parts(REAL(element), classes)
        };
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
