//! Drawing an exact share of the training rows, without replacement, for each iteration.

use crate::rng::Stream;
use crate::tree::{keep_flagged, pick};
use rand::Rng;

/// A distinct training row, and how many of its repeats were drawn.
#[derive(Debug, Clone, Copy, Default)]
pub struct Drawn {
    pub row: u32,
    pub count: u32,
}

pub struct Bag {
    /// Where each distinct row's repeats end among all the training rows.
    ends: Vec<u32>,
    size: usize,
    flags: Vec<u8>,
    /// The number of flags before each position.
    running: Vec<u32>,
    pub drawn: Vec<Drawn>,
}

impl Bag {
    /// `repeats` says how often the resample has each distinct row.
    pub fn new(repeats: &[u32], size: usize) -> Self {
        let add = |end: &mut u32, repeats: &u32| {
            *end += repeats;
            Some(*end)
        };
        let ends: Vec<u32> = repeats.iter().scan(0, add).collect();
        let total = ends.last().map_or(0, |&end| end as usize);
        Self {
            ends,
            size,
            flags: vec![0; total],
            running: vec![0; total + 1],
            drawn: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn draw(&mut self, rng: &mut Stream) {
        self.flag_rows(rng);
        let drawn = |(row, count): (usize, u32)| {
            let row = row as u32;
            (Drawn { row, count }, count > 0)
        };
        if self.ends.len() == self.flags.len() {
            let counts = self.flags.iter().map(|&flag| u32::from(flag));
            return keep_flagged(&mut self.drawn, counts.enumerate().map(drawn));
        }
        let (mut sum, mut before) = (0, 0);
        for (running, &flag) in self.running[1..].iter_mut().zip(&self.flags) {
            sum += u32::from(flag);
            *running = sum;
        }
        let count = |&end: &u32| {
            let after = self.running[end as usize];
            after - std::mem::replace(&mut before, after)
        };
        keep_flagged(
            &mut self.drawn,
            self.ends.iter().map(count).enumerate().map(drawn),
        );
    }

    /// Flags rows independently, from a random byte each, then corrects their number at random.
    /// Both steps treat all rows alike, so every subset of the size is equally likely.
    #[inline(always)]
    fn flag_rows(&mut self, rng: &mut Stream) {
        let total = self.flags.len();
        if self.size == total {
            return self.flags.fill(1);
        }
        rng.fill_bytes(&mut self.flags);
        let (limit, mut flagged) = ((256 * self.size / total) as u8, 0u32);
        for flag in &mut self.flags {
            *flag = u8::from(*flag < limit);
            flagged += u32::from(*flag);
        }
        let wanted = u8::from((flagged as usize) < self.size);
        let mut lacking = self.size.abs_diff(flagged as usize);
        while lacking > 0 {
            let before = std::mem::replace(&mut self.flags[pick(rng, total)], wanted);
            lacking -= usize::from(before != wanted);
        }
    }
}
