//! Densities far from any training value.
//!
//! The reference smooths with R's Fourier transform. In a wide gap of the data the result is that
//! transform's rounding noise, or zero and hence the floor, and the two give very different
//! posteriors. Only R's transform reproduces it. So a run collects the samples on which this
//! matters, R smooths them, and the next run finds them here.

use super::Bandwidth;
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

/// The most values that one run collects. It leaves further samples to the next.
const MOST_VALUES: usize = 32 << 20;

pub struct Sample {
    /// In the order of the training rows, which decides the rounding.
    pub values: Vec<f64>,
    pub bandwidth: Bandwidth,
}

impl Sample {
    fn key(&self) -> u64 {
        let mix = |hash: u64, value: &f64| {
            let product = u128::from(hash ^ value.to_bits()) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        self.values.iter().fold(mix(1, &self.bandwidth.adjust), mix)
    }
}

#[derive(Default)]
pub struct Tails {
    /// Heights on the outer grid, by the key of their sample.
    smoothed: HashMap<u64, Vec<f64>>,
    /// With their total length.
    wanted: Mutex<(HashMap<u64, Sample>, usize)>,
}

impl Tails {
    pub fn new(smoothed: HashMap<u64, Vec<f64>>) -> Self {
        Self {
            smoothed,
            ..Self::default()
        }
    }

    pub(super) fn lookup(&self, sample: Sample) -> Option<&[f64]> {
        let key = sample.key();
        let found = self.smoothed.get(&key);
        if found.is_none() {
            let (wanted, total) = &mut *self.wanted.lock().unwrap_or_else(PoisonError::into_inner);
            if *total < MOST_VALUES {
                *total += sample.values.len() + super::density::GRID;
                wanted.insert(key, sample);
            }
        }
        found.map(Vec::as_slice)
    }

    /// The samples that were asked for in vain, by key. The run's results hold only without any.
    pub fn into_wanted(self) -> HashMap<u64, Sample> {
        self.wanted
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .0
    }
}
