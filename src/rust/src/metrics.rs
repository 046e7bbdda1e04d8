//! Bindings of the metrics.

use crate::columns::{is_bare, numbers};
use crate::convert::{doubles, elements, from_rows, integers, matrix};
use crate::reply::reply;
use crate::threads::parallel;
use caretrs_core::data::Matrix;
use caretrs_core::metrics::confusion::{asymmetry, count_pairs, Binary, Margins};
use caretrs_core::metrics::ranking::Ranking;
use caretrs_core::metrics::regression::{mean_loss, Pairs};
use caretrs_core::metrics::summary::{Classified, Summary};
use caretrs_core::metrics::{each, labels, multilabel};
use caretrs_core::{Cancel, Result};
use extendr_api::prelude::*;
use std::ops::Range;

fn nan_to_na(value: f64) -> f64 {
    if value.is_nan() {
        f64::na()
    } else {
        value
    }
}

/// Each candidate on each resample, whose held-out rows follow one another.
struct Pieces {
    resamples: Vec<Range<usize>>,
    candidates: usize,
}

impl Pieces {
    fn new(sizes: &Robj, candidates: usize) -> Result<Self> {
        let mut end = 0;
        let resamples = Vec::from_iter(integers(sizes)?.iter().map(|&size| {
            end += size as usize;
            end - size as usize..end
        }));
        Ok(Self {
            resamples,
            candidates,
        })
    }

    fn len(&self) -> usize {
        self.candidates * self.resamples.len()
    }

    /// The candidate and the rows of a piece. Resamples vary fastest.
    fn locate(&self, piece: usize) -> (usize, Range<usize>) {
        let count = self.resamples.len();
        (piece / count, self.resamples[piece % count].clone())
    }

    /// The predictions and the truth of a piece. `pred` has a column for each candidate.
    fn slices<'a, T>(&self, piece: usize, pred: &'a [T], obs: &'a [T]) -> (&'a [T], &'a [T]) {
        let (candidate, rows) = self.locate(piece);
        (&pred[candidate * obs.len()..][rows.clone()], &obs[rows])
    }

    /// A matrix with a row for each piece.
    fn score(
        &self,
        threads: i32,
        row: impl Fn(usize, &Cancel) -> Result<Vec<f64>> + Sync,
    ) -> Result<Robj> {
        let rows = parallel(threads, |cancel| {
            each(self.len(), cancel, &|piece| row(piece, cancel))
        })?;
        Ok(from_rows(&rows.concat(), rows.first().map_or(0, Vec::len)))
    }
}

/// A row for each piece: RMSE, MSE, MAE, squared correlation and explained variance.
#[extendr]
fn rs_regression_errors(pred: Robj, obs: Robj, sizes: Robj, weights: Robj, threads: i32) -> Robj {
    reply(|| {
        let pieces = Pieces::new(&sizes, pred.ncols())?;
        let (pred, obs, weights) = (doubles(&pred)?, doubles(&obs)?, weights.as_real_slice());
        pieces.score(threads, |piece, _| {
            let (pred, obs) = pieces.slices(piece, pred, obs);
            let weights = weights.map(|weights| &weights[pieces.locate(piece).1]);
            let e = Pairs { pred, obs, weights }.errors();
            let row = [
                e.mean_squared.sqrt(),
                e.mean_squared,
                e.mean_absolute,
                e.squared_correlation,
                e.explained,
            ];
            Ok(row.map(nan_to_na).to_vec())
        })
    })
}

/// The mean squared or absolute error of two plain, complete vectors; `NULL` for any other input.
#[extendr]
fn rs_mean_error(pred: Robj, obs: Robj, squared: bool) -> Robj {
    reply(|| {
        if !is_bare(&pred) || !is_bare(&obs) || pred.len() != obs.len() {
            return Ok(Robj::default());
        }
        let (pred, obs) = (numbers(&pred)?, numbers(&obs)?);
        let mean = match squared {
            true => mean_loss(&pred, &obs, |error| error * error),
            false => mean_loss(&pred, &obs, f64::abs),
        };
        Ok(if mean.is_nan() {
            Robj::default()
        } else {
            mean.into()
        })
    })
}

#[extendr]
fn rs_median_error(pred: Robj, obs: Robj, weights: Robj) -> Robj {
    reply(|| {
        let (pred, obs, weights) = (doubles(&pred)?, doubles(&obs)?, weights.as_real_slice());
        Ok(nan_to_na(
            Pairs { pred, obs, weights }.median_absolute_error(),
        ))
    })
}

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

