//! The decrease in impurity for sixteen cuts at a time.
//!
//! Each row is compared with all the cuts in one vector instruction, so nothing is sorted or
//! binned.

use crate::tree::lanes::{integers, Floats, Score};
use pulp::Simd;
use std::ops::{Add, Div, Mul, Sub};

pub const LANES: usize = 16;
pub type Codes = [i32; LANES];

/// The numbers of the cuts in four blocks.
pub const NUMBERS: [Codes; 4] = {
    let (mut numbers, mut i) = ([[0; LANES]; 4], 0);
    while i < 4 * LANES {
        numbers[i / LANES][i % LANES] = i as i32;
        i += 1;
    }
    numbers
};

/// A row that was drawn, and how often.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entry {
    pub row: u32,
    pub count: f32,
}

impl Entry {
    /// Adding 2^23 leaves a count in the low bits, which is cheaper than a saturating conversion.
    #[inline(always)]
    pub fn whole_count(self) -> u32 {
        const SHIFT: f32 = (1 << 23) as f32;
        (self.count + SHIFT).to_bits() - SHIFT.to_bits()
    }
}

/// The consecutive entries of a node that have one class.
#[derive(Debug, Clone, Copy)]
pub struct Run {
    pub class: u32,
    pub len: u32,
    pub count: f32,
}

/// A class's weight in the size of a node, and in its sum of squared counts.
#[derive(Debug, Clone, Copy)]
pub struct ClassWeight {
    pub mass: f32,
    pub square: f32,
}

/// The rows of a node with their outcomes.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub entries: &'a [Entry],
    pub targets: Targets<'a>,
    pub mass: f32,
    /// The least mass that may go either way.
    pub min_leaf: f32,
    /// The gain that leaves both children pure.
    pub impurity: f32,
    /// The tree's mean outcome as a residual. Zero for classes.
    pub root_mean: f32,
}

#[derive(Clone, Copy)]
pub enum Targets<'a> {
    Classes(Classes<'a>),
    /// For each entry, its count times its distance from the node's mean.
    Residuals(&'a [f32]),
}

#[derive(Clone, Copy)]
pub struct Classes<'a> {
    pub runs: &'a [Run],
    pub weights: &'a [ClassWeight],
    /// The node's weighted sum of squared counts over its mass.
    pub purity: f32,
}

/// Where each entry's codes come from, for `N` blocks of cuts.
pub trait Source<const N: usize> {
    /// For the entry at `position` in its node: the `part`-th vector of each block.
    fn codes<S: Simd>(&self, simd: S, part: usize, position: usize, row: u32) -> [S::i32s; N];
}

impl Sample<'_> {
    /// The best of up to four blocks of cuts. A code goes left if it is at most the cut.
    #[inline(always)]
    pub fn best<S: Simd, const N: usize>(
        &self,
        simd: S,
        cuts: &[Codes; N],
        source: &impl Source<N>,
    ) -> Score {
        // Classes need one sum for a cut, which leaves registers for two narrow vectors at a time.
        match self.targets {
            Targets::Classes(_) if S::I32_LANES < LANES => {
                self.best_by::<S, N, 2>(simd, cuts, source)
            }
            _ => self.best_by::<S, N, 1>(simd, cuts, source),
        }
    }

    /// Each pass over the entries serves `V` vectors of every block.
    #[inline(always)]
    fn best_by<S: Simd, const N: usize, const V: usize>(
        &self,
        simd: S,
        cuts: &[Codes; N],
        source: &impl Source<N>,
    ) -> Score {
        let mut best = Floats::splat(simd, 0.0);
        for part in (0..LANES / S::I32_LANES).step_by(V) {
            let mut pass = Pass {
                simd,
                part,
                limits: [[simd.splat_i32s(0); N]; V],
                source,
            };
            for (v, block) in cells::<N, V>() {
                let cuts = integers::<S>(&cuts[block], part + v);
                pass.limits[v][block] = simd.add_i32s(cuts, simd.splat_i32s(1));
            }
            let outcomes = match self.targets {
                Targets::Classes(classes) => pass.class_gains(self.entries, classes),
                Targets::Residuals(residuals) => pass.residual_gains(self, residuals),
            };
            for (v, block) in cells::<N, V>() {
                let (gain, smaller) = outcomes[v][block];
                let allowed = smaller.at_least(Floats::splat(simd, self.min_leaf));
                let numbers = integers::<S>(&NUMBERS[block], part + v);
                best = best.max(Score::lanes(gain, numbers, allowed));
            }
        }
        Score::from_lane(simd.reduce_max_f32s(best.1))
    }

    /// The gain of one division, from the left side's count of each run, or its count and residual.
    #[inline]
    pub fn score(&self, left: &[f64]) -> Score {
        let (gain, smaller) = match self.targets {
            Targets::Classes(classes) => {
                let mut sides = Sides::all(0.0);
                for (run, &count) in classes.runs.iter().zip(left) {
                    let weight = classes.weights[run.class as usize];
                    sides.add(count as f32, run.count - count as f32, weight);
                }
                (sides.gain(classes.purity), sides.mass[0].min(sides.mass[1]))
            }
            Targets::Residuals(_) => {
                let (left, right, sum) =
                    (left[0] as f32, self.mass - left[0] as f32, left[1] as f32);
                (variance_gain(left, right, sum, self.mass), left.min(right))
            }
        };
        match smaller >= self.min_leaf {
            true => Score::new(gain),
            false => Score::NONE,
        }
    }
}

