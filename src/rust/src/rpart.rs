//! Bindings of the trees behind `rpart` and `rpart2`.

use crate::convert::{dataset, doubles, doubles_field, matrix, scalar};
use crate::reply::reply;
use crate::threads::parallel;
use crate::tree::{damaged, with_columns};
use caretrs_core::learners::rpart::fitted::{leaves, Fork, Test};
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

/// Each row's leaf, or `NA`. `nodes` has a column for each node: its children, its predictor, and
/// the `ncat` and `index` of its split. `sides` is rpart's `csplit`, transposed.
#[extendr]
fn rs_rpart_leaves(nodes: Robj, sides: Robj, data: Robj, threads: i32) -> Robj {
    reply(|| {
        let (nodes, sides) = (matrix(&nodes)?, Vec::from_iter(matrix(&sides)?.columns()));
        with_columns(&data, |columns| {
            let read = |(at, node)| read_fork(node, at + 1..nodes.cols(), &sides, columns);
            let forks: Vec<_> = nodes
                .columns()
                .enumerate()
                .map(read)
                .collect::<Result<_>>()?;
            let found = parallel(threads, |cancel| leaves(&forks, columns[0].len(), cancel))?;
            let position = |leaf: &Option<u32>| leaf.map_or(i32::MIN, |at| at as i32 + 1);
            Ok(Vec::from_iter(found.iter().map(position)))
        })
    })
}

fn read_fork<'a>(
    node: &[f64],
    later: std::ops::Range<usize>,
    sides: &[&[f64]],
    columns: &[&'a [f64]],
) -> Result<Option<Fork<'a>>> {
    let from_zero = |position: f64| (position as usize).wrapping_sub(1);
    let &[left, right, column, kind, index] = node else {
        return Err(damaged());
    };
    if left.is_nan() {
        return Ok(None);
    }
    let children = [left, right].map(from_zero);
    let values = columns.get(from_zero(column));
    let values = values.filter(|_| children.iter().all(|child| later.contains(child)));
    let goes_left = |&side: &f64| (side != 2.0).then_some(side == 1.0);
    let test = match kind as i32 {
        -1 => Test::Below(index),
        1 => Test::AtLeast(index),
        _ => {
            let sides = sides.get(from_zero(index)).ok_or_else(damaged)?;
            Test::Levels(sides.iter().map(goes_left).collect())
        }
    };
    Ok(Some(Fork {
        values: values.ok_or_else(damaged)?,
        test,
        children,
    }))
}

extendr_module! {
    mod rpart;
    fn rs_resample_rpart;
    fn rs_rpart_leaves;
    fn rs_rpart_sequence;
}
