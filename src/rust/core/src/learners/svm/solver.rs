//! The dual problem of both kinds of machine:
//!
//! minimise b'Kb / 2 - t'b + epsilon |b|, with the sum of b zero and each b between its bounds.
//!
//! For classes t is -1 or 1, epsilon is zero, and one bound is zero. A row that occurs several
//! times is one variable with wider bounds. Each round solves for a small working set, on which
//! steps are cheap, and only then updates the gradient of all rows (Wen and others, 2018).

use super::cache::Cache;
use super::kernel::add_row;
use super::working_set::{WorkingSet, SIZE};
use crate::{Cancel, Error, Result};

#[derive(Debug, Clone, Copy)]
pub struct Variable {
    pub value: f64,
    pub lower: f64,
    pub upper: f64,
}

impl Variable {
    /// What the tube adds to the gradient when the value rises: infinite if it cannot.
    #[inline(always)]
    pub fn rising(&self, epsilon: f64) -> f64 {
        let tube = if self.value >= 0.0 { epsilon } else { -epsilon };
        if self.value < self.upper {
            tube
        } else {
            f64::INFINITY
        }
    }

    /// The same when it falls.
    #[inline(always)]
    pub fn falling(&self, epsilon: f64) -> f64 {
        let tube = if self.value > 0.0 { epsilon } else { -epsilon };
        if self.value > self.lower {
            tube
        } else {
            f64::NEG_INFINITY
        }
    }

    fn is_free(&self) -> bool {
        self.value != 0.0 && self.lower < self.value && self.value < self.upper
    }
}

pub struct Solver<'s> {
    pub variables: Vec<Variable>,
    /// Of the smooth part: Kb - t.
    pub gradient: Vec<f64>,
    pub targets: &'s [f64],
    pub epsilon: f64,
}

impl<'s> Solver<'s> {
    pub fn new(targets: &'s [f64], epsilon: f64) -> Self {
        let zero = Variable {
            value: 0.0,
            lower: 0.0,
            upper: 0.0,
        };
        let gradient = targets.iter().map(|target| -target).collect();
        Self {
            variables: vec![zero; targets.len()],
            gradient,
            targets,
            epsilon,
        }
    }

    /// Sets the bounds, which are `growth` times the present ones if any value is not zero.
    ///
    /// Where most of the solution was at its bounds, it is likely to stay there.
    pub fn widen(&mut self, bounds: impl Iterator<Item = (f64, f64)>, growth: f64) {
        let lean = |v: &Variable| {
            if v.is_free() {
                -v.value.abs()
            } else {
                v.value.abs()
            }
        };
        let follow = self.variables.iter().map(lean).sum::<f64>() > 0.0;
        for (variable, (lower, upper)) in self.variables.iter_mut().zip(bounds) {
            let value = match variable.value {
                value if !follow || value == 0.0 => value,
                value if value == variable.lower => lower,
                value if value == variable.upper => upper,
                value => (value * growth).clamp(lower, upper),
            };
            *variable = Variable {
                value,
                lower,
                upper,
            };
        }
        for (slope, target) in self
            .gradient
            .iter_mut()
            .zip(self.targets)
            .filter(|_| follow)
        {
            *slope = (*slope + target) * growth - target;
        }
    }

    /// Tells whether the largest violation fell below `tolerance` within about `budget` steps.
    pub fn solve(
        &mut self,
        cache: &mut Cache,
        tolerance: f64,
        budget: usize,
        cancel: &Cancel,
    ) -> Result<bool> {
        let (mut set, mut members, mut steps) = (WorkingSet::new(), Vec::new(), 0);
        loop {
            let (least, most) = self.extremes();
            if !self.gradient.iter().all(|slope| slope.is_finite()) {
                return Err(Error::input(
                    "The kernel values are too large. Scale the predictors.",
                ));
            }
            if most - least < tolerance || steps >= budget {
                return Ok(most - least < tolerance);
            }
            members = self.choose(&members, least, most);
            set.load(
                &members,
                &self.variables,
                &self.gradient,
                self.epsilon,
                (least + most) / 2.0,
            );
            // Polishing a part is wasted while the rest is far from its optimum.
            let share = if members.len() == self.variables.len() {
                1e-3
            } else {
                0.1
            };
            let taken =
                set.optimise(cache, (0.9 * tolerance).max(share * (most - least)), cancel)?;
            if !self.accept(&members, &set, cache, cancel)? {
                return Ok(false);
            }
            steps += taken + self.variables.len();
        }
    }

