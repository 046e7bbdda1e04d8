//! One search for all resamples of a data set.
//!
//! A row's neighbours in a resample are those of its neighbours in the whole data that were drawn.
//! A generous list per row therefore answers nearly every query, and a search settles the rest.

use super::{Index, Neighbour, Reach};
use crate::data::{row_counts, Matrix};
use crate::{Cancel, Result};

/// The most memory that the lists may take.
const BUDGET_BYTES: usize = 512 << 20;

/// A row's nearest rows, itself included: all that are nearer than `horizon`.
struct Surroundings {
    nearest: Vec<Neighbour>,
    horizon: f64,
}

/// The rows of a data set, from which both the queries and their neighbours come.
pub struct Pool<'a> {
    x: Matrix<'a>,
    /// Empty where one search for all does not pay.
    known: Vec<Surroundings>,
}

impl<'a> Pool<'a> {
    /// `share` says that the resamples are many enough to repay a search among all rows.
    pub fn new(x: Matrix<'a>, largest_k: usize, share: bool, cancel: &Cancel) -> Result<Self> {
        let length = 3 * largest_k + 8;
        if !share || length * x.rows() * size_of::<Neighbour>() > BUDGET_BYTES {
            return Ok(Self {
                x,
                known: Vec::new(),
            });
        }
        let keep = |_, near: &[Neighbour]| Surroundings {
            nearest: near[..length.min(near.len())].to_vec(),
            horizon: near.get(length).map_or(f64::INFINITY, |next| next.distance),
        };
        let all = Vec::from_iter(0..x.rows() as u32);
        let known = Index::new(x, &all)?.search(x, &all, Reach::exact(length + 1), cancel, keep)?;
        Ok(Self { x, known })
    }

    /// As [`Index::search`] for the rows `queries`, on an index of the rows `train`.
    pub fn search<T: Send>(
        &self,
        train: &[u32],
        queries: &[u32],
        reach: Reach,
        cancel: &Cancel,
        summarise: impl Fn(u32, &[Neighbour]) -> T + Sync,
    ) -> Result<Vec<T>> {
        let copies = row_counts(train, self.x.rows());
        let mut near = Vec::new();
        let mut answers = Vec::with_capacity(queries.len());
        let mut open = Vec::new();
        for &row in queries {
            cancel.spend(reach.k + near.len())?;
            let known = self.known.get(row as usize);
            let settled = known.is_some_and(|known| known.select(&copies, reach, &mut near));
            answers.push(settled.then(|| summarise(row, &near)));
            open.extend((!settled).then_some(row));
        }
        let searched = match open.is_empty() {
            true => Vec::new(),
            false => Index::new(self.x, train)?.search(self.x, &open, reach, cancel, summarise)?,
        };
        let mut searched = searched.into_iter();
        Ok(answers
            .into_iter()
            .filter_map(|known| known.or_else(|| searched.next()))
            .collect())
    }
}

impl Surroundings {
    /// Puts the drawn rows within reach in `near`, and tells whether that is all of them.
    fn select(&self, copies: &[u32], reach: Reach, near: &mut Vec<Neighbour>) -> bool {
        near.clear();
        let (mut seen, mut radius) = (0, f64::INFINITY);
        for &neighbour in &self.nearest {
            if neighbour.distance > radius {
                break;
            }
            let copies = copies[neighbour.row as usize];
            if copies > 0 {
                near.push(Neighbour {
                    copies,
                    ..neighbour
                });
                seen += copies as usize;
                if seen >= reach.k && radius.is_infinite() {
                    radius = reach.radius(near);
                }
            }
        }
        radius < self.horizon || self.horizon.is_infinite()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;

    #[test]
    fn shared_lists_give_what_a_search_gives() {
        let (mut random, cancel) = (crate::rng::stream(2, 0), Cancel::default());
        let all = Vec::from_iter(0..400);
        for (values, drawn) in [(4, 400), (10_000, 400), (10_000, 30)] {
            let cells = Vec::from_iter((0..800).map(|_| f64::from(random.random_range(0..values))));
            let train = Vec::from_iter((0..drawn).map(|_| random.random_range(0..400)));
            let search = |share| {
                let pool = Pool::new(Matrix::new(&cells, 400, 2), 5, share, &cancel).unwrap();
                pool.search(&train, &all, Reach::exact(5), &cancel, |_, near| {
                    near.to_vec()
                })
            };
            assert_eq!(search(true), search(false));
        }
    }
}
