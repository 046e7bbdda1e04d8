//! `A = LL'` for symmetric matrices that may lack full rank.

use super::{add_scaled, dot};

/// A Cholesky factor that skips each column which depends on the earlier ones.
#[derive(Debug, Clone)]
pub struct Cholesky {
    size: usize,
    /// Row-major. Skipped rows and columns are zero.
    lower: Vec<f64>,
}

impl Cholesky {
    /// `keep(column, pivot)` decides on each column in turn. For `A = X'X` the pivot is the squared
    /// length of what the kept columns leave unexplained of that column of X.
    pub fn new(a: &[f64], size: usize, mut keep: impl FnMut(usize, f64) -> bool) -> Self {
        let mut lower = vec![0.0; size * size];
        for j in 0..size {
            let (done, rest) = lower.split_at_mut(j * size);
            let row = &mut rest[..=j];
            row.copy_from_slice(&a[j * size..][..=j]);
            substitute_forward(done, size, &mut row[..j]);
            let pivot = row[j] - dot(&row[..j], &row[..j]);
            match keep(j, pivot) && pivot > 0.0 {
                true => row[j] = pivot.sqrt(),
                false => row.fill(0.0),
            }
        }
        Self { size, lower }
    }

    /// The diagonal of L: zero for a skipped column.
    pub fn diagonal(&self) -> impl Iterator<Item = f64> + '_ {
        self.lower.iter().step_by(self.size + 1).copied()
    }

    /// Replaces `b` by `L^-1 b`.
    pub fn solve_lower(&self, b: &mut [f64]) {
        substitute_forward(&self.lower, self.size, b);
    }

    /// Replaces `b` by the solution of `Ax = b` that is zero at the skipped columns.
    pub fn solve(&self, b: &mut [f64]) {
        self.solve_lower(b);
        for j in (0..self.size).rev() {
            let row = &self.lower[j * self.size..][..=j];
            let value = if row[j] > 0.0 { b[j] / row[j] } else { 0.0 };
            b[j] = value;
            add_scaled(&mut b[..j], -value, &row[..j]);
        }
    }
}

fn substitute_forward(lower: &[f64], size: usize, b: &mut [f64]) {
    for i in 0..b.len() {
        let row = &lower[i * size..][..=i];
        b[i] = match row[i] > 0.0 {
            true => (b[i] - dot(&row[..i], &b[..i])) / row[i],
            false => 0.0,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solves_around_a_repeated_column() {
        let a = [4.0, 4.0, 2.0, 4.0, 4.0, 2.0, 2.0, 2.0, 3.0];
        let mut b = [8.0, 8.0, 8.0];
        Cholesky::new(&a, 3, |_, pivot| pivot > 1e-12).solve(&mut b);
        for (got, expected) in b.iter().zip([1.0, 0.0, 2.0]) {
            assert!((got - expected).abs() < 1e-12);
        }
    }
}
