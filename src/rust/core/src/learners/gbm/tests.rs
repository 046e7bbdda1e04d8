use super::bag::Bag;
use super::*;
use crate::data::{Features, Matrix, Outcome};
use crate::rng::stream;
use crate::tree::uniform;

#[test]
fn a_bag_has_its_exact_size_and_favours_no_row() {
    let (mut bag, rng) = (Bag::new(&[1, 3, 1, 2, 1, 2], 3), &mut stream(1, 0));
    let mut totals = [0; 6];
    for _ in 0..10_000 {
        bag.draw(rng);
        assert_eq!(bag.drawn.iter().map(|drawn| drawn.count).sum::<u32>(), 3);
        for drawn in &bag.drawn {
            totals[drawn.row as usize] += drawn.count;
        }
    }
    for (total, repeats) in totals.into_iter().zip([1.0, 3.0, 1.0, 2.0, 1.0, 2.0]) {
        assert!((f64::from(total) / repeats / 3000.0 - 1.0).abs() < 0.05);
    }
}

#[test]
fn a_step_inside_a_bin_is_found_exactly() {
    let rng = &mut stream(2, 0);
    let values = Vec::from_iter((0..5000).map(|_| uniform(rng)));
    let y = Vec::from_iter(values.iter().map(|&x| f64::from(x > 0.4321)));
    let data = Dataset::new(
        Features::numeric(Matrix::new(&values, 5000, 1)),
        Outcome::Numeric(&y),
    );
    let settings = Settings {
        loss: Loss::Gaussian,
        splits: 1,
        shrinkage: 1.0,
        min_leaf: 10,
        bag_fraction: 1.0,
    };
    let cancel = &Cancel::default();
    let ranks = Ranks::new(&data.x, cancel).unwrap();
    let fit = fit(&data, &ranks, (settings, 1), 1, cancel).unwrap();
    let mut scores = vec![0.0; 5000];
    predict(
        (&fit.trees, 1, fit.start),
        &[&values],
        &[1],
        &mut scores,
        cancel,
    )
    .unwrap();
    assert_eq!(scores, fit.scores);
    assert!(scores.iter().zip(&y).all(|(a, b)| (a - b).abs() < 1e-12));
}
