//! Matrices W that make a covariance S spherical: W'SW = I.

use super::Group;
use crate::data::Matrix;
use crate::linalg::{add_scaled, dot, symmetric_eigen, Cholesky, EigenPair, GramAccumulator};
use crate::{Cancel, Error, Result};
use ndarray::{s, Array1, Array2, ArrayView1, Axis};

/// The pooled covariance of linear discriminant analysis, without its degenerate directions.
pub struct Pooled {
    /// Columns by kept directions.
    pub whitening: Array2<f64>,
    /// A lower bound of the factor by which variances could shrink and all be kept.
    pub headroom: f64,
    /// The dropped directions of a table with more rows than columns.
    pub dropped: Vec<Array1<f64>>,
    /// The largest variance among them.
    pub dropped_variance: f64,
}

impl Pooled {
    /// Columns whose deviation within classes is under `tolerance` are refused. So are directions,
    /// once the columns have unit variance, but those are only dropped.
    pub fn new(
        x: Matrix,
        classes: &[(&Group, &[f64])],
        tolerance: f64,
        cancel: &Cancel,
    ) -> Result<Self> {
        let rows: f64 = classes.iter().map(|class| class.0.size).sum();
        let distinct: usize = classes.iter().map(|class| class.0.rows.len()).sum();
        let rule = Rule {
            rows,
            freedom: rows - classes.len() as f64,
            tolerance,
        };
        if distinct < x.cols() {
            return rule.by_rows(stacked_deviations(x, classes), cancel);
        }
        let mut scatter = GramAccumulator::new(x.cols());
        for (group, mean) in classes {
            group.add_scatter(x, mean, &mut scatter, cancel)?;
        }
        let scatter = Array2::from_shape_vec((x.cols(), x.cols()), scatter.finish());
        rule.by_columns(scatter.expect("a square"), cancel)
    }
}

fn stacked_deviations(x: Matrix, classes: &[(&Group, &[f64])]) -> Array2<f64> {
    let mut all = Array2::zeros((
        classes.iter().map(|class| class.0.rows.len()).sum(),
        x.cols(),
    ));
    let mut first = 0;
    for (group, mean) in classes {
        let rows = first..first + group.rows.len();
        first = rows.end;
        all.slice_mut(s![rows, ..])
            .assign(&group.weighted_deviations(x, mean));
    }
    all
}

struct Rule {
    rows: f64,
    freedom: f64,
    tolerance: f64,
}

impl Rule {
    /// One over each column's deviation within classes, from its sum of squares.
    fn scales(&self, squares: ArrayView1<f64>) -> Result<Array1<f64>> {
        let deviations = squares.mapv(|sum| (sum / (self.rows - 1.0)).sqrt());
        if let Some(column) = deviations
            .iter()
            .position(|deviation| deviation.is_infinite())
        {
            return Err(Error::column(column, "has values too large to square"));
        }
        match deviations
            .iter()
            .position(|&spread| spread < self.tolerance || spread == 0.0)
        {
            Some(column) => Err(Error::column(column, "is constant within the classes")),
            None => Ok(deviations.mapv(f64::recip)),
        }
    }

    fn floor(&self) -> f64 {
        self.tolerance.powi(2)
    }

    fn headroom(&self, scales: &Array1<f64>, least_variance: f64) -> f64 {
        let tightest = scales.fold(0.0, |most, scale| scale.max(most));
        least_variance.min(tightest.powi(-2)) / self.floor()
    }

    fn by_columns(&self, scatter: Array2<f64>, cancel: &Cancel) -> Result<Pooled> {
        let (size, scales) = (scatter.nrows(), self.scales(scatter.diag())?);
        let down = scales.view().insert_axis(Axis(1));
        let standard = (scatter * &scales * down / self.freedom)
            .into_raw_vec_and_offset()
            .0;
        let factor = Cholesky::new(&standard, size, |_, _| cancel.check().is_ok());
        let inverse = inverse_root(&factor, size, cancel)?;
        // The trace of the inverse bounds the smallest variance, and mostly spares the eigenvalues.
        let least = inverse.fold(0.0, |sum, entry| sum + entry * entry).recip();
        if factor.diagonal().all(|entry| entry > 0.0) && least > 100.0 * self.floor() {
            return Ok(Pooled {
                whitening: inverse * down,
                headroom: self.headroom(&scales, least),
                dropped: Vec::new(),
                dropped_variance: 0.0,
            });
        }
        let pairs = symmetric_eigen(&standard, size, cancel)?;
        let (kept, dropped) = pairs.split_at(pairs.partition_point(|p| p.value > self.floor()));
        Ok(Pooled {
            whitening: scaled_vectors(kept, size, -0.5) * down,
            headroom: self.headroom(&scales, kept.last().map_or(0.0, |pair| pair.value)),
            dropped: dropped
                .iter()
                .map(|pair| &scales * &ArrayView1::from(&pair.vector))
                .collect(),
            dropped_variance: dropped.first().map_or(0.0, |pair| pair.value),
        })
    }

