//! Scores for several labels at once, against a 0/1 matrix of the relevant ones.

use super::mean_of_known;
use crate::data::Matrix;
use crate::tasks::each;
use crate::{Cancel, Result};
use std::ops::Range;

/// Hamming loss, ranking loss, one-error, coverage and average precision.
type Measures = [f64; 5];

/// The rows that one task measures.
const BLOCK: usize = 2048;

/// The means over `rows`. Tied labels all take the worst of their ranks. A row with no relevant or
/// no irrelevant label has nothing to rank, and counts for the Hamming loss only.
pub fn measures(
    score: Matrix,
    truth: Matrix,
    rows: Range<usize>,
    threshold: f64,
    cancel: &Cancel,
) -> Result<Measures> {
    let blocks = each(rows.len().div_ceil(BLOCK), cancel, &|block| {
        let mut labels = Vec::new();
        let measure = |row| {
            labels.clear();
            labels.extend((0..score.cols()).map(|col| (score.get(row, col), truth.get(row, col))));
            measure_row(&mut labels, threshold)
        };
        Ok(Vec::from_iter(
            rows.clone().skip(block * BLOCK).take(BLOCK).map(measure),
        ))
    })?;
    Ok(std::array::from_fn(|measure| {
        mean_of_known(blocks.iter().flatten().map(|row| row[measure]))
    }))
}

/// `labels` holds `(score, truth)`.
fn measure_row(labels: &mut [(f64, f64)], threshold: f64) -> Measures {
    if labels
        .iter()
        .any(|(score, truth)| score.is_nan() || truth.is_nan())
    {
        return [f64::NAN; 5];
    }
    let count = labels.len() as f64;
    let wrong = labels
        .iter()
        .filter(|&&(score, truth)| (score >= threshold) != (truth == 1.0));
    let hamming = wrong.count() as f64 / count;

    labels.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (mut rank, mut relevant) = (0.0, 0.0);
    let (mut misordered, mut precisions, mut worst_rank) = (0.0, 0.0, 0.0);
    let mut top_is_wrong = None;
    for tied in labels.chunk_by(|a, b| a.0 == b.0) {
        let found: f64 = tied.iter().map(|(_, truth)| truth).sum();
        rank += tied.len() as f64;
        relevant += found;
        top_is_wrong.get_or_insert(relevant < rank);
        if found > 0.0 {
            misordered += found * (rank - relevant);
            precisions += found * relevant / rank;
            worst_rank = rank;
        }
    }
    if relevant == 0.0 || relevant == count {
        return [hamming, f64::NAN, f64::NAN, f64::NAN, f64::NAN];
    }
    [
        hamming,
        misordered / (relevant * (count - relevant)),
        f64::from(top_is_wrong == Some(true)),
        worst_rank - 1.0,
        precisions / relevant,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_take_their_worst_rank() {
        let mut labels = [(0.8, 1.0), (0.8, 0.0), (0.3, 1.0), (0.1, 0.0)];
        let expected = [0.5, 0.5, 1.0, 2.0, (0.5 + 2.0 / 3.0) / 2.0];
        assert_eq!(measure_row(&mut labels, 0.5), expected);
    }
}
