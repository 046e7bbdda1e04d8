//! The rows of one fit, with each numeric column cut into bins by its training values.

use crate::tree::keep_flagged;
use crate::tree::ranks::{Ranks, Scale, MISSING};
use rayon::prelude::*;
use std::ops::Range;

/// Including the last one, which is for missing values.
pub const BINS: usize = 64;
pub const MISSING_BIN: usize = BINS - 1;
/// Columns whose histograms lie side by side.
pub const LANES: usize = 8;
/// The share of the bins that follows the range of the values rather than their quantiles. It
/// resolves long tails.
const RANGE_SHARE: f64 = 0.25;

pub struct Binned<'a> {
    pub scales: &'a [Scale],
    /// For each column, the codes of the training rows and then those of the test rows.
    pub codes: Vec<Vec<i32>>,
    pub numeric: Vec<Numeric>,
    pub unordered: Vec<usize>,
    /// For each training row, the bins of each group of [`LANES`] numeric columns.
    pub bins: Vec<[u8; LANES]>,
}

pub struct Numeric {
    pub column: usize,
    /// For each bin, the codes from its first training value to its last.
    pub spans: Vec<Range<i32>>,
}

impl<'a> Binned<'a> {
    /// `train` has distinct rows.
    pub fn new(ranks: &'a Ranks, train: &[u32], test: &[u32]) -> Self {
        let scales = ranks.scales.as_slice();
        let gather = |(all, scale): (&Vec<i32>, &Scale)| {
            let rows = train.iter().chain(test);
            let mut codes = Vec::from_iter(rows.map(|&row| all[row as usize]));
            if scale.unordered {
                blank_new_levels(&mut codes, train.len(), scale.values.len());
            }
            codes
        };
        // Threads pay only for long columns.
        let batch = 1 + (1 << 16) / train.len();
        let codes: Vec<_> = ranks
            .codes
            .par_iter()
            .zip(scales)
            .with_min_len(batch)
            .map(gather)
            .collect();
        let (unordered, ordered): (Vec<_>, Vec<_>) =
            (0..scales.len()).partition(|&column| scales[column].unordered);
        let bin = |&column: &usize| {
            let (spans, bins) = bin_column(&scales[column], &codes[column][..train.len()]);
            (Numeric { column, spans }, bins)
        };
        let (numeric, by_column): (Vec<_>, Vec<_>) =
            ordered.par_iter().with_min_len(batch).map(bin).unzip();
        Self {
            scales,
            codes,
            numeric,
            unordered,
            bins: interleave(&by_column, train.len()),
        }
    }

    pub fn groups(&self) -> usize {
        self.numeric.len().div_ceil(LANES)
    }
}

/// As in gbm, a level that the training rows lack counts as a missing value.
fn blank_new_levels(codes: &mut [i32], trained: usize, levels: usize) {
    let slot = |code: i32| (code as usize).min(levels);
    let (train, test) = codes.split_at_mut(trained);
    let mut seen = vec![false; levels + 1];
    train.iter().for_each(|&code| seen[slot(code)] = true);
    let new = test.iter_mut().filter(|code| !seen[slot(**code)]);
    new.for_each(|code| *code = MISSING);
}

fn interleave(by_column: &[Vec<u8>], rows: usize) -> Vec<[u8; LANES]> {
    let groups = by_column.len().div_ceil(LANES);
    let mut bins = vec![[0; LANES]; rows * groups];
    for (group, columns) in by_column.chunks(LANES).enumerate() {
        for (row, bins) in bins.chunks_exact_mut(groups).enumerate() {
            for (bin, column) in bins[group].iter_mut().zip(columns) {
                *bin = column[row];
            }
        }
    }
    bins
}

fn bin_column(scale: &Scale, codes: &[i32]) -> (Vec<Range<i32>>, Vec<u8>) {
    let missing = scale.values.len();
    let slot = |code: i32| code.min(missing as i32) as usize;
    let mut counts = vec![0u32; missing + 1];
    codes.iter().for_each(|&code| counts[slot(code)] += 1);
    let mut present = Vec::new();
    let flagged = counts[..missing].iter().enumerate();
    keep_flagged(&mut present, flagged.map(|(code, &n)| (code as i32, n > 0)));
    let spans = if present.len() <= MISSING_BIN {
        present.iter().map(|&code| code..code + 1).collect()
    } else {
        spans(&present, &masses(scale, &present, &counts))
    };
    let mut bin_of = vec![MISSING_BIN as u8; missing + 1];
    for (bin, span) in spans.iter().enumerate() {
        bin_of[span.start as usize..span.end as usize].fill(bin as u8);
    }
    (
        spans,
        codes.iter().map(|&code| bin_of[slot(code)]).collect(),
    )
}

/// Each present value's claim to a bin: its share of the rows, and of the range up to the next.
fn masses(scale: &Scale, present: &[i32], counts: &[u32]) -> Vec<f64> {
    let value = |i: usize| scale.values[present[i.min(present.len() - 1)] as usize];
    let rows: u32 = counts[..counts.len() - 1].iter().sum();
    let per_row = (1.0 - RANGE_SHARE) / f64::from(rows);
    let per_unit = RANGE_SHARE / (value(present.len()) - value(0));
    let mass = |(i, &code): (usize, &i32)| {
        // An infinite value gives NaN, and so a full bin, to the gap beside it.
        let mass =
            f64::from(counts[code as usize]) * per_row + (value(i + 1) - value(i)) * per_unit;
        mass.min(1.0 / MISSING_BIN as f64)
    };
    present.iter().enumerate().map(mass).collect()
}

/// Bins of about equal mass. A value that fills one by itself shares it with no other.
fn spans(present: &[i32], masses: &[f64]) -> Vec<Range<i32>> {
    let mut remaining: f64 = masses.iter().sum();
    let (mut spans, mut next) = (Vec::new(), 0);
    while next < present.len() {
        let left = MISSING_BIN - spans.len();
        let target = if left == 1 {
            f64::MAX
        } else {
            remaining / left as f64
        };
        let (first, mut filled) = (next, masses[next]);
        next += 1;
        while next < present.len() && filled + masses[next] / 2.0 < target && masses[next] < target
        {
            filled += masses[next];
            next += 1;
        }
        remaining -= filled;
        spans.push(present[first]..present[next - 1] + 1);
    }
    spans
}
