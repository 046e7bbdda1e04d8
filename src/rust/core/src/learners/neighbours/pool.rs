//! One search for all resamples.
//!
//! A row's neighbours in a resample are those of its neighbours in the whole data that were drawn.
//! A generous list per row therefore answers nearly every query, and a search settles the rest.
//! Where each resample has its own scale, the lists come from a guide and are measured again.

use super::nearest::Nearest;
use super::search::distance;
use super::surroundings::{lists, Surroundings};
use super::{Index, Neighbour, Reach};
use crate::data::{row_counts, Matrix};
use crate::{Cancel, Result};
use std::sync::Arc;

/// The rows of a data set, from which both the queries and their neighbours come.
pub struct Pool<'a> {
    x: Matrix<'a>,
    /// Empty where one search for all does not pay.
    known: Arc<[Surroundings]>,
    /// Whether the distances of `known` are only lower bounds.
    guided: bool,
}

impl<'a> Pool<'a> {
    pub fn alone(x: Matrix<'a>) -> Self {
        Self {
            x,
            known: Arc::default(),
            guided: false,
        }
    }

    /// A pool for each of `tables`, all served by one search. Empty if that would not pay.
    pub fn together(tables: &[Matrix<'a>], largest_k: usize, cancel: &Cancel) -> Result<Vec<Self>> {
        let Some(known) = lists(tables, largest_k, cancel)?.map(Arc::from) else {
            return Ok(Vec::new());
        };
        let pool = |&x| Self {
            x,
            known: Arc::clone(&known),
            guided: tables.len() > 1,
        };
        Ok(tables.iter().map(pool).collect())
    }

    /// As [`Index::search`], on an index of the rows `train`.
    pub fn search<P: Send>(
        &self,
        train: &[u32],
        asked: impl IntoIterator<Item = (u32, P)>,
        reach: Reach,
        cancel: &Cancel,
        answer: impl Fn(u32, &[Neighbour], P) + Sync,
    ) -> Result<()> {
        let copies = row_counts(train, self.x.rows());
        let by_row = self.guided.then(|| RowMajor::new(self.x));
        let (mut near, mut open) = (Nearest::new(reach), Vec::new());
        for (row, place) in asked {
            cancel.spend(reach.k * self.x.cols())?;
            let measure = |listed: &Neighbour| match &by_row {
                Some(x) => x.distance(row, listed.row),
                None => listed.distance,
            };
            match self.known.get(row as usize) {
                Some(known) if known.select(&copies, measure, &mut near) => {
                    answer(row, near.sorted()?, place)
                }
                _ => open.push((row, place)),
            }
        }
        drop(by_row);
        match open.is_empty() {
            true => Ok(()),
            false => Index::new(self.x, train)?.search(self.x, open, reach, cancel, answer),
        }
    }
}

struct RowMajor {
    values: Vec<f64>,
    cols: usize,
}

impl RowMajor {
    fn new(x: Matrix) -> Self {
        let mut values = Vec::with_capacity(x.values().len());
        (0..x.rows()).for_each(|row| values.extend(x.columns().map(|column| column[row])));
        Self {
            values,
            cols: x.cols(),
        }
    }

    #[inline]
    fn distance(&self, a: u32, b: u32) -> f64 {
        let row = |at: u32| self.values[at as usize * self.cols..][..self.cols].iter();
        distance(row(a), row(b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;

    const ROWS: usize = 600;

    /// Whether the tables share lists. Either way they must give what a search gives.
    fn shared(versions: &[Vec<f64>], drawn: usize) -> bool {
        let (mut random, cancel) = (crate::rng::stream(3, 0), Cancel::default());
        let tables = Vec::from_iter(
            versions
                .iter()
                .map(|cells| Matrix::new(cells, ROWS, cells.len() / ROWS)),
        );
        let pools = Pool::together(&tables, 5, &cancel).unwrap();
        for (pool, &x) in pools.iter().zip(&tables) {
            let train = Vec::from_iter((0..drawn).map(|_| random.random_range(0..ROWS as u32)));
            let reach = Reach {
                k: 5,
                tolerance: 1e-4,
            };
            let search = |pool: &Pool| {
                let mut found = vec![Vec::new(); ROWS];
                let keep = |_, near: &[Neighbour], out: &mut Vec<_>| *out = near.to_vec();
                pool.search(&train, (0..).zip(&mut found), reach, &cancel, keep)
                    .unwrap();
                found
            };
            assert_eq!(search(pool), search(&Pool::alone(x)));
        }
        !pools.is_empty()
    }

    fn cells(values: u32, seed: i32) -> Vec<f64> {
        let mut random = crate::rng::stream(seed, 0);
        Vec::from_iter((0..3 * ROWS).map(|_| f64::from(random.random_range(0..values))))
    }

    fn rescaled(cells: &[f64], shift: f64, factors: [f64; 3]) -> Vec<f64> {
        let rescale = |(at, value): (usize, &f64)| value * factors[at / ROWS] + shift;
        cells.iter().enumerate().map(rescale).collect()
    }

    #[test]
    fn shared_lists_give_what_a_search_gives() {
        for (values, drawn) in [(4, ROWS), (10_000, ROWS), (10_000, 30)] {
            assert!(shared(&[cells(values, 2)], drawn));
        }
    }

    #[test]
    fn rescaled_tables_share_lists() {
        for (values, shift) in [(8, 0.3), (10_000, -7.0), (10_000, 1e14)] {
            let factors = [[1.0, 1.1, 0.9], [0.93, 1.0, 1.07], [1.2, 0.85, 1.0]];
            assert!(shared(
                &factors.map(|by| rescaled(&cells(values, 2), shift, by)),
                ROWS
            ));
        }
    }

    #[test]
    fn a_table_that_the_trial_does_not_see_stays_exact() {
        let first = cells(10_000, 2);
        assert!(shared(
            &[first.clone(), rescaled(&first, 0.0, [1.0, 50.0, 3.0])],
            ROWS
        ));
    }

    #[test]
    fn unlike_tables_share_nothing() {
        let first = cells(10_000, 2);
        let mut damaged = first.clone();
        damaged[7] = f64::NAN;
        for other in [cells(10_000, 3), first[..2 * ROWS].to_vec(), damaged] {
            assert!(!shared(&[first.clone(), other], ROWS));
        }
    }
}
