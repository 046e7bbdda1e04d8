//! Bindings of the tests between models.

use crate::convert::{doubles, elements, matrix, rows};
use crate::reply::reply;
use crate::threads::parallel;
use caretrs_core::compare::agreement::{self, Labels};
use caretrs_core::compare::delong::Placements;
use caretrs_core::compare::design::{RowSet, Survey};
use caretrs_core::compare::paired::Differences;
use caretrs_core::compare::patterns::{distinct_rows, Column};
use caretrs_core::compare::wilcoxon::{SignedRanks, Zeros};
use caretrs_core::compare::{distance, friedman};
use caretrs_core::{Error, Result};
use extendr_api::prelude::*;

/// The default is exact below this many non-zero differences, as in `wilcox.test()`.
const EXACT_BELOW: usize = 50;

fn labels(value: &Robj) -> Result<Labels<'_>> {
    if let Some(flags) = value.as_logical_slice() {
        // SAFETY: `Rbool` wraps the `int` in which R stores a logical value.
        let codes = unsafe { std::slice::from_raw_parts(flags.as_ptr().cast(), flags.len()) };
        return Ok(Labels::Codes(codes));
    }
    match value.as_integer_slice() {
        Some(codes) => Ok(Labels::Codes(codes)),
        None => doubles(value).map(Labels::Numbers),
    }
}

extern "C" {
    fn STRING_PTR_RO(vector: *mut std::ffi::c_void) -> *const usize;
}

fn label_column(value: &Robj) -> Option<Column<'_>> {
    if !value.is_string() || value.len() == 0 {
        return labels(value).ok().map(Column::Labels);
    }
    // SAFETY: the vector holds a pointer for each string, and outlives the slice.
    let addresses =
        unsafe { std::slice::from_raw_parts(STRING_PTR_RO(value.get().cast()), value.len()) };
    Some(Column::Addresses(addresses))
}

/// The `first` row and the `times` of each combination in a list of labels; `NULL` if there are many.
#[extendr]
fn rs_distinct_rows(columns: Robj, threads: i32) -> Robj {
    reply(|| {
        let columns = elements(&columns)?;
        let rows = columns.first().map_or(0, |column| column.len());
        let columns: Option<Vec<_>> = columns.iter().map(label_column).collect();
        let patterns = match columns {
            Some(columns) => parallel(threads, |cancel| distinct_rows(&columns, rows, cancel))?,
            None => None,
        };
        Ok(patterns.map_or_else(Robj::default, |patterns| {
            list!(
                first = Vec::from_iter(patterns.iter().map(|x| x.first as f64 + 1.0)),
                times = Vec::from_iter(patterns.iter().map(|x| x.times as f64))
            )
            .into()
        }))
    })
}

/// Counts the right answers in a list of predictions, or of marks if `truth` is `NULL`. Unless
/// `times` is `NULL`, each row stands for that many.
#[extendr]
fn rs_tally_right(predictions: Robj, truth: Robj, times: Robj) -> Robj {
    reply(|| {
        let columns = elements(&predictions)?;
        let columns = columns.iter().map(labels).collect::<Result<Vec<_>>>()?;
        let truth = (!truth.is_null()).then(|| labels(&truth)).transpose()?;
        let tally = agreement::tally(&columns, truth, times.as_real_slice())?;
        Ok(list!(
            rows = tally.rows as f64,
            right = Vec::from_iter(tally.right.iter().map(|&count| count as f64)),
            both_right = tally.both_right() as f64,
            q = tally.cochran_q()
        ))
    })
}

#[extendr]
fn rs_mcnemar_chi_square(only_a: f64, only_b: f64, continuity: bool) -> Robj {
    reply(|| Ok(agreement::mcnemar_chi_square(only_a, only_b, continuity)))
}

