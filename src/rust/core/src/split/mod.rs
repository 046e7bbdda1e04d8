//! Row sets for validation. Those that caret has take the same draws from R's stream as caret.

mod bootstrap;
mod folds;
mod groups;
mod partition;
mod strata;

pub use bootstrap::Bootstrap;
pub use folds::{group_folds, stratified_folds};
pub use groups::balance_groups;
pub use partition::{deal, partition};
pub use strata::{quantiles, Strata};

/// The positions where `keep` holds. A branch per row would be mispredicted half of the time.
pub fn positions<T: Copy>(values: &[T], keep: impl Fn(T) -> bool) -> Vec<u32> {
    let mut found = vec![0; values.len() + 1];
    let mut count = 0;
    for (position, &value) in (0..).zip(values) {
        found[count] = position;
        count += usize::from(keep(value));
    }
    found.truncate(count);
    found
}

/// The members of `0..total` that are not in `rows`.
pub fn complement(rows: &[u32], total: usize) -> Vec<u32> {
    let mut absent = vec![true; total];
    rows.iter().for_each(|&row| absent[row as usize] = false);
    positions(&absent, |absent| absent)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{MersenneTwister, SampleKind, Sampler};

    pub fn seeded(seed: i32) -> Sampler<MersenneTwister> {
        Sampler {
            source: MersenneTwister::from_seed(seed),
            kind: SampleKind::Rejection,
        }
    }

    #[test]
    fn complement_ignores_order_and_repeats() {
        assert_eq!(complement(&[3, 0, 3], 5), [1, 2, 4]);
    }
}
