//! Bindings of the pre-processing kernels. Each takes a double matrix; see `by_column` for the rest.

use crate::by_column::{each_column, parameters, tabulate, transform};
use crate::convert::{doubles, matrix, rows, to_matrix, to_positions};
use crate::reply::reply;
use crate::threads::parallel;
use caretrs_core::data::Matrix;
use caretrs_core::preprocess::frequency::{constant_class, Frequencies};
use caretrs_core::preprocess::power::{self, Family};
use caretrs_core::preprocess::redundancy::{asymmetry, by_current_means, by_fixed_means, Verdict};
use caretrs_core::preprocess::summary::{skewness, Moments};
use caretrs_core::preprocess::transform::{gather, project, row_lengths, Rescaling};
use caretrs_core::preprocess::{correlation, impute};
use caretrs_core::split::quantiles;
use caretrs_core::tasks::each;
use caretrs_core::{Cancel, Result};
use extendr_api::prelude::*;
use rayon::prelude::*;

fn rescaling(triple: &[f64]) -> Rescaling {
    Rescaling {
        shift: triple[0],
        divisor: triple[1],
        offset: triple[2],
    }
}

fn or_missing(estimate: Option<f64>) -> Vec<f64> {
    vec![estimate.unwrap_or(f64::na())]
}

fn quantiles_or_missing(column: &[f64], shares: &[f64]) -> Vec<f64> {
    let mut found = quantiles(column, shares);
    found.resize(shares.len(), f64::na());
    found
}

/// `NULL` stands for every row.
fn some_rows(positions: &Robj, x: &Robj) -> Result<Option<Vec<u32>>> {
    (!positions.is_null())
        .then(|| rows(positions, matrix(x)?.rows()))
        .transpose()
}

/// Count, mean, standard deviation, minimum and maximum.
#[extendr]
fn rs_column_moments(x: Robj, positions: Robj, threads: i32) -> Robj {
    reply(|| {
        let picked = some_rows(&positions, &x)?;
        tabulate(&x, 5, threads, &|column| {
            let m = match &picked {
                Some(rows) => Moments::new(gather(column, rows, &mut vec![0.0; rows.len()])),
                None => Moments::new(column),
            };
            vec![m.count as f64, m.mean, m.sd, m.min, m.max]
        })
    })
}

/// The six numbers of `summary()`, the count and the skewness.
#[extendr]
fn rs_column_shapes(x: Robj, threads: i32) -> Robj {
    let statistics = |column: &[f64]| {
        let (m, q) = (
            Moments::new(column),
            quantiles_or_missing(column, &[0.25, 0.5, 0.75]),
        );
        let (count, skewness) = (m.count as f64, skewness(column, &m));
        vec![m.min, q[0], q[1], m.mean, q[2], m.max, count, skewness]
    };
    reply(|| tabulate(&x, 8, threads, &statistics))
}

#[extendr]
fn rs_column_quantiles(x: Robj, shares: &[f64], threads: i32) -> Robj {
    reply(|| {
        tabulate(&x, shares.len(), threads, &|column| {
            quantiles_or_missing(column, shares)
        })
    })
}

/// The number of distinct values, and the counts of the two most common.
#[extendr]
fn rs_column_frequencies(x: Robj, threads: i32) -> Robj {
    let count = |column: &[f64], cancel: &Cancel| {
        let found = Frequencies::new(column, cancel)?;
        Ok([
            found.distinct as f64,
            found.first.into(),
            found.second.into(),
        ])
    };
    reply(|| {
        let table = each_column(&x, threads, &count)?;
        Ok(to_matrix(table.as_flattened(), 3, table.len()))
    })
}

#[extendr]
fn rs_constant_class(x: Robj, codes: Robj, classes: i32, threads: i32) -> Robj {
    reply(|| {
        let codes = rows(&codes, classes as usize)?;
        let constant = |column: &[f64]| constant_class(column, &codes, classes as usize);
        tabulate(&x, 1, threads, &|column| {
            or_missing(constant(column).map(|at| at as f64))
        })
    })
}

#[extendr]
fn rs_box_cox(x: Robj, distinct: i32, grid: Robj, covariates: Robj, threads: i32) -> Robj {
    reply(|| {
        let grid = doubles(&grid)?;
        let covariates = (!covariates.is_null()).then(|| matrix(&covariates));
        let covariates = covariates.transpose()?;
        tabulate(&x, 1, threads, &|column| {
            or_missing(power::box_cox(column, distinct as usize, grid, covariates))
        })
    })
}

#[extendr]
fn rs_yeo_johnson(x: Robj, distinct: i32, threads: i32) -> Robj {
    let estimate = |column: &[f64]| or_missing(power::yeo_johnson(column, distinct as usize));
    reply(|| tabulate(&x, 1, threads, &estimate))
}

#[extendr]
fn rs_manly(x: Robj, distinct: i32, low: f64, high: f64, threads: i32) -> Robj {
    let estimate =
        |column: &[f64]| or_missing(power::manly(column, distinct as usize, (low, high)));
    reply(|| tabulate(&x, 1, threads, &estimate))
}

