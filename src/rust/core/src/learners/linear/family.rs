//! Error distributions with their canonical links.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// As `Gaussian`, with the looser rank tolerance of `lm()`.
    LeastSquares,
    Gaussian,
    Binomial,
    Poisson,
}

/// Past this, R holds the odds at the machine epsilon or its inverse.
const LOGIT_LIMIT: f64 = 30.0;

/// What a row's linear predictor implies.
pub struct Moments {
    pub mean: f64,
    /// The derivative of the mean.
    pub slope: f64,
    pub variance: f64,
}

impl Family {
    pub fn is_linear(self) -> bool {
        matches!(self, Self::LeastSquares | Self::Gaussian)
    }

    /// A column is aliased if the earlier ones leave less than this share of its length.
    pub fn rank_tolerance(self) -> f64 {
        match self {
            Self::LeastSquares => 1e-7,
            _ => 1e-11,
        }
    }

    /// The linear predictor to start from, for a row with this outcome and case weight.
    pub fn start(self, y: f64, weight: f64) -> f64 {
        match self {
            Self::Binomial => {
                let mean = (weight * y + 0.5) / (weight + 1.0);
                (mean / (1.0 - mean)).ln()
            }
            Self::Poisson => (y + 0.1).ln(),
            _ => y,
        }
    }

    pub fn mean(self, eta: f64) -> f64 {
        self.moments(eta).mean
    }

    #[inline]
    pub fn moments(self, eta: f64) -> Moments {
        let (mean, slope, variance) = match self {
            Self::Binomial => {
                let (odds, slope) = match eta.abs() > LOGIT_LIMIT {
                    true if eta < 0.0 => (f64::EPSILON, f64::EPSILON),
                    true => (1.0 / f64::EPSILON, f64::EPSILON),
                    false => {
                        let odds = eta.exp();
                        (odds, odds / ((1.0 + odds) * (1.0 + odds)))
                    }
                };
                let mean = odds / (1.0 + odds);
                (mean, slope, mean * (1.0 - mean))
            }
            Self::Poisson => {
                let mean = eta.exp().max(f64::EPSILON);
                (mean, mean, mean)
            }
            _ => (eta, 1.0, 1.0),
        };
        Moments {
            mean,
            slope,
            variance,
        }
    }

    /// One row's deviance at unit weight. A binomial outcome is 0 or 1.
    #[inline]
    pub fn deviance(self, y: f64, mean: f64) -> f64 {
        match self {
            Self::Binomial => -2.0 * (y * mean + (1.0 - y) * (1.0 - mean)).ln(),
            Self::Poisson if y > 0.0 => 2.0 * (y * (y / mean).ln() - (y - mean)),
            Self::Poisson => 2.0 * mean,
            _ => (y - mean) * (y - mean),
        }
    }

    /// R's warning for a fitted mean at the edge of its range.
    pub fn edge_warning(self, mean: f64) -> Option<&'static str> {
        let near = 10.0 * f64::EPSILON;
        match self {
            Self::Binomial if mean < near || mean > 1.0 - near => {
                Some("glm.fit: fitted probabilities numerically 0 or 1 occurred")
            }
            Self::Poisson if mean < near => Some("glm.fit: fitted rates numerically 0 occurred"),
            _ => None,
        }
    }
}
