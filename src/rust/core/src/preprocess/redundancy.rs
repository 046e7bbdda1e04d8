//! Which member of each highly correlated pair to drop: the one more correlated with the rest.

use super::summary::sum;
use crate::data::Matrix;
use crate::linalg::{add_scaled, dot};
use crate::tree::keep_flagged;

/// Running sums that differ by less than this are equal but for rounding.
const TIE: f64 = 1e-12;

/// A pair above the cutoff.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Verdict {
    pub pair: [usize; 2],
    /// The mean absolute correlations that were compared.
    pub means: [f64; 2],
    pub dropped: usize,
}

/// How far a row's weighted mean is from its column's, at most. It is not finite if a value is not.
///
/// One pass in the order of memory finds this, where comparing cells would jump about.
pub fn asymmetry(r: Matrix) -> f64 {
    let weights = Vec::from_iter((1..=r.cols()).map(|j| (j as f64).sqrt()));
    let mut gaps = vec![0.0; r.cols()];
    for (j, column) in r.columns().enumerate() {
        add_scaled(&mut gaps, weights[j], column);
        gaps[j] -= dot(column, &weights);
    }
    let widest = gaps.into_iter().map(f64::abs).max_by(f64::total_cmp);
    widest.map_or(0.0, |gap| gap / weights.iter().sum::<f64>())
}

/// The leading halves of the digits add up exactly, so the same values in another order tie.
fn absolute_sum(column: &[f64]) -> f64 {
    const SPLITTER: f64 = (1u64 << 26) as f64;
    let coarse = |r: f64| r.abs() + SPLITTER - SPLITTER;
    sum(column, coarse) + sum(column, |r| r.abs() - coarse(r))
}

/// Judges every pair of the upper triangle by means that are computed once.
///
/// Returns the dropped columns in caret's order: second members of their pair, then first ones.
pub fn by_fixed_means(r: Matrix, cutoff: f64, mut record: impl FnMut(Verdict)) -> Vec<usize> {
    let means = Vec::from_iter(r.columns().map(|c| absolute_sum(c) / r.cols() as f64));
    let (mut as_second, mut as_first) = (vec![false; r.cols()], vec![false; r.cols()]);
    let (mut partners, mut firsts) = (Vec::new(), Vec::new());
    for (j, column) in r.columns().enumerate() {
        let above = column[..j].iter().map(|value| value.abs() > cutoff);
        keep_flagged(&mut partners, above.enumerate());
        for &i in &partners {
            let second_goes = means[j] - means[i] > 4.0 * f64::EPSILON * means[j];
            as_second[j] |= second_goes;
            if !(second_goes | as_first[i]) {
                as_first[i] = true;
                firsts.push(i);
            }
            record(Verdict {
                pair: [i, j],
                means: [means[i], means[j]],
                dropped: if second_goes { j } else { i },
            });
        }
    }
    firsts.retain(|&i| !as_second[i]);
    let seconds = (0..r.cols()).filter(|&j| as_second[j]);
    seconds.chain(firsts).collect()
}

/// Visits columns from the most correlated down, and leaves dropped ones out of later means.
///
/// As in caret, the first column's mean is held against that of all columns but the second.
/// Returns the dropped columns in the order of the visit.
pub fn by_current_means(r: Matrix, cutoff: f64, mut record: impl FnMut(Verdict)) -> Vec<usize> {
    let off_diagonal = |(j, column): (usize, &[f64])| absolute_sum(column) - column[j].abs();
    let mut sums = Vec::from_iter(r.columns().enumerate().map(off_diagonal));
    let mut order = Vec::from_iter(0..r.cols());
    order.sort_by(|&a, &b| sums[b].total_cmp(&sums[a]));
    let mut kept = vec![true; r.cols()];
    for (position, &i) in order.iter().enumerate() {
        for &j in &order[position + 1..] {
            if !(kept[i] && kept[j] && r.get(j, i).abs() > cutoff) {
                continue;
            }
            let rest = (0..r.cols()).filter(|&k| kept[k] && k != j);
            let (others, total) = rest.fold((0.0, 0.0), |(n, sum), k| (n + 1.0, sum + sums[k]));
            let means = [sums[i] / others, total / (others * others)];
            let dropped = if means[0] - means[1] > TIE { i } else { j };
            kept[dropped] = false;
            for (sum, correlation) in sums.iter_mut().zip(r.column(dropped)) {
                *sum -= correlation.abs();
            }
            record(Verdict {
                pair: [i, j],
                means,
                dropped,
            });
        }
    }
    order.retain(|&j| !kept[j]);
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_rules_drop_the_hub() {
        let values = [1.0, 0.8, 0.1, 0.8, 1.0, -0.8, 0.1, -0.8, 1.0];
        let r = Matrix::new(&values, 3, 3);
        assert_eq!(by_current_means(r, 0.7, |_| {}), [1]);
        assert_eq!(by_fixed_means(r, 0.7, |_| {}), [1]);
    }
}
