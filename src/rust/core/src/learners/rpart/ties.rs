//! Which of several equally good splits rpart takes.
//!
//! It keeps the first with the largest improvement as computed, so this module repeats that
//! computation with its rounding, for several orders of the rows that tie in a column. A split that
//! wins under all of them is rpart's.

use super::criterion::{Criterion, Impurity};
use super::search::Division;
use super::Item;
use crate::rng::stream;
use crate::tree::draw_next;

const ORDERS: u32 = 12;
/// Retracing the search of a factor with more levels would cost more than asking rpart.
const MOST_RETRACED: usize = 10;

#[derive(Debug, Clone)]
pub struct Split {
    pub column: usize,
    pub division: Division,
}

/// How good a split is, as compared within its column and then between columns. The second
/// figure is derived from the first, and its rounding can make unequal ones equal.
type Merit = [f64; 2];

/// The least and the greatest values that rounding can give a [`Merit`].
#[derive(Debug, Clone, Copy)]
pub struct Bounds(Merit, Merit);

impl Bounds {
    pub const UNKNOWN: Self = Self([f64::NEG_INFINITY; 2], [f64::INFINITY; 2]);

    fn around(merits: impl IntoIterator<Item = Merit>) -> Self {
        let widen = |Self(low, high), merit: Merit| {
            Self(
                [0, 1].map(|at| low[at].min(merit[at])),
                [0, 1].map(|at| high[at].max(merit[at])),
            )
        };
        merits
            .into_iter()
            .fold(Self(Self::UNKNOWN.1, Self::UNKNOWN.0), widen)
    }
}

/// The splits that may win. `splits` are in the order in which rpart meets them.
pub fn survivors(splits: &[Split], bounds: &[Bounds], impurity: Impurity) -> Vec<Split> {
    let beaten = |loser: usize, rival: usize| {
        let between_columns = splits[rival].column != splits[loser].column;
        let is_cut = matches!(splits[rival].division, Division::Below(_));
        let at = usize::from(between_columns);
        let (theirs, own) = (bounds[rival].0[at], bounds[loser].1[at]);
        // Columns compete on their share of the variance, and that division can lose a last bit.
        let lost = f64::from(between_columns && impurity == Impurity::Variance) * f64::EPSILON;
        theirs > own * (1.0 + lost)
            || (theirs >= own && rival < loser && (between_columns || is_cut))
    };
    let unbeaten = |&loser: &usize| !(0..splits.len()).any(|rival| beaten(loser, rival));
    (0..splits.len())
        .filter(unbeaten)
        .map(|i| splits[i].clone())
        .collect()
}

