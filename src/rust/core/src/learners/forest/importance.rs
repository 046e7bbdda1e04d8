//! Permutation importance: how much worse a tree predicts its out-of-bag rows with one column
//! shuffled among them.

use super::plan::Plan;
use super::tree::Tree;
use crate::data::Outcome;
use crate::rng::Stream;
use crate::tree::{draw_next, keep_flagged};

/// The mean increase in loss, as a matrix of columns by classes and then all rows together.
pub fn permutation_losses(
    plan: &Plan,
    tree: &Tree,
    rows: &[u32],
    leaves: &[u32],
    rng: &mut Stream,
) -> Vec<f64> {
    let (columns, classes) = (plan.table.columns(), plan.y.width());
    let class = |row: u32| match plan.y {
        Outcome::Classes { codes, .. } => codes[row as usize] as usize,
        _ => 0,
    };
    let mut used = vec![false; columns];
    let paths = path_columns(tree, &mut used);
    let mut increases = vec![0.0; columns * (classes + 1)];
    let (mut donors, mut affected) = (rows.to_vec(), Vec::new());
    for column in (0..columns).filter(|&column| used[column]) {
        // Only a row whose path asks for the column can end elsewhere.
        let asks = |(i, &leaf): (usize, &u32)| {
            let asks = paths[leaf as usize] >> (column % 64) & 1 == 1;
            ((rows[i], leaf), asks)
        };
        keep_flagged(&mut affected, leaves.iter().enumerate().map(asks));
        (0..affected.len()).for_each(|i| _ = draw_next(&mut donors, i, rng));
        let source =
            |i: usize, asked| [affected[i].0, donors[i]][usize::from(asked == column as u32)];
        let moved = plan.leaves_by(tree, affected.len(), source);
        for (&(row, before), after) in affected.iter().zip(moved) {
            let increase = loss(plan.y, tree, row, after) - loss(plan.y, tree, row, before);
            increases[class(row) * columns + column] += increase;
        }
    }
    let mut sizes = vec![0; classes + 1];
    rows.iter().for_each(|&row| sizes[class(row)] += 1);
    sizes[classes] = rows.len();
    for cell in 0..classes * columns {
        increases[classes * columns + cell % columns] += increases[cell];
    }
    for (increases, size) in increases.chunks_mut(columns).zip(sizes) {
        increases
            .iter_mut()
            .for_each(|sum| *sum /= size.max(1) as f64);
    }
    increases
}

/// For each node, the columns on the way to it, as bits modulo 64.
fn path_columns(tree: &Tree, used: &mut [bool]) -> Vec<u64> {
    let mut paths = vec![0; tree.nodes.len()];
    for (at, node) in tree.nodes.iter().enumerate().filter(|(_, n)| n.child != 0) {
        used[node.column as usize] = true;
        let path = paths[at] | 1 << (node.column % 64);
        paths[node.child as usize..][..2].fill(path);
    }
    paths
}

/// The squared error of the number, or of the true class's share: 0 or 1 for a vote.
#[inline]
fn loss(y: &Outcome, tree: &Tree, row: u32, leaf: u32) -> f64 {
    let value = tree.nodes[leaf as usize].value;
    let error = match y {
        Outcome::Classes { codes, count } => {
            let (truth, label) = (codes[row as usize] as usize, value as u32 as usize);
            let mixed = tree.mixed(label, *count);
            mixed.map_or(f64::from(label != truth), |shares| 1.0 - shares[truth])
        }
        Outcome::Numeric(y) => y[row as usize] - value,
        Outcome::Labels(_) => f64::NAN,
    };
    error * error
}
