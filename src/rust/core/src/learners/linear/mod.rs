//! Linear and generalised linear models, following the steps of R's `lm()` and `glm()`.
//!
//! Where classes nearly separate there is no optimum to agree on, and the answer is wherever R's
//! iterations stop. So the starting values, clamps and stopping rule here are R's too.

mod design;
mod family;
mod irls;
mod rows;
mod solve;

pub use family::Family;
pub use irls::Fit;

use super::{Learner, Prediction, Task};
use crate::data::{Dataset, Outcome};
use crate::{Cancel, Result};
use design::Design;
use rows::Rows;

/// The candidates differ in whether they have an intercept.
pub struct Linear {
    pub family: Family,
    pub intercepts: Vec<bool>,
    pub max_iterations: usize,
}

/// Below this, one minus a leverage has too few digits to divide by.
const LEAST_SLACK: f64 = 1e-6;

impl Linear {
    /// Fits all rows of `data`, within R's default number of iterations.
    pub fn fit(family: Family, intercept: bool, data: &Dataset, cancel: &Cancel) -> Result<Fit> {
        let all: Vec<u32> = (0..data.rows() as u32).collect();
        let design = Design::new(data);
        irls::fit(
            &mut Rows::new(&design, data, &all, intercept),
            family,
            irls::MAX_ITERATIONS,
            cancel,
        )
    }
}

impl Learner for Linear {
    type Shared<'a> = Design<'a>;

    fn groups(&self) -> Vec<Vec<usize>> {
        (0..self.intercepts.len()).map(|i| vec![i]).collect()
    }

    fn prepare<'a>(&self, data: &'a Dataset<'a>, _: &Cancel) -> Result<Design<'a>> {
        Ok(Design::new(data))
    }

    fn fit_predict(&self, design: &Design, task: &Task) -> Result<Vec<Prediction>> {
        design::check_levels(&task.data.x, task.train, task.test)?;
        let intercept = self.intercepts[task.candidates[0]];
        let mut rows = Rows::new(design, task.data, task.train, intercept);
        let fit = irls::fit(&mut rows, self.family, self.max_iterations, task.cancel)?;
        let means = design.linear_predictor(&fit.coefficients, task.data.offset, task.test);
        let means: Vec<f64> = means.into_iter().map(|eta| self.family.mean(eta)).collect();
        let mut prediction = match task.data.y {
            Outcome::Classes { .. } => two_classes(&means, task.probabilities),
            _ => Prediction::from_values(means),
        };
        prediction.warnings = fit.warnings;
        Ok(vec![prediction])
    }

    /// A left-out residual is the ordinary one over one minus the row's leverage.
    fn leave_one_out(&self, design: &Design, task: &Task) -> Result<Option<Vec<Prediction>>> {
        let (Outcome::Numeric(y), true) = (&task.data.y, self.family.is_linear()) else {
            return Ok(None);
        };
        let intercept = self.intercepts[task.candidates[0]];
        let mut rows = Rows::new(design, task.data, task.train, intercept);
        let fit = irls::fit(&mut rows, self.family, self.max_iterations, task.cancel)?;
        let leverages = solve::leverages(&mut rows, self.family.rank_tolerance(), task.cancel)?;
        let fitted = design.linear_predictor(&fit.coefficients, task.data.offset, task.test);
        let held_out = |(&row, fitted): (&u32, f64)| {
            let (y, slack) = (y[row as usize], 1.0 - leverages[row as usize]);
            match slack > LEAST_SLACK {
                true => y - (y - fitted) / slack,
                false => f64::NAN,
            }
        };
        let values = task.test.iter().zip(fitted).map(held_out).collect();
        Ok(Some(vec![Prediction::from_values(values)]))
    }
}

/// From the probabilities of the second class.
fn two_classes(second: &[f64], probabilities: bool) -> Prediction {
    let mut prediction =
        Prediction::from_values(second.iter().map(|&p| f64::from(p >= 0.5)).collect());
    if probabilities {
        prediction.probabilities = second.iter().map(|p| 1.0 - p).collect();
        prediction.probabilities.extend(second);
    }
    prediction
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Features, Matrix};

    fn coefficients(family: Family, x: &[f64], y: &[f64]) -> Vec<f64> {
        let x = Features::numeric(Matrix::new(x, y.len(), x.len() / y.len()));
        let data = Dataset::new(x, Outcome::Numeric(y));
        Linear::fit(family, true, &data, &Cancel::default())
            .unwrap()
            .coefficients
    }

    fn assert_close(got: &[f64], expected: &[f64]) {
        let close = got.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-7);
        assert!(close, "{got:?} is not {expected:?}");
    }

    #[test]
    fn recovers_a_line_and_drops_an_aliased_column() {
        let x = [1.0, 2.0, 3.0, 5.0, 2.0, 4.0, 6.0, 10.0];
        assert_close(
            &coefficients(Family::LeastSquares, &x, &[5.0, 7.0, 9.0, 13.0]),
            &[3.0, 2.0, 0.0],
        );
    }

    #[test]
    fn fits_group_means_on_the_link_scale() {
        let x = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0];
        let (two, four) = (2f64.ln(), 4f64.ln());
        let shares = [0.0, 0.0, 1.0, 0.0, 1.0, 1.0];
        assert_close(&coefficients(Family::Binomial, &x, &shares), &[-two, four]);
        let counts = [1.0, 2.0, 3.0, 7.0, 8.0, 9.0];
        assert_close(&coefficients(Family::Poisson, &x, &counts), &[two, four]);
    }
}
