//! How far apart two samples of one column are.

use super::quotient;
use crate::sort::sort_by;
use crate::{Cancel, Result};

/// The largest gap between the empirical distribution functions of two samples without NaN.
pub fn kolmogorov_smirnov(a: &[f64], b: &[f64], cancel: &Cancel) -> Result<f64> {
    let (mut a, mut b) = (a.to_vec(), b.to_vec());
    sort_by(&mut a, f64::total_cmp, cancel)?;
    sort_by(&mut b, f64::total_cmp, cancel)?;
    let (mut i, mut j, mut widest) = (0, 0, 0);
    while i < a.len() && j < b.len() {
        let step = a[i].min(b[j]);
        let passed = |rest: &[f64]| {
            rest.iter()
                .take_while(|&&x| x <= step || x.is_nan())
                .count()
        };
        i += passed(&a[i..]);
        j += passed(&b[j..]);
        widest = widest.max((i * b.len()).abs_diff(j * a.len()));
    }
    Ok(widest as f64 / (a.len() * b.len()) as f64)
}

/// The total variation distance and Pearson's chi-square, from each sample's count per category.
pub fn category_gap(a: &[f64], b: &[f64]) -> [f64; 2] {
    let (size_a, size_b) = (a.iter().sum::<f64>(), b.iter().sum::<f64>());
    let (mut variation, mut chi_square) = (0.0, 0.0);
    for (a, b) in a.iter().zip(b) {
        let gap = a / size_a - b / size_b;
        variation += gap.abs() / 2.0;
        chi_square += quotient(gap * gap * size_a * size_b, a + b);
    }
    [variation, chi_square]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_run_from_zero_to_one() {
        let from_one_and_two = |b| kolmogorov_smirnov(&[1.0, 2.0], b, &Cancel::default()).unwrap();
        assert_eq!(from_one_and_two(&[2.0, 1.0, 1.0, 2.0]), 0.0);
        assert_eq!(from_one_and_two(&[3.0]), 1.0);
        assert_eq!(category_gap(&[4.0, 0.0], &[0.0, 2.0]), [1.0, 6.0]);
    }
}
