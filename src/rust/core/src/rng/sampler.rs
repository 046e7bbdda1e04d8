//! R's `sample.int()`: the same values from the same draws.

use super::MersenneTwister;
use std::collections::{HashMap, HashSet};

/// A source of R's uniform numbers.
pub trait Uniform {
    /// The next value of `runif(1)`.
    fn uniform(&mut self) -> f64;

    /// The leading 16 bits of the next value.
    #[inline]
    fn sixteen_bits(&mut self) -> u32 {
        (self.uniform() * 65536.0) as u32
    }

    /// Opens the way to bulk draws.
    fn as_mersenne(&mut self) -> Option<&mut MersenneTwister> {
        None
    }
}

/// R's `sample.kind`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SampleKind {
    Rounding,
    Rejection,
}

pub struct Sampler<U> {
    pub source: U,
    pub kind: SampleKind,
}

/// From this size R samples a small share of a population by redrawing repeats.
const SPARSE_POPULATION: u32 = 10_000_000;

/// The smallest all-ones mask that covers `0..n`.
#[inline]
fn covering_mask(n: u32) -> u32 {
    n.next_power_of_two() - 1
}

/// From this mask on, one candidate takes two draws.
const TWO_DRAW_MASK: u32 = 0xffff;

impl<U: Uniform> Sampler<U> {
    /// One of `0..n`, for `n` from 1 to 2^31 - 1.
    #[inline]
    pub fn index(&mut self, n: u32) -> u32 {
        if self.kind == SampleKind::Rounding {
            return (f64::from(n) * self.source.uniform()) as u32;
        }
        let mask = covering_mask(n);
        loop {
            let mut bits = self.source.sixteen_bits();
            if mask >= TWO_DRAW_MASK {
                bits = bits << 16 | self.source.sixteen_bits();
            }
            if bits & mask < n {
                return bits & mask;
            }
        }
    }

    /// Fills `out` as `sample.int(n, length(out), replace = TRUE) - 1` would.
    pub fn with_replacement(&mut self, n: u32, out: &mut [u32]) {
        self.fill::<false>(n, out);
    }

    /// `sample.int(n, size) - 1`, for `size <= n`.
    pub fn without_replacement(&mut self, n: u32, size: usize) -> Vec<u32> {
        if size > n as usize / 64 || n > SPARSE_POPULATION {
            return self.sample(Vec::from_iter(0..n), size);
        }
        // For a few draws it is cheaper to note which places have changed than to list the pool.
        let mut moved = HashMap::with_capacity(size);
        let mut take = |last: u32| {
            let place = self.index(last + 1);
            let filler = moved.get(&last).copied().unwrap_or(last);
            moved.insert(place, filler).unwrap_or(place)
        };
        (0..size as u32).map(|i| take(n - 1 - i)).collect()
    }

    /// `sample(pool, size)`, for `size <= pool.len()`.
    pub fn sample(&mut self, mut pool: Vec<u32>, size: usize) -> Vec<u32> {
        let n = pool.len() as u32;
        if n > SPARSE_POPULATION && size <= pool.len() / 2 {
            let mut seen = HashSet::with_capacity(size);
            let fresh = std::iter::repeat_with(|| self.index(n)).filter(|&i| seen.insert(i));
            return fresh.take(size).map(|i| pool[i as usize]).collect();
        }
        // Drawing all positions first lets the processor overlap the cache misses that follow.
        let mut taken = vec![0; size];
        self.fill::<true>(n, &mut taken);
        for slot in &mut taken {
            *slot = pool.swap_remove(*slot as usize);
        }
        taken
    }

    /// Draws from `0..n`. With `SHRINK`, each draw has one choice fewer than the last.
    fn fill<const SHRINK: bool>(&mut self, n: u32, out: &mut [u32]) {
        let choices = |filled: usize| if SHRINK { n - filled as u32 } else { n };
        let mut filled = 0;
        while filled < out.len() {
            if let (SampleKind::Rejection, Some(twister)) = (self.kind, self.source.as_mersenne()) {
                filled += accept_from_block::<SHRINK>(twister, choices(filled), &mut out[filled..]);
            }
            // This draw also crosses the end of a block.
            if let Some(slot) = out.get_mut(filled) {
                *slot = self.index(choices(filled));
                filled += 1;
            }
        }
    }
}

/// Rejection sampling over the rest of the twister's block, without a branch per candidate.
fn accept_from_block<const SHRINK: bool>(
    twister: &mut MersenneTwister,
    n: u32,
    out: &mut [u32],
) -> usize {
    let mask = covering_mask(n);
    let words = twister.peek();
    let per_candidate = if mask >= TWO_DRAW_MASK { 2 } else { 1 };
    // The mask holds until the choices fall to the next power of two.
    let same_mask = if SHRINK {
        (n - mask.div_ceil(2)) as usize
    } else {
        usize::MAX
    };
    let tried = out.len().min(words.len() / per_candidate).min(same_mask);
    let mut accepted = 0;
    let mut offer = |bits: u32| {
        out[accepted] = bits & mask;
        accepted += usize::from(bits & mask < n - if SHRINK { accepted as u32 } else { 0 });
    };
    if per_candidate == 1 {
        words[..tried].iter().for_each(|word| offer(word >> 16));
    } else {
        let pairs = words[..2 * tried].chunks_exact(2);
        pairs.for_each(|pair| offer(pair[0] & 0xffff_0000 | pair[1] >> 16));
    }
    twister.consume(tried * per_candidate);
    accepted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeded(seed: i32) -> Sampler<MersenneTwister> {
        Sampler {
            source: MersenneTwister::from_seed(seed),
            kind: SampleKind::Rejection,
        }
    }

    #[test]
    fn permutes_as_r_does() {
        let expected = [9, 4, 7, 1, 2, 5, 3, 10, 6, 8].map(|i| i - 1);
        assert_eq!(seeded(1).without_replacement(10, 10), expected);
    }

    #[test]
    fn few_draws_equal_draws_from_a_listed_pool() {
        let listed = seeded(2).sample(Vec::from_iter(0..64_000), 1000);
        assert_eq!(seeded(2).without_replacement(64_000, 1000), listed);
    }

    #[test]
    fn bulk_draws_equal_single_draws() {
        for n in [1, 5, 32_768, 32_769, 65_536, 1_000_000] {
            let (mut bulk, mut single) = (seeded(3), seeded(3));
            let mut drawn = vec![0; 2000];
            bulk.with_replacement(n, &mut drawn);
            assert!(drawn.iter().all(|&value| value == single.index(n)));
            assert_eq!(bulk.source.uniform(), single.source.uniform());
        }
    }
}
