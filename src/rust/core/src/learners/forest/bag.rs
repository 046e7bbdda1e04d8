//! Drawing the rows of each tree.

use super::settings::Settings;
use crate::data::{Dataset, Outcome};
use crate::rng::Stream;
use crate::tree::{draw_next, pick, uniform};
use crate::{Error, Result};

/// The training rows of one fit, ready to be drawn from.
pub struct Population {
    /// Ordered by class. A row that the resample repeats is here once where that changes nothing.
    pub rows: Vec<u32>,
    /// Where each class ends in `rows`. A numeric outcome has one class.
    pub class_ends: Vec<usize>,
    strata: Vec<Stratum>,
    replace: bool,
}

#[derive(Default, Clone)]
struct Stratum {
    /// Positions in the population's rows, one for each training row that can be drawn.
    members: Vec<u32>,
    /// The members' case weights, accumulated. Empty if there are none.
    cumulative: Vec<f64>,
    size: usize,
}

impl Population {
    pub fn new(data: &Dataset, train: &[u32], settings: &Settings) -> Result<Self> {
        let class = |row: u32| match &data.y {
            Outcome::Classes { codes, .. } => codes[row as usize] as usize,
            _ => 0,
        };
        let sampling = &settings.sampling;
        let stratum = |row: u32| match (&sampling.strata, sampling.sizes.len()) {
            (_, 1) => 0,
            (Some(strata), _) => strata[row as usize] as usize,
            (None, _) => class(row),
        };
        if (sampling.strata.as_ref()).is_some_and(|strata| strata.len() != data.rows()) {
            return Err(Error::input("`strata` must have a value for each row."));
        }
        // Each copy of a row is out of bag or not by itself.
        let merge = !settings.ranks && (!settings.distinct_size || settings.node_size <= 1);
        let mut sorted = train.to_vec();
        sorted.sort_unstable_by_key(|&row| (class(row), row));
        let mut rows = Vec::new();
        let mut strata = vec![Stratum::default(); sampling.sizes.len()];
        for row in sorted {
            if !merge || rows.last() != Some(&row) {
                rows.push(row);
            }
            let weight = data.weights.map(|weights| weights[row as usize]);
            strata[stratum(row)].admit(rows.len() as u32 - 1, weight);
        }
        for (stratum, &size) in strata.iter_mut().zip(&sampling.sizes) {
            stratum.set_size(sampling.unit.rows(size, train.len()), sampling.replace)?;
        }
        if strata.iter().all(|stratum| stratum.size == 0) {
            return Err(Error::input("The sample of each tree would have no rows."));
        }
        let end = |k| rows.partition_point(|&row| class(row) <= k);
        Ok(Self {
            class_ends: (0..data.y.width().max(1)).map(end).collect(),
            rows,
            strata,
            replace: sampling.replace,
        })
    }

    pub fn draws(&self) -> usize {
        let sizes = self.strata.iter().map(|stratum| stratum.size);
        sizes.fold(0, usize::saturating_add)
    }

    /// Overwrites `counts` with how often each of `rows` is drawn.
    pub fn draw(&self, counts: &mut Vec<u32>, rng: &mut Stream) {
        counts.clear();
        counts.resize(self.rows.len(), 0);
        let counts = counts.as_mut_slice();
        for stratum in &self.strata {
            let take = |member: u32| counts[member as usize] += 1;
            match self.replace {
                true => stratum.draw_with_replacement(rng, take),
                false => stratum.draw_without_replacement(rng, take),
            }
        }
    }
}

impl Stratum {
    fn admit(&mut self, member: u32, weight: Option<f64>) {
        if weight != Some(0.0) {
            self.members.push(member);
            let before = self.cumulative.last().copied().unwrap_or(0.0);
            self.cumulative.extend(weight.map(|weight| before + weight));
        }
    }

    fn set_size(&mut self, size: usize, replace: bool) -> Result<()> {
        let available = self.members.len();
        self.size = if available == 0 { 0 } else { size };
        match replace || self.size <= available {
            true => Ok(()),
            false => Err(Error::input(format!(
                "Cannot draw {size} of {available} rows without replacement."
            ))),
        }
    }

    fn draw_with_replacement(&self, rng: &mut Stream, mut take: impl FnMut(u32)) {
        let Some((total, bounds)) = self.cumulative.split_last() else {
            return (0..self.size).for_each(|_| take(self.members[pick(rng, self.members.len())]));
        };
        for _ in 0..self.size {
            let point = uniform(rng) * total;
            take(self.members[bounds.partition_point(|&bound| bound <= point)]);
        }
    }

    fn draw_without_replacement(&self, rng: &mut Stream, mut take: impl FnMut(u32)) {
        if self.cumulative.is_empty() || self.size == 0 {
            let mut pool = self.members.clone();
            return (0..self.size).for_each(|i| take(draw_next(&mut pool, i, rng)));
        }
        // Efraimidis and Spirakis: the rows whose exponential clocks ring first.
        let mut before = 0.0;
        let clock = |(&member, &after): (&u32, &f64)| {
            let weight = after - std::mem::replace(&mut before, after);
            (-(1.0 - uniform(rng)).ln() / weight, member)
        };
        let mut clocks = Vec::from_iter(self.members.iter().zip(&self.cumulative).map(clock));
        clocks.select_nth_unstable_by(self.size - 1, |a, b| a.0.total_cmp(&b.0));
        clocks[..self.size].iter().for_each(|clock| take(clock.1));
    }
}
