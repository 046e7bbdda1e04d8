//! caret's summary functions for classes, each a fixed list of metrics.

use super::confusion::{Binary, Margins};
use super::ranking::{Areas, Ranking};
use super::{class_of, mean_of_known};
use crate::tasks::each;
use crate::{Cancel, Error, Result};
use std::str::FromStr;

/// The predictions of one model for some rows. With two classes, the first is the positive one.
#[derive(Debug, Clone)]
pub struct Classified<'a> {
    pub pred: &'a [i32],
    pub obs: &'a [i32],
    pub classes: usize,
    /// A column for each class; for the first only, if that is all a summary reads; or none.
    pub prob: Vec<&'a [f64]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Summary {
    /// Accuracy and kappa.
    Agreement,
    /// The ROC area, sensitivity and specificity.
    TwoClass,
    /// Average precision, precision, recall and F1.
    PrecisionRecall,
    LogLoss,
    /// The means, over classes, of the ROC area and of average precision against the rest.
    Areas,
    /// Accuracy, kappa and [`Binary::statistics`]: the mean over classes, if more than two.
    Rates,
}

impl FromStr for Summary {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "agreement" => Self::Agreement,
            "two_class" => Self::TwoClass,
            "precision_recall" => Self::PrecisionRecall,
            "log_loss" => Self::LogLoss,
            "areas" => Self::Areas,
            "rates" => Self::Rates,
            _ => return Err(Error::Bug(format!("no summary is called {name}"))),
        })
    }
}

/// Probabilities are kept this far from 0 and 1, so that one sure mistake has a finite loss.
const SMALLEST_PROBABILITY: f64 = 1e-15;

fn or_nan(rate: Option<f64>) -> f64 {
    rate.unwrap_or(f64::NAN)
}

impl Classified<'_> {
    pub fn summarise(&self, summary: Summary, cancel: &Cancel) -> Result<Vec<f64>> {
        let margins = || Margins::of_labels(self.pred, self.obs, self.classes);
        let agreement = |margins: &Margins| vec![margins.accuracy(), margins.kappa()];
        Ok(match summary {
            Summary::Agreement => agreement(&margins()),
            Summary::TwoClass => {
                let first = margins().against_rest(0);
                let area = self.areas(0, cancel)?.roc;
                vec![
                    area,
                    or_nan(first.sensitivity()),
                    or_nan(first.specificity()),
                ]
            }
            Summary::PrecisionRecall => {
                let first = margins().against_rest(0);
                let area = Some(self.areas(0, cancel)?.average_precision);
                Vec::from(
                    [
                        area,
                        first.precision(),
                        first.sensitivity(),
                        first.f_measure(1.0),
                    ]
                    .map(or_nan),
                )
            }
            Summary::LogLoss => vec![self.log_loss()],
            Summary::Areas => {
                let areas = each(self.classes, cancel, &|class| self.areas(class, cancel))?;
                vec![
                    mean_of_known(areas.iter().map(|areas| areas.roc)),
                    mean_of_known(areas.iter().map(|areas| areas.average_precision)),
                ]
            }
            Summary::Rates => {
                let margins = margins();
                [agreement(&margins), self.mean_rates(&margins).to_vec()].concat()
            }
        })
    }

    fn areas(&self, class: usize, cancel: &Cancel) -> Result<Areas> {
        let scores = self.prob.get(class).copied().unwrap_or_default();
        Ranking::new(scores, self.obs, class, self.classes, cancel)?.areas(cancel)
    }

    pub fn log_loss(&self) -> f64 {
        let losses = self.obs.iter().enumerate().filter_map(|(row, &code)| {
            let probability = self.prob.get(class_of(code, self.classes)?)?[row];
            Some(
                -probability
                    .clamp(SMALLEST_PROBABILITY, 1.0 - SMALLEST_PROBABILITY)
                    .ln(),
            )
        });
        mean_of_known(losses)
    }

    fn mean_rates(&self, margins: &Margins) -> [f64; Binary::STATISTICS] {
        let averaged = if self.classes == 2 { 1 } else { self.classes };
        let mut sums = [0.0; Binary::STATISTICS];
        for class in 0..averaged {
            let rates = margins.against_rest(class).statistics(None, 1.0);
            for (sum, rate) in sums.iter_mut().zip(rates) {
                *sum += or_nan(rate);
            }
        }
        sums.map(|sum| sum / averaged as f64)
    }
}
