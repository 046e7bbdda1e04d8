//! Borrowed views of the user's data.

use ndarray::{ArrayView2, ShapeBuilder};

/// A column-major matrix.
#[derive(Debug, Clone, Copy)]
pub struct Matrix<'a> {
    values: &'a [f64],
    rows: usize,
    cols: usize,
}

impl<'a> Matrix<'a> {
    pub fn new(values: &'a [f64], rows: usize, cols: usize) -> Self {
        assert_eq!(values.len(), rows * cols, "matrix shape and length differ");
        Self { values, rows, cols }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    #[inline]
    pub fn values(&self) -> &'a [f64] {
        self.values
    }

    #[inline]
    pub fn get(&self, row: usize, col: usize) -> f64 {
        self.values[col * self.rows + row]
    }

    #[inline]
    pub fn column(&self, col: usize) -> &'a [f64] {
        &self.values[col * self.rows..][..self.rows]
    }

    pub fn columns(self) -> impl ExactSizeIterator<Item = &'a [f64]> {
        (0..self.cols).map(move |col| self.column(col))
    }

    pub fn view(&self) -> ArrayView2<'a, f64> {
        ArrayView2::from_shape((self.rows, self.cols).f(), self.values).expect("checked in new")
    }
}

/// How to read a predictor column. Factors hold their codes, from zero, as floats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColumnKind {
    Numeric,
    Ordered { levels: usize },
    Unordered { levels: usize },
}

#[derive(Debug, Clone)]
pub struct Features<'a> {
    pub matrix: Matrix<'a>,
    pub kinds: Vec<ColumnKind>,
}

impl<'a> Features<'a> {
    pub fn numeric(matrix: Matrix<'a>) -> Self {
        let kinds = vec![ColumnKind::Numeric; matrix.cols()];
        Self { matrix, kinds }
    }
}

/// What is to be predicted. It has no missing values.
#[derive(Debug, Clone)]
pub enum Outcome<'a> {
    Numeric(&'a [f64]),
    Classes {
        codes: Vec<u32>,
        count: usize,
    },
    /// A 0/1 column per label.
    Labels(Matrix<'a>),
}

impl Outcome<'_> {
    /// The number of probabilities that a prediction for one row has.
    pub fn width(&self) -> usize {
        match self {
            Self::Numeric(_) => 0,
            Self::Classes { count, .. } => *count,
            Self::Labels(labels) => labels.cols(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Dataset<'a> {
    pub x: Features<'a>,
    pub y: Outcome<'a>,
    /// Case weights: finite and not negative.
    pub weights: Option<&'a [f64]>,
    /// A known part of the linear predictor.
    pub offset: Option<&'a [f64]>,
}

impl<'a> Dataset<'a> {
    pub fn new(x: Features<'a>, y: Outcome<'a>) -> Self {
        Self {
            x,
            y,
            weights: None,
            offset: None,
        }
    }

    pub fn rows(&self) -> usize {
        self.x.matrix.rows()
    }

    #[inline]
    pub fn weight(&self, row: usize) -> f64 {
        self.weights.map_or(1.0, |weights| weights[row])
    }
}

/// How often each of `total` rows occurs in `rows`.
pub fn row_counts(rows: &[u32], total: usize) -> Vec<u32> {
    let mut counts = vec![0; total];
    for &row in rows {
        counts[row as usize] += 1;
    }
    counts
}

/// The distinct members of `rows` in ascending order, and how often each occurs.
///
/// A bootstrap sample repeats 37% of its rows; a learner that takes weights need not.
pub fn distinct_rows(rows: &[u32], total: usize) -> (Vec<u32>, Vec<u32>) {
    let counts = (0..).zip(row_counts(rows, total));
    counts.filter(|&(_, count)| count > 0).unzip()
}
