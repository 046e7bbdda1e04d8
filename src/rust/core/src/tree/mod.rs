//! What forests, boosting and CART share: rank-coded columns, and the pieces of a node's split.

pub mod lanes;
pub mod levels;
pub mod ranks;

use rand::Rng;

/// Moves the items that go left to the front, keeps the order on both sides, and counts them.
///
/// `spare` is at least as long as `items`. The loop has no branch to mispredict.
#[inline(always)]
pub fn partition<T: Copy>(
    items: &mut [T],
    spare: &mut [T],
    mut goes_left: impl FnMut(&T) -> bool,
) -> usize {
    let spare = &mut spare[..items.len()];
    let mut left = 0;
    for seen in 0..items.len() {
        let item = items[seen];
        items[left] = item;
        spare[seen - left] = item;
        left += usize::from(goes_left(&item));
    }
    let right = items.len() - left;
    items[left..].copy_from_slice(&spare[..right]);
    left
}

/// Overwrites `kept` with the values whose flag is set, without a branch for each.
#[inline(always)]
pub fn keep_flagged<T: Copy + Default>(
    kept: &mut Vec<T>,
    flagged: impl ExactSizeIterator<Item = (T, bool)>,
) {
    kept.resize(flagged.len(), T::default());
    let slots = kept.as_mut_slice();
    let mut count = 0;
    for (value, keep) in flagged {
        slots[count] = value;
        count += usize::from(keep);
    }
    kept.truncate(count);
}

/// The codes nearest to a cut on either side of it.
#[derive(Debug, Clone, Copy)]
pub struct Gap {
    pub below: i32,
    pub above: i32,
}

impl Gap {
    pub const OPEN: Self = Self {
        below: -1,
        above: i32::MAX,
    };

    /// Narrows the gap around `cut` by one code, and says whether that code goes left.
    #[inline(always)]
    pub fn observe(&mut self, code: i32, cut: i32) -> bool {
        // Masks, because the compiler turns conditions here into unpredictable branches.
        let right = (cut - code) >> 31;
        self.below = self.below.max(code | right);
        self.above = self.above.min(code | (!right & i32::MAX));
        right == 0
    }
}

/// One of `0..count`. The bias, below `count / 2^32`, is immaterial to an ensemble.
#[inline(always)]
pub fn pick(rng: &mut impl Rng, count: usize) -> usize {
    ((u64::from(rng.next_u32()) * count as u64) >> 32) as usize
}

/// A uniform number from 0 up to 1.
#[inline(always)]
pub fn uniform(rng: &mut impl Rng) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// Swaps a random one of `items[position..]` to `position`: a step of drawing without replacement.
#[inline(always)]
pub fn draw_next<T: Copy>(items: &mut [T], position: usize, rng: &mut impl Rng) -> T {
    items.swap(position, position + pick(rng, items.len() - position));
    items[position]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partitions_stably_and_finds_the_gap() {
        let mut codes = [9, 2, 7, 4, 0, 8];
        let mut gap = Gap::OPEN;
        let left = partition(&mut codes, &mut [0; 6], |&code| gap.observe(code, 5));
        assert_eq!((left, codes), (3, [2, 4, 0, 9, 7, 8]));
        assert_eq!((gap.below, gap.above), (4, 7));
    }
}
