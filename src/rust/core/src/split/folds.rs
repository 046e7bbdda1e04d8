//! Fold numbers for cross-validation.

use super::Strata;
use crate::data::row_counts;
use crate::rng::{Sampler, Uniform};

/// A fold below `k` for each row. Each stratum covers the folds evenly, and what is left over goes
/// to distinct folds drawn at random.
pub fn stratified_folds(strata: &Strata, k: u32, sampler: &mut Sampler<impl Uniform>) -> Vec<u32> {
    let mut folds = vec![0; strata.rows()];
    for rows in strata.iter() {
        let spare = rows.len() % k as usize;
        let mut labels = Vec::from_iter(0..k).repeat(rows.len() / k as usize);
        labels.extend(sampler.without_replacement(k, spare));
        if rows.len() > spare {
            labels = sampler.sample(labels, rows.len());
        }
        for (&row, label) in rows.iter().zip(labels) {
            folds[row as usize] = label;
        }
    }
    fill_empty(&mut folds, k as usize);
    folds
}

/// A fold below `k` for each group, drawn independently.
pub fn group_folds(groups: usize, k: u32, sampler: &mut Sampler<impl Uniform>) -> Vec<u32> {
    let mut folds = vec![0; groups];
    sampler.with_replacement(k, &mut folds);
    fill_empty(&mut folds, k as usize);
    folds
}

/// Gives each empty fold a member of a fullest one. It draws nothing, so a complete split, and the
/// stream after any split, stay caret's.
pub(super) fn fill_empty(folds: &mut [u32], k: usize) {
    let sizes = row_counts(folds, k);
    let empty = super::positions(&sizes, |size| size == 0);
    if empty.is_empty() {
        return;
    }
    let mut seen = vec![0; k];
    let mut rank_in_fold = |fold: u32| {
        seen[fold as usize] += 1;
        seen[fold as usize]
    };
    let mut ranked: Vec<(u32, &mut u32)> =
        folds.iter_mut().map(|f| (rank_in_fold(*f), f)).collect();
    ranked.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
    for ((_, member), fold) in ranked.into_iter().zip(empty) {
        *member = fold;
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::seeded;
    use super::*;

    #[test]
    fn no_fold_is_empty() {
        let strata = Strata::new((0..12).map(|row| row % 3), 3);
        for seed in 0..50 {
            let by_row = stratified_folds(&strata, 10, &mut seeded(seed));
            assert!(!row_counts(&by_row, 10).contains(&0));
            assert_eq!(
                row_counts(&group_folds(10, 10, &mut seeded(seed)), 10),
                [1; 10]
            );
        }
    }
}
