//! Confusion tables and the statistics read from them. Rows are predictions, columns the truth.

use super::class_of;
use crate::data::Matrix;

/// The column-major table of `classes` by `classes` counts.
pub fn count_pairs(pred: &[i32], obs: &[i32], classes: usize) -> Vec<u32> {
    if classes == 2 {
        return count_two_classes(pred, obs);
    }
    let mut cells = vec![0; classes * classes];
    for (row, col) in known_pairs(pred, obs, classes) {
        cells[col * classes + row] += 1;
    }
    cells
}

/// Four sums vectorise, whereas increments of so few cells would wait for each other.
fn count_two_classes(pred: &[i32], obs: &[i32]) -> Vec<u32> {
    crate::linalg::vectorized(
        #[inline(always)]
        || {
            let mut cells = [0; 4];
            for (&p, &o) in pred.iter().zip(obs) {
                cells[0] += u32::from((p == 1) & (o == 1));
                cells[1] += u32::from((p == 2) & (o == 1));
                cells[2] += u32::from((p == 1) & (o == 2));
                cells[3] += u32::from((p == 2) & (o == 2));
            }
            cells.to_vec()
        },
    )
}

fn known_pairs<'a>(
    pred: &'a [i32],
    obs: &'a [i32],
    classes: usize,
) -> impl Iterator<Item = (usize, usize)> + 'a {
    let pairs = pred.iter().zip(obs);
    pairs.filter_map(move |(&p, &o)| class_of(p, classes).zip(class_of(o, classes)))
}

/// McNemar's statistic for symmetry: continuity-corrected for two classes, Bowker's for more.
pub fn asymmetry(table: Matrix) -> f64 {
    let classes = table.rows();
    let correction = if classes == 2 { 1.0 } else { 0.0 };
    let above = (0..classes).flat_map(|col| (0..col).map(move |row| (row, col)));
    let terms = above.map(|(row, col)| {
        let (upper, lower) = (table.get(row, col), table.get(col, row));
        let gap = (upper - lower).abs();
        let gap = if gap > 0.0 { gap - correction } else { 0.0 };
        gap * gap / (upper + lower)
    });
    terms.sum()
}

/// `(row, column, count)`
fn cells(table: Matrix<'_>) -> impl Iterator<Item = (usize, usize, f64)> + '_ {
    table.columns().enumerate().flat_map(|(col, counts)| {
        (counts.iter().enumerate()).map(move |(row, &count)| (row, col, count))
    })
}

/// The diagonal and the margins of a table, which decide every statistic but [`asymmetry`].
#[derive(Debug, Clone, PartialEq)]
pub struct Margins {
    hits: Vec<f64>,
    predicted: Vec<f64>,
    actual: Vec<f64>,
    total: f64,
}

impl Margins {
    /// From the cells `(row, column, count)`.
    fn new(classes: usize, cells: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        let [mut hits, mut predicted, mut actual] = [(); 3].map(|()| vec![0.0; classes]);
        cells.for_each(|(row, col, count)| {
            predicted[row] += count;
            actual[col] += count;
            hits[col] += if row == col { count } else { 0.0 };
        });
        let total = actual.iter().sum();
        Self {
            hits,
            predicted,
            actual,
            total,
        }
    }

    pub fn of_table(table: Matrix) -> Self {
        Self::new(table.rows(), cells(table))
    }

    pub fn of_labels(pred: &[i32], obs: &[i32], classes: usize) -> Self {
        if classes.saturating_mul(classes) > pred.len() {
            let cells = known_pairs(pred, obs, classes).map(|(row, col)| (row, col, 1.0));
            return Self::new(classes, cells);
        }
        let cells = Vec::from_iter(count_pairs(pred, obs, classes).into_iter().map(f64::from));
        Self::of_table(Matrix::new(&cells, classes, classes))
    }

    pub fn total(&self) -> f64 {
        self.total
    }

    pub fn correct(&self) -> f64 {
        self.hits.iter().sum()
    }

    pub fn accuracy(&self) -> f64 {
        self.correct() / self.total
    }

    /// The accuracy of always predicting the commonest class.
    pub fn no_information_rate(&self) -> f64 {
        self.actual.iter().copied().fold(0.0, f64::max) / self.total
    }

    /// Cohen's kappa.
    pub fn kappa(&self) -> f64 {
        let margins = self.predicted.iter().zip(&self.actual);
        let chance: f64 = margins
            .map(|(p, a)| (p / self.total) * (a / self.total))
            .sum();
        (self.accuracy() - chance) / (1.0 - chance)
    }

    /// The classes flagged `positive`, as one, against the others.
    pub fn of_sides(table: Matrix, positive: &[bool]) -> Binary {
        let side = |class: usize| usize::from(!positive[class]);
        let sides = cells(table).map(|(row, col, count)| (side(row), side(col), count));
        Self::new(2, sides).against_rest(0)
    }

    /// One class against all the others.
    pub fn against_rest(&self, class: usize) -> Binary {
        Binary {
            hits: self.hits[class],
            predicted: self.predicted[class],
            actual: self.actual[class],
            total: self.total,
        }
    }
}

/// A two-by-two table. A rate is `None` when the rows that it is a share of do not exist.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Binary {
    hits: f64,
    predicted: f64,
    actual: f64,
    total: f64,
}

fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

impl Binary {
    /// The number of values in [`Self::statistics`].
    pub const STATISTICS: usize = 11;

    fn true_negatives(self) -> f64 {
        // Fractional counts can round to just below zero.
        ((self.total - self.actual) - (self.predicted - self.hits)).max(0.0)
    }

    pub fn sensitivity(self) -> Option<f64> {
        share(self.hits, self.actual)
    }

    pub fn specificity(self) -> Option<f64> {
        share(self.true_negatives(), self.total - self.actual)
    }

    pub fn precision(self) -> Option<f64> {
        share(self.hits, self.predicted)
    }

    /// The positive and the negative predictive value, at `prevalence` or else the table's own.
    pub fn predictive_values(self, prevalence: Option<f64>) -> [Option<f64>; 2] {
        match (self.sensitivity().zip(self.specificity()), prevalence) {
            // Bayes' rule even at the table's own prevalence: it rounds, and so prints, as caret's.
            (Some((sensitivity, specificity)), _) => {
                let prior = prevalence.unwrap_or(self.actual / self.total);
                let (found, cleared) = (sensitivity * prior, specificity * (1.0 - prior));
                [
                    Some(found / (found + (1.0 - specificity) * (1.0 - prior))),
                    Some(cleared / ((1.0 - sensitivity) * prior + cleared)),
                ]
            }
            (None, Some(_)) => [None, None],
            (None, None) => [
                self.precision(),
                share(self.true_negatives(), self.total - self.predicted),
            ],
        }
    }

    /// The harmonic mean of precision and recall, in which recall counts `beta` times as much.
    pub fn f_measure(self, beta: f64) -> Option<f64> {
        if self.hits == 0.0 {
            return share(0.0, self.predicted + self.actual);
        }
        let (precision, recall) = self.precision().zip(self.sensitivity())?;
        Some(match beta * beta {
            f64::INFINITY => recall,
            weight => (1.0 + weight) * precision * recall / (weight * precision + recall),
        })
    }

    pub fn detection_rate(self) -> f64 {
        self.hits / self.total
    }

    pub fn balanced_accuracy(self) -> Option<f64> {
        Some((self.sensitivity()? + self.specificity()?) / 2.0)
    }

    /// A row of caret's `byClass`.
    pub fn statistics(self, prevalence: Option<f64>, beta: f64) -> [Option<f64>; Self::STATISTICS] {
        let [positive_value, negative_value] = self.predictive_values(prevalence);
        [
            self.sensitivity(),
            self.specificity(),
            positive_value,
            negative_value,
            self.precision(),
            self.sensitivity(),
            self.f_measure(beta),
            Some(prevalence.unwrap_or(self.actual / self.total)),
            Some(self.detection_rate()),
            Some(self.predicted / self.total),
            self.balanced_accuracy(),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_codes_are_not_counted() {
        let (pred, obs) = ([1, 2, i32::MIN, 2, 0], [1, 1, 2, 2, 1]);
        assert_eq!(count_pairs(&pred, &obs, 2), [1, 1, 0, 1]);
        assert_eq!(count_pairs(&pred, &obs, 3), [1, 1, 0, 0, 1, 0, 0, 0, 0]);
        assert_eq!(Margins::of_labels(&pred, &obs, 3).total(), 3.0);
    }

    #[test]
    fn statistics_of_a_small_table() {
        let table = Matrix::new(&[20.0, 10.0, 5.0, 15.0], 2, 2);
        let margins = Margins::of_table(table);
        assert_eq!(margins.accuracy(), 0.7);
        assert!((margins.kappa() - 0.4).abs() < 1e-15);
        assert_eq!(margins.against_rest(0).specificity(), Some(0.75));
        assert_eq!(asymmetry(table), 16.0 / 15.0);
    }

    #[test]
    fn f_is_undefined_only_for_a_class_that_never_appears() {
        let margins = Margins::of_labels(&[2, 2], &[1, 2], 3);
        assert_eq!(margins.against_rest(0).f_measure(1.0), Some(0.0));
        assert_eq!(margins.against_rest(2).f_measure(1.0), None);
    }
}
