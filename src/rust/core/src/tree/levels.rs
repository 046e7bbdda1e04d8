//! The ways to divide the levels of an unordered factor in two.

/// Sums over a node's rows, `width` of them for each level.
#[derive(Debug, Default)]
pub struct LevelTable {
    width: usize,
    sums: Vec<f64>,
    /// The levels that have rows, in the order of the latest search.
    pub present: Vec<usize>,
    left: Vec<f64>,
}

impl LevelTable {
    /// Starts over from what `fill` adds. A level is present if any of its sums is not zero.
    #[inline(always)]
    pub fn tabulate(&mut self, levels: usize, width: usize, fill: impl FnOnce(&mut [f64])) {
        self.width = width;
        self.sums.clear();
        self.sums.resize(levels * width, 0.0);
        fill(&mut self.sums);
        let rows = self.sums.chunks_exact(width).enumerate();
        let filled = rows.filter(|(_, sums)| sums.iter().any(|&sum| sum != 0.0));
        self.present.clear();
        self.present.extend(filled.map(|(level, _)| level));
    }

    #[inline]
    pub fn level(&self, level: usize) -> &[f64] {
        &self.sums[level * self.width..][..self.width]
    }

    /// Orders the present levels by `key`. Shows `visit` how many of them go left, and their sums.
    ///
    /// With a mean or a two-class share as the key, the best division is among these.
    pub fn prefixes(&mut self, key: impl Fn(&[f64]) -> f64, mut visit: impl FnMut(usize, &[f64])) {
        let mut order = std::mem::take(&mut self.present);
        order.sort_by(|&a, &b| key(self.level(a)).total_cmp(&key(self.level(b))));
        self.present = order;
        self.clear_left();
        for taken in 1..self.present.len() {
            self.shift(taken - 1, 1.0);
            visit(taken, &self.left);
        }
    }

    /// Moves one present level after another to the other side, as `moves` gives their positions.
    /// Shows `visit` the positions that are on the left, as bits, and their sums.
    pub fn wander(
        &mut self,
        moves: impl Iterator<Item = usize>,
        mut visit: impl FnMut(u64, &[f64]),
    ) {
        self.clear_left();
        let mut members = 0u64;
        for position in moves {
            members ^= 1 << position;
            let joined = members >> position & 1 == 1;
            self.shift(position, if joined { 1.0 } else { -1.0 });
            visit(members, &self.left);
        }
    }

    /// The moves that lead [`Self::wander`] through every division once: a Gray code.
    pub fn all_moves(&self) -> impl Iterator<Item = usize> {
        let divisions = 1u64 << self.present.len().saturating_sub(1);
        (1..divisions).map(|step| step.trailing_zeros() as usize)
    }

    /// The levels at the positions that `members` has as bits.
    pub fn members(&self, members: u64) -> impl Iterator<Item = usize> + '_ {
        let positions = self.present.iter().enumerate();
        positions.filter_map(move |(i, &level)| (members >> i & 1 == 1).then_some(level))
    }

    fn clear_left(&mut self) {
        self.left.clear();
        self.left.resize(self.width, 0.0);
    }

    fn shift(&mut self, position: usize, sign: f64) {
        let sums = &self.sums[self.present[position] * self.width..];
        for (left, sum) in self.left.iter_mut().zip(sums) {
            *left += sign * sum;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn visits_each_division_of_the_present_levels_once() {
        let mut table = LevelTable::default();
        table.tabulate(4, 1, |sums| sums.copy_from_slice(&[4.0, 0.0, 1.0, 2.0]));
        let mut seen = Vec::new();
        table.wander(table.all_moves(), |_, left| seen.push(left[0]));
        assert_eq!(seen, [4.0, 5.0, 1.0]);
        seen.clear();
        table.prefixes(|sums| sums[0], |_, left| seen.push(left[0]));
        assert_eq!((seen, table.present), (vec![1.0, 3.0], vec![2, 3, 0]));
    }
}
