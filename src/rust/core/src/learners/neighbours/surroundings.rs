//! Each row's nearest rows in the whole data.

use super::guide::Guide;
use super::nearest::Nearest;
use super::search::distance;
use super::{Index, Neighbour, Reach};
use crate::data::Matrix;
use crate::{Cancel, Result};

/// The most memory that the lists may take.
const BUDGET_BYTES: usize = 512 << 20;
/// A search measures about this many rows in the time that it takes to measure one of a list.
const ROWS_PER_LISTED: usize = 16;
/// The rows on which a guide is tried.
const TRIAL_ROWS: usize = 32;

/// A row's nearest rows, itself included: all that are nearer than `horizon`.
#[derive(Clone, Default)]
pub(super) struct Surroundings {
    nearest: Vec<Neighbour>,
    horizon: f64,
}

/// A list for each row, or None if they would not pay. For several `tables`, the distances are
/// lower bounds.
pub(super) fn lists(
    tables: &[Matrix],
    k: usize,
    cancel: &Cancel,
) -> Result<Option<Vec<Surroundings>>> {
    let length = 3 * k + 8;
    match tables {
        [x, ..] if length * x.rows() * size_of::<Neighbour>() > BUDGET_BYTES => Ok(None),
        [x] => Survey::new(*x, length, cancel)?
            .lists(1, |exact| exact)
            .map(Some),
        [x, ..] if x.rows() > ROWS_PER_LISTED * length => guided_lists(tables, k, length, cancel),
        _ => Ok(None),
    }
}

/// None unless a trial shows that the lists of a guide would settle most queries.
fn guided_lists(
    tables: &[Matrix],
    k: usize,
    length: usize,
    cancel: &Cancel,
) -> Result<Option<Vec<Surroundings>>> {
    let Some(guide) = Guide::new(tables, cancel)? else {
        return Ok(None);
    };
    let (x, at_least) = (tables[0], |distance| guide.at_least(distance));
    let survey = Survey::new(
        Matrix::new(&guide.values, x.rows(), x.cols()),
        length,
        cancel,
    )?;
    let (step, once) = (x.rows() / TRIAL_ROWS, vec![1; x.rows()]);
    let values = |row: usize| x.columns().map(move |column| &column[row]);
    let settles = |(known, row): &(Surroundings, usize)| {
        let measure = |listed: &Neighbour| distance(values(*row), values(listed.row as usize));
        known.select(&once, measure, &mut Nearest::new(Reach::exact(k + 1)))
    };
    let tried = survey
        .lists(step, at_least)?
        .into_iter()
        .zip((0..).step_by(step));
    match tried.filter(settles).count() >= TRIAL_ROWS * 3 / 4 {
        true => survey.lists(1, at_least).map(Some),
        false => Ok(None),
    }
}

/// The search among all rows.
struct Survey<'a> {
    x: Matrix<'a>,
    index: Index,
    length: usize,
    cancel: &'a Cancel,
}

impl<'a> Survey<'a> {
    fn new(x: Matrix<'a>, length: usize, cancel: &'a Cancel) -> Result<Self> {
        let index = Index::new(x, &Vec::from_iter(0..x.rows() as u32))?;
        Ok(Self {
            x,
            index,
            length,
            cancel,
        })
    }

    /// The list of every `step`-th row, with each distance replaced by its `bound`.
    fn lists(&self, step: usize, bound: impl Fn(f64) -> f64 + Sync) -> Result<Vec<Surroundings>> {
        let bounded = |near: &Neighbour| Neighbour {
            distance: bound(near.distance),
            ..*near
        };
        let keep = |_, near: &[Neighbour], list: &mut Surroundings| {
            list.nearest = near.iter().take(self.length).map(bounded).collect();
            list.horizon = near
                .get(self.length)
                .map_or(f64::INFINITY, |next| bound(next.distance));
        };
        let mut lists = vec![Surroundings::default(); self.x.rows().div_ceil(step)];
        let (asked, reach) = (
            (0..).step_by(step).zip(&mut lists),
            Reach::exact(self.length + 1),
        );
        self.index.search(self.x, asked, reach, self.cancel, keep)?;
        Ok(lists)
    }
}

impl Surroundings {
    /// Puts the drawn rows within reach in `near`, and tells whether that is all of them.
    #[inline]
    pub fn select(
        &self,
        copies: &[u32],
        measure: impl Fn(&Neighbour) -> f64,
        near: &mut Nearest,
    ) -> bool {
        near.clear();
        for listed in &self.nearest {
            if listed.distance > near.radius {
                break;
            }
            let copies = copies[listed.row as usize];
            if copies > 0 {
                near.offer(measure(listed), (listed.row, copies));
            }
        }
        near.radius < self.horizon || self.horizon.is_infinite()
    }
}
