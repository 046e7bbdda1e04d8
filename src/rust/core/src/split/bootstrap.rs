//! Samples with replacement.

use crate::rng::{Sampler, Uniform};

/// Draws sorted bootstrap samples of one size, by counting rather than sorting.
pub struct Bootstrap {
    counts: Vec<u32>,
}

impl Bootstrap {
    pub fn new(rows: usize) -> Self {
        let counts = vec![0; rows];
        Self { counts }
    }

    /// Fills `out`, which is as long as the data, with the sample's rows counted from `first`.
    pub fn draw(&mut self, sampler: &mut Sampler<impl Uniform>, first: i32, out: &mut [i32]) {
        self.count_draws(sampler);
        let mut next = 0;
        for (row, count) in (first..).zip(&mut self.counts) {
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

    fn count_draws(&mut self, sampler: &mut Sampler<impl Uniform>) {
        let rows = self.counts.len();
        let mut buffer = [0; 2048];
        for start in (0..rows).step_by(buffer.len()) {
            let drawn = &mut buffer[..(rows - start).min(2048)];
            sampler.with_replacement(rows as u32, drawn);
            drawn.iter().for_each(|&row| self.counts[row as usize] += 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::seeded;
    use super::*;

    #[test]
    fn equals_sorted_draws() {
        for rows in [1, 7, 5000] {
            let (mut expected, mut got) = (vec![0; rows], vec![0; rows]);
            seeded(2).with_replacement(rows as u32, &mut expected);
            expected.sort_unstable();
            Bootstrap::new(rows).draw(&mut seeded(2), 0, &mut got);
            assert!(got.iter().zip(expected).all(|(&a, b)| a as u32 == b));
        }
    }
}
