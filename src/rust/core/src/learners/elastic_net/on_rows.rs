//! A weighted least-squares loss that keeps its residuals.
//!
//! Reading the rows costs more than the arithmetic. So one pass serves a window of columns: it
//! takes the last window's moves out of the residuals, and finds the next one's slopes and Hessian.

use crate::data::Matrix;
use crate::linalg::{dot, Aligned};
use pulp::{Arch, Simd, WithSimd};

/// The sums of a wider window would not fit in sixteen registers.
pub const WINDOW: usize = 3;

#[derive(Clone)]
pub struct OnRows<'d> {
    x: Matrix<'d>,
    weights: Aligned,
    /// Weighted. They lack the window's `steps`.
    residuals: Aligned,
    /// Known for the columns that have been in a window.
    pub curvatures: Vec<f64>,
    window: [usize; WINDOW],
    steps: [f64; WINDOW],
    slopes: [f64; WINDOW],
    /// Each column's products with those after it.
    products: [[f64; WINDOW]; WINDOW],
}

impl<'d> OnRows<'d> {
    /// The rows must fill whole cache lines.
    pub fn new(x: Matrix<'d>, residuals: Aligned, weights: Aligned) -> Self {
        Self {
            x,
            weights,
            residuals,
            curvatures: vec![f64::NAN; x.cols()],
            window: [0; WINDOW],
            steps: [0.0; WINDOW],
            slopes: [0.0; WINDOW],
            products: Default::default(),
        }
    }

    pub fn rows(&self) -> usize {
        self.x.rows()
    }

    /// Opens a window on up to [`WINDOW`] `columns`, which then move in that order.
    pub fn focus(&mut self, columns: &[usize]) {
        let window = std::array::from_fn(|at| columns.get(at).map_or(0, |&column| column));
        Arch::new().dispatch(Pass(self, window));
        (self.window, self.steps) = (window, [0.0; WINDOW]);
        for (at, &column) in columns.iter().enumerate() {
            self.curvatures[column] = self.products[at][at];
        }
    }

    pub fn slope(&self, place: usize) -> f64 {
        self.slopes[place]
    }

    pub fn shift(&mut self, place: usize, step: f64) {
        self.steps[place] = step;
        for (slope, product) in self.slopes.iter_mut().zip(self.products[place]) {
            *slope -= step * product;
        }
    }

    pub fn all_slopes(&mut self) -> Vec<f64> {
        self.focus(&[]);
        Vec::from_iter(self.x.columns().map(|column| dot(column, &self.residuals)))
    }
}

struct Pass<'a, 'd>(&'a mut OnRows<'d>, [usize; WINDOW]);

impl WithSimd for Pass<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self(loss, next) = self;
        let residuals = S::as_mut_simd_f64s(&mut loss.residuals).0;
        let (length, zero) = (residuals.len(), simd.splat_f64s(0.0));
        let weights = &S::as_simd_f64s(&loss.weights).0[..length];
        let vectors = |column: usize| &S::as_simd_f64s(loss.x.column(column)).0[..length];
        let (mut moved, mut coming) = ([weights; WINDOW], [weights; WINDOW]);
        let mut steps = [zero; WINDOW];
        for a in 0..WINDOW {
            (moved[a], coming[a]) = (vectors(loss.window[a]), vectors(next[a]));
            steps[a] = simd.splat_f64s(-loss.steps[a]);
        }
        let (mut slopes, mut products) = ([zero; WINDOW], [[zero; WINDOW]; WINDOW]);
        for at in 0..length {
            let mut change = zero;
            for a in 0..WINDOW {
                change = simd.mul_add_e_f64s(steps[a], moved[a][at], change);
            }
            let residual = simd.mul_add_e_f64s(change, weights[at], residuals[at]);
            for a in 0..WINDOW {
                slopes[a] = simd.mul_add_e_f64s(coming[a][at], residual, slopes[a]);
                let weighted = simd.mul_f64s(coming[a][at], weights[at]);
                for b in a..WINDOW {
                    products[a][b] = simd.mul_add_e_f64s(weighted, coming[b][at], products[a][b]);
                }
            }
            residuals[at] = residual;
        }
        // Only plain indices let the sums stay in registers.
        for cell in 0..WINDOW * WINDOW {
            let (a, b) = (cell / WINDOW, cell % WINDOW);
            loss.products[a][b] = simd.reduce_sum_f64s(products[a][b]);
            loss.slopes[a] = simd.reduce_sum_f64s(slopes[a]);
        }
    }
}
