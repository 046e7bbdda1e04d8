//! How a split parts the rows of its node.

use super::choose::Chooser;
use super::search::Division;
use super::surrogate::Surrogates;
use super::ties::Split;
use crate::data::ColumnKind;
use crate::tree::ranks::MISSING;
use crate::tree::Gap;

/// Where a split sends any row.
pub enum Rule<'a> {
    UpTo(&'a [i32], i32),
    Levels(&'a [i32], Vec<Option<bool>>),
}

impl Rule<'_> {
    /// None for a missing value, and for a level that the node lacks.
    #[inline]
    pub fn side(&self, row: u32) -> Option<bool> {
        match self {
            Self::UpTo(codes, cut) => {
                let code = codes[row as usize];
                (code != MISSING).then_some(code <= *cut)
            }
            Self::Levels(codes, sides) => *sides.get(codes[row as usize] as usize)?,
        }
    }
}

/// Whether each row goes the way of the node's first training row.
pub struct Parting {
    pub trained: Vec<bool>,
    /// None where only rpart can tell.
    pub held: Option<Vec<bool>>,
    /// Whether it is known for all of `trained`.
    pub is_sure: bool,
    /// rpart puts the side with the lower mean on the left, before it asks any surrogate.
    pub first_is_left: bool,
}

impl<'a> Chooser<'a> {
    /// The distinct ways in which `splits` part the training rows.
    pub fn partings(&self, splits: &[Split]) -> Vec<Parting> {
        let mut distinct: Vec<Parting> = Vec::new();
        for parting in splits.iter().map(|split| self.parting(split)) {
            match distinct
                .iter_mut()
                .find(|other| other.trained == parting.trained)
            {
                Some(same) => {
                    same.is_sure &= parting.is_sure;
                    same.held
                        .take_if(|held| Some(&*held) != parting.held.as_ref());
                }
                None => distinct.push(parting),
            }
        }
        distinct
    }

    fn parting(&self, split: &Split) -> Parting {
        let primary = self.rule(split);
        let [mut trained, mut held] = [self.rows, self.held]
            .map(|rows| Vec::from_iter(rows.iter().map(|&row| primary.side(row))));
        let lower = self.side_of_lower_mean(&trained);
        // Rows of weight zero have a say in rpart's surrogates, but not in ours.
        let knows_surrogates = self.settings.surrogates > 0 && !self.has_weightless;
        if knows_surrogates && (trained.contains(&None) || held.contains(&None)) {
            Surrogates::new(self, split.column, &primary).fill(&mut trained, &mut held);
        }
        let first = trained[0].unwrap_or(true);
        Parting {
            is_sure: !trained.contains(&None),
            trained: Vec::from_iter(trained.iter().map(|&side| side != Some(!first))),
            held: held.iter().map(|&side| Some(side? == first)).collect(),
            first_is_left: lower == first,
        }
    }

    fn side_of_lower_mean(&self, sides: &[Option<bool>]) -> bool {
        let (mut masses, mut sums) = ([0.0; 2], [0.0; 2]);
        for (&row, &side) in self.rows.iter().zip(sides) {
            let case = &self.criterion.cases[row as usize];
            for at in 0..2 {
                let mass = f64::from(side == Some(at == 1)) * case.mass;
                (masses[at], sums[at]) = (masses[at] + mass, sums[at] + mass * case.target);
            }
        }
        sums[1] / masses[1] < sums[0] / masses[0]
    }

    pub fn rule(&self, split: &Split) -> Rule<'a> {
        let (column, ranks) = (split.column, &self.sorted.ranks);
        let below = match &split.division {
            Division::Levels(sides) => return Rule::Levels(&ranks.codes[column], sides.clone()),
            Division::Below(below) => *below,
        };
        let (list, scale) = (self.list(column), &ranks.scales[column]);
        let gap = Gap {
            below: list[below - 1].code,
            above: list[below].code,
        };
        let threshold = scale.first_right(gap);
        // A level of an ordered factor that lies on the cut goes with the lower ones in prediction,
        // but with the higher ones in training, where only rows of weight zero can have it.
        let ordered = self.criterion.data.x.kinds[column] != ColumnKind::Numeric;
        if ordered && self.has_weightless {
            let side = |&value: &f64| (value != threshold).then_some(value < threshold);
            return Rule::Levels(
                &ranks.codes[column],
                scale.values.iter().map(side).collect(),
            );
        }
        let is_below = |value| value < threshold || (ordered && value == threshold);
        Rule::UpTo(&ranks.codes[column], scale.cut_in(gap, is_below))
    }
}
