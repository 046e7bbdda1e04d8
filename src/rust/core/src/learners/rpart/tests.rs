use super::*;
use crate::data::{Features, Matrix, Outcome};

#[test]
fn a_staircase_is_pruned_from_its_smallest_step() {
    let values = Vec::from_iter((0..30).map(f64::from));
    let y = Vec::from_iter((0..30).map(|i| [0.0, 1.0, 10.0][i / 10]));
    let data = Dataset::new(
        Features::numeric(Matrix::new(&values, 30, 1)),
        Outcome::Numeric(&y),
    );
    let settings = Settings {
        min_split: 20,
        min_bucket: 7,
        max_depth: 30,
        cp: 0.0,
        surrogates: 5,
        information: false,
        priors: Vec::new(),
        losses: Vec::new(),
    };
    let cancel = &Cancel::default();
    let sorted = Sorted::new(&data, cancel).unwrap();
    let steps = full_tree(&data, &sorted, &settings, 0.0, cancel)
        .unwrap()
        .sequence();
    let risk = 1010.0 - 110.0 * 110.0 / 30.0;
    assert_eq!(
        Vec::from_iter(steps.iter().map(|step| step.depth)),
        [0, 1, 2]
    );
    assert!((steps[0].cp - (risk - 5.0) / risk).abs() < 1e-12);
    assert!((steps[1].cp - 5.0 / risk).abs() < 1e-12);
}
