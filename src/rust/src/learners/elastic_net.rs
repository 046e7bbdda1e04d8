//! Bindings of glmnet. `settings` holds the arguments of `glmnet()`, under its names.

use super::if_given;
use crate::convert::{dataset, doubles_field, field, scalar};
use crate::engine::resample;
use crate::reply::reply;
use crate::threads::parallel;
use caretrs_core::learners::elastic_net::{lambdas, Candidate, ElasticNet, Settings};
use caretrs_core::Result;
use extendr_api::prelude::*;

fn read_settings(list: &Robj) -> Result<Settings> {
    Ok(Settings {
        standardize: scalar(list, "standardize")?,
        penalty_factors: doubles_field(list, "penalty.factor")
            .ok()
            .and_then(if_given),
        path_length: scalar(list, "nlambda")?,
        least_ratio: field(list, "lambda.min.ratio").as_real(),
        threshold: scalar(list, "thresh")?,
    })
}

#[extendr]
fn rs_resample_glmnet(job: Robj, alphas: &[f64], lambdas: &[f64], settings: Robj) -> Robj {
    reply(|| {
        let candidates = alphas
            .iter()
            .zip(lambdas)
            .map(|(&alpha, &lambda)| Candidate { alpha, lambda });
        let learner = ElasticNet {
            candidates: candidates.collect(),
            settings: read_settings(&settings)?,
        };
        resample(&learner, &job)
    })
}

#[extendr]
fn rs_glmnet_lambdas(data: Robj, alpha: f64, settings: Robj, threads: i32) -> Robj {
    reply(|| {
        let (data, settings) = (dataset(&data)?, read_settings(&settings)?);
        parallel(threads, |cancel| lambdas(&data, alpha, &settings, cancel))
    })
}

extendr_module! {
    mod elastic_net;
    fn rs_resample_glmnet;
    fn rs_glmnet_lambdas;
}