impl Criterion<'_> {
    /// Whether every sum in the computation is a whole number, so that order cannot matter.
    pub fn is_exact(&self) -> bool {
        self.classes > 0 && self.whole_weights && self.altered.iter().all(|&prior| prior == 1.0)
    }

    /// For the cut after `below` rows of a sorted list.
    pub fn cut_bounds(&self, list: &[Item], below: usize) -> Bounds {
        if self.classes > 0 && !self.whole_weights {
            return Bounds::UNKNOWN;
        }
        let repeats =
            |item: &Item| std::iter::repeat_n(*item, self.cases[item.row as usize].count as usize);
        let mut items = Vec::from_iter(list.iter().flat_map(repeats));
        let left = items.partition_point(|item| item.code < list[below].code);
        let rng = &mut stream(0, 0);
        let improvement = |order: u32| {
            let target = |item: &Item| self.cases[item.row as usize].target;
            for ties in items.chunk_by_mut(|a, b| a.code == b.code) {
                match order {
                    0 => {}
                    1 => ties.sort_by(|a, b| target(a).total_cmp(&target(b))),
                    2 => ties.reverse(),
                    _ => (1..ties.len()).for_each(|i| _ = draw_next(ties, i - 1, rng)),
                }
            }
            self.improvement(&items, left)
        };
        Bounds::around((0..if self.is_exact() { 1 } else { ORDERS }).map(improvement))
    }

    /// For a division of a factor, whichever side rpart calls the left.
    pub fn level_bounds(&self, rows: &[u32], codes: &[i32], sides: &[Option<bool>]) -> Bounds {
        let few = sides.iter().flatten().count() <= MOST_RETRACED;
        if self.classes > 2 && self.whole_weights && self.in_order && few {
            return Bounds::around([self.retrace(rows, codes, sides)]);
        }
        if !self.is_exact() {
            return Bounds::UNKNOWN;
        }
        let mut masses = [vec![0.0; self.classes], vec![0.0; self.classes]];
        for &row in rows {
            let (case, side) = (
                &self.cases[row as usize],
                sides[codes[row as usize] as usize],
            );
            masses[usize::from(side == Some(true))][case.class as usize] += case.mass;
        }
        let [a, b] = masses
            .each_ref()
            .map(|side| (side.as_slice(), side.iter().sum::<f64>()));
        Bounds::around([(a, b), (b, a)].map(|(a, b)| self.impurity_removed(a, b, a.1 + b.1)))
    }

    /// Among several classes, levels change sides in a Gray code, and the masses of the sides keep
    /// the rounding of all earlier moves. The factor's last level never moves, so a node that lacks
    /// it meets each division twice.
    fn retrace(&self, rows: &[u32], codes: &[i32], sides: &[Option<bool>]) -> Merit {
        // The weights by class, and then the mass.
        let (mass, empty) = (self.classes, vec![0.0; self.classes + 1]);
        let (mut levels, mut halves) = (vec![empty.clone(); sides.len()], [empty.clone(), empty]);
        for row in rows.iter().map(|&row| row as usize) {
            let (class, weight) = (self.cases[row].class as usize, self.data.weight(row));
            for sums in [&mut levels[codes[row] as usize], &mut halves[1]] {
                for _ in 0..self.cases[row].count {
                    sums[class] += weight;
                    sums[mass] += self.altered[class] * weight;
                }
            }
        }
        let movers = Vec::from_iter((0..sides.len() - 1).filter(|&level| sides[level].is_some()));
        let (total, mut best) = (halves[1][mass], [f64::NEG_INFINITY; 2]);
        let mut is_left = vec![false; sides.len()];
        for step in 1..1u32 << movers.len() {
            let level = movers[step.trailing_zeros() as usize];
            is_left[level] ^= true;
            let to = usize::from(!is_left[level]);
            for (k, amount) in levels[level].iter().enumerate() {
                halves[to][k] += amount;
                halves[1 - to][k] -= amount;
            }
            let reached = |mirrored: bool| {
                (sides.iter().zip(&is_left)).all(|(&side, &left)| side != Some(left == mirrored))
            };
            if reached(false) || reached(true) {
                let [left, right] = halves.each_ref().map(|half| (&half[..mass], half[mass]));
                best = Bounds::around([best, self.impurity_removed(left, right, total)]).1;
            }
        }
        best
    }

    fn improvement(&self, items: &[Item], left: usize) -> Merit {
        let weight = |item: &Item| self.data.weight(item.row as usize);
        let case = |item: &Item| &self.cases[item.row as usize];
        let mass = |item: &Item| {
            self.altered.get(case(item).class as usize).unwrap_or(&1.0) * weight(item)
        };
        let total: f64 = items.iter().map(mass).sum();
        let left_mass: f64 = items[..left].iter().map(mass).sum();
        let right_mass = items[..left]
            .iter()
            .fold(total, |rest, item| rest - mass(item));
        if self.classes == 0 {
            let mean = items
                .iter()
                .map(|item| case(item).target * weight(item))
                .sum::<f64>()
                / total;
            let sum: f64 = items[..left]
                .iter()
                .map(|item| (case(item).target - mean) * weight(item))
                .sum();
            return [sum * sum / left_mass + sum * sum / right_mass; 2];
        }
        let mut sides = [vec![0.0; self.classes], vec![0.0; self.classes]];
        for (position, item) in items.iter().enumerate() {
            sides[usize::from(position >= left)][case(item).class as usize] += weight(item);
        }
        self.impurity_removed((&sides[0], left_mass), (&sides[1], right_mass), total)
    }

    /// Each side has its weights by class, and its mass.
    fn impurity_removed(&self, left: (&[f64], f64), right: (&[f64], f64), total: f64) -> Merit {
        let impurity = |class: usize, weight: f64, mass: f64| {
            let share = self.altered[class] * weight / mass;
            mass * match self.impurity {
                Impurity::Entropy if share == 0.0 => 0.0,
                Impurity::Entropy => -share * share.ln(),
                _ => share * (1.0 - share),
            }
        };
        let (mut before, mut after) = (0.0, 0.0);
        for class in 0..self.classes {
            before += impurity(class, left.0[class] + right.0[class], total);
            after += impurity(class, left.0[class], left.1);
            after += impurity(class, right.0[class], right.1);
        }
        [-after, before - after]
    }
}