    /// The constant that completes the decision function.
    pub fn bias(&self) -> f64 {
        let free = self
            .variables
            .iter()
            .zip(&self.gradient)
            .filter(|pair| pair.0.is_free());
        let (sum, count) = free.fold((0.0, 0.0), |(sum, count), (variable, slope)| {
            (sum + slope + variable.rising(self.epsilon), count + 1.0)
        });
        let (least, most) = self.extremes();
        -if count > 0.0 {
            sum / count
        } else {
            (least + most) / 2.0
        }
    }

    /// The least slope among variables that can rise, and the greatest among those that can fall.
    fn extremes(&self) -> (f64, f64) {
        let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
        for (variable, slope) in self.variables.iter().zip(&self.gradient) {
            let (up, down) = (
                variable.rising(self.epsilon),
                variable.falling(self.epsilon),
            );
            least = if slope + up < least {
                slope + up
            } else {
                least
            };
            most = if slope + down > most {
                slope + down
            } else {
                most
            };
        }
        (least, most)
    }

    /// Up to half of the `previous` set, free variables first, and the worst violators either way.
    fn choose(&self, previous: &[usize], least: f64, most: f64) -> Vec<usize> {
        let count = self.variables.len();
        if count <= SIZE {
            return (0..count).collect();
        }
        let mut kept = previous.to_vec();
        kept.sort_by_key(|&at| !self.variables[at].is_free());
        kept.truncate(SIZE / 2);
        let mut taken = vec![false; count];
        kept.iter().for_each(|&at| taken[at] = true);
        let (mut chosen, room) = (Vec::with_capacity(SIZE), (SIZE - kept.len()) / 2);
        let rise = |v: &Variable, slope: f64| most - slope - v.rising(self.epsilon);
        chosen.extend(self.worst(room, &mut taken, rise));
        let fall = |v: &Variable, slope: f64| slope + v.falling(self.epsilon) - least;
        chosen.extend(self.worst(room, &mut taken, fall));
        chosen.extend(kept);
        chosen
    }

    /// Takes up to `room` of the variables with the largest positive `violation`.
    fn worst(
        &self,
        room: usize,
        taken: &mut [bool],
        violation: impl Fn(&Variable, f64) -> f64,
    ) -> Vec<usize> {
        // Positive floats order as their bits do, so a key holds both the violation and the place.
        let mut keys = vec![0_u64; taken.len()];
        let mut found = 0;
        for (at, (variable, &slope)) in self.variables.iter().zip(&self.gradient).enumerate() {
            let violation = violation(variable, slope) as f32;
            keys[found] = u64::from(!violation.to_bits()) << 32 | at as u64;
            found += usize::from((violation > 0.0) & !taken[at]);
        }
        if found > room {
            keys[..found].select_nth_unstable(room);
        }
        let worst = Vec::from_iter(
            keys[..found.min(room)]
                .iter()
                .map(|&key| key as u32 as usize),
        );
        worst.iter().for_each(|&at| taken[at] = true);
        worst
    }

    /// Copies the set's values back, and tells whether any has moved.
    fn accept(
        &mut self,
        members: &[usize],
        set: &WorkingSet,
        cache: &mut Cache,
        cancel: &Cancel,
    ) -> Result<bool> {
        let mut moved = false;
        for (&at, new) in members.iter().zip(set.variables()) {
            let change = new.value - std::mem::replace(&mut self.variables[at].value, new.value);
            if change != 0.0 {
                cancel.spend(cache.points.cells())?;
                add_row(&mut self.gradient, change, cache.row(at));
                moved = true;
            }
        }
        Ok(moved)
    }
}
