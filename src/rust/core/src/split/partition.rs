//! Stratified hold-outs.

use super::{positions, Strata};
use crate::rng::{Sampler, Uniform};

/// The training rows: the share `p` of each stratum, rounded up.
pub fn partition(strata: &Strata, p: f64, sampler: &mut Sampler<impl Uniform>) -> Vec<u32> {
    let mut chosen = vec![false; strata.rows()];
    for rows in strata.iter() {
        let size = (rows.len() as f64 * p).ceil() as usize;
        // A stratum of one row costs no draw.
        let sample = match rows {
            [only] => vec![*only],
            _ => sampler.sample(rows.to_vec(), size),
        };
        sample.iter().for_each(|&row| chosen[row as usize] = true);
    }
    positions(&chosen, |chosen| chosen)
}

/// A part for each row. Shuffled strata are dealt to whichever part is furthest behind its share,
/// so rounding does not pile up over strata.
pub fn deal(strata: &Strata, shares: &[f64], sampler: &mut Sampler<impl Uniform>) -> Vec<u32> {
    let mut parts = vec![0; strata.rows()];
    let mut owed = vec![0.0; shares.len()];
    for rows in strata.iter() {
        for row in sampler.sample(rows.to_vec(), rows.len()) {
            owed.iter_mut()
                .zip(shares)
                .for_each(|(owed, share)| *owed += share);
            let most_owed = (0..owed.len()).max_by(|&a, &b| owed[a].total_cmp(&owed[b]));
            let part = most_owed.unwrap_or(0);
            owed[part] -= 1.0;
            parts[row as usize] = part as u32;
        }
    }
    super::folds::fill_empty(&mut parts, shares.len());
    parts
}

#[cfg(test)]
mod tests {
    use super::super::tests::seeded;
    use super::*;
    use crate::data::row_counts;

    #[test]
    fn partition_rounds_up_in_each_stratum() {
        let strata = Strata::new((0..10).map(|row| row % 2), 2);
        assert_eq!(partition(&strata, 0.5, &mut seeded(1)).len(), 6);
    }

    #[test]
    fn dealing_meets_the_shares_overall() {
        let strata = Strata::new((0..100).map(|row| row % 7), 7);
        let parts = deal(&strata, &[0.6, 0.3, 0.1], &mut seeded(1));
        assert_eq!(row_counts(&parts, 3), [60, 30, 10]);
    }
}
