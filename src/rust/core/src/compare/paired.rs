//! t and F statistics for the scores of two models on the same resamples.

use super::quotient;
use super::ranks::Rounded;
use std::f64::consts::PI;

/// A mean difference and its standard error.
#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub mean: f64,
    pub error: f64,
}

impl Estimate {
    pub fn statistic(&self) -> f64 {
        quotient(self.mean, self.error)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct FiveByTwo {
    pub mean: f64,
    /// The pooled standard deviation of the two differences of a halving.
    pub within: f64,
    /// Dietterich's t.
    pub t: f64,
    /// Alpaydin's F.
    pub f: f64,
}

/// Differences in units of the largest, so that their squares neither overflow nor vanish.
pub struct Differences {
    scaled: Vec<f64>,
    unit: f64,
}

impl Differences {
    pub fn new(a: &[f64], b: &[f64]) -> Self {
        let all = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| Rounded::difference(a, b)));
        let constant = all.iter().all(|d| d.equals(&all[0]));
        let value = |d: &Rounded| if constant { all[0].value } else { d.value };
        let unit = all.iter().map(|d| value(d).abs()).fold(0.0, f64::max);
        let scaled = all.iter().map(|d| quotient(value(d), unit)).collect();
        Self { scaled, unit }
    }

    fn count(&self) -> f64 {
        self.scaled.len() as f64
    }

    fn scaled_mean(&self) -> f64 {
        self.scaled.iter().sum::<f64>() / self.count()
    }

    /// Nadeau and Bengio's estimate, where `ratio` is test rows over training rows.
    ///
    /// With `cosines`, the differences are a time series. Their long-run variance then comes from
    /// that many of the slowest cosine waves (Lazarus, Lewis, Stock and Watson, 2018).
    pub fn corrected(&self, ratio: f64, cosines: Option<usize>) -> Estimate {
        let (count, mean) = (self.count(), self.scaled_mean());
        let centred = || self.scaled.iter().map(move |d| d - mean);
        let variance = centred().map(|d| d * d).sum::<f64>() / (count - 1.0);
        let power = |wave: usize| {
            let cosine = |time: usize| (PI * wave as f64 * (time as f64 + 0.5) / count).cos();
            let projection: f64 = centred().enumerate().map(|(t, d)| d * cosine(t)).sum();
            2.0 * projection * projection / count
        };
        let long_run = cosines.map_or(variance, |n| (1..=n).map(power).sum::<f64>() / n as f64);
        Estimate {
            mean: mean * self.unit,
            error: (long_run / count + ratio * variance).sqrt() * self.unit,
        }
    }

    /// For differences that come halving by halving, two from each.
    pub fn five_by_two(&self) -> FiveByTwo {
        let gaps = self.scaled.chunks_exact(2).map(|pair| pair[0] - pair[1]);
        let variance = gaps.map(|gap| gap * gap).sum::<f64>() / self.count();
        let mean_square = self.scaled.iter().map(|d| d * d).sum::<f64>() / self.count();
        FiveByTwo {
            mean: self.scaled_mean() * self.unit,
            within: variance.sqrt() * self.unit,
            t: quotient(self.scaled[0], variance.sqrt()),
            f: quotient(mean_square, variance),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_cosines_together_give_the_sample_variance() {
        let differences = Differences::new(&[3.0, 1.0, 4.0, 1.0, 5.0], &[0.0; 5]);
        let [plain, waves] = [None, Some(4)].map(|cosines| differences.corrected(0.2, cosines));
        assert!((plain.error - (3.2_f64 * 0.4).sqrt()).abs() < 1e-12);
        assert!((plain.error - waves.error).abs() < 1e-12);
    }

    #[test]
    fn a_difference_that_is_constant_but_for_rounding_has_no_variance() {
        let differences = Differences::new(&[0.3, 0.8, 0.9], &[0.2, 0.7, 0.8]);
        assert_eq!(differences.corrected(0.1, None).statistic(), f64::INFINITY);
    }
}
