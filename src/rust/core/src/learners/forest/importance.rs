//! Permutation importance: how much worse a tree predicts its out-of-bag rows with one column
//! shuffled among them.

use super::plan::Plan;
use super::tree::Tree;
use crate::data::Outcome;
use crate::rng::Stream;
use crate::tree::{draw_next, keep_flagged};

const VOTE_LOSSES: [f64; 2] = [0.0, 1.0];

/// The results of [`permutation_losses`] and their squares, summed over the trees.
#[derive(Debug, Clone, Default)]
pub struct Losses {
    pub sums: Vec<f64>,
    pub squares: Vec<f64>,
}

impl Losses {
    pub(super) fn add(&mut self, of_tree: &[f64]) {
        self.sums.resize(of_tree.len(), 0.0);
        self.squares.resize(of_tree.len(), 0.0);
        for ((sum, square), loss) in self.sums.iter_mut().zip(&mut self.squares).zip(of_tree) {
            *sum += loss;
            *square += loss * loss;
        }
    }
}

/// An out-of-bag row that leaves its path when it takes one column's value from another.
struct Detour {
    /// The row and its donor.
    sources: [u32; 2],
    column: u32,
    /// Among the out-of-bag rows.
    position: u32,
    /// The first node off the path.
    start: u32,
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
    let mut increases = vec![0.0; columns * (classes + 1)];
    let losses = Vec::from_iter(
        rows.iter()
            .zip(leaves)
            .map(|(&row, &leaf)| loss(plan.y, tree, row, leaf)),
    );
    let donors = Donors::draw(columns, tree, rows, leaves, rng);
    let detours = detours(plan, tree, rows, donors);
    let starts = Vec::from_iter(detours.iter().map(|detour| detour.start));
    let ends = tree.descend(starts, |i, at, node| {
        let source = detours[i].sources[usize::from(node.column == detours[i].column)];
        plan.goes_right(source, (node, tree.cuts[at]))
    });
    for (detour, leaf) in detours.iter().zip(ends) {
        let row = detour.sources[0];
        let increase = loss(plan.y, tree, row, leaf) - losses[detour.position as usize];
        increases[class(row) * columns + detour.column as usize] += increase;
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

/// For each column of a tree, the row from which each out-of-bag row takes its value.
struct Donors {
    rows: Vec<u32>,
    /// Where each column's part of `rows` begins.
    offsets: Vec<usize>,
}

impl Donors {
    fn draw(columns: usize, tree: &Tree, rows: &[u32], leaves: &[u32], rng: &mut Stream) -> Self {
        let mut used = vec![false; columns];
        let paths = path_columns(tree, &mut used);
        let leaf_paths = Vec::from_iter(leaves.iter().map(|&leaf| paths[leaf as usize]));
        let used = Vec::from_iter((0..columns).filter(|&column| used[column]));
        let mut donors = Self {
            rows: vec![0; used.len() * rows.len()],
            offsets: vec![0; columns],
        };
        let (mut pool, mut affected) = (rows.to_vec(), Vec::new());
        for (slot, column) in used.into_iter().enumerate() {
            donors.offsets[column] = slot * rows.len();
            // Only a row whose path asks for the column needs a donor.
            let asks = |(i, path): (usize, &u64)| (i as u32, path >> (column % 64) & 1 == 1);
            keep_flagged(&mut affected, leaf_paths.iter().enumerate().map(asks));
            for (i, &position) in affected.iter().enumerate() {
                donors.rows[slot * rows.len() + position as usize] = draw_next(&mut pool, i, rng);
            }
        }
        donors
    }
}

/// Follows each row down its path, and notes where each of its donors first turns the other way.
fn detours(plan: &Plan, tree: &Tree, rows: &[u32], mut donors: Donors) -> Vec<Detour> {
    let mut detours = Vec::with_capacity(4 * rows.len());
    tree.descend(vec![0; rows.len()], |i, at, node| {
        let donor = &mut donors.rows[donors.offsets[node.column as usize] + i];
        let sources = [rows[i], *donor];
        let [own, lent] = sources.map(|row| plan.goes_right(row, (node, tree.cuts[at])));
        detours.push(Detour {
            sources,
            column: node.column,
            position: i as u32,
            start: node.child + u32::from(lent),
        });
        detours.truncate(detours.len() - usize::from(own == lent));
        // As its own donor, the row takes no second detour for the column.
        *donor = sources[usize::from(own == lent)];
        own
    });
    detours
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

#[cfg(test)]
mod tests {
    use super::super::tests::{noise, settings};
    use super::super::{grow::Grower, table::Table, Cuts};
    use super::*;
    use crate::data::{Dataset, Features, Matrix};
    use crate::rng::stream;
    use crate::Cancel;

    #[test]
    fn detours_end_where_whole_descents_do() {
        let (values, y, cancel) = (noise(400 * 70, 5), noise(400, 6), &Cancel::default());
        let x = Features::numeric(Matrix::new(&values, 400, 70));
        let (data, settings) = (Dataset::new(x, Outcome::Numeric(&y)), settings(Cuts::Best));
        let table = Table::new(&data.x, settings.cuts, cancel).unwrap();
        let (train, rows) = (Vec::from_iter(0..300), Vec::from_iter(300..400));
        let plan = Plan::new(&table, &data, &train, &settings, cancel).unwrap();
        let mut grower = Grower::new(&plan);
        let tree = &grower.grow(&mut stream(2, 0)).unwrap().tree;
        let leaves = plan.leaves(tree, &rows);
        let donors = Donors::draw(70, tree, &rows, &leaves, &mut stream(3, 0));
        let mean_loss = |permuted: Option<u32>| {
            let ends = tree.descend(vec![0; rows.len()], |i, at, node| {
                let donor = donors.rows[donors.offsets[node.column as usize] + i];
                let source = [rows[i], donor][usize::from(permuted == Some(node.column))];
                plan.goes_right(source, (node, tree.cuts[at]))
            });
            let own = |(&row, leaf)| loss(&data.y, tree, row, leaf);
            rows.iter().zip(ends).map(own).sum::<f64>() / rows.len() as f64
        };
        let increases = permutation_losses(&plan, tree, &rows, &leaves, &mut stream(3, 0));
        assert!(increases.iter().filter(|&&rise| rise != 0.0).count() > 20);
        for (column, increase) in (0..).zip(increases) {
            assert!((increase - (mean_loss(Some(column)) - mean_loss(None))).abs() < 1e-12);
        }
    }
}
