//! Weighted least squares: fast through the normal equations, or carefully by orthogonalising.

use super::rows::Rows;
use crate::linalg::{add_scaled, dot, Cholesky};
use crate::{Cancel, Result};

/// The normal equations lose twice the digits that the data's conditioning costs. Below this share
/// of a column's squared length, a pivot leaves too few.
const LEAST_PIVOT_SHARE: f64 = 1e-9;

/// Solves from the Gram matrix of the model's columns and the target, unless a column that is not
/// known to be `aliased` comes near to it.
pub fn by_normal_equations(
    gram: &[f64],
    rows: &Rows,
    aliased: &[bool],
    tolerance: f64,
) -> Option<Vec<f64>> {
    let (cols, size) = (rows.cols(), rows.cols() + 1);
    let mut trustworthy = true;
    let factor = Cholesky::new(gram, size, |col, pivot| {
        if col == cols {
            return false;
        }
        let (squares, shift) = (gram[col * size + col], rows.shift(col));
        if aliased[col] || (squares == 0.0 && shift == 0.0) {
            return false;
        }
        let unshifted = squares + shift * (2.0 * gram[col] + shift * gram[0]);
        trustworthy &=
            pivot > LEAST_PIVOT_SHARE * squares && pivot > 4.0 * tolerance * tolerance * unshifted;
        true
    });
    let mut solution = gram[cols * size..].to_vec();
    factor.solve(&mut solution);
    solution.truncate(cols);
    trustworthy.then_some(solution)
}

/// The weighted model matrix as QR, by modified Gram-Schmidt. It drops the columns that R drops.
pub struct Orthogonal {
    /// Orthonormal columns; empty where aliased.
    basis: Vec<Vec<f64>>,
    /// Column `j` of R, down to its diagonal.
    upper: Vec<Vec<f64>>,
}

impl Orthogonal {
    /// `roots` are the square roots of the weights.
    pub fn new(rows: &mut Rows, roots: &[f64], tolerance: f64, cancel: &Cancel) -> Result<Self> {
        let mut columns = vec![Vec::with_capacity(roots.len()); rows.cols()];
        rows.for_each_block(cancel, |range, block| {
            for (column, values) in columns.iter_mut().zip(block.columns()) {
                column.extend(
                    values
                        .iter()
                        .zip(&roots[range.clone()])
                        .map(|(x, root)| x * root),
                );
            }
        })?;
        let (mut basis, mut upper) = (Vec::new(), Vec::new());
        for (col, mut column) in columns.into_iter().enumerate() {
            cancel.check()?;
            let unshifted = column
                .iter()
                .zip(roots)
                .map(|(x, root)| x + rows.shift(col) * root);
            let length = unshifted.map(|x| x * x).sum::<f64>().sqrt();
            let mut shares = project_out(&basis, &mut column);
            let rest = dot(&column, &column).sqrt();
            match rest >= tolerance * length && length > 0.0 {
                true => column.iter_mut().for_each(|x| *x /= rest),
                false => column = Vec::new(),
            }
            shares.push(rest);
            basis.push(column);
            upper.push(shares);
        }
        Ok(Self { basis, upper })
    }

    pub fn aliased(&self) -> Vec<bool> {
        self.basis.iter().map(Vec::is_empty).collect()
    }

    /// The coefficients for a weighted target; zero where aliased.
    pub fn solve(&self, mut target: Vec<f64>) -> Vec<f64> {
        let mut solution = project_out(&self.basis, &mut target);
        for (col, shares) in self.upper.iter().enumerate().rev() {
            if !self.basis[col].is_empty() {
                let value = solution[col] / shares[col];
                solution[col] = value;
                add_scaled(&mut solution[..col], -value, &shares[..col]);
            }
        }
        solution
    }
}

/// Takes each basis vector's share out of `column`, and returns the shares.
fn project_out(basis: &[Vec<f64>], column: &mut [f64]) -> Vec<f64> {
    let take_out = |direction: &Vec<f64>| {
        if direction.is_empty() {
            return 0.0;
        }
        let share = dot(direction, column);
        add_scaled(column, -share, direction);
        share
    };
    basis.iter().map(take_out).collect()
}

/// The diagonal of the hat matrix, for each row of the data.
pub fn leverages(rows: &mut Rows, tolerance: f64, cancel: &Cancel) -> Result<Vec<f64>> {
    let roots: Vec<f64> = rows.weights.iter().map(|weight| weight.sqrt()).collect();
    let mut leverages = vec![0.0; rows.data_rows];
    for direction in Orthogonal::new(rows, &roots, tolerance, cancel)?.basis {
        for (&row, value) in rows.members.iter().zip(direction) {
            leverages[row as usize] += value * value;
        }
    }
    Ok(leverages)
}
