//! Gaussian kernel densities on the grids of R's `density()`.
//!
//! The mass is spread linearly over a grid that reaches seven bandwidths past the data, smoothed
//! there, and read off on a second grid that reaches three.

use super::marginals::{normal_peak, Observed};
use crate::linalg::add_scaled;

/// The points of either grid.
pub const GRID: usize = 512;
const STEPS: f64 = (GRID - 1) as f64;

/// What Silverman's rule of thumb and the grids need to know of a sample, but for its deviation.
#[derive(Debug, Clone, Copy)]
pub struct Bandwidth {
    pub least: f64,
    pub greatest: f64,
    pub interquartile: f64,
    pub size: f64,
    pub adjust: f64,
}

impl Bandwidth {
    /// `observed` is condensed.
    pub(super) fn new(observed: &Observed, adjust: f64) -> Self {
        let (least, size) = (observed.values[0], observed.size);
        let greatest = observed.values.iter().fold(
            least,
            |most, &value| if value > most { value } else { most },
        );
        // Of the least value's copies, one is enough for the quantiles.
        let skipped = observed.copies[0] - 1.0;
        let mut values = with_repeats(observed);
        let (upper, below) = quantile(&mut values, (size - 1.0) * 0.75 - skipped);
        let (lower, _) = quantile(&mut values[..below], (size - 1.0) * 0.25 - skipped);
        Self {
            least,
            greatest,
            interquartile: upper - lower,
            size,
            adjust,
        }
    }

    /// The bandwidth, for a sample whose standard deviation is `spread`.
    pub fn width(&self, spread: f64) -> f64 {
        let scales = [
            spread.min(self.interquartile / 1.34),
            spread,
            self.least.abs(),
        ];
        let scale = scales.into_iter().find(|&scale| scale > 0.0).unwrap_or(1.0);
        self.adjust * (0.9 * scale * self.size.powf(-0.2))
    }

    /// The ends of the grid on which the mass is smoothed.
    pub fn outer_grid(&self, width: f64) -> (f64, f64) {
        (
            self.least - 3.0 * width - 4.0 * width,
            self.greatest + 3.0 * width + 4.0 * width,
        )
    }

    /// Shares each value's mass between the two grid points beside it.
    pub fn bin(&self, width: f64, masses: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
        let (low, high) = self.outer_grid(width);
        let step = (high - low) / STEPS;
        let mut bins = vec![0.0; GRID];
        for (value, mass) in masses {
            let (left, share) = locate((value - low) / step);
            bins[left] += mass * (1.0 - share);
            bins[left + 1] += mass * share;
        }
        bins
    }
}

/// The first value once, and the others as often as they occur.
fn with_repeats(observed: &Observed) -> Vec<f64> {
    // Writing a few copies whatever the count spares a branch that cannot be predicted.
    const FEW: usize = 4;
    let mut values =
        vec![observed.values[0]; (observed.size - observed.copies[0]) as usize + 1 + FEW];
    let mut filled = 1;
    for (&value, &copies) in observed.values.iter().zip(&observed.copies).skip(1) {
        values[filled..filled + FEW].fill(value);
        if copies as usize > FEW {
            values[filled..filled + copies as usize].fill(value);
        }
        filled += copies as usize;
    }
    values.truncate(filled);
    values
}

/// The value at a fractional `rank`, and how many of the smallest values now come first.
fn quantile(values: &mut [f64], rank: f64) -> (f64, usize) {
    if rank <= 0.0 {
        return (
            values.iter().copied().fold(f64::MAX, f64::min),
            values.len(),
        );
    }
    let above = (rank as usize + 1).min(values.len() - 1);
    let (before, &mut high, _) = values.select_nth_unstable_by(above, f64::total_cmp);
    let low = before.iter().fold(
        f64::MIN,
        |most, &value| if value > most { value } else { most },
    );
    let share = rank.fract();
    (
        if low == high {
            low
        } else {
            (1.0 - share) * low + share * high
        },
        above + 1,
    )
}

/// The grid point to the left of `position`, and how far it is towards the next.
#[inline]
fn locate(position: f64) -> (usize, f64) {
    let position = position.clamp(0.0, STEPS);
    let left = (position as u32).min(GRID as u32 - 2);
    (left as usize, position - f64::from(left))
}

#[inline]
fn interpolate(grid: &[f64], position: f64) -> f64 {
    let (left, share) = locate(position);
    grid[left] + (grid[left + 1] - grid[left]) * share
}

pub(super) struct Density {
    from: f64,
    step: f64,
    heights: Vec<f64>,
}

impl Density {
    pub fn estimate(
        observed: &Observed,
        rule: &Bandwidth,
        width: f64,
        old_coordinates: bool,
    ) -> Self {
        let masses = observed.values.iter().zip(&observed.copies);
        let unit = observed.size.recip();
        let bins = rule.bin(width, masses.map(|(&value, copies)| (value, copies * unit)));
        let (low, high) = rule.outer_grid(width);
        let spacing = (high - low) / if old_coordinates { STEPS + 0.5 } else { STEPS };
        Self::from_smoothed(&smooth(&bins, spacing / width, width), rule, width)
    }

    /// From the heights on the outer grid.
    pub fn from_smoothed(smoothed: &[f64], rule: &Bandwidth, width: f64) -> Self {
        let (low, high) = rule.outer_grid(width);
        let (from, to) = (rule.least - 3.0 * width, rule.greatest + 3.0 * width);
        let (step, per_unit) = ((to - from) / STEPS, STEPS / (high - low));
        let height = |i| interpolate(smoothed, (from + i as f64 * step - low) * per_unit);
        Self::on_grid(from, to, (0..GRID).map(height).collect())
    }

    pub fn on_grid(from: f64, to: f64, heights: Vec<f64>) -> Self {
        Self {
            from,
            step: (to - from) / STEPS,
            heights,
        }
    }

    /// Beyond the grid the density keeps its last height. A missing value gets one: no evidence.
    pub fn at(&self, values: &[f64]) -> Vec<f64> {
        let per_unit = self.step.recip();
        let height = |value: &f64| match value.is_nan() {
            true => 1.0,
            false => interpolate(&self.heights, (value - self.from) * per_unit),
        };
        values.iter().map(height).collect()
    }
}

/// Convolves with a normal kernel whose points are `spacing` bandwidths apart.
fn smooth(bins: &[f64], spacing: f64, width: f64) -> Vec<f64> {
    // Nine bandwidths out, the kernel is lost in the rounding of its peak.
    let taps = ((9.0 / spacing) as usize).min(GRID - 1);
    let peak = normal_peak(width);
    let mut kernel = vec![0.0; 2 * taps + 1];
    for i in 0..=taps {
        let height = peak * (-(i as f64 * spacing).powi(2) / 2.0).exp();
        (kernel[taps - i], kernel[taps + i]) = (height, height);
    }
    let mut padded = vec![0.0; GRID + 2 * taps];
    for (at, &mass) in bins.iter().enumerate().filter(|bin| *bin.1 > 0.0) {
        add_scaled(&mut padded[at..][..kernel.len()], mass, &kernel);
    }
    padded[taps..][..GRID].to_vec()
}