/// The confusion tables of all pieces, one after another.
#[extendr]
fn rs_confusion_counts(pred: Robj, obs: Robj, sizes: Robj, classes: i32) -> Robj {
    reply(|| {
        let pieces = Pieces::new(&sizes, pred.ncols())?;
        let (pred, obs) = (integers(&pred)?, integers(&obs)?);
        let mut cells = Vec::new();
        for (pred, obs) in (0..pieces.len()).map(|piece| pieces.slices(piece, pred, obs)) {
            let counts = count_pairs(pred, obs, classes as usize);
            cells.extend(counts.into_iter().map(|count| count as i32));
        }
        Ok(cells)
    })
}

/// The statistics of a square table. `by_class` has a row for each of the classes `wanted`, at
/// the corresponding `prevalence` if that is not `NULL`.
#[extendr]
fn rs_table_statistics(table: Robj, wanted: Robj, prevalence: Robj, beta: f64) -> Robj {
    reply(|| {
        let table = matrix(&table)?;
        let margins = Margins::of_table(table);
        let prevalence = prevalence.as_real_slice();
        let rates = |(row, &class): (usize, &i32)| -> [f64; Binary::STATISTICS] {
            let binary = margins.against_rest(class as usize - 1);
            let rates = binary.statistics(prevalence.map(|given| given[row]), beta);
            rates.map(|rate| rate.unwrap_or(f64::na()))
        };
        let by_class = Vec::from_iter(integers(&wanted)?.iter().enumerate().map(rates));
        Ok(list!(
            by_class = from_rows(by_class.as_flattened(), Binary::STATISTICS),
            total = margins.total(),
            correct = margins.correct(),
            kappa = margins.kappa(),
            no_information = margins.no_information_rate(),
            asymmetry = asymmetry(table)
        ))
    })
}

/// The statistic at position `at` of a row of `by_class`, for the classes flagged `positive` as one.
/// There is a value for each `prevalence`, or one for the table's own if that is `NULL`.
#[extendr]
fn rs_rate(table: Robj, positive: Robj, at: i32, prevalence: Robj, beta: f64) -> Robj {
    reply(|| {
        let flags = positive.as_logical_slice().unwrap_or_default();
        let flags = Vec::from_iter(flags.iter().map(Rbool::is_true));
        let counts = numbers(&table)?;
        let sides = Margins::of_sides(Matrix::new(&counts, flags.len(), flags.len()), &flags);
        let rate = |prevalence| sides.statistics(prevalence, beta)[at as usize - 1];
        let rates = match prevalence.as_real_slice() {
            Some(given) => given.iter().copied().map(Some).map(rate).collect(),
            None => vec![rate(None)],
        };
        Ok(rates)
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

/// `list(values, codes)` for whole numbers that are close together; otherwise `NULL`.
#[extendr]
fn rs_encode_labels(x: Robj) -> Robj {
    reply(|| {
        let mut encoded = Robj::alloc_vector(extendr_ffi::SEXPTYPE::INTSXP, x.len());
        let codes = encoded.as_integer_slice_mut().unwrap_or_default();
        codes.fill(i32::MIN);
        let whole = |value: i32| {
            if value == i32::MIN {
                f64::NAN
            } else {
                f64::from(value)
            }
        };
        let values = match x.as_real_slice() {
            Some(numbers) => labels::encode(numbers, |value| value, codes),
            None => labels::encode(integers(&x)?, whole, codes),
        };
        Ok(values.map_or_else(Robj::default, |values| {
            list!(values = values, codes = encoded).into()
        }))
    })
}

/// Whether any of a list of factors and double vectors has a missing value.
#[extendr]
fn rs_any_missing(columns: Robj) -> Robj {
    // Without an early exit, the scans vectorise.
    let has_gaps = |column: &Robj| match column.as_real_slice() {
        Some(numbers) => Ok(numbers
            .iter()
            .fold(false, |gap, value| gap | value.is_nan())),
        None => Ok(integers(column)?
            .iter()
            .fold(false, |gap, &code| gap | (code == i32::MIN))),
    };
    reply(|| {
        elements(&columns)?
            .iter()
            .try_fold(false, |gap, column| Ok(gap || has_gaps(column)?))
    })
}

extendr_module! {
    mod metrics;
    fn rs_regression_errors;
    fn rs_mean_error;
    fn rs_median_error;
    fn rs_class_summary;
    fn rs_confusion_counts;
    fn rs_table_statistics;
    fn rs_rate;
    fn rs_ranking;
    fn rs_multilabel;
    fn rs_encode_labels;
    fn rs_any_missing;
}
