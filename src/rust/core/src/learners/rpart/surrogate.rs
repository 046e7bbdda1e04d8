//! Where rows go that a split cannot place: with the splits of other columns that best mimic it, or
//! else with the majority (Therneau and Atkinson, 1997, section 5.2).

use super::choose::Chooser;
use super::parting::Rule;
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

impl std::ops::AddAssign for Sides {
    fn add_assign(&mut self, other: Self) {
        for side in 0..2 {
            self.weights[side] += other.weights[side];
            self.counts[side] += other.counts[side];
        }
    }
}

impl Sides {
    fn count(self) -> u32 {
        self.counts[0] + self.counts[1]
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
    /// False if it hangs on rounding, or on which child rpart calls the left.
    decided: bool,
}

pub struct Surrogates<'c, 'a> {
    chooser: &'c Chooser<'a>,
    primary_column: usize,
    primary: &'c Rule<'a>,
    all: Sides,
    /// Sums of weights that are closer than this could be in either order.
    slack: f64,
}

impl<'c, 'a> Surrogates<'c, 'a> {
    pub fn new(chooser: &'c Chooser<'a>, primary_column: usize, primary: &'c Rule<'a>) -> Self {
        let mut this = Self {
            chooser,
            primary_column,
            primary,
            all: Sides::default(),
            slack: 0.0,
        };
        for &row in chooser.rows {
            let placed = this.placed(row);
            this.all += placed;
        }
        if !chooser.criterion.whole_weights {
            this.slack = 1e-15 * f64::from(this.all.count()) * this.all.larger_weight();
        }
        this
    }

    /// Zero unless the node's split places the row.
    #[inline(always)]
    fn placed(&self, row: u32) -> Sides {
        let (criterion, side) = (self.chooser.criterion, self.primary.side(row));
        let count = criterion.cases[row as usize].count;
        let counts = [false, true].map(|own| count * u32::from(side == Some(own)));
        let weight = criterion.data.weight(row as usize);
        Sides {
            weights: counts.map(|count| weight * f64::from(count)),
            counts,
        }
    }

    /// Gives a side to the rows that have none, unless only rpart can tell.
    pub fn fill(&self, trained: &mut [Option<bool>], held: &mut [Option<bool>]) {
        let (ranked, chooser) = (self.ranked(), self.chooser);
        let mut counts = [0, 0];
        for (side, &row) in trained.iter_mut().zip(chooser.rows) {
            *side = side.or_else(|| follow(&ranked, row, self.heavier(self.all)));
            counts[usize::from(*side == Some(true))] += chooser.criterion.cases[row as usize].count;
        }
        // In prediction the majority is one of rows, not of weight.
        let larger = (counts[0] != counts[1]).then_some(counts[1] > counts[0]);
        for (side, &row) in held.iter_mut().zip(chooser.held) {
            *side = side.or_else(|| follow(&ranked, row, larger));
        }
    }

    fn is_close(&self, a: f64, b: f64) -> bool {
        (a - b).abs() < self.slack
    }

    fn heavier(&self, sides: Sides) -> Option<bool> {
        let [a, b] = sides.weights;
        (a != b && !self.is_close(a, b)).then_some(b > a)
    }

    /// The best of those that do better than sending every row with the majority.
    fn ranked(&self) -> Vec<Surrogate<'a>> {
        let others = (0..self.chooser.lists.len()).filter(|&at| at != self.primary_column);
        let mut found = Vec::from_iter(others.filter_map(|at| match self.chooser.factor(at) {
            Some((_, codes, levels)) => self.by_levels(codes, levels),
            None => self.by_cut(at),
        }));
        // A gain within rounding is none to rpart either.
        found.retain(|surrogate| surrogate.agreement > self.all.larger_weight() + self.slack);
        found.sort_by(|a, b| b.agreement.total_cmp(&a.agreement));
        for at in 1..found.len() {
            found[at - 1].decided &= !self.is_close(found[at - 1].agreement, found[at].agreement);
        }
        found.truncate(self.chooser.settings.surrogates);
        found
    }

    fn by_cut(&self, column: usize) -> Option<Surrogate<'a>> {
        let ((gaps, list), mut absent) = (self.chooser.gaps_and_list(column), Sides::default());
        gaps.iter().for_each(|item| absent += self.placed(item.row));
        let present = Sides {
            weights: [0, 1].map(|side| self.all.weights[side] - absent.weights[side]),
            counts: [0, 1].map(|side| self.all.counts[side] - absent.counts[side]),
        };
        let (mut lower, mut best, mut rival) = (Sides::default(), (0.0, 0, false), 0.0);
        // Rows that the node's split cannot place repeat an agreement exactly.
        let mut seen = 0;
        for (below, pair) in (1..).zip(list.windows(2)) {
            lower += self.placed(pair[0].row);
            let fewer = lower.count().min(present.count() - lower.count());
            if pair[0].code == pair[1].code || fewer < FEWEST_ROWS || lower.count() == seen {
                continue;
            }
            seen = lower.count();
            for side in 0..2 {
                let upper = present.weights[1 - side] - lower.weights[1 - side];
                let agreement = lower.weights[side] + upper;
                if agreement > rival {
                    rival = agreement.min(best.0);
                    if agreement > best.0 {
                        best = (agreement, below, side == 0);
                    }
                }
            }
        }
        let (agreement, below, mirrored) = best;
        let division = Division::Below(below);
        (below > 0).then(|| Surrogate {
            agreement,
            rule: self.chooser.rule(&Split { column, division }),
            mirrored,
            decided: !self.is_close(agreement, rival),
        })
    }

    fn by_levels(&self, codes: &'a [i32], levels: usize) -> Option<Surrogate<'a>> {
        let (mut table, mut present) = (vec![Sides::default(); levels], Sides::default());
        for &row in self.chooser.rows {
            if let Some(level) = table.get_mut(codes[row as usize] as usize) {
                *level += self.placed(row);
                present += self.placed(row);
            }
        }
        let usual = self.heavier(present).filter(|_| self.slack == 0.0);
        let side = |level: &Sides| self.heavier(*level).or(usual).filter(|_| level.count() > 0);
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

fn follow(ranked: &[Surrogate], row: u32, majority: Option<bool>) -> Option<bool> {
    for surrogate in ranked {
        if !surrogate.decided {
            return None;
        }
        if let Some(side) = surrogate.rule.side(row) {
            return Some(side != surrogate.mirrored);
        }
    }
    majority
}
