//! Bindings of naive Bayes.

use super::if_given;
use crate::convert::{doubles_field, elements, expected, matrix, scalar, to_matrix};
use crate::engine::resample;
use crate::reply::reply;
use crate::threads::serial_cancel;
use caretrs_core::learners::naive_bayes::{
    Bandwidth, Candidate, Marginal, NaiveBayes, Sample, Smoothed, Tails,
};
use caretrs_core::Result;
use extendr_api::prelude::*;

fn read_bandwidth(list: &Robj) -> Result<Bandwidth> {
    let rule = doubles_field(list, "rule")?;
    let [least, greatest, interquartile, size, adjust] = std::array::from_fn(|at| rule[at]);
    Ok(Bandwidth {
        least,
        greatest,
        interquartile,
        size,
        adjust,
    })
}

/// Keys travel as the names of lists.
fn read_tails(smoothed: &Robj) -> Result<Tails> {
    let keys = smoothed
        .names()
        .into_iter()
        .flatten()
        .map(|key| key.parse().unwrap_or(0));
    let read = |(key, list): (u64, Robj)| {
        let heights = doubles_field(&list, "heights")?
            .iter()
            .map(|height| height.max(0.0))
            .collect();
        Ok((
            key,
            Smoothed {
                heights,
                bandwidth: read_bandwidth(&list)?,
            },
        ))
    };
    Ok(Tails::new(
        keys.zip(elements(smoothed)?)
            .map(read)
            .collect::<Result<_>>()?,
    ))
}

fn describe((key, sample): (u64, Sample)) -> (String, Robj) {
    let Bandwidth {
        least,
        greatest,
        interquartile,
        size,
        adjust,
    } = sample.bandwidth;
    let rule = vec![least, greatest, interquartile, size, adjust];
    let values = to_matrix(&sample.values, sample.values.len(), 1);
    (key.to_string(), list!(values = values, rule = rule).into())
}

/// The `tables` hold only if no sample is `wanted`. `smoothed` answers those of earlier runs.
#[extendr]
fn rs_resample_naive_bayes(job: Robj, settings: Robj, smoothed: Robj) -> Robj {
    reply(|| {
        let grid = doubles_field(&settings, "laplace")?
            .iter()
            .zip(doubles_field(&settings, "adjust")?);
        let candidate = |(&laplace, &adjust): (&f64, &f64)| Candidate {
            laplace,
            adjust: (!adjust.is_nan()).then_some(adjust),
        };
        let learner = NaiveBayes {
            candidates: grid.map(candidate).collect(),
            prior: if_given(doubles_field(&settings, "prior")?),
            old_coordinates: scalar(&settings, "old_coordinates")?,
            tails: read_tails(&smoothed)?,
        };
        let tables = resample(&learner, &job)?;
        let wanted = Vec::from_iter(learner.tails.into_wanted().into_iter().map(describe));
        Ok(list!(tables = tables, wanted = List::from_pairs(wanted)))
    })
}

/// Bins a wanted sample, whose standard deviation `spread` must have R's own rounding.
#[extendr]
fn rs_bin_sample(sample: Robj, spread: f64) -> Robj {
    reply(|| {
        let (values, rule) = (doubles_field(&sample, "values")?, read_bandwidth(&sample)?);
        let width = rule.width(spread);
        let (low, high) = rule.outer_grid(width);
        let mut bins = rule.bin(
            width,
            values.iter().map(|&value| (value, rule.size.recip())),
        );
        // The empty half keeps the circular convolution from wrapping around.
        bins.resize(2 * bins.len(), 0.0);
        Ok(list!(bins = bins, width = width, span = high - low))
    })
}

/// The sum over the columns of `x` of the logarithms of their densities, for each of `classes`.
/// `tables` is that field of a fit of the naivebayes package.
#[extendr]
fn rs_bayes_evidence(x: Robj, tables: Robj, classes: i32) -> Robj {
    reply(|| {
        let (x, cancel) = (matrix(&x)?, serial_cancel());
        let mut logs = vec![0.0; x.rows() * classes as usize];
        for (at, table) in x.columns().zip(elements(&tables)?) {
            let densities = elements(&table).unwrap_or_default();
            for (class, logs) in logs.chunks_mut(x.rows().max(1)).enumerate() {
                cancel.spend(at.len())?;
                read_marginal(&table, &densities, class)?.add(at, logs);
            }
        }
        Ok(to_matrix(&logs, x.rows(), classes as usize))
    })
}

fn read_marginal<'a>(table: &'a Robj, densities: &'a [Robj], class: usize) -> Result<Marginal<'a>> {
    if let Some(density) = densities.get(class) {
        let &[from, .., to] = doubles_field(density, "x")? else {
            return Err(expected("a density"));
        };
        let heights = doubles_field(density, "y")?;
        return Ok(Marginal::Kernel { from, to, heights });
    }
    let kind = table.get_attrib("cond_dist").unwrap_or_default();
    let parameters = matrix(table)?.columns().nth(class);
    let parameters = parameters.ok_or_else(|| expected("a distribution for each class"))?;
    Ok(match (kind.as_str(), parameters) {
        (Some("Gaussian"), &[mean, spread]) => Marginal::Normal { mean, spread },
        (_, shares) => Marginal::Categorical(shares),
    })
}

extendr_module! {
    mod naive_bayes;
    fn rs_resample_naive_bayes;
    fn rs_bayes_evidence;
    fn rs_bin_sample;
}
