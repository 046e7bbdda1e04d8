//! Bindings of boosting. The gbm package lays a tree out as eight vectors over its nodes, in
//! depth-first order and counted from zero, and keeps the splits of factors in a list of their own.

use crate::convert::{dataset, doubles, elements, field, integers, scalar, to_matrix};
use crate::reply::reply;
use crate::threads::parallel;
use crate::tree::{damaged, with_columns};
use caretrs_core::learners::gbm::{self, Boosting, Loss, Node, Rule, Settings, Tree};
use caretrs_core::tree::ranks::Ranks;
use caretrs_core::Result;
use extendr_api::prelude::*;
use rayon::prelude::*;

/// `grid` has the settings of each candidate.
#[extendr]
fn rs_resample_gbm(job: Robj, grid: Robj) -> Robj {
    reply(|| {
        let candidates = elements(&grid)?;
        let candidates = candidates.iter().map(settings).collect::<Result<_>>()?;
        crate::engine::resample(&Boosting(candidates), &job)
    })
}

/// The fit, and for each column the rows in ascending order, from zero and missing values first.
#[extendr]
fn rs_gbm_fit(data: Robj, options: Robj, seed: i32, threads: i32) -> Robj {
    reply(|| {
        let (data, settings) = (dataset(&data)?, settings(&options)?);
        let rows = data.rows();
        let mut orders = RMatrix::<f64>::new(rows, data.x.kinds.len());
        let columns = orders.data_mut();
        let fit = parallel(threads, |cancel| {
            let ranks = Ranks::new(&data.x, cancel)?;
            columns
                .par_chunks_mut(rows)
                .enumerate()
                .for_each(|(j, out)| {
                    let order = out.iter_mut().zip(ranks.order(j));
                    order.for_each(|(slot, row)| *slot = row.into());
                });
            gbm::fit(&data, &ranks, settings, seed, cancel)
        })?;
        let mut factor_splits = Vec::new();
        let trees = Vec::from_iter(fit.trees.iter().map(|tree| write(tree, &mut factor_splits)));
        Ok(list!(
            start = fit.start,
            scores = to_matrix(&fit.scores, rows, fit.scores.len() / rows),
            deviances = fit.deviances,
            improvements = fit.improvements,
            trees = List::from_values(trees),
            factor_splits = List::from_values(factor_splits),
            order = orders
        ))
    })
}

/// The scores of a gbm object, as rows by classes by the numbers of iterations in `stages`.
#[extendr]
fn rs_gbm_predict(model: Robj, data: Robj, stages: Robj, threads: i32) -> Robj {
    reply(|| {
        let stages = Vec::from_iter(integers(&stages)?.iter().map(|&stage| stage as usize));
        let (trees, outputs, start) = read_model(&model, &stages).map_err(|_| damaged())?;
        with_columns(&data, |columns| {
            let mut result = RMatrix::<f64>::new(columns[0].len(), outputs * stages.len());
            let scores = result.data_mut();
            parallel(threads, |cancel| {
                gbm::predict((&trees, outputs, start), columns, &stages, scores, cancel)
            })?;
            Ok(result)
        })
    })
}

fn settings(list: &Robj) -> Result<(Settings, usize)> {
    let settings = Settings {
        loss: match scalar::<String>(list, "distribution")?.as_str() {
            "bernoulli" => Loss::Bernoulli,
            "multinomial" => Loss::Multinomial,
            _ => Loss::Gaussian,
        },
        splits: scalar(list, "interaction.depth")?,
        shrinkage: scalar(list, "shrinkage")?,
        min_leaf: scalar(list, "n.minobsinnode")?,
        bag_fraction: scalar(list, "bag.fraction")?,
    };
    Ok((settings, scalar(list, "n.trees")?))
}