    /// For wide tables: the products of rows have the same eigenvalues as those of columns.
    fn by_rows(&self, deviations: Array2<f64>, cancel: &Cancel) -> Result<Pooled> {
        let squares = deviations.fold_axis(Axis(0), 0.0, |sum, value| sum + value * value);
        let scales = self.scales(squares.view())?;
        let standard = deviations * &scales / self.freedom.sqrt();
        let size = standard.nrows();
        let products = Vec::from_iter(standard.dot(&standard.t()));
        let mut pairs = symmetric_eigen(&products, size, cancel)?;
        pairs.retain(|pair| pair.value > self.floor());
        Ok(Pooled {
            whitening: (standard * &scales)
                .t()
                .dot(&scaled_vectors(&pairs, size, -1.0)),
            headroom: 0.0,
            dropped: Vec::new(),
            dropped_variance: 0.0,
        })
    }
}

/// A column for each pair: its vector times its value to the `power`.
pub fn scaled_vectors(pairs: &[EigenPair], size: usize, power: f64) -> Array2<f64> {
    let scales = Vec::from_iter(pairs.iter().map(|pair| pair.value.powf(power)));
    Array2::from_shape_fn((size, pairs.len()), |(i, j)| pairs[j].vector[i] * scales[j])
}

/// The transposed inverse of the factor L, which whitens LL'.
fn inverse_root(factor: &Cholesky, size: usize, cancel: &Cancel) -> Result<Array2<f64>> {
    let mut inverse = Array2::eye(size);
    for mut row in inverse.rows_mut() {
        cancel.check()?;
        factor.solve_lower(row.as_slice_mut().expect("rows are contiguous"));
    }
    Ok(inverse)
}

/// The upper triangular matrix that whitens one class's covariance, which must have full rank.
pub fn within_class(
    x: Matrix,
    group: &Group,
    mean: &[f64],
    cancel: &Cancel,
) -> Result<Array2<f64>> {
    let size = x.cols();
    let mut scatter = GramAccumulator::new(size);
    group.add_scatter(x, mean, &mut scatter, cancel)?;
    let scatter = scatter.finish();
    let well_apart =
        |j: usize, pivot| pivot > 1e-6 * scatter[j * size + j] && cancel.check().is_ok();
    let factor = Cholesky::new(&scatter, size, well_apart);
    // Products square the condition number, so nearly collinear columns need the rows themselves.
    let whitening = match factor.diagonal().all(|entry| entry > 0.0) {
        true => inverse_root(&factor, size, cancel)?,
        false => orthonormalise(&group.weighted_deviations(x, mean), cancel)?,
    };
    Ok(whitening * (group.size - 1.0).sqrt())
}

/// Modified Gram-Schmidt. Returns the matrix that turns the columns into orthonormal ones.
fn orthonormalise(deviations: &Array2<f64>, cancel: &Cancel) -> Result<Array2<f64>> {
    // R's `qr()` drops a column when the others leave less than this share of its length.
    const RANK_TOLERANCE: f64 = 1e-7;
    let (rows, size) = deviations.dim();
    // Each column is followed by its recipe in terms of the original columns.
    let mut done: Vec<Vec<f64>> = Vec::new();
    for (j, column) in deviations.columns().into_iter().enumerate() {
        cancel.check()?;
        let recipe = (0..size).map(|i| f64::from(i == j));
        let mut next = Vec::from_iter(column.iter().copied().chain(recipe));
        let length = |column: &[f64]| dot(&column[..rows], &column[..rows]).sqrt();
        let original = length(&next);
        for earlier in &done {
            let shared = dot(&earlier[..rows], &next[..rows]);
            add_scaled(&mut next, -shared, earlier);
        }
        let left = length(&next);
        if left <= RANK_TOLERANCE * original || !left.is_finite() {
            return Err(Error::column(
                j,
                "is constant or collinear with others within a class",
            ));
        }
        done.push(next.iter().map(|value| value / left).collect());
    }
    Ok(Array2::from_shape_fn((size, size), |(i, j)| {
        done[j][rows + i]
    }))
}
