//! DeLong's covariance of areas under ROC curves, from one sort per model.

use crate::metrics::ranking::to_key;
use crate::sort::sort_by;
use crate::{Cancel, Error, Result};

/// How one model ranks each row against the rows of the other class.
pub struct Placements {
    pub area: f64,
    /// Per class (negative, positive) and row: its share of pairs in the right order, less `area`.
    excess: [Vec<f64>; 2],
}

/// The scores of one class in ascending order, each with its place among that class's rows.
fn sorted_class(
    scores: &[f64],
    positive: &[bool],
    class: bool,
    cancel: &Cancel,
) -> Result<Vec<(u64, u32)>> {
    let members = scores.iter().zip(positive).filter(|(_, &is)| is == class);
    let mut sorted = Vec::from_iter(members.map(|(&score, _)| to_key(-score)).zip(0..));
    sort_by(&mut sorted, |a, b| a.0.cmp(&b.0), cancel)?;
    Ok(sorted)
}

/// For each of `own`: two points for every one of `others` below it, and one for every tie.
fn doubled_wins(own: &[(u64, u32)], others: &[(u64, u32)]) -> Vec<f64> {
    let mut wins = vec![0.0; own.len()];
    let (mut below, mut through) = (0, 0);
    for &(key, place) in own {
        below += others[below..].iter().take_while(|o| o.0 < key).count();
        through = through.max(below);
        through += others[through..].iter().take_while(|o| o.0 == key).count();
        wins[place as usize] = (below + through) as f64;
    }
    wins
}

impl Placements {
    /// `scores` has no NaN.
    pub fn new(scores: &[f64], positive: &[bool], cancel: &Cancel) -> Result<Self> {
        let sorted = |class| sorted_class(scores, positive, class, cancel);
        let (negatives, positives) = rayon::join(|| sorted(false), || sorted(true));
        let (negatives, positives) = (negatives?, positives?);
        if negatives.len().min(positives.len()) < 2 {
            return Err(Error::input(
                "DeLong's test needs at least two rows of each class in `reference`.",
            ));
        }
        let (n, m) = (negatives.len() as f64, positives.len() as f64);
        let mut of_negatives = doubled_wins(&negatives, &positives);
        let mut of_positives = doubled_wins(&positives, &negatives);
        let area = of_positives.iter().sum::<f64>() / (2.0 * n * m);
        for wins in &mut of_negatives {
            *wins = (2.0 * m - *wins) / (2.0 * m) - area;
        }
        for wins in &mut of_positives {
            *wins = *wins / (2.0 * n) - area;
        }
        let excess = [of_negatives, of_positives];
        Ok(Self { area, excess })
    }

    fn moment(&self, other: &Self, term: impl Fn(f64, f64) -> f64) -> f64 {
        let of_class = |(a, b): (&Vec<f64>, &Vec<f64>)| {
            let count = a.len() as f64;
            a.iter().zip(b).map(|(&a, &b)| term(a, b)).sum::<f64>() / (count * (count - 1.0))
        };
        self.excess.iter().zip(&other.excess).map(of_class).sum()
    }

    /// Of two areas on the same rows.
    pub fn covariance(&self, other: &Self) -> f64 {
        self.moment(other, |a, b| a * b)
    }

    /// Summed directly, because the covariances of similar models nearly cancel.
    pub fn variance_of_difference(&self, other: &Self) -> f64 {
        self.moment(other, |a, b| (a - b) * (a - b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_count_half_whatever_the_sign_of_zero() {
        let scores = [-1.0, 0.0, -0.0, f64::INFINITY];
        let positive = [false, false, true, true];
        let model = Placements::new(&scores, &positive, &Cancel::default()).unwrap();
        assert_eq!(model.area, 0.875);
        assert_eq!(model.covariance(&model), 1.0 / 32.0);
        assert_eq!(model.variance_of_difference(&model), 0.0);
    }
}
