//! Sequential minimal optimisation on a few variables, with the second-order choice of pairs of
//! Fan, Chen and Lin (2005).
//!
//! Slopes are single precision, taken from the middle of their range. Their errors do not last: the
//! solver recomputes them from the values. To find a best variable in a vectorised pass, its place
//! replaces the last bits of its score, and the largest of those integers is taken.

use super::cache::Cache;
use super::solver::Variable;
use crate::linalg::vectorized;
use crate::{Cancel, Result};

pub const SIZE: usize = 256;
const PLACE: u32 = SIZE as u32 - 1;
const MOST_STEPS: usize = 40 * SIZE;
/// Stands in for the curvature between equal points.
const LEAST_CURVATURE: f32 = 1e-12;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lane([f32; SIZE]);

pub struct WorkingSet {
    members: Vec<usize>,
    variables: Vec<Variable>,
    epsilon: f64,
    slopes: Lane,
    rising: Lane,
    falling: Lane,
    diagonal: Lane,
    /// The kernel among the members, in the order in which its rows were needed.
    rows: Vec<Lane>,
    row_of: [Option<u16>; SIZE],
}

impl WorkingSet {
    pub fn new() -> Self {
        let zeros = Lane([0.0; SIZE]);
        Self {
            members: Vec::new(),
            variables: Vec::new(),
            epsilon: 0.0,
            slopes: zeros,
            rising: zeros,
            falling: zeros,
            diagonal: zeros,
            rows: Vec::new(),
            row_of: [None; SIZE],
        }
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    pub fn load(
        &mut self,
        members: &[usize],
        all: &[Variable],
        gradient: &[f64],
        epsilon: f64,
        middle: f64,
    ) {
        self.members = members.to_vec();
        self.variables = members.iter().map(|&at| all[at]).collect();
        self.epsilon = epsilon;
        self.rows.clear();
        self.row_of.fill(None);
        self.slopes.0.fill(0.0);
        self.rising.0.fill(f32::INFINITY);
        self.falling.0.fill(f32::NEG_INFINITY);
        for (place, &at) in members.iter().enumerate() {
            self.slopes.0[place] = (gradient[at] - middle) as f32;
            self.note_bounds(place);
        }
    }

    /// Steps until no pair violates the optimum by `tolerance`, and returns the number of steps.
    pub fn optimise(
        &mut self,
        cache: &mut Cache,
        tolerance: f64,
        cancel: &Cancel,
    ) -> Result<usize> {
        for (slot, &at) in self.diagonal.0.iter_mut().zip(&self.members) {
            *slot = cache.diagonal[at];
        }
        vectorized(
            #[inline(always)]
            || {
                for steps in 0..MOST_STEPS {
                    cancel.spend(SIZE * cache.points.cols())?;
                    if !self.step(cache, tolerance as f32) {
                        return Ok(steps);
                    }
                }
                Ok(MOST_STEPS)
            },
        )
    }

    #[inline(always)]
    fn step(&mut self, cache: &mut Cache, tolerance: f32) -> bool {
        let (riser, most) = self.steepest();
        let least = self.slopes.0[riser] + self.rising.0[riser];
        if most - least < tolerance || !(most - least).is_finite() {
            return false;
        }
        let first = self.row(riser, cache);
        let Some(faller) = self.partner(riser, least, most, first) else {
            return false;
        };
        let second = self.row(faller, cache);
        let gap = self.slopes.0[faller] + self.falling.0[faller] - least;
        let curvature = self.curvature(riser, faller, &self.rows[first]);
        let length = self.exchange(riser, faller, f64::from(gap / curvature)) as f32;
        let (first, second) = (&self.rows[first].0, &self.rows[second].0);
        for ((slope, first), second) in self.slopes.0.iter_mut().zip(first).zip(second) {
            *slope += length * (first - second);
        }
        true
    }

    /// The variable that gains most by rising, and the greatest slope among those that can fall.
    #[inline(always)]
    fn steepest(&self) -> (usize, f32) {
        // Flipping the other bits of negative floats makes all of them order as signed integers.
        let ordered = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
        let (mut least, mut most) = (i32::MAX, i32::MIN);
        for place in 0..SIZE {
            let up = ordered((self.slopes.0[place] + self.rising.0[place]).to_bits() as i32);
            least = least.min(up & !(PLACE as i32) | place as i32);
            most = most.max(ordered(
                (self.slopes.0[place] + self.falling.0[place]).to_bits() as i32,
            ));
        }
        (
            (least as u32 & PLACE) as usize,
            f32::from_bits(ordered(most) as u32),
        )
    }

    /// The variable whose fall, with the rise of `riser`, lowers the objective most.
    #[inline(always)]
    fn partner(&self, riser: usize, least: f32, most: f32, row: usize) -> Option<usize> {
        let (row, unit) = (&self.rows[row], (most - least).recip());
        let mut best = 0;
        for place in 0..SIZE {
            let gap = (self.slopes.0[place] + self.falling.0[place] - least) * unit;
            let gap = if gap > 0.0 { gap } else { 0.0 };
            let gain = gap * gap / self.curvature(riser, place, row);
            best = best.max(gain.to_bits() & !PLACE | place as u32);
        }
        (best > PLACE).then_some((best & PLACE) as usize)
    }

    #[inline(always)]
    fn curvature(&self, first: usize, second: usize, row: &Lane) -> f32 {
        let curvature = self.diagonal.0[first] + self.diagonal.0[second] - 2.0 * row.0[second];
        if curvature > LEAST_CURVATURE {
            curvature
        } else {
            LEAST_CURVATURE
        }
    }

    /// Moves the pair by up to `length`, and returns by how much. Zero is a stop like the bounds,
    /// because the slope of the tube changes there.
    #[inline(always)]
    fn exchange(&mut self, riser: usize, faller: usize, length: f64) -> f64 {
        let (up, down) = (self.variables[riser], self.variables[faller]);
        let ceiling = if up.value < 0.0 { 0.0 } else { up.upper };
        let floor = if down.value > 0.0 { 0.0 } else { down.lower };
        let (headroom, depth) = (ceiling - up.value, down.value - floor);
        let length = length.min(headroom).min(depth);
        // A variable that rounding left a hair inside its bound would count as free.
        let reaches = |room: f64| room - length <= 1e-12 * room;
        self.variables[riser].value = if reaches(headroom) {
            ceiling
        } else {
            up.value + length
        };
        self.variables[faller].value = if reaches(depth) {
            floor
        } else {
            down.value - length
        };
        self.note_bounds(riser);
        self.note_bounds(faller);
        length
    }

    #[inline(always)]
    fn note_bounds(&mut self, place: usize) {
        self.rising.0[place] = self.variables[place].rising(self.epsilon) as f32;
        self.falling.0[place] = self.variables[place].falling(self.epsilon) as f32;
    }

    /// Where in `rows` the kernel row of the member at `place` is.
    #[inline(always)]
    fn row(&mut self, place: usize, cache: &mut Cache) -> usize {
        match self.row_of[place] {
            Some(row) => usize::from(row),
            None => self.fetch(place, cache),
        }
    }

    #[inline(never)]
    fn fetch(&mut self, place: usize, cache: &mut Cache) -> usize {
        let (full, row) = (cache.row(self.members[place]), self.rows.len());
        self.rows.push(Lane([0.0; SIZE]));
        self.rows[row]
            .0
            .iter_mut()
            .zip(&self.members)
            .for_each(|(slot, &at)| *slot = full[at]);
        self.row_of[place] = Some(row as u16);
        row
    }
}
