//! Which neighbours vote. The rules are caret's, so that its numbers come out.

use super::{Neighbour, Reach};
use crate::data::Matrix;
use crate::linalg::vectorized;
use crate::rng::Stream;
use rand::seq::SliceRandom;
use std::borrow::Cow;

/// caret stops with an error when more rows than this tie, so it has no rule for them.
const MOST_TIES: usize = 1000;

/// Squared distances within 0.01% of the k-th count as tied with it.
pub fn reach(k: usize) -> Reach {
    Reach { k, tolerance: 1e-4 }
}

/// The voters among `near`, which holds at least all within [`reach`].
///
/// caret has seats for `k - 1` near ties. Who gets one when there are more depends on the order of
/// the training rows, and only then is `in_order` asked for every distance.
pub fn voters(
    near: &[Neighbour],
    k: usize,
    in_order: impl FnOnce() -> Vec<Neighbour>,
) -> Cow<'_, [Neighbour]> {
    let within = within_reach(near, k);
    let count: usize = within
        .iter()
        .map(|neighbour| neighbour.copies as usize)
        .sum();
    let last = reach(k).last_distance(within);
    let near_tie = within
        .last()
        .is_some_and(|farthest| farthest.distance > last);
    match near_tie && (2 * k..=MOST_TIES).contains(&count) {
        true => Cow::Owned(seated(in_order(), k)),
        false => Cow::Borrowed(within),
    }
}

fn within_reach(near: &[Neighbour], k: usize) -> &[Neighbour] {
    let radius = reach(k).radius(near);
    &near[..near.partition_point(|neighbour| neighbour.distance <= radius)]
}

/// When the seats are full the farthest row leaves, unless it ties exactly: it then gains a seat.
fn seated(arrivals: Vec<Neighbour>, k: usize) -> Vec<Neighbour> {
    let mut seats = 2 * k - 1;
    let mut present: Vec<Neighbour> = Vec::new();
    let mut radius = f64::INFINITY;
    for arrival in arrivals {
        if arrival.distance > radius {
            continue;
        }
        let place = present.partition_point(|other| other.distance <= arrival.distance);
        present.insert(place, arrival);
        if let Some(standing) = present.get(seats) {
            seats += usize::from(standing.distance == present[k - 1].distance);
            present.truncate(seats);
        }
        radius = reach(k).radius(&present);
    }
    within_reach(&present, k).to_vec()
}

/// Each of `train` with its distance from row `query` of `queries`, rounded as the search does.
pub fn distances_in_order(x: Matrix, train: &[u32], queries: Matrix, query: u32) -> Vec<Neighbour> {
    let mut sums = vec![0.0; x.rows()];
    vectorized(
        #[inline(always)]
        || {
            for (column, values) in x.columns().zip(queries.columns()) {
                let value = values[query as usize];
                for (sum, other) in sums.iter_mut().zip(column) {
                    *sum += (value - other) * (value - other);
                }
            }
        },
    );
    let measure = |&row: &u32| Neighbour {
        distance: sums[row as usize],
        row,
        copies: 1,
    };
    train.iter().map(measure).collect()
}

/// Exactly `k` of `near`, whose rows occur once: those tied for the last places draw lots.
pub fn by_lot(near: &[Neighbour], k: usize, random: &mut Stream) -> Vec<Neighbour> {
    let mut chosen = within_reach(near, k).to_vec();
    let last = reach(k).last_distance(near);
    let certain = chosen.partition_point(|neighbour| neighbour.distance < last);
    chosen[certain..].shuffle(random);
    chosen.truncate(k);
    chosen
}
