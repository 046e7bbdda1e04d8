use super::*;
use crate::data::{Features, Matrix, Outcome};
use crate::rng::stream;
use crate::tree::uniform;

pub fn settings(cuts: Cuts) -> Settings {
    Settings {
        trees: 20,
        mtry: 2,
        cuts,
        node_size: 1,
        distinct_size: false,
        root_of_any_size: false,
        insist_on_root: false,
        min_leaf: 1,
        max_leaves: None,
        max_depth: None,
        subsets: true,
        shares: false,
        class_weights: ClassWeights::Equal,
        cutoff: Vec::new(),
        sampling: Sampling {
            replace: false,
            sizes: vec![1.0],
            unit: SizeUnit::ShareRoundedUp,
            strata: None,
        },
        ranks: false,
    }
}

pub fn noise(count: usize, unit: u32) -> Vec<f64> {
    let rng = &mut stream(1, unit);
    (0..count).map(|_| uniform(rng)).collect()
}

fn grown(values: &[f64], y: &[f64], settings: &Settings) -> Vec<Tree> {
    let x = Features::numeric(Matrix::new(values, y.len(), 2));
    let data = Dataset::new(x, Outcome::Numeric(y));
    let fit = fit(&data, settings, Wanted::default(), 7, &Cancel::default());
    fit.unwrap().trees
}

#[test]
fn full_trees_reproduce_their_rows() {
    let (values, y) = (noise(600, 0), noise(300, 1));
    let columns = [&values[..300], &values[300..]];
    for cuts in [Cuts::Best, Cuts::Random(1)] {
        let trees = grown(&values, &y, &settings(cuts));
        let predictor = Predictor::new(&trees, 0, &columns, &[false; 2]).unwrap();
        let means = predictor.means(&Cancel::default()).unwrap();
        assert!(means.iter().zip(&y).all(|(a, b)| (a - b).abs() < 1e-12));
    }
}

#[test]
fn a_large_node_finds_the_exact_step() {
    let values = noise(40_000, 2);
    let y = Vec::from_iter(values[..20_000].iter().map(|&x| f64::from(x > 0.937)));
    for tree in grown(&values, &y, &settings(Cuts::Best)) {
        assert_eq!(tree.nodes.len(), 3);
        assert!((tree.nodes[0].value - 0.937).abs() < 1e-3);
    }
}

#[test]
fn a_tree_with_a_cycle_is_refused() {
    let mut trees = grown(&noise(60, 3), &noise(30, 4), &settings(Cuts::Best));
    trees[0].nodes[1].child = 1;
    assert!(trees[0].check(2, 0).is_err());
}
