//! The nearest of the rows that a query has met so far.

use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// Euclidean, squared.
    pub distance: f64,
    pub row: u32,
    /// How often the row was given to the index.
    pub copies: u32,
}

/// Which rows to find: the `k` nearest, counting copies, and all that tie with the last of them.
#[derive(Debug, Clone, Copy)]
pub struct Reach {
    /// At least one.
    pub k: usize,
    /// The share by which a squared distance may exceed the k-th and still tie with it.
    pub tolerance: f64,
}

impl Reach {
    pub fn exact(k: usize) -> Self {
        Self { k, tolerance: 0.0 }
    }

    /// The k-th distance of sorted neighbours, or infinity if there are fewer.
    #[inline]
    pub fn last_distance(&self, sorted: &[Neighbour]) -> f64 {
        let mut seen = 0;
        let last = sorted.iter().find(|neighbour| {
            seen += neighbour.copies as usize;
            seen >= self.k
        });
        last.map_or(f64::INFINITY, |neighbour| neighbour.distance)
    }

    /// The largest distance within reach.
    #[inline]
    pub fn radius(&self, sorted: &[Neighbour]) -> f64 {
        self.last_distance(sorted) * (1.0 + self.tolerance)
    }
}

pub(crate) struct Nearest {
    pub reach: Reach,
    /// Rows farther than this are turned away.
    pub radius: f64,
    /// Sorted by distance.
    found: Vec<Neighbour>,
    /// The copies in `found`.
    held: usize,
}

impl Nearest {
    pub fn new(reach: Reach) -> Self {
        Self {
            reach,
            radius: f64::INFINITY,
            found: Vec::with_capacity(reach.k.min(1024) + 4),
            held: 0,
        }
    }

    pub fn clear(&mut self) {
        self.found.clear();
        (self.radius, self.held) = (f64::INFINITY, 0);
    }

    #[inline(always)]
    pub fn offer(&mut self, distance: f64, (row, copies): (u32, u32)) {
        if distance > self.radius {
            return;
        }
        let neighbour = Neighbour {
            distance,
            row,
            copies,
        };
        let mut at = self.found.len();
        self.found.push(neighbour);
        while at > 0 && self.found[at - 1].distance > distance {
            self.found[at] = self.found[at - 1];
            at -= 1;
        }
        self.found[at] = neighbour;
        self.held += copies as usize;
        if at < self.reach.k && self.held >= self.reach.k {
            self.tighten();
        }
    }

    /// Finds the k-th distance from the far end, where it is, and lets go of what is out of reach.
    #[inline(always)]
    fn tighten(&mut self) {
        let (mut last, mut before) = (self.found.len(), self.held);
        while before >= self.reach.k {
            last -= 1;
            before -= self.found[last].copies as usize;
        }
        self.radius = self.found[last].distance * (1.0 + self.reach.tolerance);
        while self.found[self.found.len() - 1].distance > self.radius {
            self.held -= self.found.pop().map_or(0, |gone| gone.copies as usize);
        }
    }

    /// By distance, then in the order of the offers.
    pub fn as_met(&self) -> &[Neighbour] {
        &self.found
    }

    /// By distance, then by row.
    pub fn sorted(&mut self) -> Result<&[Neighbour]> {
        if (self.found.last()).is_some_and(|last| last.distance.is_infinite()) {
            return Err(Error::input(
                "The predictors are infinite, or too large for distances.",
            ));
        }
        for tied in self.found.chunk_by_mut(|a, b| a.distance == b.distance) {
            tied.sort_unstable_by_key(|neighbour| neighbour.row);
        }
        Ok(&self.found)
    }
}
