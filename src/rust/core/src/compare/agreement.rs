//! Which classifiers are right on the same rows: McNemar's test and Cochran's Q.

use super::quotient;
use crate::{Error, Result};
use std::ops::Range;

/// The code of a missing label.
pub const MISSING: i32 = i32::MIN;

/// Rows graded at a time, so that the scratch space stays in the first-level cache.
const BLOCK: usize = 1024;

#[derive(Debug, Clone, Copy)]
pub enum Labels<'a> {
    Codes(&'a [i32]),
    /// Whole numbers, or NaN.
    Numbers(&'a [f64]),
}

impl Labels<'_> {
    fn rows(&self) -> usize {
        match self {
            Self::Codes(codes) => codes.len(),
            Self::Numbers(numbers) => numbers.len(),
        }
    }

    fn codes<'a>(&'a self, rows: Range<usize>, scratch: &'a mut Vec<i32>) -> Result<&'a [i32]> {
        let numbers = match self {
            Self::Codes(codes) => return Ok(&codes[rows]),
            Self::Numbers(numbers) => &numbers[rows],
        };
        let mut whole = true;
        scratch.clear();
        scratch.extend(numbers.iter().map(|&number| {
            whole &= number.is_nan() | (f64::from(number as i32) == number);
            if number.is_nan() {
                MISSING
            } else {
                number as i32
            }
        }));
        match whole {
            true => Ok(scratch),
            false => Err(Error::input(
                "Numeric class labels must be integers: this test takes classes, not scores.",
            )),
        }
    }
}

/// Counts over the rows in which no label is missing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    pub rows: u64,
    /// The rows that each model gets right.
    pub right: Vec<u64>,
    /// The sum over rows of the squared number of models that are right.
    pub squared_row_totals: u64,
}

/// Without a `truth`, the predictions are themselves marks: 1 for right. With `times`, each row
/// stands for that many.
pub fn tally(
    predictions: &[Labels],
    truth: Option<Labels>,
    times: Option<&[f64]>,
) -> Result<Tally> {
    let rows = predictions.first().map_or(0, Labels::rows);
    let lengths = predictions.iter().chain(&truth).map(Labels::rows);
    if lengths.chain(times.map(<[f64]>::len)).any(|n| n != rows) {
        return Err(Error::input("The labels differ in length."));
    }
    let mut tally = Tally {
        rows: 0,
        right: vec![0; predictions.len()],
        squared_row_totals: 0,
    };
    let mut scratch = vec![Vec::new(); predictions.len()];
    let mut truth_scratch = Vec::new();
    let step = if times.is_some() { 1 } else { BLOCK };
    for start in (0..rows).step_by(step) {
        let block = start..rows.min(start + step);
        let expected = match &truth {
            Some(truth) => truth.codes(block.clone(), &mut truth_scratch)?,
            None => &[1; BLOCK][..block.len()],
        };
        let columns = predictions.iter().zip(&mut scratch);
        let columns = columns.map(|(labels, scratch)| labels.codes(block.clone(), scratch));
        let times = times.map_or(1, |times| times[start] as u64);
        tally.add(&columns.collect::<Result<Vec<_>>>()?, expected, times);
    }
    Ok(tally)
}

impl Tally {
    fn add(&mut self, columns: &[&[i32]], expected: &[i32], times: u64) {
        let complete = &mut [1_u32; BLOCK][..expected.len()];
        for column in columns.iter().chain([&expected]) {
            for (flag, &code) in complete.iter_mut().zip(*column) {
                *flag &= u32::from(code != MISSING);
            }
        }
        let row_totals = &mut [0_u32; BLOCK][..expected.len()];
        for (column, total) in columns.iter().zip(&mut self.right) {
            let mut count = 0;
            let rows = column.iter().zip(expected).zip(&*complete);
            for (((code, expected), flag), row_total) in rows.zip(&mut *row_totals) {
                let right = u32::from(code == expected) & flag;
                *row_total += right;
                count += right;
            }
            *total += times * u64::from(count);
        }
        self.rows += times * u64::from(complete.iter().sum::<u32>());
        self.squared_row_totals +=
            times * row_totals.iter().map(|&n| u64::from(n).pow(2)).sum::<u64>();
    }

    /// The rows that two models both get right, summed over all pairs of models.
    pub fn both_right(&self) -> u64 {
        (self.squared_row_totals - self.right.iter().sum::<u64>()) / 2
    }

    /// In integers, because the terms nearly cancel for large counts.
    pub fn cochran_q(&self) -> f64 {
        let models = self.right.len() as u128;
        let total = u128::from(self.right.iter().sum::<u64>());
        let squares: u128 = self.right.iter().map(|&n| u128::from(n).pow(2)).sum();
        let between = models.saturating_sub(1) * (models * squares - total * total);
        let within = models * total - u128::from(self.squared_row_totals);
        quotient(between as f64, within as f64)
    }
}

/// From the counts of rows that only one of the two models gets right.
pub fn mcnemar_chi_square(only_a: f64, only_b: f64, continuity: bool) -> f64 {
    let gap = ((only_a - only_b).abs() - f64::from(continuity)).max(0.0);
    quotient(gap * gap, only_a + only_b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skips_rows_with_a_missing_label_across_blocks() {
        let a = [1, 2, MISSING, 1].repeat(BLOCK);
        let b = [1.0, 1.0, 1.0, 1.0].repeat(BLOCK);
        let truth = [1.0, 2.0, 1.0, f64::NAN].repeat(BLOCK);
        let predictions = [Labels::Codes(&a), Labels::Numbers(&b)];
        let tally = tally(&predictions, Some(Labels::Numbers(&truth)), None).unwrap();
        let n = BLOCK as u64;
        assert_eq!((tally.rows, tally.both_right()), (2 * n, n));
        assert_eq!(tally.right, [2 * n, n]);
        assert_eq!(tally.cochran_q(), mcnemar_chi_square(n as f64, 0.0, false));
    }

    #[test]
    fn refuses_scores() {
        assert!(tally(&[Labels::Numbers(&[1.0, 0.5])], None, None).is_err());
    }
}
