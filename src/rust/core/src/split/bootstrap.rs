//! Samples with replacement.

use crate::rng::{Sampler, Uniform};
use crate::{Cancel, Result};
use std::sync::{Mutex, PoisonError};

/// Makes sorted bootstrap samples of one size, by counting rather than sorting.
pub struct Bootstrap {
    draws: Vec<u32>,
    counts: Vec<u32>,
}

impl Bootstrap {
    pub fn new(rows: usize) -> Self {
        Self {
            draws: vec![0; rows],
            counts: vec![0; rows],
        }
    }

    pub fn draw(&mut self, sampler: &mut Sampler<impl Uniform>) {
        sampler.with_replacement(self.draws.len() as u32, &mut self.draws);
    }

    /// Fills `out`, which is as long as the data, with the last draw's rows, counted from one.
    pub fn write_sorted(&mut self, out: &mut [i32]) {
        self.draws
            .iter()
            .for_each(|&row| self.counts[row as usize] += 1);
        let mut next = 0;
        for (row, count) in (1..).zip(&mut self.counts) {
            let count = std::mem::take(count) as usize;
            // Nearly every count is small. Writing a fixed run, which later rows overwrite, is
            // faster than a loop whose length the processor cannot predict.
            const RUN: usize = 8;
            match out[next..].first_chunk_mut::<RUN>() {
                Some(run) if count <= RUN => *run = [row; RUN],
                _ => out[next..next + count].fill(row),
            }
            next += count;
        }
    }

    /// Fills each of `samples`. Threads take turns at the one stream, and sort side by side.
    pub fn fill_in_parallel(
        samples: Vec<&mut [i32]>,
        sampler: &mut Sampler<impl Uniform + Send>,
        cancel: &Cancel,
    ) -> Result<()> {
        let rows = samples.first().map_or(0, |sample| sample.len());
        let queue = Mutex::new((samples.into_iter(), sampler));
        let work = |_: rayon::BroadcastContext| {
            let mut bootstrap = Self::new(rows);
            loop {
                cancel.check()?;
                let mut turn = queue.lock().unwrap_or_else(PoisonError::into_inner);
                let Some(out) = turn.0.next() else {
                    return Ok(());
                };
                bootstrap.draw(turn.1);
                drop(turn);
                bootstrap.write_sorted(out);
            }
        };
        rayon::broadcast(work).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::seeded;
    use super::*;

    #[test]
    fn equals_sorted_draws() {
        for rows in [1, 7, 5000] {
            let (mut expected, mut got) = (vec![0; 3 * rows], vec![0; 3 * rows]);
            seeded(2).with_replacement(rows as u32, &mut expected);
            expected.chunks_mut(rows).for_each(<[u32]>::sort_unstable);
            let samples = got.chunks_mut(rows).collect();
            Bootstrap::fill_in_parallel(samples, &mut seeded(2), &Cancel::default()).unwrap();
            assert!(got.iter().zip(expected).all(|(&a, b)| a as u32 == b + 1));
        }
    }
}
