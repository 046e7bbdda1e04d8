//! Where rows go whose level their node lacks: with the splits of other columns that best mimic
//! the node's own, or else with the majority (Therneau and Atkinson, 1997, section 5.2).

use super::choose::{Chooser, Rule};
use super::search::Division;
use super::ties::Split;

/// A cut must leave this many rows on each side. rpart also passes over a factor that misplaces
/// fewer.
const FEWEST_ROWS: u32 = 2;

/// The weights and the numbers of some rows on the two sides of the node's split.
#[derive(Clone, Copy, Default)]
struct Sides {
    weights: [f64; 2],
    counts: [u32; 2],
}

impl Sides {
    fn count(self) -> u32 {
        self.counts[0] + self.counts[1]
    }

    fn heavier(self) -> Option<bool> {
        let [a, b] = self.weights;
        (a != b).then_some(b > a)
    }

    fn larger_weight(self) -> f64 {
        self.weights[0].max(self.weights[1])
    }
}

struct Surrogate<'a> {
    /// The weight of the rows that it sends the way of the node's split.
    agreement: f64,
    rule: Rule<'a>,
    mirrored: bool,
    /// False if the side of an evenly divided level depends on which child rpart calls the left.
    decided: bool,
}

/// A node with its split.
struct Mimic<'c, 'a> {
    chooser: &'c Chooser<'a>,
    primary: &'c Rule<'a>,
    all: Sides,
}

impl<'a> Chooser<'a> {
    /// The side of each of `held`; none where only rpart can tell.
    pub fn route(&self, split: &Split, held: &[u32], surrogates: usize) -> Vec<Option<bool>> {
        let primary = self.rule(split);
        let mut sides = Vec::from_iter(held.iter().map(|&row| primary.side(row)));
        // Rounding would decide between surrogates if weights were fractions.
        if !sides.contains(&None) || surrogates == 0 || !self.criterion().whole_weights {
            return sides;
        }
        let mimic = Mimic::new(self, &primary);
        let others = (0..self.lists.len()).filter(|&column| column != split.column);
        let mut found = Vec::from_iter(others.filter_map(|column| mimic.surrogate(column)));
        found.sort_by(|a, b| b.agreement.total_cmp(&a.agreement));
        found.truncate(surrogates);
        for (side, &row) in sides.iter_mut().zip(held) {
            *side = side.or_else(|| mimic.side(&found, row));
        }
        sides
    }
}

impl<'c, 'a> Mimic<'c, 'a> {
    fn new(chooser: &'c Chooser<'a>, primary: &'c Rule<'a>) -> Self {
        let mut mimic = Self {
            chooser,
            primary,
            all: Sides::default(),
        };
        mimic.all = (chooser.rows.iter()).fold(mimic.all, |all, &row| mimic.add(all, row));
        mimic
    }

    fn add(&self, mut sides: Sides, row: u32) -> Sides {
        let criterion = self.chooser.criterion();
        let count = criterion.cases[row as usize].count;
        let side = usize::from(self.primary.side(row) == Some(true));
        sides.weights[side] += criterion.data.weight(row as usize) * f64::from(count);
        sides.counts[side] += count;
        sides
    }

    fn side(&self, surrogates: &[Surrogate], row: u32) -> Option<bool> {
        for surrogate in surrogates {
            if !surrogate.decided {
                return None;
            }
            if let Some(side) = surrogate.rule.side(row) {
                return Some(side != surrogate.mirrored);
            }
        }
        let [a, b] = self.all.counts;
        (a != b).then_some(b > a)
    }

    /// None unless the column does better than sending every row with the majority.
    fn surrogate(&self, column: usize) -> Option<Surrogate<'a>> {
        let best = match self.chooser.factor(column) {
            Some((_, codes, levels)) => self.by_levels(codes, levels),
            None => self.by_cut(column),
        };
        best.filter(|best| best.agreement > self.all.larger_weight())
    }

    fn by_cut(&self, column: usize) -> Option<Surrogate<'a>> {
        let (mut lower, mut best) = (Sides::default(), (0.0, 0, false));
        for (below, pair) in (1..).zip(self.chooser.list(column).windows(2)) {
            lower = self.add(lower, pair[0].row);
            let fewer = lower.count().min(self.all.count() - lower.count());
            if pair[0].code == pair[1].code || fewer < FEWEST_ROWS {
                continue;
            }
            for side in 0..2 {
                let upper = self.all.weights[1 - side] - lower.weights[1 - side];
                if lower.weights[side] + upper > best.0 {
                    best = (lower.weights[side] + upper, below, side == 0);
                }
            }
        }
        let (agreement, below, mirrored) = best;
        let division = Division::Below(below);
        (below > 0).then(|| Surrogate {
            agreement,
            rule: self.chooser.rule(&Split { column, division }),
            mirrored,
            decided: true,
        })
    }

    fn by_levels(&self, codes: &'a [i32], levels: usize) -> Option<Surrogate<'a>> {
        let mut table = vec![Sides::default(); levels];
        for &row in self.chooser.rows {
            let level = &mut table[codes[row as usize] as usize];
            *level = self.add(*level, row);
        }
        let side = |level: &Sides| {
            level
                .heavier()
                .or(self.all.heavier())
                .filter(|_| level.count() > 0)
        };
        let decided = table
            .iter()
            .all(|level| level.count() == 0 || side(level).is_some());
        let misplaced = |level: &Sides| level.counts[usize::from(side(level) != Some(true))];
        (!decided || table.iter().map(misplaced).sum::<u32>() >= FEWEST_ROWS).then(|| Surrogate {
            agreement: table.iter().map(|level| level.larger_weight()).sum(),
            rule: Rule::Levels(codes, table.iter().map(side).collect()),
            mirrored: false,
            decided,
        })
    }
}
