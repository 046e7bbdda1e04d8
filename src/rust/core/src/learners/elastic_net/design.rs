//! The training rows, standardised.

use super::Settings;
use crate::data::{distinct_rows, Dataset, Matrix};
use crate::linalg::{
    add_scaled, centre, gather, vectorized, weighted_squares, Aligned, CACHE_LINE,
};
use crate::{Error, Result};

/// A column of the data that varies in the training rows.
struct Source {
    column: usize,
    mean: f64,
    spread: f64,
}

/// A column of ones, and then the usable columns with mean zero and variance one.
///
/// They are scaled even if the user asks not to: the penalties then make up for it.
pub struct Design {
    /// Distinct and of positive weight, then weightless fillers up to a whole cache line.
    pub rows: Vec<u32>,
    pub copies: Vec<u32>,
    /// They sum to one.
    pub weights: Aligned,
    /// By column, the multipliers of the absolute and of the squared coefficient.
    pub penalties: Vec<(f64, f64)>,
    /// Whether the data had more columns than rows.
    pub is_wide: bool,
    values: Aligned,
    sources: Vec<Source>,
}

impl Design {
    pub fn new(data: &Dataset, train: &[u32], settings: &Settings) -> Result<Self> {
        let x = data.x.matrix;
        let (rows, copies) = distinct_rows(train, x.rows());
        let weighted = rows
            .into_iter()
            .zip(copies)
            .filter(|row| data.weight(row.0 as usize) > 0.0);
        let (mut rows, mut copies): (Vec<u32>, Vec<u32>) = weighted.unzip();
        let filled = rows.len().next_multiple_of(CACHE_LINE);
        rows.resize(filled, rows.first().map_or(0, |&row| row));
        copies.resize(filled, 0);
        let weight = |(&row, &copies): (&u32, &u32)| data.weight(row as usize) * f64::from(copies);
        let total: f64 = rows.iter().zip(&copies).map(weight).sum();
        let weights = Vec::from_iter(rows.iter().zip(&copies).map(|row| weight(row) / total));
        let mut values = Aligned::zeros(filled * (x.cols() + 1));
        values[..filled].fill(1.0);
        let mut design = Self {
            weights: Aligned::copy_of(&weights),
            penalties: vec![(0.0, 0.0)],
            is_wide: train.len() < x.cols(),
            sources: Vec::new(),
            rows,
            copies,
            values,
        };
        design.add_columns(
            x,
            &penalty_factors(settings, x.cols())?,
            settings.standardize,
        )?;
        Ok(design)
    }

    fn add_columns(&mut self, x: Matrix, factors: &[f64], standardize: bool) -> Result<()> {
        let mut values = Vec::new();
        for (column, &factor) in factors.iter().enumerate().filter(|pair| pair.1.is_finite()) {
            gather(x.column(column), &self.rows, &mut values);
            let mean = centre(&mut values, &self.weights, 1.0);
            let spread = weighted_squares(&values, &self.weights).sqrt();
            if !spread.is_finite() {
                return Err(Error::column(column, "has values too large to square"));
            }
            if spread > 0.0 {
                let (scale, unit) = (spread.recip(), if standardize { 1.0 } else { spread });
                let first = self.width() * values.len();
                add_scaled(&mut self.values[first..][..values.len()], scale, &values);
                self.penalties.push((factor / unit, factor / (unit * unit)));
                self.sources.push(Source {
                    column,
                    mean,
                    spread,
                });
            }
        }
        match self.sources.is_empty() {
            true => Err(Error::input(
                "All predictors are constant in the training rows.",
            )),
            false => Ok(()),
        }
    }

    /// The number of columns, with the intercept's.
    pub fn width(&self) -> usize {
        self.penalties.len()
    }

    pub fn matrix(&self) -> Matrix<'_> {
        let (rows, width) = (self.rows.len(), self.width());
        Matrix::new(&self.values[..rows * width], rows, width)
    }

    /// Other rows of the data in the same layout.
    pub fn standardise(&self, x: Matrix, rows: &[u32]) -> Vec<f64> {
        let mut values = Vec::with_capacity(rows.len() * self.width());
        values.resize(rows.len(), 1.0);
        for Source {
            column,
            mean,
            spread,
        } in &self.sources
        {
            let (column, scale) = (x.column(*column), spread.recip());
            values.extend(
                rows.iter()
                    .map(|&row| (column[row as usize] - mean) * scale),
            );
        }
        values
    }

    /// The linear predictors of standardised `values`, for one set of coefficients after another.
    pub fn links(&self, values: &[f64], coefficients: &[f64]) -> Vec<f64> {
        let rows = values.len() / self.width();
        let sets = coefficients.chunks_exact(self.width());
        let mut links = vec![0.0; rows * sets.len()];
        for (link, set) in links.chunks_exact_mut(rows).zip(sets) {
            add_links(link, values, set);
        }
        links
    }
}

/// Adds the columns in `values`, times their `coefficients`. Four share a pass over `links`.
pub fn add_links(links: &mut [f64], values: &[f64], coefficients: &[f64]) {
    let rows = links.len();
    let terms = values.chunks_exact(rows).zip(coefficients.iter().copied());
    let mut terms = terms.filter(|term| term.1 != 0.0);
    while let Some(a) = terms.next() {
        let [b, c, d] = [(); 3].map(|()| terms.next().unwrap_or((a.0, 0.0)));
        vectorized(
            #[inline(always)]
            || {
                let [a, b, c, d] = [a, b, c, d].map(|term| (&term.0[..rows], term.1));
                for (i, link) in links[..rows].iter_mut().enumerate() {
                    *link += (a.1 * a.0[i] + b.1 * b.0[i]) + (c.1 * c.0[i] + d.1 * d.0[i]);
                }
            },
        );
    }
}

/// glmnet rescales them to a mean of one, in which an excluded column counts as one.
fn penalty_factors(settings: &Settings, columns: usize) -> Result<Vec<f64>> {
    let Some(factors) = &settings.penalty_factors else {
        return Ok(vec![1.0; columns]);
    };
    if factors.len() != columns {
        let given = factors.len();
        return Err(Error::input(format!(
            "`penalty.factor` has {given} values for {columns} columns."
        )));
    }
    let total: f64 = factors
        .iter()
        .map(|&factor| if factor.is_finite() { factor } else { 1.0 })
        .sum();
    Ok(factors
        .iter()
        .map(|factor| factor * columns as f64 / total)
        .collect())
}
