//! Whether a request fits under the memory caps of the process.
//!
//! Rust ends the process when an allocation fails, and a container's kernel does when its limit is
//! passed. So the size of large work is estimated, and put to [`fits`] before it starts.

mod cgroup;

use std::hint::black_box;
use std::path::Path;

/// Whether the process could fill `bytes` more.
pub fn fits(bytes: usize) -> bool {
    // The allocator knows every cap but the container's, and untouched memory costs nothing. The
    // compiler would assume that an unused block exists.
    let mut block = Vec::<u8>::new();
    let granted = block.try_reserve_exact(bytes).is_ok();
    drop(black_box(block));
    granted && cgroup::room(Path::new("/")).is_none_or(|room| bytes as u64 <= room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_possible_sizes_fit() {
        assert!(fits(0) && fits(1 << 20));
        assert!(!fits(usize::MAX / 4) && !fits(usize::MAX));
    }
}
