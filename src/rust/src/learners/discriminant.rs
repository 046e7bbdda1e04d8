//! Bindings of lda and qda.

use super::if_given;
use crate::convert::{dataset, from_rows, matrix, to_matrix};
use crate::engine::resample;
use crate::reply::reply;
use crate::threads::parallel;
use caretrs_core::learners::discriminant::posterior::Posteriors;
use caretrs_core::learners::discriminant::{Lda, Qda};
use extendr_api::prelude::*;

#[extendr]
fn rs_resample_lda(job: Robj, prior: &[f64], tolerance: f64) -> Robj {
    reply(|| {
        resample(
            &Lda {
                prior: if_given(prior),
                tolerance,
            },
            &job,
        )
    })
}

#[extendr]
fn rs_resample_qda(job: Robj, prior: &[f64]) -> Robj {
    reply(|| {
        resample(
            &Qda {
                prior: if_given(prior),
            },
            &job,
        )
    })
}

#[extendr]
fn rs_fit_lda(data: Robj, prior: &[f64], tolerance: f64, threads: i32) -> Robj {
    reply(|| {
        let (data, learner) = (
            dataset(&data)?,
            Lda {
                prior: if_given(prior),
                tolerance,
            },
        );
        data.x.matrix.require_all_finite()?;
        let rows = Vec::from_iter(0..data.rows() as u32);
        let fit = parallel(threads, |cancel| learner.fit(&data, &rows, cancel))?;
        let [means, scaling] = [&fit.means, &fit.scaling].map(|table| {
            to_matrix(
                &Vec::from_iter(table.t().iter().copied()),
                table.nrows(),
                table.ncols(),
            )
        });
        Ok(list!(
            collinear = fit.is_collinear(),
            present = Vec::from_iter(fit.present.iter().map(|&class| class as i32 + 1)),
            prior = fit.prior.to_vec(),
            counts = fit.sizes,
            means = means,
            scaling = scaling,
            svd = fit.separations
        ))
    })
}

/// Each row's probabilities, from their logarithms up to a constant.
#[extendr]
fn rs_posteriors(logs: Robj) -> Robj {
    reply(|| {
        let logs = matrix(&logs)?;
        let by_row = Vec::from_iter(logs.view().iter().copied());
        let posteriors = Posteriors::from_logs(by_row, logs.cols());
        Ok(from_rows(posteriors.values(), logs.cols()))
    })
}

extendr_module! {
    mod discriminant;
    fn rs_resample_lda;
    fn rs_resample_qda;
    fn rs_fit_lda;
    fn rs_posteriors;
}
