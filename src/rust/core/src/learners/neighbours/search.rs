//! Searching an [`Index`].
//!
//! Distances are sums of squared differences, added in column order without fused operations. The
//! usual shortcut through dot products would lose every digit on columns far from zero, and this
//! way equal distances are equal on every processor.

use super::index::{Index, PanelColumn, LANES, PANEL};
use super::nearest::{Nearest, Neighbour, Reach};
use crate::data::Matrix;
use crate::{Cancel, Result};
use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;

/// The queries that walk the tree together, so that a leaf is read from memory once for all.
const BATCH: usize = 64;
/// The columns after which a panel is given up if all its rows are too far already.
const STRETCH: usize = 24;
/// Keeps a lower bound below a distance that is rounded in another way.
pub(super) const ROUNDING_SLACK: f64 = 1.0 - 1e-9;

impl Index {
    /// Calls `answer(row, neighbours, place)` for each row of `queries` that is `asked`. The place
    /// is where its answer goes.
    ///
    /// Neighbours come sorted by distance, then by row. Columns in which a query is NaN do not
    /// count towards its distances.
    pub fn search<P: Send>(
        &self,
        queries: Matrix,
        asked: impl IntoIterator<Item = (u32, P)>,
        reach: Reach,
        cancel: &Cancel,
        answer: impl Fn(u32, &[Neighbour], P) + Sync,
    ) -> Result<()> {
        let locate = |(row, place)| (self.home(|col| queries.get(row as usize, col)), row, place);
        let mut asked = Vec::from_iter(asked.into_iter().map(locate));
        // Close queries prune the same leaves.
        asked.sort_unstable_by_key(|&(home, row, _)| (home, row));
        asked.into_par_iter().chunks(BATCH).try_for_each(|asked| {
            let points = self.points(queries, asked.iter().map(|&(_, row, _)| row));
            let start = |(point, &(home, ..)): (_, &(usize, u32, P))| Query {
                point,
                home,
                nearest: Nearest::new(reach),
            };
            let mut batch =
                Vec::from_iter(points.chunks(self.padded_cols()).zip(&asked).map(start));
            Arch::new().dispatch(Walk {
                index: self,
                batch: &mut batch,
                cancel,
            })?;
            for ((_, row, place), mut query) in asked.into_iter().zip(batch) {
                answer(row, query.nearest.sorted()?, place);
            }
            Ok(())
        })
    }

    /// The padded values of `rows`, one row after another.
    fn points(&self, queries: Matrix, rows: impl ExactSizeIterator<Item = u32>) -> Vec<f64> {
        let mut points = vec![0.0; rows.len() * self.padded_cols()];
        for (point, row) in points.chunks_mut(self.padded_cols()).zip(rows) {
            for (slot, column) in point.iter_mut().zip(queries.columns()) {
                *slot = column[row as usize];
            }
        }
        points
    }

