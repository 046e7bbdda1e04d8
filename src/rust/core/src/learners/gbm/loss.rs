//! The losses. Scores and gradients hold one output after another, each for all rows.

use crate::linalg::elementary::{exp, ln};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    Gaussian,
    /// The score is the log-odds of the first class, or of a numeric outcome being one.
    Bernoulli,
    Multinomial,
}

impl Loss {
    /// The constant score to start from.
    pub fn start(self, mean: f64) -> f64 {
        match self {
            Self::Gaussian => mean,
            // A resample may lack one of the classes.
            Self::Bernoulli => (mean / (1.0 - mean)).ln().clamp(-30.0, 30.0),
            Self::Multinomial => 0.0,
        }
    }

    /// Turns scores into means or probabilities.
    #[inline(always)]
    pub fn respond(self, scores: &mut [Vec<f64>]) {
        match self {
            Self::Gaussian => {}
            Self::Bernoulli => {
                for score in &mut scores[0] {
                    *score = 1.0 / (1.0 + exp(-*score));
                }
            }
            Self::Multinomial => softmax(scores),
        }
    }

    /// The second derivative, from the negative gradient: the target less the response.
    #[inline(always)]
    pub fn curvature(self, gradient: f64) -> f64 {
        match self {
            Self::Gaussian => 1.0,
            _ => gradient.abs() * (1.0 - gradient.abs()),
        }
    }

    /// Each row's deviance, as gbm scales it.
    #[inline(always)]
    pub fn deviances(self, gradients: &[Vec<f64>], deviances: &mut [f64]) {
        let rows = deviances.iter_mut().zip(&gradients[0]);
        if self == Self::Gaussian {
            return rows.for_each(|(deviance, error)| *deviance = error * error);
        }
        // The largest error is the probability that the true class lacks.
        rows.for_each(|(lacking, error)| *lacking = error.abs());
        for errors in &gradients[1..] {
            for (lacking, &error) in deviances.iter_mut().zip(errors) {
                *lacking = lacking.max(error);
            }
        }
        let factor = if self == Self::Bernoulli { -2.0 } else { -1.0 };
        for deviance in deviances {
            *deviance = factor * ln((1.0 - *deviance).max(f64::EPSILON));
        }
    }
}

#[inline(always)]
fn softmax(scores: &mut [Vec<f64>]) {
    let mut largest = scores[0].clone();
    for class in &scores[1..] {
        for (largest, &score) in largest.iter_mut().zip(class) {
            *largest = largest.max(score);
        }
    }
    let mut totals = vec![0.0; largest.len()];
    for class in scores.iter_mut() {
        for ((score, total), largest) in class.iter_mut().zip(&mut totals).zip(&largest) {
            *score = exp(*score - largest);
            *total += *score;
        }
    }
    for class in scores {
        for (score, total) in class.iter_mut().zip(&totals) {
            *score /= total;
        }
    }
}
