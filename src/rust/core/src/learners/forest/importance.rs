//! Permutation importance: how much worse a tree predicts its out-of-bag rows with one column
//! shuffled among them.

use super::plan::Plan;
use super::tree::Tree;
use crate::data::Outcome;
use crate::rng::Stream;
use crate::tree::{draw_next, keep_flagged};

/// Rows that descend together. Few of them would leave the processor waiting for each step.
const BATCH: usize = 1024;

const VOTE_LOSSES: [f64; 2] = [0.0, 1.0];

/// An out-of-bag row that takes one column's value from another.
struct Swap {
    /// The row and its donor.
    sources: [u32; 2],
    column: u32,
    /// Among the out-of-bag rows.
    position: u32,
}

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
    let losses = Vec::from_iter(
        rows.iter()
            .zip(leaves)
            .map(|(&row, &leaf)| loss(plan.y, tree, row, leaf)),
    );
    let leaf_paths = Vec::from_iter(leaves.iter().map(|&leaf| paths[leaf as usize]));
    let mut settle = |swaps: &mut Vec<Swap>| {
        let source = |i: usize, asked| swaps[i].sources[usize::from(asked == swaps[i].column)];
        for (swap, leaf) in swaps.iter().zip(plan.leaves_by(tree, swaps.len(), source)) {
            let row = swap.sources[0];
            let increase = loss(plan.y, tree, row, leaf) - losses[swap.position as usize];
            increases[class(row) * columns + swap.column as usize] += increase;
        }
        swaps.clear();
    };
    let (mut donors, mut affected) = (rows.to_vec(), Vec::new());
    let mut swaps = Vec::with_capacity(BATCH + rows.len());
    for column in (0..columns as u32).filter(|&column| used[column as usize]) {
        // Only a row whose path asks for the column can end elsewhere.
        let asks = |(i, path): (usize, &u64)| (i as u32, path >> (column % 64) & 1 == 1);
        keep_flagged(&mut affected, leaf_paths.iter().enumerate().map(asks));
        swaps.extend(affected.iter().enumerate().map(|(i, &position)| Swap {
            sources: [rows[position as usize], draw_next(&mut donors, i, rng)],
            column,
            position,
        }));
        if swaps.len() >= BATCH {
            settle(&mut swaps);
        }
    }
    settle(&mut swaps);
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
#[inline(always)]
fn loss(y: &Outcome, tree: &Tree, row: u32, leaf: u32) -> f64 {
    let value = tree.nodes[leaf as usize].value;
    let error = match y {
        Outcome::Classes { codes, count } => {
            let (truth, label) = (codes[row as usize] as usize, value as u32 as usize);
            match tree.mixed(label, *count) {
                Some(shares) => 1.0 - shares[truth],
                // A table, because the compiler would branch on an unpredictable vote.
                None => VOTE_LOSSES[label.abs_diff(truth).min(1)],
            }
        }
        Outcome::Numeric(y) => y[row as usize] - value,
        Outcome::Labels(_) => f64::NAN,
    };
    error * error
}