    #[inline(always)]
    fn walk<S: Simd>(&self, simd: S, batch: &mut [Query], cancel: &Cancel) -> Result<()> {
        for query in batch.iter_mut() {
            self.scan(simd, query.home, query);
        }
        // Each entry holds a node and, as bits, the queries that reached its parent.
        let mut pending = vec![(0, u64::MAX >> (BATCH - batch.len()))];
        while let Some((node, arrived)) = pending.pop() {
            cancel.spend(BATCH * PANEL * (self.cols + batch[0].nearest.reach.k))?;
            let (split, bounds) = (self.nodes[node].split, self.bounding_box(node));
            let (mut active, mut waiting) = (0_u64, arrived);
            while waiting != 0 {
                let at = waiting.trailing_zeros();
                waiting &= waiting - 1;
                let query = &mut batch[at as usize];
                if node != query.home && box_distance(bounds, query.point) <= query.nearest.radius {
                    active |= 1 << at;
                    if split.is_none() {
                        self.scan(simd, node, query);
                    }
                }
            }
            if let Some(split) = split.filter(|_| active != 0) {
                let leader = &batch[active.trailing_zeros() as usize];
                let near = split.side(leader.point[split.column]);
                pending.extend([1 - near, near].map(|side| (split.children[side], active)));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, leaf: usize, query: &mut Query) {
        for first in self.nodes[leaf].members.clone().step_by(PANEL) {
            let (distances, mut near) = panel_distances(simd, self.panel(first), query);
            while near != 0 {
                let slot = near.trailing_zeros() as usize;
                near &= near - 1;
                // A query without any value is at no distance even from the padding.
                if let Some(&member) = self.members.get(first + slot) {
                    query.nearest.offer(distances[slot], member);
                }
            }
        }
    }
}

struct Walk<'w, 'p> {
    index: &'w Index,
    batch: &'w mut [Query<'p>],
    cancel: &'w Cancel,
}

impl WithSimd for Walk<'_, '_> {
    type Output = Result<()>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Result<()> {
        self.index.walk(simd, self.batch, self.cancel)
    }
}

/// The distance between two rows, rounded as the search rounds it.
#[inline]
pub(super) fn distance<'v, V: Iterator<Item = &'v f64>>(a: V, b: V) -> f64 {
    a.zip(b).fold(0.0, |sum, (a, b)| sum + (a - b) * (a - b))
}

/// The distances to a panel's rows, and as bits those within the query's radius.
#[inline(always)]
fn panel_distances<S: Simd>(simd: S, panel: &[PanelColumn], query: &Query) -> ([f64; PANEL], u32) {
    let (mut sums, mut near) = ([0.0; PANEL], 0);
    for (columns, values) in panel.chunks(STRETCH).zip(query.point.chunks(STRETCH)) {
        for (column, &value) in columns.iter().zip(values).filter(|pair| !pair.1.is_nan()) {
            let (value, others) = (simd.splat_f64s(value), S::as_simd_f64s(&column.0).0);
            for (sum, &other) in S::as_mut_simd_f64s(&mut sums).0.iter_mut().zip(others) {
                let gap = simd.sub_f64s(value, other);
                *sum = simd.add_f64s(*sum, simd.mul_f64s(gap, gap));
            }
        }
        near = 0;
        for (slot, &sum) in sums.iter().enumerate() {
            near |= u32::from(sum <= query.nearest.radius) << slot;
        }
        if near == 0 {
            break;
        }
    }
    (sums, near)
}

#[inline(always)]
fn box_distance((low, high): (&[f64], &[f64]), point: &[f64]) -> f64 {
    let positive = |gap: f64| if gap > 0.0 { gap } else { 0.0 };
    let lanes = pulp::as_arrays::<LANES, f64>;
    let mut sums = [0.0; LANES];
    for ((low, high), point) in lanes(low).0.iter().zip(lanes(high).0).zip(lanes(point).0) {
        for i in 0..LANES {
            let gap = positive(low[i] - point[i]) + positive(point[i] - high[i]);
            sums[i] += gap * gap;
        }
    }
    sums.iter().sum::<f64>() * ROUNDING_SLACK
}

struct Query<'p> {
    point: &'p [f64],
    home: usize,
    nearest: Nearest,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::distinct_rows;
    use rand::RngExt;

    fn by_sorting(x: Matrix, rows: &[u32], point: &[f64], reach: Reach) -> Vec<Neighbour> {
        let (distinct, copies) = distinct_rows(rows, x.rows());
        let measure = |(row, copies): (u32, u32)| {
            let gaps = x
                .columns()
                .zip(point)
                .map(|(column, at)| column[row as usize] - at);
            let distance = gaps.filter(|gap| !gap.is_nan()).map(|gap| gap * gap).sum();
            Neighbour {
                distance,
                row,
                copies,
            }
        };
        let mut all: Vec<_> = distinct.into_iter().zip(copies).map(measure).collect();
        all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let radius = reach.radius(&all);
        all.retain(|neighbour| neighbour.distance <= radius);
        all
    }

    #[test]
    fn finds_what_sorting_finds() {
        let mut random = crate::rng::stream(1, 0);
        for (n, p, values, k) in [
            (1, 1, 5, 3),
            (700, 2, 9, 5),
            (300, 11, 1000, 1),
            (900, 3, 999, 70),
        ] {
            let mut draw = || 1e9 + f64::from(random.random_range(0..values)) / 10.0;
            let cells: Vec<f64> = (0..n * p).map(|_| draw()).collect();
            let points = (0..100 * p).map(|i| if i % 7 == 0 { f64::NAN } else { draw() });
            let points: Vec<f64> = points.collect();
            let (x, queries) = (Matrix::new(&cells, n, p), Matrix::new(&points, 100, p));
            let rows: Vec<u32> = (0..n).map(|_| random.random_range(0..n as u32)).collect();
            let reach = Reach { k, tolerance: 1e-4 };
            let (index, mut found) = (Index::new(x, &rows).unwrap(), vec![Vec::new(); 100]);
            let (asked, cancel) = ((0..100).zip(&mut found).rev(), Cancel::default());
            index
                .search(queries, asked, reach, &cancel, |_, near, out| {
                    *out = near.to_vec()
                })
                .unwrap();
            for (row, found) in found.into_iter().enumerate() {
                let point: Vec<f64> = queries.columns().map(|c| c[row]).collect();
                assert_eq!(found, by_sorting(x, &rows, &point, reach));
            }
        }
    }
}
