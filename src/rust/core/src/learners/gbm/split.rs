//! The best split of a leaf, by the decrease in the gradients' squared error.

use super::bins::{Binned, LANES, MISSING_BIN};
use super::histogram::{gradient, pack, weight, Entry, Histogram, Packed, Sums};
use super::scan::Scan;
use crate::linalg::vectorized;
use crate::tree::keep_flagged;
use crate::tree::lanes::Score;
use crate::tree::levels::LevelTable;
use crate::tree::ranks::MISSING;

pub struct Candidate {
    pub column: usize,
    /// In the units of the packed sums.
    pub gain: f64,
    pub division: Division,
}

pub enum Division {
    /// The numeric column at `position` is cut after `bin`.
    Bins { position: usize, bin: usize },
    /// For each level, whether it goes left.
    Levels(Vec<bool>),
}

/// A leaf's rows.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub entries: &'a [Entry],
    pub total: Sums,
    pub histogram: &'a Histogram,
}

pub struct Splitter<'a> {
    binned: &'a Binned<'a>,
    pub min_leaf: i64,
    levels: LevelTable,
    nearby: Vec<(i32, u32)>,
    scan: Box<Scan>,
}

impl<'a> Splitter<'a> {
    pub fn new(binned: &'a Binned<'a>, min_leaf: usize) -> Self {
        Self {
            binned,
            min_leaf: min_leaf.max(1) as i64,
            levels: LevelTable::default(),
            nearby: Vec::new(),
            scan: Box::new(Scan::EMPTY),
        }
    }

    pub fn best(&mut self, rows: Rows) -> Option<Candidate> {
        let mut best = self.best_bins(rows);
        for &column in &self.binned.unordered {
            let floor = best.as_ref().map_or(0.0, |best| best.gain);
            best = self.best_levels(rows, column, floor).or(best);
        }
        best
    }

    fn best_bins(&mut self, rows: Rows) -> Option<Candidate> {
        let mut best = (0.0, 0, 0);
        let groups = rows
            .histogram
            .groups()
            .zip(self.binned.numeric.chunks(LANES));
        for (group, ((sums, counts), columns)) in groups.enumerate() {
            let bins = columns
                .iter()
                .fold(1, |most, column| column.spans.len().max(most));
            let scores = vectorized(
                #[inline(always)]
                || {
                    self.scan
                        .best_cuts(sums, counts, bins - 1, rows.total, self.min_leaf)
                },
            );
            for (lane, &score) in scores[..columns.len()].iter().enumerate() {
                if score == Score::NONE {
                    continue;
                }
                let missing = sums[MISSING_BIN].0[lane];
                let present = rows.total.packed - missing;
                let gain = f64::from(score.gain()) / f64::from(weight(present))
                    + between(present, missing);
                if gain > best.0 {
                    best = (gain, group * LANES + lane, score.cut());
                }
            }
        }
        let (gain, position, bin) = best;
        (gain > 0.0).then(|| Candidate {
            column: self.binned.numeric[position].column,
            gain,
            division: Division::Bins { position, bin },
        })
    }

    fn best_levels(&mut self, rows: Rows, column: usize, floor: f64) -> Option<Candidate> {
        let (codes, levels) = (
            &self.binned.codes[column],
            self.binned.scales[column].values.len(),
        );
        let mut missing = Sums::default();
        self.levels.tabulate(levels, 3, |sums| {
            for entry in rows.entries {
                let code = codes[entry.row as usize];
                if code == MISSING {
                    missing = missing.and(entry);
                    continue;
                }
                let sums = &mut sums[3 * code as usize..][..3];
                sums[0] += f64::from(gradient(entry.packed));
                sums[1] += f64::from(weight(entry.packed));
                sums[2] += f64::from(entry.count);
            }
        });
        let present = rows.total.without(missing);
        let (min_leaf, apart) = (self.min_leaf, between(present.packed, missing.packed));
        let mut best = (floor, 0);
        let visit = |taken, sums: &[f64]| {
            let packed = pack(sums[0] as i32, sums[1] as u32);
            let left = Sums {
                packed,
                count: sums[2] as i64,
            };
            let gain = gain(left, present, min_leaf).map_or(0.0, |gain| gain + apart);
            best = if gain > best.0 { (gain, taken) } else { best };
        };
        self.levels
            .prefixes(|sums| sums[0] / sums[1].max(1.0), visit);
        let (gain, taken) = best;
        (taken > 0).then(|| {
            let mut left = vec![false; levels];
            self.levels.present[..taken]
                .iter()
                .for_each(|&level| left[level] = true);
            Candidate {
                column,
                gain,
                division: Division::Levels(left),
            }
        })
    }

    /// The last code to go left: the best of the leaf's values in the bins around the cut.
    pub fn exact_cut(&mut self, rows: Rows, position: usize, bin: usize) -> i32 {
        let numeric = &self.binned.numeric[position];
        let sums = |bins| rows.histogram.sums(position, bins);
        let filled = |&bin: &usize| sums(bin..bin + 1).count > 0;
        let next = (bin + 1..numeric.spans.len()).find(filled).unwrap_or(bin);
        // A bin of one value has no cut inside, and may hold most of the rows.
        let (before, after) = (&numeric.spans[bin], &numeric.spans[next]);
        let first = bin + usize::from(before.len() == 1);
        let low = if before.len() == 1 {
            before.end
        } else {
            before.start
        };
        let high = if after.len() == 1 {
            before.end
        } else {
            after.end
        };
        let coarse = before.end - 1;
        if low >= high {
            return coarse;
        }
        let codes = &self.binned.codes[numeric.column];
        let inside = |(i, entry): (usize, &Entry)| {
            let code = codes[entry.row as usize];
            ((code, i as u32), (low <= code) & (code < high))
        };
        keep_flagged(
            &mut self.nearby,
            rows.entries.iter().enumerate().map(inside),
        );
        self.nearby.sort_unstable_by_key(|&(code, _)| code);
        let (present, mut left) = (sums(0..MISSING_BIN), sums(0..first));
        let mut best = (gain(sums(0..bin + 1), present, self.min_leaf), coarse);
        for ties in self.nearby.chunk_by(|a, b| a.0 == b.0) {
            left = (ties.iter()).fold(left, |left, &(_, i)| left.and(&rows.entries[i as usize]));
            let gain = gain(left, present, self.min_leaf);
            best = if gain > best.0 {
                (gain, ties[0].0)
            } else {
                best
            };
        }
        best.1
    }
}

/// The squared error that telling two sets of rows apart removes.
#[inline(always)]
pub fn between(a: Packed, b: Packed) -> f64 {
    let (weight_a, weight_b) = (f64::from(weight(a)), f64::from(weight(b)));
    let contrast = f64::from(gradient(a)) * weight_b - f64::from(gradient(b)) * weight_a;
    contrast * contrast / (weight_a * weight_b * (weight_a + weight_b)).max(1.0)
}

/// None if a side would be too small.
#[inline(always)]
fn gain(left: Sums, present: Sums, min_leaf: i64) -> Option<f64> {
    let right = present.without(left);
    (left.count.min(right.count) >= min_leaf).then(|| between(left.packed, right.packed))
}
