//! Which of several equally near rows caret imputes from: those that its search meets first.
//!
//! That is a depth-first search (Arya and Mount, 1993) of a tree with one row in each leaf, cut by
//! the sliding-midpoint rule (Maneewongvatana and Mount, 1999).

use crate::learners::neighbours::{Nearest, Reach};
use crate::{Cancel, Result};
use std::ops::Range;

/// A side of a cell that is this close to the longest counts as equally long.
const NEARLY_LONGEST: f64 = 1.0 - 1e-3;

type Interval = [f64; 2];

#[derive(Clone, Copy)]
struct Cut {
    column: usize,
    at: f64,
    /// The cell's extent in the column.
    cell: Interval,
    /// Where the upper child's rows begin.
    middle: usize,
}

/// Each node has a range of `rows`.
pub struct TieTree<'a> {
    columns: Vec<&'a [f64]>,
    rows: Vec<u32>,
    hull: Vec<Interval>,
    /// Of the inner nodes, in preorder.
    cuts: Vec<Cut>,
}

impl<'a> TieTree<'a> {
    /// There is at least one column and one row, and all values are finite.
    pub fn new(columns: Vec<&'a [f64]>, cancel: &Cancel) -> Result<Self> {
        let rows = Vec::from_iter(0..columns[0].len() as u32);
        let mut tree = Self {
            hull: Vec::from_iter(columns.iter().map(|column| extent(column, &rows))),
            cuts: Vec::with_capacity(rows.len()),
            columns,
            rows,
        };
        let mut pending = vec![(0..tree.rows.len(), tree.hull.clone())];
        while let Some((range, mut cell)) = pending.pop() {
            if range.len() < 2 {
                continue;
            }
            cancel.spend(range.len() * cell.len())?;
            let cut = tree.divide(range.clone(), &cell);
            let mut upper = cell.clone();
            (cell[cut.column][1], upper[cut.column][0]) = (cut.at, cut.at);
            pending.extend([
                (cut.middle..range.end, upper),
                (range.start..cut.middle, cell),
            ]);
            tree.cuts.push(cut);
        }
        Ok(tree)
    }

    /// Halves the longest side of the cell, or else slides the cut to the nearest row.
    fn divide(&mut self, range: Range<usize>, cell: &[Interval]) -> Cut {
        let (rows, length) = (&mut self.rows[range.clone()], |[a, b]: Interval| b - a);
        let longest = cell.iter().copied().map(length).fold(0.0, f64::max);
        let (column, [least, most]) = (0..cell.len())
            .filter(|&column| length(cell[column]) >= NEARLY_LONGEST * longest)
            .map(|column| (column, extent(self.columns[column], rows)))
            .reduce(|a, b| if length(b.1) > length(a.1) { b } else { a })
            .expect("some side is the longest");
        let midpoint = (cell[column][0] + cell[column][1]) / 2.0;
        let (at, values) = (midpoint.clamp(least, most), self.columns[column]);
        let below = swap_to_front(rows, |row| values[row as usize] < at);
        let up_to = below + swap_to_front(&mut rows[below..], |row| values[row as usize] <= at);
        let lower = if midpoint < least {
            1
        } else if midpoint > most {
            rows.len() - 1
        } else {
            (rows.len() / 2).clamp(below, up_to)
        };
        Cut {
            column,
            at,
            cell: cell[column],
            middle: range.start + lower,
        }
    }

    /// Fills `donors` with as many rows as it has room for, the nearest first.
    pub fn search(&self, query: &[f64], donors: &mut [u32]) {
        let mut nearest = Nearest::new(Reach::exact(donors.len()));
        let outside = |(&value, &[low, high]): (&f64, &Interval)| value - value.clamp(low, high);
        let to_hull = sum_of_squares(query.iter().zip(&self.hull).map(outside));
        // A node's number, its rows, its distance, and whether it is on the query's side.
        let mut pending = vec![(0, 0..self.rows.len(), to_hull, true)];
        while let Some((node, range, distance, is_near)) = pending.pop() {
            if !is_near && distance >= nearest.radius {
                continue;
            }
            if range.len() == 1 {
                let row = self.rows[range.start];
                let gap = |(value, column): (&f64, &&[f64])| value - column[row as usize];
                let gaps = query.iter().zip(&self.columns).map(gap);
                nearest.offer(sum_of_squares(gaps), (row, 1));
                continue;
            }
            let cut @ Cut { middle, .. } = self.cuts[node];
            let (value, lower) = (query[cut.column], (node + 1, range.start..middle));
            let upper = (node + middle - range.start, middle..range.end);
            let (near, far) = match value < cut.at {
                true => (lower, upper),
                false => (upper, lower),
            };
            // The rounding of this update decides whether a row is met that is nearer by one bit.
            let farther = (value - cut.at).powi(2) - outside((&value, &cut.cell)).powi(2);
            pending.push((far.0, far.1, distance + farther, false));
            pending.push((near.0, near.1, distance, true));
        }
        for (donor, near) in donors.iter_mut().zip(nearest.as_met()) {
            *donor = near.row;
        }
    }
}

fn sum_of_squares(gaps: impl Iterator<Item = f64>) -> f64 {
    gaps.map(|gap| gap * gap).sum()
}

fn extent(column: &[f64], rows: &[u32]) -> Interval {
    let values = rows.iter().map(|&row| column[row as usize]);
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
        [low.min(value), high.max(value)]
    })
}

/// Hoare's partition, whose order of equal rows decides between them. Counts those `in_front`.
fn swap_to_front(rows: &mut [u32], in_front: impl Fn(u32) -> bool) -> usize {
    let count = rows.iter().filter(|&&row| in_front(row)).count();
    let (front, back) = rows.split_at_mut(count);
    let strays = front.iter_mut().filter(|row| !in_front(**row));
    let returners = back.iter_mut().rev().filter(|row| in_front(**row));
    strays
        .zip(returners)
        .for_each(|(a, b)| std::mem::swap(a, b));
    count
}