/// The position of each vector in a pass: which of its block it is, and the block.
#[inline(always)]
fn cells<const N: usize, const V: usize>() -> impl Iterator<Item = (usize, usize)> {
    (0..N * V).map(|at| (at / N, at % N))
}

/// One pass over a node's entries, for `V` vectors of each block of cuts from the `part`-th on.
struct Pass<'a, S: Simd, R, const N: usize, const V: usize> {
    simd: S,
    part: usize,
    /// The first codes that go right. A strict comparison lets the addition take its mask.
    limits: [[S::i32s; N]; V],
    source: &'a R,
}

/// For each vector, the gains and the masses of the smaller sides.
type Outcomes<S, const N: usize, const V: usize> = [[(Floats<S>, Floats<S>); N]; V];

impl<S: Simd, R: Source<N>, const N: usize, const V: usize> Pass<'_, S, R, N, V> {
    #[inline(always)]
    fn class_gains(&self, entries: &[Entry], classes: Classes) -> Outcomes<S, N, V> {
        let zero = Floats::splat(self.simd, 0.0);
        let (mut sides, mut start) = ([[Sides::all(zero); N]; V], 0);
        for run in classes.runs {
            let mut counts = [[zero; N]; V];
            for (i, entry) in (start..).zip(&entries[start..][..run.len as usize]) {
                self.add_where_left(&mut counts, (i, entry.row), entry.count);
            }
            start += run.len as usize;
            let total = Floats::splat(self.simd, run.count);
            let weight = classes.weights[run.class as usize];
            for v in 0..V {
                for block in 0..N {
                    sides[v][block].add(counts[v][block], total - counts[v][block], weight);
                }
            }
        }
        let mut outcomes = [[(zero, zero); N]; V];
        for (v, block) in cells::<N, V>() {
            let sides = &sides[v][block];
            outcomes[v][block] = (sides.gain(classes.purity), sides.mass[0].min(sides.mass[1]));
        }
        outcomes
    }

    #[inline(always)]
    fn residual_gains(&self, sample: &Sample, residuals: &[f32]) -> Outcomes<S, N, V> {
        let zero = Floats::splat(self.simd, 0.0);
        let (mut masses, mut sums) = ([[zero; N]; V], [[zero; N]; V]);
        for (i, (entry, &residual)) in sample.entries.iter().zip(residuals).enumerate() {
            self.add_where_left(&mut masses, (i, entry.row), entry.count);
            self.add_where_left(&mut sums, (i, entry.row), residual);
        }
        let mut outcomes = [[(zero, zero); N]; V];
        for (v, block) in cells::<N, V>() {
            let left = masses[v][block];
            let right = Floats::splat(self.simd, sample.mass) - left;
            let gain = variance_gain(left, right, sums[v][block], sample.mass);
            outcomes[v][block] = (gain, left.min(right));
        }
        outcomes
    }

    #[inline(always)]
    fn add_where_left(&self, sums: &mut [[Floats<S>; N]; V], (i, row): (usize, u32), amount: f32) {
        for (v, sums) in sums.iter_mut().enumerate() {
            let codes = self.source.codes(self.simd, self.part + v, i, row);
            for block in 0..N {
                let left = (self.simd).greater_than_i32s(self.limits[v][block], codes[block]);
                sums[block] = sums[block].plus_where(left, amount);
            }
        }
    }
}

/// A float, or a vector of them.
trait Number:
    Copy
    + Add<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Mul<f32, Output = Self>
    + Sub<f32, Output = Self>
{
}

impl Number for f32 {}
impl<S: Simd> Number for Floats<S> {}

/// `sum` is that of the left side's distances from the node's mean.
#[inline(always)]
fn variance_gain<T: Number>(left: T, right: T, sum: T, mass: f32) -> T {
    sum * sum * mass / (left * right)
}

/// What the left and the right side of a cut have gathered over the classes.
#[derive(Clone, Copy)]
struct Sides<T> {
    mass: [T; 2],
    squares: [T; 2],
}

impl<T: Number> Sides<T> {
    #[inline(always)]
    fn all(zero: T) -> Self {
        Self {
            mass: [zero; 2],
            squares: [zero; 2],
        }
    }

    #[inline(always)]
    fn add(&mut self, left: T, right: T, weight: ClassWeight) {
        self.mass = [
            self.mass[0] + left * weight.mass,
            self.mass[1] + right * weight.mass,
        ];
        self.squares = [
            self.squares[0] + left * left * weight.square,
            self.squares[1] + right * right * weight.square,
        ];
    }

    /// The decrease in Gini impurity, with one division.
    #[inline(always)]
    fn gain(&self, purity: f32) -> T {
        let [left, right] = self.mass;
        (self.squares[0] * right + self.squares[1] * left) / (left * right) - purity
    }
}
