//! The distinct rows of a few columns of labels, however the labels are stored.

use super::agreement::Labels;
use crate::tasks::each;
use crate::{Cancel, Result};
use std::ops::Range;

const BLOCK: usize = 1024;
/// The rows of one task.
const STRETCH: usize = 1 << 20;
const SLOT_BITS: u32 = 16;
/// Half of the slots, which keeps the probes short.
const MOST_PREFIXES: usize = 1 << (SLOT_BITS - 1);

#[derive(Debug, Clone, Copy)]
pub enum Column<'a> {
    Labels(Labels<'a>),
    /// Where each string is. Equal strings may have several addresses, but not the reverse.
    Addresses(&'a [usize]),
}

/// A combination of labels: the `first` row that has it, and how many `times` it occurs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pattern {
    pub first: usize,
    pub times: u64,
}

/// Numbers the beginnings of rows from one. Each is a shorter beginning and one more label.
struct Prefixes {
    slots: Vec<u32>,
    known: Vec<(u32, u64)>,
}

impl Prefixes {
    fn extend(&mut self, prefixes: &mut [u32], labels: impl Iterator<Item = u64>) -> Option<()> {
        for (prefix, label) in prefixes.iter_mut().zip(labels) {
            *prefix = self.number((*prefix, label))?;
        }
        Some(())
    }

    #[inline]
    fn number(&mut self, key: (u32, u64)) -> Option<u32> {
        let mixed = (key.1 ^ (u64::from(key.0) << 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut slot = (mixed >> (64 - SLOT_BITS)) as usize;
        while self.slots[slot] != 0 {
            if self.known[self.slots[slot] as usize - 1] == key {
                return Some(self.slots[slot]);
            }
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        self.known.push(key);
        self.slots[slot] = self.known.len() as u32;
        (self.known.len() < MOST_PREFIXES).then_some(self.slots[slot])
    }
}

/// `None` if there are too many to be worth it. Every column must have `rows` values. Long columns
/// are read in stretches, each of which lists its own patterns.
pub fn distinct_rows(
    columns: &[Column],
    rows: usize,
    cancel: &Cancel,
) -> Result<Option<Vec<Pattern>>> {
    let stretches = each(rows.div_ceil(STRETCH), cancel, &|at| {
        Ok(patterns_in(
            columns,
            at * STRETCH..rows.min((at + 1) * STRETCH),
        ))
    })?;
    let stretches: Option<Vec<_>> = stretches.into_iter().collect();
    Ok(stretches.map(|found| found.concat()))
}

fn patterns_in(columns: &[Column], rows: Range<usize>) -> Option<Vec<Pattern>> {
    let mut prefixes = Prefixes {
        slots: vec![0; 1 << SLOT_BITS],
        known: Vec::new(),
    };
    let mut patterns = Vec::new();
    for start in rows.clone().step_by(BLOCK) {
        let block = start..rows.end.min(start + BLOCK);
        let numbers = &mut [0; BLOCK][..block.len()];
        for column in columns {
            let block = block.clone();
            match column {
                Column::Addresses(x) => {
                    prefixes.extend(numbers, x.get(block)?.iter().map(|&x| x as u64))
                }
                Column::Labels(Labels::Codes(x)) => {
                    prefixes.extend(numbers, x.get(block)?.iter().map(|&x| u64::from(x as u32)))
                }
                Column::Labels(Labels::Numbers(x)) => {
                    prefixes.extend(numbers, x.get(block)?.iter().map(|x| x.to_bits()))
                }
            }?;
        }
        patterns.resize(prefixes.known.len() + 1, Pattern::default());
        for (row, &number) in block.zip(&*numbers) {
            let pattern = &mut patterns[number as usize];
            if pattern.times == 0 {
                pattern.first = row;
            }
            pattern.times += 1;
        }
    }
    patterns.retain(|pattern| pattern.times > 0);
    Some(patterns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_rows_are_counted_once() {
        let codes = Column::Labels(Labels::Codes(&[1, 1, 2, 1]));
        let found = patterns_in(&[codes, Column::Addresses(&[8, 16, 8, 8])], 0..4).unwrap();
        let found: Vec<_> = found.iter().map(|x| (x.first, x.times)).collect();
        assert_eq!(found, [(0, 2), (1, 1), (2, 1)]);
    }

    #[test]
    fn too_many_patterns_are_declined() {
        let addresses: Vec<_> = (0..MOST_PREFIXES).collect();
        let columns = [Column::Addresses(&addresses)];
        assert_eq!(patterns_in(&columns, 0..MOST_PREFIXES), None);
    }

    #[test]
    fn stretches_cover_every_row_once() {
        let addresses = Vec::from_iter((0..STRETCH + 3).map(|row| row % 2));
        let columns = [Column::Addresses(&addresses)];
        let found = distinct_rows(&columns, addresses.len(), &Cancel::default());
        let odd = found
            .unwrap()
            .unwrap()
            .into_iter()
            .filter(|x| x.first % 2 == 1);
        assert_eq!(odd.map(|x| x.times).sum::<u64>(), STRETCH as u64 / 2 + 1);
    }
}
