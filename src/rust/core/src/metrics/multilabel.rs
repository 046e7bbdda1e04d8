//! Scores for several labels at once, against a 0/1 matrix of the relevant ones.

use super::mean_of_known;
use crate::data::Matrix;
use crate::linalg::vectorized;
use crate::tasks::each;
use crate::{Cancel, Result};
use std::array::from_fn;
use std::ops::Range;

/// Hamming loss, ranking loss, one-error, coverage and average precision.
type Measures = [f64; 5];

/// The rows that one task measures.
const BLOCK: usize = 2048;
/// The rows that are measured side by side.
const LANES: usize = 8;
type Lanes = [f64; LANES];
/// Up to this many labels, comparing all pairs in vectors is quicker than sorting.
const MOST_PAIRED: usize = 64;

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
        let mut labels = vec![Label::default(); score.cols()];
        let mut measured = Vec::with_capacity(BLOCK);
        let end = rows.end.min(rows.start + (block + 1) * BLOCK);
        for first in (rows.start + block * BLOCK..end).step_by(LANES) {
            for (col, label) in labels.iter_mut().enumerate() {
                let read = |x: Matrix| from_fn(|lane| x.get((first + lane).min(end - 1), col));
                (label.score, label.truth) = (read(score), read(truth));
            }
            let lanes = vectorized(
                #[inline(always)]
                || measure_lanes(&mut labels, threshold),
            );
            measured.extend(lanes.into_iter().take(end - first));
        }
        Ok(measured)
    })?;
    Ok(from_fn(|measure| {
        mean_of_known(blocks.iter().flatten().map(|row| row[measure]))
    }))
}

/// One label of some rows.
#[derive(Clone, Copy, Default)]
struct Label {
    score: Lanes,
    truth: Lanes,
    /// How many labels score at least as high, and how many of those are relevant.
    rank: Lanes,
    relevant: Lanes,
}

#[inline(always)]
fn rank_by_pairs(labels: &mut [Label]) {
    for at in 0..labels.len() {
        let (score, mut rank, mut relevant) = (labels[at].score, [0.0; LANES], [0.0; LANES]);
        for other in &*labels {
            for lane in 0..LANES {
                let ahead = if other.score[lane] >= score[lane] {
                    1.0
                } else {
                    0.0
                };
                rank[lane] += ahead;
                relevant[lane] += ahead * other.truth[lane];
            }
        }
        (labels[at].rank, labels[at].relevant) = (rank, relevant);
    }
}

fn rank_by_sorting(labels: &mut [Label]) {
    for lane in 0..LANES {
        let mut order = Vec::from_iter(labels.iter().map(|label| label.score[lane]).zip(0..));
        order.sort_unstable_by(|a: &(f64, usize), b| b.0.total_cmp(&a.0));
        let (mut rank, mut relevant) = (0.0, 0.0);
        for tied in order.chunk_by(|a, b| a.0 == b.0) {
            rank += tied.len() as f64;
            relevant += tied
                .iter()
                .map(|&(_, at)| labels[at].truth[lane])
                .sum::<f64>();
            for &(_, at) in tied {
                (labels[at].rank[lane], labels[at].relevant[lane]) = (rank, relevant);
            }
        }
    }
}

#[inline(always)]
fn measure_lanes(labels: &mut [Label], threshold: f64) -> [Measures; LANES] {
    match labels.len() <= MOST_PAIRED {
        true => rank_by_pairs(labels),
        false => rank_by_sorting(labels),
    }
    let flag = |condition: bool| if condition { 1.0 } else { 0.0 };
    let [mut wrong, mut found, mut misordered, mut precisions] = [[0.0; LANES]; 4];
    let [mut worst_rank, mut clean, mut missing] = [[0.0; LANES]; 3];
    for label in &*labels {
        for lane in 0..LANES {
            let (score, truth) = (label.score[lane], label.truth[lane]);
            let (rank, relevant) = (label.rank[lane], label.relevant[lane]);
            missing[lane] += flag(score.is_nan() | truth.is_nan());
            wrong[lane] += flag((score >= threshold) != (truth == 1.0));
            found[lane] += truth;
            misordered[lane] += truth * (rank - relevant);
            precisions[lane] += truth * relevant / rank;
            worst_rank[lane] = f64::max(worst_rank[lane], truth * rank);
            // If any label has only relevant ones ahead of it or tied, so have the top ones.
            clean[lane] += flag(rank == relevant);
        }
    }
    let count = labels.len() as f64;
    from_fn(|lane| match (wrong[lane] / count, found[lane]) {
        _ if missing[lane] > 0.0 => [f64::NAN; 5],
        (hamming, found) if found == 0.0 || found == count => {
            [hamming, f64::NAN, f64::NAN, f64::NAN, f64::NAN]
        }
        (hamming, found) => [
            hamming,
            misordered[lane] / (found * (count - found)),
            flag(clean[lane] == 0.0),
            worst_rank[lane] - 1.0,
            precisions[lane] / found,
        ],
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;

    #[test]
    fn ties_take_their_worst_rank() {
        let (score, truth) = ([0.8, 0.8, 0.3, 0.1], [1.0, 0.0, 1.0, 0.0]);
        let row = |values| Matrix::new(values, 1, 4);
        let found = measures(row(&score), row(&truth), 0..1, 0.5, &Cancel::default());
        assert_eq!(found, Ok([0.5, 0.5, 1.0, 2.0, (0.5 + 2.0 / 3.0) / 2.0]));
    }

    #[test]
    fn both_ways_give_the_same_ranks() {
        let mut random = crate::rng::stream(1, 0);
        let mut draw = |values| from_fn(|_| f64::from(random.random_range(0..values)));
        let label = |_| Label {
            score: draw(9),
            truth: draw(2),
            ..Label::default()
        };
        let mut paired = Vec::from_iter((0..30).map(label));
        let mut sorted = paired.clone();
        rank_by_pairs(&mut paired);
        rank_by_sorting(&mut sorted);
        for (a, b) in paired.iter().zip(&sorted) {
            assert_eq!((a.rank, a.relevant), (b.rank, b.relevant));
        }
    }
}
