//! Bindings of the splits. `strata` is the result of `stratify()` in R/split-strata.R.

use crate::convert::{doubles, elements, field, integers, integers_field, rows, to_positions};
use crate::reply::reply;
use crate::stream::{with_stream, RStream};
use crate::threads::{parallel, serial_cancel};
use caretrs_core::rng::{Sampler, Uniform};
use caretrs_core::split::{self, Bootstrap, Strata};
use caretrs_core::Result;
use extendr_api::prelude::*;
use extendr_ffi::SEXPTYPE;

/// Missing values form the last stratum.
fn read_strata(list: &Robj) -> Result<Strata> {
    let turns = integers_field(list, "turns")?;
    let turn = |&code: &i32| {
        let known = turns.get((code as usize).wrapping_sub(1));
        known.map_or(turns.len(), |&turn| turn as usize - 1)
    };
    let codes = field(list, "codes");
    Ok(Strata::new(
        integers(&codes)?.iter().map(turn),
        turns.len() + 1,
    ))
}

/// A list of `times` results of `make`, each of which handles `rows` rows.
fn repeated(
    times: usize,
    rows: usize,
    mut make: impl FnMut(usize) -> Result<Robj>,
) -> Result<List> {
    let cancel = serial_cancel();
    let mut list = List::new(times);
    for i in 0..times {
        cancel.spend(rows)?;
        list.set_elt(i, make(i)?).expect("within the list");
    }
    Ok(list)
}

#[extendr]
fn rs_quantiles(values: Robj, probabilities: &[f64]) -> Robj {
    reply(|| Ok(split::quantiles(doubles(&values)?, probabilities)))
}

/// The bin of each value, from one, between ascending `inner` breaks that close bins on the right.
#[extendr]
fn rs_bins(values: Robj, inner: &[f64]) -> Robj {
    let bin = |&value: &f64| match value.is_nan() {
        true => i32::na(),
        false => inner.partition_point(|&edge| edge < value) as i32 + 1,
    };
    reply(|| Ok(doubles(&values)?.iter().map(bin).collect_robj()))
}

/// `sample.int(n, size)`, without listing all `n` for a few.
#[extendr]
fn rs_sample(seed: &[i32], n: u32, size: usize) -> Robj {
    reply(|| {
        with_stream(seed, |sampler| {
            Ok(to_positions(&sampler.without_replacement(n, size)))
        })
    })
}

#[extendr]
fn rs_partitions(seed: &[i32], strata: Robj, times: usize, p: f64) -> Robj {
    reply(|| {
        let strata = read_strata(&strata)?;
        with_stream(seed, |sampler| {
            let draw = |_| Ok(to_positions(&split::partition(&strata, p, sampler)));
            repeated(times, strata.rows(), draw)
        })
    })
}

#[extendr]
fn rs_bootstraps(seed: &[i32], rows: usize, times: usize, threads: i32) -> Robj {
    reply(|| {
        // R grows its heap a little at each full collection. One large request, never touched,
        // makes it grow in a single step.
        drop(Robj::alloc_vector(SEXPTYPE::INTSXP, rows * times));
        let mut samples =
            Vec::from_iter((0..times).map(|_| Robj::alloc_vector(SEXPTYPE::INTSXP, rows)));
        with_stream(seed, |sampler| {
            let slots = samples.iter_mut().filter_map(Robj::as_integer_slice_mut);
            fill_bootstraps(slots.collect(), rows, sampler, threads)?;
            Ok(List::from_values(&samples))
        })
    })
}

fn fill_bootstraps(
    samples: Vec<&mut [i32]>,
    rows: usize,
    sampler: &mut Sampler<RStream>,
    threads: i32,
) -> Result<()> {
    let kind = sampler.kind;
    // R's other generators may only run on R's thread.
    if let (Some(twister), 20_000..) = (sampler.source.as_mersenne(), rows) {
        let source = twister.clone();
        let mut own = Sampler { source, kind };
        // The draws are a third of the work, so more threads would only queue.
        parallel(threads.min(3), |cancel| {
            Bootstrap::fill_in_parallel(samples, &mut own, cancel)
        })?;
        *twister = own.source;
        return Ok(());
    }
    let (mut bootstrap, cancel) = (Bootstrap::new(rows), serial_cancel());
    samples.into_iter().try_for_each(|out| {
        bootstrap.draw(sampler);
        bootstrap.write_sorted(out);
        cancel.spend(rows)
    })
}

#[extendr]
fn rs_stratified_folds(seed: &[i32], strata: Robj, k: u32) -> Robj {
    reply(|| {
        let strata = read_strata(&strata)?;
        with_stream(seed, |sampler| {
            Ok(to_positions(&split::stratified_folds(&strata, k, sampler)))
        })
    })
}

#[extendr]
fn rs_group_folds(seed: &[i32], groups: usize, k: u32) -> Robj {
    reply(|| {
        with_stream(seed, |sampler| {
            Ok(to_positions(&split::group_folds(groups, k, sampler)))
        })
    })
}

#[extendr]
fn rs_deal(seed: &[i32], strata: Robj, shares: &[f64]) -> Robj {
    reply(|| {
        let strata = read_strata(&strata)?;
        with_stream(seed, |sampler| {
            Ok(to_positions(&split::deal(&strata, shares, sampler)))
        })
    })
}

#[extendr]
fn rs_balance_groups(
    seed: &[i32],
    strata: Robj,
    groups: Robj,
    count: usize,
    shares: &[f64],
) -> Robj {
    reply(|| {
        let (strata, groups) = (read_strata(&strata)?, rows(&groups, count)?);
        with_stream(seed, |sampler| {
            let cancel = &serial_cancel();
            let parts = split::balance_groups(&strata, &groups, count, shares, sampler, cancel)?;
            Ok(to_positions(&parts))
        })
    })
}

/// For each of `count` parts, the rows that are in it, or with `others` those that are not.
#[extendr]
fn rs_part_rows(parts: Robj, count: usize, others: bool) -> Robj {
    reply(|| {
        let parts = integers(&parts)?;
        if others {
            let outside = |i| split::positions(parts, |part| part != i as i32 + 1);
            return repeated(count, parts.len(), |i| Ok(to_positions(&outside(i))));
        }
        let members = Strata::new(parts.iter().map(|&part| part as usize - 1), count);
        Ok(List::from_iter(members.iter().map(to_positions)))
    })
}

#[extendr]
fn rs_complements(sets: Robj, total: usize) -> Robj {
    reply(|| {
        let sets = elements(&sets)?;
        let complement = |i: usize| {
            Ok(to_positions(&split::complement(
                &rows(&sets[i], total)?,
                total,
            )))
        };
        repeated(sets.len(), total, complement)
    })
}

#[extendr]
fn rs_leave_one_out(total: i32) -> Robj {
    let one = |i| Ok(crate::all_but::new(total, i as i32 + 1));
    reply(|| repeated(total as usize, 100, one))
}

extendr_module! {
    mod split;
    fn rs_quantiles;
    fn rs_bins;
    fn rs_sample;
    fn rs_partitions;
    fn rs_bootstraps;
    fn rs_stratified_folds;
    fn rs_group_folds;
    fn rs_deal;
    fn rs_balance_groups;
    fn rs_part_rows;
    fn rs_complements;
    fn rs_leave_one_out;
}
