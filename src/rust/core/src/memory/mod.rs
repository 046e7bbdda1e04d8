//! Whether a request fits under the memory caps of the process.
//!
//! Rust ends the process when an allocation fails, and a container's kernel does when its limit is
//! passed. So the size of large work is estimated, and put to [`fits`] before it starts.

mod cgroup;

use std::hint::black_box;

/// For the small allocations that no estimate counts.
pub const MARGIN: usize = 40 << 20;

/// The address space that glibc needs to give a thread a heap. A thread without one takes a whole
/// page for each allocation.
const THREAD_BYTES: usize = 130 << 20;

/// The allocator knows every cap but a container's, and untouched memory costs microseconds.
pub fn can_allocate(bytes: usize) -> bool {
    let mut block = Vec::<u8>::new();
    let granted = block.try_reserve_exact(bytes).is_ok();
    // The compiler would assume that an unused block exists.
    drop(black_box(block));
    granted
}

/// Whether the process could fill `bytes` more.
pub fn fits(bytes: usize) -> bool {
    let bytes = bytes.saturating_add(MARGIN);
    can_allocate(bytes) && cgroup::room().is_none_or(|room| bytes as u64 <= room)
}

/// As many of the `wanted` threads as the address space has room for.
pub fn threads_that_fit(mut wanted: usize) -> usize {
    while wanted > 1 && !can_allocate(wanted.saturating_mul(THREAD_BYTES)) {
        wanted /= 2;
    }
    wanted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_possible_sizes_fit() {
        assert!(fits(0) && fits(1 << 20));
        assert!(!fits(usize::MAX / 4) && !fits(usize::MAX));
        assert!((1..1 << 30).contains(&threads_that_fit(usize::MAX)));
    }
}
