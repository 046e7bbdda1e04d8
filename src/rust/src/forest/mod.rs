//! Bindings of the forests behind `rf` and `ranger`.

mod random_forest;
mod ranger;
mod settings;

use crate::convert::{dataset, elements, field, integers, integers_field, scalar, to_matrix};
use crate::reply::reply;
use crate::threads::parallel;
use crate::tree::{damaged, with_columns};
use caretrs_core::learners::forest::{self, Forests, Predictor, Tree, Wanted};
use caretrs_core::{Cancel, Result};
use extendr_api::prelude::*;

/// `grid` has the settings of each candidate.
#[extendr]
fn rs_resample_forest(job: Robj, grid: Robj) -> Robj {
    reply(|| {
        let candidates = elements(&grid)?;
        let candidates = candidates.iter().map(settings::read);
        crate::engine::resample(&Forests(candidates.collect::<Result<_>>()?), &job)
    })
}

/// Grows a forest in the layout of the package that `options$layout` names.
#[extendr]
fn rs_forest_fit(data: Robj, options: Robj, seed: i32, threads: i32) -> Robj {
    reply(|| {
        let (data, settings) = (dataset(&data)?, settings::read(&options)?);
        let wanted = Wanted {
            error_curve: scalar(&options, "error_curve")?,
            permutation: scalar(&options, "permutation")?,
            in_bag: scalar(&options, "in_bag")?,
        };
        let fit = parallel(threads, |cancel| {
            forest::fit(&data, &settings, wanted, seed, cancel)
        })?;
        let (classes, tally) = (data.y.width(), fit.out_of_bag);
        let forest = match is_ranger(&options)? {
            true => ranger::write(fit.trees, &data, settings.shares),
            false => random_forest::write(fit.trees, classes),
        };
        Ok(list!(
            forest = forest,
            outcomes = tally.outcomes(&settings.cutoff),
            means = to_matrix(&tally.means(), data.rows(), classes.max(1)),
            times = Vec::from_iter(tally.trees.iter().map(|&trees| trees as i32)),
            error_curve = fit.error_curve,
            gains = fit.gains,
            losses = fit.losses.sums,
            squared_losses = fit.losses.squares,
            in_bag = fit.in_bag
        ))
    })
}

/// A matrix of means or class shares.
#[extendr]
fn rs_forest_predict(model: Robj, data: Robj, threads: i32) -> Robj {
    reply(|| {
        let (means, rows) = run(&model, &data, threads, |forest, cancel| {
            Ok((forest.means(cancel)?, forest.rows()))
        })?;
        let classes: usize = scalar(&model, "classes")?;
        Ok(to_matrix(&means, rows, classes.max(1)))
    })
}

/// The proximities of the rows, over the trees in which the trees by rows `excluded` is zero.
#[extendr]
fn rs_forest_proximity(model: Robj, data: Robj, excluded: Robj, threads: i32) -> Robj {
    reply(|| {
        let (mut leaves, rows) = run(&model, &data, threads, |forest, cancel| {
            Ok((forest.leaves(cancel)?, forest.rows()))
        })?;
        let flagged = leaves.iter_mut().zip(integers(&excluded)?);
        for (leaf, _) in flagged.filter(|(_, &flag)| flag != 0) {
            *leaf = forest::EXCLUDED;
        }
        let mut result = RMatrix::<f64>::new(rows, rows);
        let (out, trees) = (result.data_mut(), leaves.len() / rows);
        parallel(threads, |cancel| {
            forest::proximity(&leaves, trees, out, cancel)
        })?;
        Ok(result)
    })
}

fn is_ranger(list: &Robj) -> Result<bool> {
    Ok(scalar::<String>(list, "layout")? == "ranger")
}

/// `model` has a fit's `forest`, its `layout`, its number of `classes`, and `by_levels`.
fn run<T: Send>(
    model: &Robj,
    data: &Robj,
    threads: i32,
    work: impl FnOnce(&Predictor, &Cancel) -> Result<T> + Send,
) -> Result<T> {
    let (forest, classes) = (field(model, "forest"), scalar(model, "classes")?);
    let by_levels = Vec::from_iter(integers_field(model, "by_levels")?.iter().map(|&b| b != 0));
    let trees: Vec<Tree> = match is_ranger(model)? {
        true => ranger::read(&forest, classes, &by_levels),
        false => random_forest::read(&forest, classes),
    }
    .map_err(|_| damaged())?;
    with_columns(data, |columns| {
        if trees.is_empty() || columns.len() != by_levels.len() {
            return Err(damaged());
        }
        parallel(threads, |cancel| {
            work(
                &Predictor::new(&trees, classes, columns, &by_levels)?,
                cancel,
            )
        })
    })
}

extendr_module! {
    mod forest;
    fn rs_resample_forest;
    fn rs_forest_fit;
    fn rs_forest_predict;
    fn rs_forest_proximity;
}
