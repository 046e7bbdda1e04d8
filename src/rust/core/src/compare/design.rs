//! What a test needs to know about a list of resamples.

use crate::rng::Stream;
use rand::{Rng, SeedableRng};

/// The training or the held-out rows of one resample.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RowSet {
    pub distinct: usize,
    pub first: u32,
    pub last: u32,
    /// Equal for the same rows in any order. It has 52 bits, which a float holds exactly.
    pub fingerprint: u64,
}

/// Describes one set of rows after another, and counts the rows that any of them holds.
#[derive(Debug, Default)]
pub struct Survey {
    sets: u32,
    /// Per row: a random key, and the last set that held it.
    rows: Vec<(u64, u32)>,
}

impl Survey {
    pub fn add(&mut self, rows: &[u32]) -> RowSet {
        self.sets += 1;
        let first = rows.iter().copied().min().unwrap_or(0);
        let last = rows.iter().copied().max().unwrap_or(0);
        let unseen = self.rows.len() as u64..=u64::from(last);
        let keyed = unseen.map(|row| (Stream::seed_from_u64(row).next_u64(), 0));
        self.rows.extend(keyed);
        let (mut distinct, mut sum) = (0, 0_u64);
        for &row in rows {
            let (key, holder) = &mut self.rows[row as usize];
            distinct += usize::from(std::mem::replace(holder, self.sets) != self.sets);
            sum = sum.wrapping_add(*key);
        }
        RowSet {
            distinct,
            first,
            last,
            fingerprint: sum >> 12,
        }
    }

    pub fn covered(&self) -> usize {
        self.rows.iter().filter(|(_, holder)| *holder > 0).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fingerprints_ignore_order_but_not_repeats() {
        let mut survey = Survey::default();
        let sets = [&[1, 5, 5][..], &[5, 1, 5], &[1, 5], &[2, 4]].map(|rows| survey.add(rows));
        assert_eq!(sets[0], sets[1]);
        assert_ne!(sets[0].fingerprint, sets[2].fingerprint);
        assert_ne!(sets[2].fingerprint, sets[3].fingerprint);
        assert_eq!((sets[0].distinct, survey.covered()), (2, 4));
    }
}
