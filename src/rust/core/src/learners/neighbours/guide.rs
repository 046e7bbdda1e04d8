//! One table whose distances bound those of many.
//!
//! Resamples that are each centred and scaled differ by a factor per column. If every column is
//! taken from the table that stretches it least, no two rows are nearer in any table than here.

use super::index::range;
use super::search::ROUNDING_SLACK;
use crate::data::Matrix;
use crate::tasks::each;
use crate::{Cancel, Result};

/// Below this, squares lose digits.
const UNDERFLOW: f64 = 1e-150;

pub(super) struct Guide {
    pub values: Vec<f64>,
    /// How much nearer two rows can be, since the tables are not exact multiples of these columns.
    slack: f64,
}

impl Guide {
    /// None unless the tables have one shape and are finite.
    pub fn new(tables: &[Matrix], cancel: &Cancel) -> Result<Option<Self>> {
        let shape = |x: &Matrix| (x.rows(), x.cols());
        if tables.iter().any(|x| shape(x) != shape(&tables[0])) {
            return Ok(None);
        }
        let columns = each(tables[0].cols(), cancel, &|col| {
            Ok(narrowest(
                tables.iter().map(|x| Spread::new(x.column(col))).collect(),
            ))
        })?;
        let squares: f64 = columns.iter().map(|(_, error)| error * error).sum();
        // Either of two rows can be off by the error.
        let slack = 2.0 * squares.sqrt() + UNDERFLOW;
        Ok(slack.is_finite().then(|| Self {
            values: Vec::from_iter(columns.iter().map(|column| column.0)).concat(),
            slack,
        }))
    }

    /// The least that a squared distance of the guide can be in any of the tables.
    pub fn at_least(&self, distance: f64) -> f64 {
        (distance.sqrt() * ROUNDING_SLACK - self.slack)
            .max(0.0)
            .powi(2)
    }
}

/// The narrowest version of a column, and how far any version strays from a multiple of it.
fn narrowest(versions: Vec<Spread<'_>>) -> (&[f64], f64) {
    let least = versions.iter().min_by(|a, b| a.width.total_cmp(&b.width));
    let least = least.expect("there is a table");
    let errors = versions.iter().map(|version| version.departure_from(least));
    (least.values, errors.fold(0.0, f64::max))
}

struct Spread<'a> {
    values: &'a [f64],
    low: f64,
    width: f64,
}

impl<'a> Spread<'a> {
    fn new(values: &'a [f64]) -> Self {
        let (low, high) = range(values.iter().copied());
        Self {
            values,
            low,
            width: high - low,
        }
    }

    /// Infinite if a value is not finite.
    fn departure_from(&self, narrow: &Self) -> f64 {
        let stretch = if narrow.width > 0.0 {
            self.width / narrow.width
        } else {
            0.0
        };
        let gap = |(own, other): (&f64, &f64)| (own - self.low) - stretch * (other - narrow.low);
        let gaps = self.values.iter().zip(narrow.values).map(gap);
        // The bits of sizes sort as the sizes do, with NaN on top, and integers compare in vectors.
        let largest = f64::from_bits(gaps.fold(0, |most, gap| most.max(gap.abs().to_bits())));
        match (largest + self.width).is_finite() {
            // A constant column bounds any other.
            true if stretch == 0.0 => 0.0,
            true => largest + 8.0 * f64::EPSILON * self.width,
            false => f64::INFINITY,
        }
    }
}
