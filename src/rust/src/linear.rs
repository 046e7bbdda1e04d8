//! Bindings of lm and glm.

use crate::convert::dataset;
use crate::engine::resample;
use crate::reply::reply;
use crate::threads::parallel;
use caretrs_core::learners::linear::{Family, Linear};
use extendr_api::prelude::*;

fn read_family(name: &str) -> Family {
    match name {
        "gaussian" => Family::Gaussian,
        "binomial" => Family::Binomial,
        "poisson" => Family::Poisson,
        _ => Family::LeastSquares,
    }
}

#[extendr]
fn rs_resample_linear(job: Robj, family: &str, intercepts: &[i32], max_iterations: i32) -> Robj {
    let learner = Linear {
        family: read_family(family),
        intercepts: intercepts.iter().map(|&flag| flag != 0).collect(),
        max_iterations: max_iterations as usize,
    };
    reply(|| resample(&learner, &job))
}

/// The coefficients before the last iteration, and the iterations that led to them; `NULL` if the
/// first iteration was the last.
#[extendr]
fn rs_glm_head_start(data: Robj, family: &str, intercept: bool) -> Robj {
    reply(|| {
        let data = dataset(&data)?;
        let fit = parallel(1, |cancel| {
            Linear::fit(read_family(family), intercept, &data, cancel)
        })?;
        let coefficients = &fit.previous[usize::from(!intercept)..];
        Ok(match fit.iterations as i32 - 1 {
            0 => Robj::default(),
            iterations => list!(coefficients = coefficients, iterations = iterations).into(),
        })
    })
}

extendr_module! {
    mod linear;
    fn rs_resample_linear;
    fn rs_glm_head_start;
}