fn write(tree: &Tree, factor_splits: &mut Vec<Robj>) -> Robj {
    let (mut nodes, mut pending) = (Vec::<&Node>::new(), vec![0]);
    let mut positions = vec![0; tree.0.len()];
    while let Some(at) = pending.pop() {
        let node = &tree.0[at as usize];
        positions[at as usize] = nodes.len() as i32;
        nodes.push(node);
        pending.extend(
            node.children
                .iter()
                .rev()
                .filter(|_| node.rule != Rule::Leaf),
        );
    }
    let of_inner = |value: &dyn Fn(&Node) -> i32| {
        let value = |node: &&Node| {
            if node.rule == Rule::Leaf {
                -1
            } else {
                value(node)
            }
        };
        Vec::from_iter(nodes.iter().map(value))
    };
    let child = |side: usize| of_inner(&|node| positions[node.children[side] as usize]);
    let code = |node: &&Node| match &node.rule {
        Rule::Leaf => node.value,
        Rule::Below { threshold, .. } => *threshold,
        Rule::Levels(left) => {
            factor_splits
                .push(Vec::from_iter(left.iter().map(|&left| 1 - 2 * i32::from(left))).into());
            factor_splits.len() as f64 - 1.0
        }
    };
    let codes = Vec::from_iter(nodes.iter().map(code));
    let of_all = |value: fn(&Node) -> f64| Vec::from_iter(nodes.iter().map(|node| value(node)));
    Robj::from(list!(
        of_inner(&|node| node.column as i32),
        codes,
        child(0),
        child(1),
        child(2),
        of_all(|node| node.gain),
        of_all(|node| node.weight),
        of_all(|node| node.value)
    ))
}

/// The trees that `stages` need, how many make an iteration, and the score to start from.
fn read_model(model: &Robj, stages: &[usize]) -> Result<(Vec<Tree>, usize, f64)> {
    let (trees, factor_splits) = (
        elements(&field(model, "trees"))?,
        elements(&field(model, "c.splits"))?,
    );
    let (outputs, types): (usize, _) = (scalar(model, "num.classes")?, field(model, "var.type"));
    let needed = stages
        .iter()
        .max()
        .map_or(0, |most| most.saturating_mul(outputs));
    let trees = trees
        .get(..needed)
        .filter(|_| outputs == field(model, "classes").len().max(1));
    let read = |tree| read(tree, doubles(&types)?, &factor_splits);
    let trees = trees
        .ok_or_else(damaged)?
        .iter()
        .map(read)
        .collect::<Result<_>>()?;
    Ok((trees, outputs, scalar(model, "initF")?))
}

fn read(tree: &Robj, types: &[f64], factor_splits: &[Robj]) -> Result<Tree> {
    let vectors = elements(tree)?;
    let [columns, codes, left, right, missing, ..] = vectors.as_slice() else {
        return Err(damaged());
    };
    if vectors.iter().any(|vector| vector.len() != columns.len()) {
        return Err(damaged());
    }
    let (columns, codes) = (integers(columns)?, doubles(codes)?);
    let children = [integers(left)?, integers(right)?, integers(missing)?];
    let node = |at: usize| {
        let rule = match types.get(columns[at] as usize) {
            None if columns[at] == -1 => Rule::Leaf,
            None => return Err(damaged()),
            Some(0.0) => Rule::Below {
                threshold: codes[at],
                cut: 0,
            },
            Some(_) => {
                let sides = integers(factor_splits.get(codes[at] as usize).ok_or_else(damaged)?)?;
                Rule::Levels(sides.iter().map(|&side| side == -1).collect())
            }
        };
        Ok(Node {
            column: columns[at] as u32,
            rule,
            children: children.map(|side| side[at] as u32),
            value: codes[at],
            ..Node::default()
        })
    };
    Ok(Tree((0..columns.len()).map(node).collect::<Result<_>>()?))
}

extendr_module! {
    mod gbm;
    fn rs_resample_gbm;
    fn rs_gbm_fit;
    fn rs_gbm_predict;
}
