//! Sums of gradients and weights by bin.
//!
//! Both are whole numbers that share one word. A row then costs one addition per column, sums do
//! not depend on their order, and a node's histogram is exactly its parent's less its siblings'.

use super::bins::{Binned, BINS, LANES, MISSING_BIN};
use crate::linalg::vectorized;
use rayon::prelude::*;

/// Groups of columns whose histograms fit the first-level cache together.
const GROUPS_PER_PASS: usize = 8;
/// From this many additions, the threads share a histogram's columns.
const PARALLEL_WORK: usize = 1 << 19;

/// A gradient in the upper half, and a weight in the lower.
pub type Packed = i64;

#[inline(always)]
pub fn pack(gradient: i32, weight: u32) -> Packed {
    i64::from(gradient) << 32 | i64::from(weight)
}

#[inline(always)]
pub fn gradient(packed: Packed) -> i32 {
    (packed >> 32) as i32
}

#[inline(always)]
pub fn weight(packed: Packed) -> i32 {
    packed as i32
}

/// A row in the bag.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entry {
    pub row: u32,
    pub count: u32,
    pub packed: Packed,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Cells(pub [Packed; LANES]);

pub type Group = [Cells; BINS];

#[derive(Default)]
pub struct Histogram {
    sums: Vec<Group>,
    /// The numbers of rows, where the weights are not those.
    counts: Vec<Group>,
}

/// The sums over some rows.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sums {
    pub packed: Packed,
    pub count: i64,
}

impl Sums {
    pub fn of(entries: &[Entry]) -> Self {
        entries.iter().fold(Self::default(), Self::and)
    }

    #[inline(always)]
    pub fn and(self, entry: &Entry) -> Self {
        Self {
            packed: self.packed + entry.packed,
            count: self.count + i64::from(entry.count),
        }
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self {
            packed: self.packed - other.packed,
            count: self.count - other.count,
        }
    }
}

impl Histogram {
    pub fn fill(&mut self, binned: &Binned, entries: &[Entry], weighted: bool) {
        accumulate(&mut self.sums, binned, entries, |entry| entry.packed);
        if weighted {
            accumulate(&mut self.counts, binned, entries, |entry| {
                entry.count.into()
            });
        }
    }

    pub fn subtract(&mut self, other: &Self) {
        vectorized(
            #[inline(always)]
            || {
                for (ours, theirs) in [
                    (&mut self.sums, &other.sums),
                    (&mut self.counts, &other.counts),
                ] {
                    for (ours, theirs) in ours
                        .as_flattened_mut()
                        .iter_mut()
                        .zip(theirs.as_flattened())
                    {
                        (0..LANES).for_each(|lane| ours.0[lane] -= theirs.0[lane]);
                    }
                }
            },
        );
    }

    /// The sums over some bins of the numeric column at `position`.
    pub fn sums(&self, position: usize, bins: std::ops::Range<usize>) -> Sums {
        let total = |groups: &[Group]| {
            let cells = groups[position / LANES][bins.clone()].iter();
            cells.map(|cells| cells.0[position % LANES]).sum()
        };
        Sums {
            packed: total(&self.sums),
            count: weight(total(self.counts())).into(),
        }
    }

    pub fn has_missing(&self, position: usize) -> bool {
        self.sums(position, MISSING_BIN..BINS).count > 0
    }

    /// For each group of columns, its sums and its counts.
    pub fn groups(&self) -> impl Iterator<Item = (&Group, &Group)> {
        self.sums.iter().zip(self.counts())
    }

    fn counts(&self) -> &[Group] {
        match self.counts.is_empty() {
            true => &self.sums,
            false => &self.counts,
        }
    }
}

fn accumulate(
    groups: &mut Vec<Group>,
    binned: &Binned,
    entries: &[Entry],
    amount: impl Fn(&Entry) -> Packed + Sync,
) {
    let width = binned.groups();
    groups.resize(width, [Cells([0; LANES]); BINS]);
    let pass = |first: usize, groups: &mut [Group]| {
        groups.as_flattened_mut().fill(Cells([0; LANES]));
        for entry in entries {
            let bins = &binned.bins[entry.row as usize * width + first..][..groups.len()];
            let amount = amount(entry);
            for (group, bins) in groups.iter_mut().zip(bins) {
                for lane in 0..LANES {
                    group[bins[lane] as usize % BINS].0[lane] += amount;
                }
            }
        }
    };
    if entries.len() * width * LANES < PARALLEL_WORK {
        let passes = groups.chunks_mut(GROUPS_PER_PASS).enumerate();
        return passes.for_each(|(i, groups)| pass(i * GROUPS_PER_PASS, groups));
    }
    let size = width
        .div_ceil(rayon::current_num_threads())
        .min(GROUPS_PER_PASS);
    (groups.par_chunks_mut(size).enumerate()).for_each(|(i, groups)| pass(i * size, groups));
}
