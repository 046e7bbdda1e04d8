//! The donors of nearest-neighbour imputation.

use super::tie_tree::TieTree;
use crate::data::Matrix;
use crate::learners::neighbours::{Index, Neighbour, Reach};
use crate::{Cancel, Error, Result};
use rayon::prelude::*;
use std::collections::HashMap;

/// The share by which squared distances may differ and yet be ordered by caret's search alone.
const ROUNDING: f64 = 1e-12;

/// For each row of `incomplete`, one after another, the `k` rows of `complete` nearest to it.
///
/// Distances use the columns that the row has. Of rows equally near, caret's are taken.
pub fn donors(complete: Matrix, incomplete: Matrix, k: usize, cancel: &Cancel) -> Result<Vec<u32>> {
    if !(1..=complete.rows()).contains(&k) || complete.cols() != incomplete.cols() {
        return Err(Error::input(
            "The complete rows do not suit the imputation.",
        ));
    }
    let index = Index::new(complete, &Vec::from_iter(0..complete.rows() as u32))?;
    let mut donors = vec![u32::MAX; incomplete.rows() * k];
    let mut tied = vec![false; incomplete.rows()];
    let take = |_, found: &[Neighbour], (out, tied): (&mut [u32], &mut bool)| {
        (out.iter_mut().zip(found)).for_each(|(donor, near)| *donor = near.row);
        *tied = found.len() > k;
    };
    let asked = (0..).zip(donors.chunks_mut(k).zip(&mut tied));
    let reach = Reach {
        k,
        tolerance: ROUNDING,
    };
    index.search(incomplete, asked, reach, cancel, take)?;
    if donors.contains(&u32::MAX) {
        return Err(Error::input(
            "A row is too far from the others to be imputed.",
        ));
    }
    let unsettled = donors
        .chunks_mut(k)
        .enumerate()
        .filter(|&(row, _)| tied[row]);
    settle_ties(complete, incomplete, unsettled, cancel)?;
    Ok(donors)
}

/// Rows that have the same columns share a tree.
fn settle_ties<'a>(
    complete: Matrix,
    incomplete: Matrix,
    unsettled: impl Iterator<Item = (usize, &'a mut [u32])>,
    cancel: &Cancel,
) -> Result<()> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (row, donors) in unsettled {
        let known = (0..incomplete.cols()).filter(|&col| !incomplete.get(row, col).is_nan());
        groups
            .entry(Vec::from_iter(known))
            .or_default()
            .push((row, donors));
    }
    groups.remove(&Vec::new());
    groups.into_par_iter().try_for_each(|(known, rows)| {
        let columns = known.iter().map(|&col| complete.column(col));
        let tree = TieTree::new(columns.collect(), cancel)?;
        rows.into_par_iter().try_for_each(|(row, donors)| {
            let query = Vec::from_iter(known.iter().map(|&col| incomplete.get(row, col)));
            tree.search(&query, donors);
            cancel.spend(complete.rows() * known.len())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_skip_the_missing_column() {
        let complete = Matrix::new(&[0.0, 5.0, 9.0, 100.0, 200.0, 300.0], 3, 2);
        let incomplete = Matrix::new(&[8.0, f64::NAN, f64::NAN, 120.0], 2, 2);
        let found = donors(complete, incomplete, 2, &Cancel::default());
        assert_eq!(found.unwrap(), [2, 1, 0, 1]);
    }
}
