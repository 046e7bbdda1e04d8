//! How often the values of a column occur.

use crate::{Cancel, Result};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Missing values are not counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Frequencies {
    pub distinct: usize,
    /// The count of the most common value.
    pub first: u32,
    pub second: u32,
}

impl Frequencies {
    pub fn new(values: &[f64], cancel: &Cancel) -> Result<Self> {
        const STRETCH: usize = 1 << 16;
        let mut counts = HashMap::<u64, u32, BuildHasherDefault<Mixer>>::default();
        counts.reserve(values.len().min(STRETCH));
        for stretch in values.chunks(STRETCH) {
            cancel.check()?;
            keys(stretch).for_each(|key| *counts.entry(key).or_default() += 1);
        }
        Ok(counts.into_values().fold(Self::default(), Self::with))
    }

    fn with(self, count: u32) -> Self {
        Self {
            distinct: self.distinct + 1,
            first: self.first.max(count),
            second: self.second.max(self.first.min(count)),
        }
    }
}

pub fn has_distinct(values: &[f64], wanted: usize) -> bool {
    let mut seen = HashMap::<u64, (), BuildHasherDefault<Mixer>>::default();
    keys(values).any(|key| {
        seen.insert(key, ());
        seen.len() >= wanted
    })
}

/// The first class whose rows all hold one value. Here, as in caret, NaN is a value.
pub fn constant_class(values: &[f64], codes: &[u32], classes: usize) -> Option<usize> {
    let mut firsts = vec![None; classes];
    let mut varies = vec![false; classes];
    for (&value, &code) in values.iter().zip(codes) {
        let first: f64 = *firsts[code as usize].get_or_insert(value);
        varies[code as usize] |= first != value && !(first.is_nan() && value.is_nan());
    }
    let mut classes = firsts.iter().zip(varies);
    classes.position(|(first, varies)| first.is_some() && !varies)
}

/// Adding zero gives both zeros the same bits.
fn keys(values: &[f64]) -> impl Iterator<Item = u64> + '_ {
    let present = values.iter().filter(|v| !v.is_nan());
    present.map(|v| (v + 0.0).to_bits())
}

/// One wide multiplication: several times faster than the standard hasher.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        // Round numbers differ only in their leading bits, which a product would not spread.
        let product = u128::from(self.0 ^ key ^ (key >> 32)) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_the_two_most_common_values() {
        let values = [0.0, -0.0, 0.0, 2.0, f64::NAN, 2.0, 7.0];
        let found = Frequencies::new(&values, &Cancel::default()).unwrap();
        assert_eq!((found.distinct, found.first, found.second), (3, 3, 2));
    }

    #[test]
    fn a_class_without_rows_is_not_constant() {
        assert_eq!(constant_class(&[1.0, 2.0], &[0, 0], 2), None);
        assert_eq!(constant_class(&[1.0, 2.0, 3.0], &[0, 0, 1], 2), Some(1));
    }
}
