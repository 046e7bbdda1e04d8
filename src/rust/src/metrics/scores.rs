//! Bindings of the summaries that may read a classifier's scores.

use super::pieces::{nan_to_na, Pieces};
use crate::convert::{doubles, elements, integers, matrix};
use crate::reply::reply;
use crate::slots::is_bare;
use crate::threads::parallel;
use caretrs_core::metrics::multilabel;
use caretrs_core::metrics::ranking::Ranking;
use caretrs_core::metrics::summary::{Classified, Summary};
use caretrs_core::{Cancel, Result};
use extendr_api::prelude::*;

/// A row for each piece. `prob` is `NULL` or a list of matrices or vectors: their columns, in order, are
/// the probabilities of the first candidate, then of the second, and so on.
#[extendr]
fn rs_class_summary(
    name: &str,
    pred: Robj,
    prob: Robj,
    obs: Robj,
    sizes: Robj,
    threads: i32,
) -> Robj {
    reply(|| {
        let summary: Summary = name.parse()?;
        let pieces = Pieces::new(&sizes, pred.ncols())?;
        let classes = obs.get_attrib("levels").map_or(0, |levels| levels.len());
        let (pred, obs) = (integers(&pred)?, integers(&obs)?);
        let blocks = if prob.is_null() {
            Vec::new()
        } else {
            elements(&prob)?
        };
        let mut columns = Vec::new();
        for block in &blocks {
            columns.extend(doubles(block)?.chunks_exact(obs.len().max(1)));
        }
        let width = columns.len() / pieces.candidates.max(1);
        pieces.score(threads, |piece, cancel| {
            let (pred, obs) = pieces.slices(piece, pred, obs);
            let (candidate, rows) = pieces.locate(piece);
            let own = columns[candidate * width..][..width].iter();
            let prob = own.map(|column| &column[rows.clone()]).collect();
            let row = Classified {
                pred,
                obs,
                classes,
                prob,
            }
            .summarise(summary, cancel)?;
            Ok(Vec::from_iter(row.into_iter().map(nan_to_na)))
        })
    })
}

/// The log loss of a complete factor and a list of plain, complete probabilities, one vector for
/// each of its classes; `NULL` for any other input.
#[extendr]
fn rs_log_loss(prob: Robj, obs: Robj) -> Robj {
    reply(|| {
        let (columns, obs) = (elements(&prob)?, integers(&obs)?);
        let prob = columns.iter().map(doubles).collect::<Result<Vec<_>>>()?;
        let classes = prob.len();
        let complete = |p: &&[f64]| p.len() == obs.len() && !p.iter().any(|p| p.is_nan());
        let plain = classes > 1
            && columns.iter().all(is_bare)
            && prob.iter().all(complete)
            && obs.iter().all(|&code| code > 0);
        let scored = Classified {
            pred: obs,
            obs,
            classes,
            prob,
        };
        let loss = plain.then(|| scored.log_loss());
        Ok((loss.filter(|loss| !loss.is_nan())).map_or_else(Robj::default, Robj::from))
    })
}

/// The areas for the class `positive` of `classes` and, with `points`, the counts at each threshold.
#[extendr]
fn rs_ranking(
    score: Robj,
    obs: Robj,
    positive: i32,
    classes: i32,
    points: bool,
    threads: i32,
) -> Robj {
    reply(|| {
        let (score, obs) = (doubles(&score)?, integers(&obs)?);
        let (areas, [threshold, tp, fp]) = parallel(threads, |cancel| {
            let ranking =
                Ranking::new(score, obs, positive as usize - 1, classes as usize, cancel)?;
            let mut curve = [vec![f64::INFINITY], vec![0.0], vec![0.0]];
            for point in ranking.points().take_while(|_| points) {
                curve[0].push(point.threshold);
                curve[1].push(point.true_positives as f64);
                curve[2].push(point.false_positives as f64);
            }
            Ok((ranking.areas(cancel)?, curve))
        })?;
        let (roc, pr) = (nan_to_na(areas.roc), nan_to_na(areas.average_precision));
        Ok(list!(
            roc = roc,
            pr = pr,
            threshold = threshold,
            tp = tp,
            fp = fp
        ))
    })
}

/// A row for each piece. `scores` has a matrix, shaped like `truth`, for each candidate.
#[extendr]
fn rs_multilabel(scores: Robj, truth: Robj, sizes: Robj, threshold: f64, threads: i32) -> Robj {
    reply(|| {
        let (scores, truth) = (elements(&scores)?, matrix(&truth)?);
        let scores = scores.iter().map(matrix).collect::<Result<Vec<_>>>()?;
        let pieces = Pieces::new(&sizes, scores.len())?;
        let score = |piece, cancel: &Cancel| {
            let (candidate, rows) = pieces.locate(piece);
            let measures = multilabel::measures(scores[candidate], truth, rows, threshold, cancel)?;
            Ok(measures.map(nan_to_na).to_vec())
        };
        pieces.score(threads, score)
    })
}

extendr_module! {
    mod scores;
    fn rs_class_summary;
    fn rs_log_loss;
    fn rs_multilabel;
    fn rs_ranking;
}
