//! The outcome as a tree sees it: the risk of a node, and the impurity that a split removes.

use super::Settings;
use crate::data::{row_counts, Dataset, Outcome};

/// A training row, with its repeats.
#[derive(Debug, Clone, Copy, Default)]
pub struct Case {
    /// The case weight times the repeats, and times the altered prior of the class.
    pub mass: f64,
    /// The outcome, or the class.
    pub target: f64,
    pub count: u32,
    pub class: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Impurity {
    Variance,
    Gini,
    Entropy,
}

pub struct Criterion<'a> {
    pub data: &'a Dataset<'a>,
    pub impurity: Impurity,
    /// By row of the data; zero for rows that are not trained on.
    pub cases: Vec<Case>,
    /// Up to the last class that has training rows, as in rpart.
    pub classes: usize,
    /// What a unit of weight counts for in a node's risk, and in its impurity, by class.
    priors: Vec<f64>,
    pub altered: Vec<f64>,
    /// rpart's probabilities, but not its classes, discount a class that weighs less than one.
    discounts: Vec<f64>,
    losses: &'a [f64],
    /// Whether sums of weights are free of rounding, and whether risks are too.
    pub whole_weights: bool,
    pub whole_risks: bool,
    /// Whether rpart meets the training rows in the order of the data.
    pub in_order: bool,
    /// `n * ln(n)` for all sums of masses, if those are counts.
    entropies: Vec<f64>,
}

/// What a node would predict as a leaf.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    pub count: usize,
    pub risk: f64,
    /// The mean or the class.
    pub outcome: f64,
    pub probabilities: Vec<f64>,
    /// Whether rounding chose between two classes.
    pub fragile: bool,
    /// The masses by class, or the one mass.
    pub masses: Vec<f64>,
    /// The mean target.
    pub mean: f64,
    /// See [`Criterion::purity`].
    pub purity: f64,
}

impl<'a> Criterion<'a> {
    pub fn new(data: &'a Dataset<'a>, train: &[u32], settings: &'a Settings) -> Self {
        let case = |(row, count): (usize, u32)| {
            let (target, class) = match &data.y {
                Outcome::Numeric(y) => (y[row], 0),
                Outcome::Classes { codes, .. } => (codes[row].into(), codes[row]),
                Outcome::Labels(_) => (f64::NAN, 0),
            };
            let mass = data.weight(row) * f64::from(count);
            Case {
                mass,
                target,
                count,
                class,
            }
        };
        let counts = row_counts(train, data.rows()).into_iter();
        let whole = |values: &[f64]| values.iter().all(|value| value.fract() == 0.0);
        let whole_weights = data.weights.is_none_or(whole);
        let mut criterion = Self {
            data,
            impurity: match data.y.width() {
                0 => Impurity::Variance,
                _ if settings.information => Impurity::Entropy,
                _ => Impurity::Gini,
            },
            cases: counts.enumerate().map(case).collect(),
            classes: 0,
            priors: Vec::new(),
            altered: Vec::new(),
            discounts: Vec::new(),
            losses: &settings.losses,
            whole_weights,
            whole_risks: data.y.width() > 0
                && whole_weights
                && settings.priors.is_empty()
                && whole(&settings.losses),
            in_order: train.is_sorted(),
            entropies: Vec::new(),
        };
        if data.y.width() > 0 {
            criterion.apply_priors(&settings.priors);
        }
        let counted =
            data.weights.is_none() && settings.priors.is_empty() && settings.losses.is_empty();
        if criterion.impurity == Impurity::Entropy && counted {
            criterion.entropies = (0..=train.len()).map(|n| x_log_x(n as f64)).collect();
        }
        criterion
    }

    /// Folds the losses into altered priors (Therneau and Atkinson, 1997, section 3.2).
    fn apply_priors(&mut self, given: &[f64]) {
        let mut sizes = vec![0.0; self.data.y.width()];
        for case in &self.cases {
            sizes[case.class as usize] += case.mass;
        }
        self.classes = sizes
            .iter()
            .rposition(|&size| size > 0.0)
            .map_or(1, |last| last + 1);
        self.discounts = sizes.iter().map(|size| size.min(1.0)).collect();
        let total: f64 = sizes.iter().sum();
        let shares = Vec::from_iter(sizes[..self.classes].iter().map(|size| size / total));
        let priors = if given.is_empty() { &shares } else { given };
        let (mut at_stake, mut all) = (vec![0.0; self.classes], 0.0);
        for (truth, at_stake) in at_stake.iter_mut().enumerate() {
            for guess in 0..self.classes {
                *at_stake += priors[truth] * self.loss(truth, guess);
                all += priors[truth] * self.loss(truth, guess);
            }
        }
        let per_share = |values: &[f64], unit: f64| {
            let ratio = |(value, &share): (&f64, &f64)| {
                if share > 0.0 && unit > 0.0 {
                    value / (unit * share)
                } else {
                    1.0
                }
            };
            Vec::from_iter(values.iter().zip(&shares).map(ratio))
        };
        (self.priors, self.altered) = (per_share(priors, 1.0), per_share(&at_stake, all));
        for case in self.cases.iter_mut().filter(|case| case.count > 0) {
            case.mass *= self.altered[case.class as usize];
        }
    }

