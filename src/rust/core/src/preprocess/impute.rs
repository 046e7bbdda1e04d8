//! The donors of nearest-neighbour imputation.

use crate::data::Matrix;
use crate::learners::neighbours::{Index, Neighbour, Reach};
use crate::{Cancel, Error, Result};

/// For each row of `incomplete`, one after another, the `k` rows of `complete` nearest to it.
///
/// Distances use the columns that the row has. Of rows equally near, the first ones are taken.
pub fn donors(complete: Matrix, incomplete: Matrix, k: usize, cancel: &Cancel) -> Result<Vec<u32>> {
    if !(1..=complete.rows()).contains(&k) || complete.cols() != incomplete.cols() {
        return Err(Error::input(
            "The complete rows do not suit the imputation.",
        ));
    }
    let index = Index::new(complete, &Vec::from_iter(0..complete.rows() as u32))?;
    let mut donors = vec![u32::MAX; incomplete.rows() * k];
    let take = |_, found: &[Neighbour], out: &mut [u32]| {
        (out.iter_mut().zip(found)).for_each(|(donor, near)| *donor = near.row)
    };
    index.search(
        incomplete,
        (0..).zip(donors.chunks_mut(k)),
        Reach::exact(k),
        cancel,
        take,
    )?;
    match !donors.contains(&u32::MAX) {
        true => Ok(donors),
        false => Err(Error::input(
            "A row is too far from the others to be imputed.",
        )),
    }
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
