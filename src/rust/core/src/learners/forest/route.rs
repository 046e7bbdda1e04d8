//! Dividing a node's entries between its children.

use super::gain::Entry;
use super::table::Selection;
use crate::tree::Gap;

pub trait Router: Copy {
    fn goes_left(&mut self, code: i32) -> bool;
}

/// The last code that goes left.
impl Router for i32 {
    #[inline(always)]
    fn goes_left(&mut self, code: i32) -> bool {
        code <= *self
    }
}

/// The same, noting the nearest codes on both sides.
impl Router for (i32, Gap) {
    #[inline(always)]
    fn goes_left(&mut self, code: i32) -> bool {
        self.1.observe(code, self.0)
    }
}

/// The levels that go left, as bits.
impl Router for u64 {
    #[inline(always)]
    fn goes_left(&mut self, level: i32) -> bool {
        self.wrapping_shr(level as u32) & 1 == 1
    }
}

/// Routes `span[free..]`, in order: to the front of `span`, or to `spare` from position `free` on.
/// Returns the number and the total count of the entries that go left.
#[inline(always)]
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
        let taken = local.goes_left(codes.code(entry.row, 0));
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
