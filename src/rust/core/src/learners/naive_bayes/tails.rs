//! Densities far from any training value.
//!
//! The reference smooths with R's Fourier transform. In a wide gap of the data the result is that
//! transform's rounding noise, or zero and hence the floor, and the two give very different
//! posteriors. Only R's transform reproduces it. So a run collects the samples on which this
//! matters, R smooths them, and the next run finds them here.

use super::density::GRID;
use super::{Bandwidth, FLOOR};
use crate::{Cancel, Result};
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

/// The most values that one run collects. It leaves further samples to the next.
const MOST_VALUES: usize = 32 << 20;
/// As shares of the kernel's peak: below the first the noise shows, and it stays above the second.
const NOISE: (f64, f64) = (1e-10, 1e-22);

pub struct Sample {
    /// In the order of the training rows, which decides the rounding.
    pub values: Vec<f64>,
    pub bandwidth: Bandwidth,
}

pub struct Smoothed {
    /// On the outer grid.
    pub heights: Vec<f64>,
    pub bandwidth: Bandwidth,
}

/// Hashes what identifies a sample from one run to the next.
pub(super) fn key(parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(1, |hash, part| {
        let product = u128::from(hash ^ part) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

#[derive(Default)]
pub struct Tails {
    pub(super) smoothed: HashMap<u64, Smoothed>,
    /// With their total length.
    wanted: Mutex<(HashMap<u64, Sample>, usize)>,
}

impl Tails {
    pub fn new(smoothed: HashMap<u64, Smoothed>) -> Self {
        Self {
            smoothed,
            ..Self::default()
        }
    }

    pub(super) fn request(&self, key: u64, sample: Sample) {
        let (wanted, total) = &mut *self.wanted.lock().unwrap_or_else(PoisonError::into_inner);
        if *total < MOST_VALUES {
            *total += sample.values.len() + GRID;
            wanted.insert(key, sample);
        }
    }

    /// The samples that R has to smooth, by key. The run's results hold only without any.
    pub fn into_wanted(self) -> HashMap<u64, Sample> {
        self.wanted
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .0
    }
}

/// A density that is lost in the noise at some test rows.
pub(super) struct Doubt {
    pub key: u64,
    pub column: usize,
    pub class: usize,
    pub bandwidth: Bandwidth,
    pub rows: Vec<usize>,
    /// How much less than the floor's logarithm R's can be, and how much more.
    range: (f64, f64),
}

impl Doubt {
    /// Puts the floor in the place of the doubtful `densities`, if there are any.
    pub fn raise(
        key: u64,
        (column, class): (usize, usize),
        bandwidth: Bandwidth,
        peak: f64,
        densities: &mut [f64],
    ) -> Option<Self> {
        let rows =
            Vec::from_iter((0..densities.len()).filter(|&row| densities[row] < NOISE.0 * peak));
        rows.iter().for_each(|&row| densities[row] = FLOOR);
        let range = (
            (FLOOR / (NOISE.1 * peak)).ln().max(0.0),
            (NOISE.0 * peak / FLOOR).ln().max(0.0),
        );
        (!rows.is_empty()).then_some(Self {
            key,
            column,
            class,
            bandwidth,
            rows,
            range,
        })
    }
}

/// The doubts that could change a predicted class. `logs` holds each class's scores.
pub(super) fn decisive(
    mut doubts: Vec<Doubt>,
    logs: &[Vec<f64>],
    cancel: &Cancel,
) -> Result<Vec<Doubt>> {
    doubts.sort_by_key(|doubt| doubt.class);
    let bound = |class: usize, shift: fn(&Doubt) -> f64| {
        let (mut scores, first) = (
            logs[class].clone(),
            doubts.partition_point(|doubt| doubt.class < class),
        );
        for doubt in doubts[first..]
            .iter()
            .take_while(|doubt| doubt.class == class)
        {
            doubt
                .rows
                .iter()
                .for_each(|&row| scores[row] += shift(doubt));
        }
        cancel.check().map(|()| scores)
    };
    let rows = logs.first().map_or(0, Vec::len);
    let (mut assured, mut contenders) = (vec![f64::NEG_INFINITY; rows], vec![0; rows]);
    for class in 0..logs.len() {
        for (best, least) in assured
            .iter_mut()
            .zip(bound(class, |doubt| -doubt.range.0)?)
        {
            *best = least.max(*best);
        }
    }
    for class in 0..logs.len() {
        for (row, most) in bound(class, |doubt| doubt.range.1)?.into_iter().enumerate() {
            contenders[row] += usize::from(most >= assured[row]);
        }
    }
    doubts.retain(|doubt| doubt.rows.iter().any(|&row| contenders[row] > 1));
    Ok(doubts)
}
