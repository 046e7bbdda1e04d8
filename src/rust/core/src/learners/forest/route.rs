//! Dividing a node's entries between its children.

use super::gain::Entry;
use super::table::Selection;
use crate::tree::Gap;

pub trait Router: Copy {
    fn goes_left(&mut self, code: i32, row: u32) -> bool;
}

/// The last code that goes left, and the nearest codes on both sides.
impl Router for (i32, Gap) {
    #[inline(always)]
    fn goes_left(&mut self, code: i32, _: u32) -> bool {
        self.1.observe(code, self.0)
    }
}

/// The levels that go left, as bits.
impl Router for u64 {
    #[inline(always)]
    fn goes_left(&mut self, level: i32, _: u32) -> bool {
        self.wrapping_shr(level as u32) & 1 == 1
    }
}

/// A cut among spread codes, and the nearest rows on both sides of it, each below its code.
#[derive(Clone, Copy)]
pub struct Nearest {
    cut: i32,
    below: i64,
    above: i64,
}

impl Nearest {
    pub fn around(cut: i32) -> Self {
        Self {
            cut,
            below: -1,
            above: i64::MAX,
        }
    }

    /// The value that lies between the two rows as the cut does.
    #[inline(always)]
    pub fn threshold(self, column: &[f64]) -> f64 {
        let (low, high) = (
            column[self.below as u32 as usize],
            column[self.above as u32 as usize],
        );
        let (first, last) = ((self.below >> 32) as f64, (self.above >> 32) as f64);
        let threshold = low + (high - low) * (f64::from(self.cut) + 0.5 - first) / (last - first);
        if threshold < high {
            threshold
        } else {
            low
        }
    }
}

impl Router for Nearest {
    #[inline(always)]
    fn goes_left(&mut self, code: i32, row: u32) -> bool {
        let (key, right) = (
            i64::from(code) << 32 | i64::from(row),
            i64::from((self.cut - code) >> 31),
        );
        self.below = self.below.max(key | right);
        self.above = self.above.min(key | (!right & i64::MAX));
        right == 0
    }
}

/// Routes `span[free..]`, in order: to the front of `span`, or to `spare` from position `free` on.
/// Returns the number and the total count of the entries that go left.
/// Out of line, the loop keeps all its variables in registers.
#[inline(never)]
pub fn route<R: Router>(
    span: &mut [Entry],
    free: usize,
    spare: &mut [Entry],
    codes: Selection<1>,
    router: &mut R,
) -> (u32, f32) {
    let spare = &mut spare[..span.len()];
    let (mut local, mut left, mut count) = (*router, 0, 0);
    for seen in free..span.len() {
        let entry = span[seen];
        let taken = local.goes_left(codes.code(entry.row, 0), entry.row);
        // SAFETY: `left` grows by at most one per entry, so `left <= seen < len`.
        unsafe {
            *span.get_unchecked_mut(left) = entry;
            *spare.get_unchecked_mut(seen - left) = entry;
        }
        left += usize::from(taken);
        count += u32::from(taken) * entry.whole_count();
    }
    *router = local;
    (left as u32, count as f32)
}
