//! Eigenvalues and eigenvectors of symmetric matrices: Householder reduction to tridiagonal form,
//! then implicit QR steps with Wilkinson's shift (Golub and Van Loan, section 8.3).

use super::{add_scaled, dot, vectorized};
use crate::{Cancel, Error, Result};

/// An eigenvalue and its unit eigenvector.
pub struct EigenPair {
    pub value: f64,
    pub vector: Vec<f64>,
}

/// The pairs of the symmetric matrix `a`, by decreasing value.
pub fn symmetric_eigen(a: &[f64], size: usize, cancel: &Cancel) -> Result<Vec<EigenPair>> {
    if !a.iter().all(|value| value.is_finite()) {
        return Err(Error::input("The values are too large to square."));
    }
    let mut form = Tridiagonal::reduce(a.to_vec(), size, cancel)?;
    form.diagonalise(cancel)?;
    let pairs = form.diagonal.into_iter().zip(form.basis);
    let mut pairs = Vec::from_iter(pairs.map(|(value, vector)| EigenPair { value, vector }));
    pairs.sort_by(|a, b| b.value.total_cmp(&a.value));
    Ok(pairs)
}

/// The matrix in the orthonormal `basis`.
struct Tridiagonal {
    diagonal: Vec<f64>,
    /// Entry `i` joins rows `i` and `i + 1`.
    beside: Vec<f64>,
    basis: Vec<Vec<f64>>,
}

impl Tridiagonal {
    fn reduce(mut a: Vec<f64>, size: usize, cancel: &Cancel) -> Result<Self> {
        let unit = |i| Vec::from_iter((0..size).map(|j| f64::from(i == j)));
        let mut basis = Vec::from_iter((0..size).map(unit));
        let mut beside = vec![0.0; size];
        for from in 1..size {
            cancel.check()?;
            let mut normal = a[(from - 1) * size..][from..size].to_vec();
            let length = dot(&normal, &normal).sqrt().copysign(normal[0]);
            if length.abs() < 1e-140 {
                continue;
            }
            beside[from - 1] = -length;
            normal[0] += length;
            // With this length the reflection is I - vv'.
            let scale = (length * normal[0]).sqrt().recip();
            normal.iter_mut().for_each(|entry| *entry *= scale);
            reflect_both_sides(&mut a[from * size..], size, &normal);
            reflect_rows(&mut basis[from..], &normal);
        }
        let diagonal = a.into_iter().step_by(size + 1).collect();
        Ok(Self {
            diagonal,
            beside,
            basis,
        })
    }

    fn diagonalise(&mut self, cancel: &Cancel) -> Result<()> {
        let entries = self.diagonal.iter().chain(&self.beside);
        let negligible = f64::EPSILON * entries.fold(0.0, |most, entry| entry.abs().max(most));
        for last in (1..self.diagonal.len()).rev() {
            while self.beside[last - 1].abs() > negligible {
                cancel.check()?;
                let gap = self.beside[..last]
                    .iter()
                    .rposition(|entry| entry.abs() <= negligible);
                self.shifted_step(gap.map_or(0, |at| at + 1), last);
            }
        }
        Ok(())
    }

    /// Chases a bulge down the unreduced block from `first` to `last`.
    fn shifted_step(&mut self, first: usize, last: usize) {
        let (d, e) = (&mut self.diagonal, &mut self.beside);
        let half = (d[last - 1] - d[last]) / 2.0;
        let shift = d[last] - e[last - 1].powi(2) / (half + half.hypot(e[last - 1]).copysign(half));
        let (mut kept, mut bulge) = (d[first] - shift, e[first]);
        for k in first..last {
            let length = kept.hypot(bulge);
            let (c, s) = if length > 0.0 {
                (kept / length, bulge / length)
            } else {
                (1.0, 0.0)
            };
            if k > first {
                e[k - 1] = length;
            }
            let (upper, lower, joint) = (d[k], d[k + 1], e[k]);
            d[k] = c * c * upper + 2.0 * c * s * joint + s * s * lower;
            d[k + 1] = upper + lower - d[k];
            e[k] = c * s * (lower - upper) + (c * c - s * s) * joint;
            if k + 1 < last {
                (kept, bulge) = (e[k], s * e[k + 1]);
                e[k + 1] *= c;
            }
            let (before, after) = self.basis.split_at_mut(k + 1);
            rotate(&mut before[k], &mut after[0], c, s);
        }
    }
}

/// Replaces the last `normal.len()` columns of `rows`, a symmetric block B, by HBH.
fn reflect_both_sides(rows: &mut [f64], size: usize, normal: &[f64]) {
    let from = size - normal.len();
    let mut image = Vec::from_iter(rows.chunks_exact(size).map(|row| dot(&row[from..], normal)));
    let along = dot(&image, normal);
    add_scaled(&mut image, -along / 2.0, normal);
    for (i, row) in rows.chunks_exact_mut(size).enumerate() {
        add_scaled(&mut row[from..], -normal[i], &image);
        add_scaled(&mut row[from..], -image[i], normal);
    }
}

fn reflect_rows(rows: &mut [Vec<f64>], normal: &[f64]) {
    let mut blend = vec![0.0; rows[0].len()];
    rows.iter()
        .zip(normal)
        .for_each(|(row, &weight)| add_scaled(&mut blend, weight, row));
    rows.iter_mut()
        .zip(normal)
        .for_each(|(row, &weight)| add_scaled(row, -weight, &blend));
}

fn rotate(first: &mut [f64], second: &mut [f64], c: f64, s: f64) {
    vectorized(
        #[inline(always)]
        || {
            for (a, b) in first.iter_mut().zip(second) {
                (*a, *b) = (c * *a + s * *b, c * *b - s * *a);
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_orthonormal_and_satisfy_the_definition() {
        for (rows, size) in [(3, 1), (5, 2), (40, 17), (4, 12), (0, 3)] {
            let values = Vec::from_iter((0..rows * size).map(|i| ((i * i) as f64).sin()));
            let columns = Vec::from_iter((0..size).map(|j| &values[j * rows..][..rows]));
            let a = crate::linalg::gram(&columns, None, &Cancel::default()).unwrap();
            let pairs = symmetric_eigen(&a, size, &Cancel::default()).unwrap();
            for (i, EigenPair { value, vector }) in pairs.iter().enumerate() {
                for (j, row) in a.chunks(size).enumerate() {
                    assert!((dot(row, vector) - value * vector[j]).abs() < 1e-11);
                    assert!((dot(&pairs[j].vector, vector) - f64::from(i == j)).abs() < 1e-12);
                }
            }
        }
    }
}