/// The areas of a list of score vectors for the same rows, and their covariance matrix. `spread`
/// is the variance of the first area less the last.
#[extendr]
fn rs_delong(scores: Robj, positive: Robj, threads: i32) -> Robj {
    reply(|| {
        let scores = elements(&scores)?;
        let scores = scores.iter().map(doubles).collect::<Result<Vec<_>>>()?;
        let flags = positive.as_logical_slice().unwrap_or_default();
        let positive = Vec::from_iter(flags.iter().map(Rbool::is_true));
        let models: Vec<Placements> = parallel(threads, |cancel| {
            let place = |scores: &&[f64]| Placements::new(scores, &positive, cancel);
            scores.iter().map(place).collect()
        })?;
        let pairs = models
            .iter()
            .flat_map(|a| models.iter().map(move |b| (a, b)));
        Ok(list!(
            area = Vec::from_iter(models.iter().map(|model| model.area)),
            covariance = Vec::from_iter(pairs.map(|(a, b)| a.covariance(b))),
            spread = models[0].variance_of_difference(&models[models.len() - 1])
        ))
    })
}

#[extendr]
fn rs_corrected_t(a: &[f64], b: &[f64], ratio: f64, cosines: Option<i32>) -> Robj {
    reply(|| {
        let estimate = Differences::new(a, b).corrected(ratio, cosines.map(|n| n as usize));
        let t = estimate.statistic();
        Ok(list!(mean = estimate.mean, error = estimate.error, t = t))
    })
}

#[extendr]
fn rs_five_by_two(a: &[f64], b: &[f64]) -> Robj {
    reply(|| {
        let x = Differences::new(a, b).five_by_two();
        Ok(list!(mean = x.mean, within = x.within, t = x.t, f = x.f))
    })
}

/// `tails` is empty unless the exact distribution is used. Without `exact`, the size decides.
#[extendr]
fn rs_signed_ranks(a: &[f64], b: &[f64], zeros: &str, exact: Option<bool>) -> Robj {
    reply(|| {
        let zeros = match zeros {
            "wilcox" => Zeros::Drop,
            "pratt" => Zeros::Rank,
            "zsplit" => Zeros::Split,
            other => return Err(Error::input(format!("Unknown rule for zeros: {other}."))),
        };
        let ranks = parallel(1, |cancel| SignedRanks::new(a, b, zeros, cancel))?;
        let tails =
            match exact.unwrap_or(ranks.nonzero() < EXACT_BELOW && ranks.exact_is_affordable()) {
                true => parallel(1, |cancel| ranks.exact_tails(cancel))?.to_vec(),
                false => Vec::new(),
            };
        Ok(list!(
            sums = [ranks.positive_sum, ranks.negative_sum],
            variance = ranks.variance,
            tails = tails
        ))
    })
}

#[extendr]
fn rs_friedman(losses: Robj, correct_ties: bool) -> Robj {
    reply(|| {
        let losses = matrix(&losses)?;
        let x = parallel(1, |cancel| friedman::friedman(losses, correct_ties, cancel))?;
        Ok(list!(
            ranks = x.mean_ranks,
            chi_square = x.chi_square,
            f = x.f
        ))
    })
}

/// Describes each of a list of row sets. `covered` counts the rows in any of them.
#[extendr]
fn rs_survey_rows(sets: Robj) -> Robj {
    reply(|| {
        let mut survey = Survey::default();
        let mut found = Vec::new();
        for set in elements(&sets)? {
            found.push(survey.add(&rows(&set, i32::MAX as usize)?));
        }
        let each = |field: fn(&RowSet) -> f64| Vec::from_iter(found.iter().map(field));
        Ok(list!(
            distinct = each(|set| set.distinct as f64),
            first = each(|set| f64::from(set.first) + 1.0),
            last = each(|set| f64::from(set.last) + 1.0),
            fingerprint = each(|set| set.fingerprint as f64),
            covered = survey.covered() as f64
        ))
    })
}

#[extendr]
fn rs_kolmogorov_smirnov(a: &[f64], b: &[f64]) -> Robj {
    reply(|| parallel(1, |cancel| distance::kolmogorov_smirnov(a, b, cancel)))
}

#[extendr]
fn rs_category_gap(a: &[f64], b: &[f64]) -> Robj {
    reply(|| {
        let [distance, chi_square] = distance::category_gap(a, b);
        Ok(list!(distance = distance, chi_square = chi_square))
    })
}

extendr_module! {
    mod compare;
    fn rs_distinct_rows;
    fn rs_tally_right;
    fn rs_mcnemar_chi_square;
    fn rs_delong;
    fn rs_corrected_t;
    fn rs_five_by_two;
    fn rs_signed_ranks;
    fn rs_friedman;
    fn rs_survey_rows;
    fn rs_kolmogorov_smirnov;
    fn rs_category_gap;
}
