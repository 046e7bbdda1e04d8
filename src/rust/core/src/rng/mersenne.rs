//! MT19937 (Matsumoto and Nishimura, 1998), with the state layout of R's `.Random.seed`.

use super::Uniform;

const N: usize = 624;
const M: usize = 397;

/// R's default generator. It tempers a whole block at a time, which the compiler vectorises.
#[derive(Clone)]
pub struct MersenneTwister {
    state: [u32; N],
    output: [u32; N],
    position: usize,
}

impl MersenneTwister {
    /// Resumes from `.Random.seed[-1]`: the position, then 624 words.
    pub fn from_state(saved: &[i32]) -> Option<Self> {
        let (&position, words) = saved.split_first()?;
        let state = <[i32; N]>::try_from(words).ok()?.map(|word| word as u32);
        let usable = (1..=N as i32).contains(&position) && state.iter().any(|&word| word != 0);
        usable.then(|| Self::resume(state, position as usize))
    }

    /// The state after `set.seed(seed)`, which fills it from a scrambled congruential sequence.
    pub fn from_seed(seed: i32) -> Self {
        let step = |value: &u32| Some(value.wrapping_mul(69069).wrapping_add(1));
        let mut words = std::iter::successors(Some(seed as u32), step).skip(52);
        Self::resume(std::array::from_fn(|_| words.next().unwrap_or(0)), N)
    }

    fn resume(state: [u32; N], position: usize) -> Self {
        Self {
            state,
            output: state.map(temper),
            position,
        }
    }

    /// The inverse of [`Self::from_state`].
    pub fn state(&self) -> impl Iterator<Item = i32> + '_ {
        std::iter::once(self.position as i32).chain(self.state.iter().map(|&word| word as i32))
    }

    /// The outputs that remain in the current block: at least one. See [`Self::consume`].
    #[inline]
    pub fn peek(&mut self) -> &[u32] {
        if self.position == N {
            self.next_block();
        }
        &self.output[self.position..]
    }

    /// Marks the first `count` outputs of [`Self::peek`] as drawn.
    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.position += count;
    }

    #[inline]
    fn next_word(&mut self) -> u32 {
        let word = self.peek()[0];
        self.consume(1);
        word
    }

    #[inline(never)]
    fn next_block(&mut self) {
        crate::linalg::vectorized(
            #[inline(always)]
            || {
                let s = &mut self.state;
                for i in 0..N - M {
                    s[i] = twist(s[i], s[i + 1], s[i + M]);
                }
                for i in N - M..N - 1 {
                    s[i] = twist(s[i], s[i + 1], s[i + M - N]);
                }
                s[N - 1] = twist(s[N - 1], s[0], s[M - 1]);
                for (output, &word) in self.output.iter_mut().zip(s.iter()) {
                    *output = temper(word);
                }
            },
        );
        self.position = 0;
    }
}

#[inline(always)]
fn twist(word: u32, next: u32, far: u32) -> u32 {
    let joined = (word & 0x8000_0000) | (next & 0x7fff_ffff);
    far ^ (joined >> 1) ^ ((joined & 1).wrapping_neg() & 0x9908_b0df)
}

#[inline(always)]
fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    word ^ (word >> 18)
}

impl Uniform for MersenneTwister {
    #[inline]
    fn uniform(&mut self) -> f64 {
        match self.next_word() {
            // R never returns exactly zero.
            0 => 0.5 / f64::from(u32::MAX),
            word => f64::from(word) / 4_294_967_296.0,
        }
    }

    #[inline]
    fn sixteen_bits(&mut self) -> u32 {
        self.next_word() >> 16
    }

    fn as_mersenne(&mut self) -> Option<&mut MersenneTwister> {
        Some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_runif_after_set_seed() {
        let mut generator = MersenneTwister::from_seed(1);
        for expected in [0.265_508_663_1, 0.372_123_899_6, 0.572_853_363_4] {
            assert!((generator.uniform() - expected).abs() < 1e-10);
        }
    }

    #[test]
    fn resumes_from_its_own_state() {
        let mut first = MersenneTwister::from_seed(7);
        (0..1000).for_each(|_| _ = first.uniform());
        let mut second = MersenneTwister::from_state(&Vec::from_iter(first.state())).unwrap();
        assert!((0..1000).all(|_| first.uniform() == second.uniform()));
    }
}