    fn loss(&self, truth: usize, guess: usize) -> f64 {
        let given = self.losses.get(guess * self.data.y.width() + truth);
        given.map_or(f64::from(truth != guess), |&loss| loss)
    }

    pub fn summarise(&self, rows: &[u32]) -> Summary {
        let cases = || rows.iter().map(|&row| (row, &self.cases[row as usize]));
        let mut summary = Summary {
            masses: vec![0.0; self.classes.max(1)],
            ..Summary::default()
        };
        let (mut weights, mut sum) = (summary.masses.clone(), 0.0);
        for (row, case) in cases() {
            summary.count += case.count as usize;
            summary.masses[case.class as usize] += case.mass;
            weights[case.class as usize] += self.data.weight(row as usize) * f64::from(case.count);
            sum += case.mass * case.target;
        }
        summary.mean = sum / summary.masses.iter().sum::<f64>();
        if self.classes > 0 {
            summary.purity = self.purity(summary.masses.iter().copied());
            self.classify(&mut summary, &weights);
        } else {
            let squares = cases().map(|(_, case)| case.mass * (case.target - summary.mean).powi(2));
            (summary.risk, summary.outcome) = (squares.sum(), summary.mean);
        }
        summary
    }

    /// The count, masses, mean and purity of a node without some of its `rows`.
    pub fn without(&self, node: &Summary, rows: impl Iterator<Item = u32>) -> Summary {
        let (mut count, mut masses, mut excess) = (node.count, node.masses.clone(), 0.0);
        for case in rows.map(|row| &self.cases[row as usize]) {
            count -= case.count as usize;
            masses[case.class as usize] -= case.mass;
            excess += case.mass * (case.target - node.mean);
        }
        let mean = node.mean - excess / masses.iter().sum::<f64>();
        Summary {
            count,
            purity: self.purity(masses.iter().copied()),
            masses,
            mean,
            ..Summary::default()
        }
    }

    fn classify(&self, summary: &mut Summary, weights: &[f64]) {
        let shares = Vec::from_iter(
            weights
                .iter()
                .zip(&self.priors)
                .map(|(weight, prior)| weight * prior),
        );
        let risk = |guess| {
            (0..self.classes)
                .map(|truth| shares[truth] * self.loss(truth, guess))
                .sum()
        };
        let risks: Vec<f64> = (0..self.classes).map(risk).collect();
        let best = (0..self.classes).fold(0, |a, b| if risks[b] < risks[a] { b } else { a });
        let close = risks
            .iter()
            .filter(|&&risk| risk <= risks[best] * (1.0 + 1e-10));
        summary.fragile = !self.whole_risks && close.count() > 1;
        (summary.risk, summary.outcome) = (risks[best], best as f64);
        let shares = Vec::from_iter(shares.iter().zip(&self.discounts).map(|(a, b)| a * b));
        let total: f64 = shares.iter().sum();
        summary.probabilities = shares.iter().map(|share| share / total).collect();
        summary.probabilities.resize(self.data.y.width(), 0.0);
    }

    /// A class's term in the purity of a side, or under entropy also that of its total mass.
    #[inline(always)]
    fn term(&self, mass: f64) -> f64 {
        match self.impurity {
            Impurity::Entropy if self.entropies.is_empty() => x_log_x(mass),
            Impurity::Entropy => self.entropies[(mass + 0.5) as u32 as usize],
            _ => mass * mass,
        }
    }

    /// The negative impurity of a side, but for a constant, from the masses of its classes.
    pub fn purity(&self, masses: impl Iterator<Item = f64>) -> f64 {
        let (terms, mass) = masses.fold((0.0, 0.0), |(terms, sum), mass| {
            (terms + self.term(mass), sum + mass)
        });
        match self.impurity {
            Impurity::Entropy => terms - self.term(mass),
            _ => terms / mass,
        }
    }
}

#[inline(always)]
fn x_log_x(x: f64) -> f64 {
    if x > 0.0 {
        x * x.ln()
    } else {
        0.0
    }
}
