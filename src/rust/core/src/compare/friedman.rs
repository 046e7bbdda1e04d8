//! Friedman's test of several models over several data sets.

use super::quotient;
use super::ranks::{doubled_ranks, Rounded};
use crate::data::Matrix;
use crate::{Cancel, Result};

#[derive(Debug, Clone)]
pub struct Friedman {
    pub mean_ranks: Vec<f64>,
    pub chi_square: f64,
    /// Iman and Davenport's F.
    pub f: f64,
}

/// `losses` has a row per data set. The smallest of a row has rank 1.
pub fn friedman(losses: Matrix, correct_ties: bool, cancel: &Cancel) -> Result<Friedman> {
    let (sets, models) = (losses.rows() as f64, losses.cols() as f64);
    let middle = (models + 1.0) / 2.0;
    let mut excess = vec![0.0; losses.cols()];
    let mut squares = 0.0;
    for row in 0..losses.rows() {
        let scores = Vec::from_iter(losses.columns().map(|column| Rounded::new(column[row])));
        for (sum, doubled) in excess.iter_mut().zip(doubled_ranks(&scores, cancel)?) {
            let centred = doubled as f64 / 2.0 - middle;
            *sum += centred;
            squares += centred * centred;
        }
    }
    if !correct_ties {
        squares = sets * models * (models * models - 1.0) / 12.0;
    }
    // Sums of quarters are exact, so perfect agreement leaves a residual of exactly zero.
    let between: f64 = excess.iter().map(|sum| sum * sum).sum();
    Ok(Friedman {
        mean_ranks: excess.iter().map(|sum| middle + sum / sets).collect(),
        chi_square: quotient((models - 1.0) * between, squares),
        f: quotient((sets - 1.0) * between, (sets * squares - between).max(0.0)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn perfect_agreement_is_infinitely_significant() {
        let losses = Matrix::new(&[1.0, 4.0, 2.0, 5.0, 3.0, 6.0], 2, 3);
        let result = friedman(losses, true, &Cancel::default()).unwrap();
        assert_eq!(result.mean_ranks, [1.0, 2.0, 3.0]);
        assert_eq!((result.chi_square, result.f), (4.0, f64::INFINITY));
    }
}
