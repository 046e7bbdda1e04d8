//! Parts made of whole groups, balanced in size and in classes.

use super::Strata;
use crate::rng::{Sampler, Uniform};
use crate::sort::sort_by;
use crate::{Cancel, Result};

/// The rows or groups between two checks of `Cancel`.
const STRIDE: usize = 4096;

/// For each stratum that a group has rows in, the share of that stratum that it holds.
type Profile = Vec<(usize, f64)>;

/// A part for each of `count` groups, so that every part gets near its share of every stratum.
///
/// Placing the heaviest groups first balances best, but would give the same parts on every repeat
/// of a cross-validation. So the order is by weight, blurred at random.
pub fn balance_groups(
    strata: &Strata,
    groups: &[u32],
    count: usize,
    shares: &[f64],
    sampler: &mut Sampler<impl Uniform>,
    cancel: &Cancel,
) -> Result<Vec<u32>> {
    let profiles = profiles(strata, groups, count, cancel)?;
    let mut blurred = |profile: &Profile| {
        let length = profile
            .iter()
            .map(|(_, held)| held * held)
            .sum::<f64>()
            .sqrt();
        length * (0.25 + sampler.source.uniform())
    };
    let mut order: Vec<(f64, usize)> = profiles.iter().map(&mut blurred).zip(0..).collect();
    sort_by(
        &mut order,
        |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)),
        cancel,
    )?;

    let mut loads = vec![vec![0.0; strata.iter().count()]; shares.len()];
    let mut parts = vec![0; count];
    for (_, group) in order {
        if group % STRIDE == 0 {
            cancel.check()?;
        }
        let costs = loads
            .iter()
            .zip(shares)
            .map(|(load, share)| cost(load, *share, &profiles[group]));
        let cheapest = costs.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0));
        let part = cheapest.map_or(0, |(_, part)| part);
        for &(stratum, held) in &profiles[group] {
            loads[part][stratum] += held;
        }
        parts[group] = part as u32;
    }
    super::folds::fill_empty(&mut parts, shares.len());
    Ok(parts)
}

fn profiles(
    strata: &Strata,
    groups: &[u32],
    count: usize,
    cancel: &Cancel,
) -> Result<Vec<Profile>> {
    let mut profiles = vec![Profile::new(); count];
    for (stratum, rows) in strata.iter().enumerate() {
        let one_row = 1.0 / rows.len() as f64;
        for &row in rows {
            if row as usize % STRIDE == 0 {
                cancel.check()?;
            }
            let profile = &mut profiles[groups[row as usize] as usize];
            match profile.last_mut() {
                Some((last, held)) if *last == stratum => *held += one_row,
                _ => profile.push((stratum, one_row)),
            }
        }
    }
    Ok(profiles)
}

/// The growth of the sum of `load^2 / share`, which is least when loads are in proportion.
/// A trace of the part's total load breaks ties between parts that lack the group's strata.
fn cost(load: &[f64], share: f64, profile: &Profile) -> f64 {
    let growth = |&(stratum, held): &(usize, f64)| held * (2.0 * load[stratum] + held);
    (profile.iter().map(growth).sum::<f64>() + 1e-15 * load.iter().sum::<f64>()) / share
}

#[cfg(test)]
mod tests {
    use super::super::tests::seeded;
    use super::*;

    #[test]
    fn spreads_the_groups_of_a_rare_class() {
        let groups: Vec<u32> = (0..60).map(|row| row / 3).collect();
        let strata = Strata::new(groups.iter().map(|&group| usize::from(group < 4)), 2);
        let (sampler, cancel) = (&mut seeded(1), &Cancel::default());
        let mut parts = balance_groups(&strata, &groups, 20, &[0.25; 4], sampler, cancel).unwrap();
        assert_eq!(crate::data::row_counts(&parts, 4), [5; 4]);
        parts[..4].sort_unstable();
        assert_eq!(parts[..4], [0, 1, 2, 3]);
    }
}
