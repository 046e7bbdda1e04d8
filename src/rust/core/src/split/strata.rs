//! The classes, or quantile bins, within which a split draws.

use crate::tree::keep_flagged;

/// The rows of each stratum, in ascending order. Strata are drawn from in turn.
pub struct Strata {
    members: Vec<Vec<u32>>,
    rows: usize,
}

impl Strata {
    /// From each row's stratum, below `count`.
    pub fn new(codes: impl Iterator<Item = usize> + Clone, count: usize) -> Self {
        let mut sizes = vec![0; count];
        codes.clone().for_each(|code| sizes[code] += 1);
        let mut members: Vec<_> = sizes.iter().map(|&size| Vec::with_capacity(size)).collect();
        (0..)
            .zip(codes)
            .for_each(|(row, code)| members[code].push(row));
        let rows = sizes.iter().sum();
        Self { members, rows }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.members
            .iter()
            .map(Vec::as_slice)
            .filter(|rows| !rows.is_empty())
    }
}

/// R's default quantiles of the values that are not NaN, for ascending `probabilities`.
pub fn quantiles(values: &[f64], probabilities: &[f64]) -> Vec<f64> {
    let (all, mut values) = (values.iter(), Vec::new());
    keep_flagged(&mut values, all.map(|&value| (value, !value.is_nan())));
    // Without NaN this order is total, and quicker than `total_cmp`.
    let order = |a: &f64, b: &f64| (a > b).cmp(&(a < b));
    let Some(last) = values.len().checked_sub(1) else {
        return Vec::new();
    };
    let mut settled = 0;
    let quantile = |probability: &f64| {
        // R counts from one here, and the rounding of this sum decides on which side a row falls.
        let position = 1.0 + last as f64 * probability;
        let (below, share) = (position as usize - 1, position.fract());
        let rest = &mut values[settled..];
        let (_, &mut low, above) = rest.select_nth_unstable_by(below - settled, order);
        settled = below;
        let high = || above.iter().copied().fold(f64::INFINITY, f64::min);
        match (share > 0.0).then(high) {
            Some(high) if high != low => (1.0 - share) * low + share * high,
            _ => low,
        }
    };
    probabilities.iter().map(quantile).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate_and_skip_nan() {
        let values = [4.0, f64::NAN, 1.0, 3.0, 2.0];
        assert_eq!(
            quantiles(&values, &[0.0, 0.25, 0.5, 1.0]),
            [1.0, 1.75, 2.5, 4.0]
        );
    }
}
