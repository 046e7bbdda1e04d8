//! Bindings of knn and ML-kNN.

use crate::convert::{dataset, matrix};
use crate::engine::resample;
use crate::reply::reply;
use crate::stream::with_stream;
use crate::threads::parallel;
use caretrs_core::data::{Dataset, Matrix};
use caretrs_core::learners::neighbours::knn::{self, Knn};
use caretrs_core::learners::neighbours::multi_label::{self, MultiLabelKnn};
use caretrs_core::{Error, Result};
use extendr_api::prelude::*;

fn counts(ks: &[i32]) -> Vec<usize> {
    ks.iter().map(|&k| k.max(1) as usize).collect()
}

fn queries<'a>(value: &'a Robj, data: &Dataset) -> Result<Matrix<'a>> {
    let queries = matrix(value)?;
    match queries.cols() == data.x.matrix.cols() {
        true => Ok(queries),
        false => Err(Error::input(
            "The new data and the fit have different columns.",
        )),
    }
}

#[extendr]
fn rs_resample_knn(job: Robj, ks: &[i32], share: bool) -> Robj {
    reply(|| {
        resample(
            &Knn {
                ks: counts(ks),
                share,
            },
            &job,
        )
    })
}

/// `lottery` holds a seed, or nothing if all tied rows vote.
#[extendr]
fn rs_knn_tallies(data: Robj, new: Robj, k: i32, lottery: &[i32], threads: i32) -> Robj {
    reply(|| {
        let data = dataset(&data)?;
        let (new, k, seed) = (
            queries(&new, &data)?,
            k.max(1) as usize,
            lottery.first().copied(),
        );
        parallel(threads, |cancel| knn::tallies(&data, new, k, seed, cancel))
    })
}

/// `votes` has a column for each row. One with missing values gets the first class.
#[extendr]
fn rs_knn_winners(seed: &[i32], votes: Robj) -> Robj {
    reply(|| {
        let rows = Vec::from_iter(matrix(&votes)?.columns());
        with_stream(seed, |sampler| {
            let winners = knn::winners(&rows, sampler);
            Ok(Vec::from_iter(
                winners.into_iter().map(|class| class as i32 + 1),
            ))
        })
    })
}

#[extendr]
fn rs_resample_mlknn(job: Robj, ks: &[i32], smoothing: f64, share: bool) -> Robj {
    reply(|| {
        resample(
            &MultiLabelKnn {
                ks: counts(ks),
                smoothing,
                share,
            },
            &job,
        )
    })
}

#[extendr]
fn rs_mlknn_fit(data: Robj, k: i32, smoothing: f64, threads: i32) -> Robj {
    reply(|| {
        let (data, ks) = (dataset(&data)?, counts(&[k]));
        let learner = MultiLabelKnn {
            ks,
            smoothing,
            share: false,
        };
        Ok(parallel(threads, |cancel| learner.fit(&data, cancel))?.concat())
    })
}

#[extendr]
fn rs_mlknn_counts(data: Robj, new: Robj, k: i32, threads: i32) -> Robj {
    reply(|| {
        let data = dataset(&data)?;
        let (new, k) = (queries(&new, &data)?, k.max(1) as usize);
        let counts = parallel(threads, |cancel| multi_label::counts(&data, new, k, cancel))?;
        Ok(Vec::from_iter(counts.into_iter().map(|count| count as i32)))
    })
}

extendr_module! {
    mod neighbours;
    fn rs_resample_knn;
    fn rs_knn_tallies;
    fn rs_knn_winners;
    fn rs_resample_mlknn;
    fn rs_mlknn_fit;
    fn rs_mlknn_counts;
}
