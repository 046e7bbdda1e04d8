//! Bindings of the trees behind `rpart` and `rpart2`.

use crate::convert::{dataset, doubles, doubles_field, scalar};
use crate::reply::reply;
use crate::threads::parallel;
use caretrs_core::learners::rpart::{full_tree, Cart, Pruning, Settings, Sorted, Step};
use caretrs_core::Result;
use extendr_api::prelude::*;

/// `values` are the candidates' `cp`, or with `by_depth` their `maxdepth`. `control` is for the
/// largest tree. Where only rpart can tell, the predictions are missing.
#[extendr]
fn rs_resample_rpart(job: Robj, control: Robj, values: Robj, by_depth: bool) -> Robj {
    reply(|| {
        let settings = settings(&control)?;
        let pruning = |&value: &f64| match by_depth {
            true if value < settings.max_depth as f64 => Pruning::Splits(value),
            false if value > settings.cp => Pruning::Complexity(value),
            _ => Pruning::None,
        };
        let candidates = doubles(&values)?.iter().map(pruning).collect();
        crate::engine::resample(
            &Cart {
                settings,
                candidates,
            },
            &job,
        )
    })
}

/// The pruning sequence of all rows' tree, which is certain above `limit`, or throughout if that is
/// zero. The tree is grown to one of `floors` after another until `wanted` steps are certain.
#[extendr]
fn rs_rpart_sequence(data: Robj, control: Robj, floors: Robj, wanted: f64, threads: i32) -> Robj {
    reply(|| {
        let (data, settings, floors) = (dataset(&data)?, settings(&control)?, doubles(&floors)?);
        let (steps, limit) = parallel(threads, |cancel| {
            let sorted = Sorted::new(&data, cancel)?;
            let (mut steps, mut limit) = (Vec::new(), f64::INFINITY);
            for &floor in floors {
                let tree = full_tree(&data, &sorted, &settings, floor, cancel)?;
                (steps, limit) = (tree.sequence(), floor.max(tree.doubt));
                let certain = steps.iter().filter(|step| step.cp > limit).count();
                if certain as f64 >= wanted || tree.doubt > 0.0 {
                    break;
                }
            }
            Ok((steps, limit))
        })?;
        let column = |value: fn(&Step) -> f64| Vec::from_iter(steps.iter().map(value));
        Ok(list!(
            cp = column(|step| step.cp),
            splits = column(|step| step.splits as f64),
            depth = column(|step| step.depth as f64),
            limit = limit
        ))
    })
}

fn settings(list: &Robj) -> Result<Settings> {
    Ok(Settings {
        min_split: scalar(list, "minsplit")?,
        min_bucket: scalar(list, "minbucket")?,
        max_depth: scalar(list, "maxdepth")?,
        cp: scalar(list, "cp")?,
        surrogates: scalar(list, "surrogates")?,
        information: scalar(list, "information")?,
        priors: doubles_field(list, "priors")?.to_vec(),
        losses: doubles_field(list, "losses")?.to_vec(),
    })
}

extendr_module! {
    mod rpart;
    fn rs_resample_rpart;
    fn rs_rpart_sequence;
}
