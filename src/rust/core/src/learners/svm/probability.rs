//! From decision values to class probabilities.

use ndarray::Array2;

/// The pairs of `count` classes, in the order of their machines.
pub fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// From one row's decisions, a machine for each pair, to the probabilities of `count` classes.
/// Without `sigmoids`, to their votes.
pub fn class_scores(
    decisions: impl Iterator<Item = f64>,
    sigmoids: Option<&[Sigmoid]>,
    count: usize,
) -> Vec<f64> {
    if let Some(sigmoids) = sigmoids {
        let first_wins = |(decision, sigmoid): (f64, &Sigmoid)| 1.0 - sigmoid.at(decision);
        return couple(
            &Vec::from_iter(decisions.zip(sigmoids).map(first_wins)),
            count,
        );
    }
    let mut votes = vec![0.0; count];
    for ((a, b), decision) in pairs(count).zip(decisions) {
        votes[if decision < 0.0 { a } else { b }] += 1.0;
    }
    votes
}

/// Platt's (2000) probability of the positive class.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sigmoid {
    pub slope: f64,
    pub intercept: f64,
}

impl Sigmoid {
    pub fn at(&self, decision: f64) -> f64 {
        (1.0 + (-self.slope * decision - self.intercept).exp()).recip()
    }

    /// Logistic regression on Platt's softened labels, by Newton steps that are halved as needed.
    pub fn fit(scored: &[(f64, bool)]) -> Self {
        let positives = scored.iter().filter(|pair| pair.1).count() as f64;
        let negatives = scored.len() as f64 - positives;
        let labels = [
            1.0 / (negatives + 2.0),
            (positives + 1.0) / (positives + 2.0),
        ];
        let mut best = Self {
            slope: 0.0,
            intercept: ((positives + 1.0) / (negatives + 1.0)).ln(),
        };
        let (mut least, mut step) = best.newton(scored, labels);
        for _ in 0..100 {
            let trial = Self {
                slope: best.slope + step[0],
                intercept: best.intercept + step[1],
            };
            let (loss, next) = trial.newton(scored, labels);
            if (least - loss).abs() < 1e-10 * least {
                return trial;
            }
            match loss < least {
                true => (best, least, step) = (trial, loss, next),
                false => step = step.map(|change| change / 2.0),
            }
        }
        best
    }

    /// The loss here, and the step towards its minimum.
    fn newton(&self, scored: &[(f64, bool)], labels: [f64; 2]) -> (f64, [f64; 2]) {
        let (mut loss, mut pull) = (0.0, [0.0; 2]);
        // The small start keeps the Hessian invertible when all decisions are equal.
        let (mut squares, mut mixed, mut total) = (1e-12, 0.0, 1e-12);
        for &(decision, positive) in scored {
            let (link, label) = (
                self.slope * decision + self.intercept,
                labels[usize::from(positive)],
            );
            let tail = (-link.abs()).exp();
            let p = if link > 0.0 { 1.0 } else { tail } / (1.0 + tail);
            loss += link.max(0.0) + (1.0 + tail).ln() - label * link;
            pull = [pull[0] + (label - p) * decision, pull[1] + label - p];
            squares += p * (1.0 - p) * decision * decision;
            mixed += p * (1.0 - p) * decision;
            total += p * (1.0 - p);
        }
        let determinant = squares * total - mixed * mixed;
        let step = [
            total * pull[0] - mixed * pull[1],
            squares * pull[1] - mixed * pull[0],
        ];
        (loss, step.map(|change| change / determinant))
    }
}

/// The probabilities of `count` classes, from the chance that the first of each pair wins.
///
/// This is the second method of Wu, Lin and Weng (2004), but for one thing. kernlab, which makes
/// the final model, reads the upper triangle as if the pairs came column by column. From four
/// classes on that is another order, and resampling has to score the model that users will get.
fn couple(first_wins: &[f64], count: usize) -> Vec<f64> {
    if let [only] = *first_wins {
        return vec![only, 1.0 - only];
    }
    let mut system = Array2::zeros((count + 1, count + 2));
    let by_column = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
    for ((&r, (a, b)), (above, beside)) in first_wins.iter().zip(pairs(count)).zip(by_column) {
        system[[b, a]] = -r * (1.0 - r);
        system[[a, a]] += (1.0 - r) * (1.0 - r);
        system[[above, beside]] = -r * (1.0 - r);
        system[[beside, beside]] += r * r;
    }
    for class in 0..count {
        (system[[class, count]], system[[count, class]]) = (1.0, 1.0);
    }
    system[[count, count + 1]] = 1.0;
    let solution = Vec::from_iter(eliminate(system).take(count).map(|p| p.max(0.0)));
    let total: f64 = solution.iter().sum();
    solution.into_iter().map(|p| p / total).collect()
}

/// Gauss-Jordan elimination with partial pivoting. The last column is the right-hand side.
fn eliminate(system: Array2<f64>) -> impl Iterator<Item = f64> {
    let (size, width) = system.dim();
    let mut cells = system.into_raw_vec_and_offset().0;
    for at in 0..size {
        let magnitude = |row: &usize| cells[row * width + at].abs();
        let best = (at..size)
            .max_by(|a, b| magnitude(a).total_cmp(&magnitude(b)))
            .unwrap_or(at);
        (at..width).for_each(|col| cells.swap(at * width + col, best * width + col));
        for row in (0..size).filter(|&row| row != at) {
            let factor = cells[row * width + at] / cells[at * width + at];
            (at..width)
                .for_each(|col| cells[row * width + col] -= factor * cells[at * width + col]);
        }
    }
    (0..size).map(move |row| cells[row * width + size] / cells[row * width + row])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn consistent_pairs_give_back_their_probabilities() {
        let truth = [0.5, 0.2, 0.3];
        let first_wins = Vec::from_iter(pairs(3).map(|(a, b)| truth[a] / (truth[a] + truth[b])));
        assert!(couple(&first_wins, 3)
            .iter()
            .zip(truth)
            .all(|(p, t)| (p - t).abs() < 1e-12));
    }

    #[test]
    fn separated_decisions_reach_the_softened_labels() {
        let sigmoid = Sigmoid::fit(&[(-1.0, false), (1.0, true), (1.0, true)]);
        assert!(
            (sigmoid.at(1.0) - 0.75).abs() < 1e-6 && (sigmoid.at(-1.0) - 1.0 / 3.0).abs() < 1e-6
        );
    }
}