#[extendr]
fn rs_power_transform(x: Robj, step: &str, lambdas: Robj, threads: i32) -> Robj {
    reply(|| {
        let family = match step {
            "BoxCox" => Family::BoxCox,
            "YeoJohnson" => Family::YeoJohnson,
            _ => Family::Manly,
        };
        transform(&x, &lambdas, 1, threads, &|lambda, column, out| {
            family.transform(lambda[0], column, out)
        })
    })
}

/// `table` has a column of shift, divisor and offset for each column of `x`.
#[extendr]
fn rs_rescale(x: Robj, table: Robj, threads: i32) -> Robj {
    reply(|| {
        transform(&x, &table, 3, threads, &|triple, column, out| {
            rescaling(triple).apply(column, out)
        })
    })
}

/// `crossprod(rs_rescale(x[positions, ], table))`, without the copy.
#[extendr]
fn rs_rescaled_gram(x: Robj, positions: Robj, table: Robj, threads: i32) -> Robj {
    reply(|| {
        let (picked, x) = (some_rows(&positions, &x)?, matrix(&x)?);
        let rescalings = Vec::from_iter(parameters(&table, 3, x.cols())?.chunks(3).map(rescaling));
        let picked = picked.unwrap_or_else(|| (0..x.rows() as u32).collect());
        let parts = correlation::parts(&picked);
        let parts = parallel(threads, |cancel| {
            let gram = |at: usize| correlation::rescaled_gram(x, parts[at], &rescalings, cancel);
            each(parts.len(), cancel, &gram)
        })?;
        let total = |at| parts.iter().map(|part| part[at]).sum();
        let totals = Vec::from_iter((0..x.cols() * x.cols()).map(total));
        Ok(to_matrix(&totals, x.cols(), x.cols()))
    })
}

#[extendr]
fn rs_project(x: Robj, loadings: Robj, threads: i32) -> Robj {
    const COMPONENTS_AT_ONCE: usize = 24;
    reply(|| {
        let (x, count) = (matrix(&x)?, matrix(&loadings)?.cols());
        let loadings = parameters(&loadings, count, x.cols())?;
        let mut scores = RMatrix::<f64>::new(x.rows(), count);
        let blocks = (scores.data_mut()).par_chunks_mut((x.rows() * COMPONENTS_AT_ONCE).max(1));
        let fill = |at: usize, out: &mut [f64]| {
            let width = out.len() / x.rows();
            let some = &loadings[at * COMPONENTS_AT_ONCE * x.cols()..][..width * x.cols()];
            project(x, Matrix::new(some, x.cols(), width), out)
        };
        parallel(threads, |cancel| {
            (blocks.enumerate()).try_for_each(|(at, out)| cancel.check().map(|()| fill(at, out)))
        })?;
        Ok(scores)
    })
}

/// `x` with each column's missing values replaced by its entry in `fillers`.
#[extendr]
fn rs_fill_gaps(x: Robj, fillers: Robj, threads: i32) -> Robj {
    reply(|| {
        transform(&x, &fillers, 1, threads, &|filler, column, out| {
            let filler = filler[0];
            for (slot, &value) in out.iter_mut().zip(column) {
                *slot = if value.is_nan() { filler } else { value };
            }
        })
    })
}

#[extendr]
fn rs_row_lengths(x: Robj) -> Robj {
    reply(|| Ok(row_lengths(matrix(&x)?)))
}

#[extendr]
fn rs_donors(complete: Robj, incomplete: Robj, k: i32, threads: i32) -> Robj {
    reply(|| {
        let (complete, incomplete) = (matrix(&complete)?, matrix(&incomplete)?);
        let search = |cancel: &Cancel| impute::donors(complete, incomplete, k as usize, cancel);
        Ok(to_positions(&parallel(threads, search)?))
    })
}

#[extendr]
fn rs_asymmetry(r: Robj) -> Robj {
    reply(|| Ok(asymmetry(matrix(&r)?)))
}

/// The columns to drop, and if `logged` a column for each verdict: the pair, means and choice.
#[extendr]
fn rs_redundant_columns(r: Robj, cutoff: f64, exact: bool, logged: bool) -> Robj {
    reply(|| {
        let r = matrix(&r)?;
        let mut log = Vec::new();
        let record = |v: Verdict| {
            if logged {
                let [i, j, dropped] = [v.pair[0], v.pair[1], v.dropped].map(|at| at as f64 + 1.0);
                log.extend([i, j, v.means[0], v.means[1], dropped]);
            }
        };
        let dropped = match exact {
            true => by_current_means(r, cutoff, record),
            false => by_fixed_means(r, cutoff, record),
        };
        let dropped = Vec::from_iter(dropped.into_iter().map(|j| j as u32));
        let log = to_matrix(&log, 5, log.len() / 5);
        Ok(list!(dropped = to_positions(&dropped), log = log))
    })
}

extendr_module! {
    mod preprocess;
    fn rs_asymmetry;
    fn rs_box_cox;
    fn rs_column_frequencies;
    fn rs_column_quantiles;
    fn rs_fill_gaps;
    fn rs_column_moments;
    fn rs_column_shapes;
    fn rs_constant_class;
    fn rs_donors;
    fn rs_manly;
    fn rs_power_transform;
    fn rs_project;
    fn rs_redundant_columns;
    fn rs_rescale;
    fn rs_rescaled_gram;
    fn rs_row_lengths;
    fn rs_yeo_johnson;
}
