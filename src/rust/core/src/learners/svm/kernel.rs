//! Kernel values, in single precision as libsvm keeps them.

use crate::linalg::elementary::half_power;
use crate::linalg::vectorized;

/// The points whose kernel values are computed side by side.
const PANEL: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kernel {
    Linear,
    /// `exp(-sigma |a - b|^2)`
    Radial {
        sigma: f64,
    },
    /// `(scale a.b + 1)^degree`
    Polynomial {
        degree: u32,
        scale: f64,
    },
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct PanelColumn([f32; PANEL]);

pub struct Points {
    count: usize,
    cols: usize,
    panels: Vec<PanelColumn>,
}

impl Points {
    pub fn new(count: usize, cols: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        let mut panels = vec![PanelColumn([0.0; PANEL]); count.div_ceil(PANEL) * cols];
        for (first, panel) in (0..count).step_by(PANEL).zip(panels.chunks_exact_mut(cols)) {
            for (col, column) in panel.iter_mut().enumerate() {
                column
                    .0
                    .iter_mut()
                    .zip(first..count)
                    .for_each(|(slot, at)| *slot = value(at, col));
            }
        }
        Self {
            count,
            cols,
            panels,
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The length of a row of kernel values, with its padding.
    pub fn padded(&self) -> usize {
        self.count.next_multiple_of(PANEL)
    }

    pub fn cells(&self) -> usize {
        self.count * self.cols
    }

    pub fn point(&self, at: usize) -> Vec<f32> {
        let panel = &self.panels[at / PANEL * self.cols..][..self.cols];
        panel.iter().map(|column| column.0[at % PANEL]).collect()
    }
}

impl Kernel {
    /// Whether moving all points alike leaves the fitted machine as it is.
    pub fn ignores_shifts(self) -> bool {
        !matches!(self, Self::Polynomial { degree: 2.., .. })
    }

    /// The multiple of the dot product that the kernel is, if it is one.
    pub fn linear_scale(self) -> Option<f64> {
        match self {
            Self::Linear => Some(1.0),
            Self::Polynomial { degree: 1, scale } if scale > 0.0 => Some(scale),
            _ => None,
        }
    }

    /// Writes the value for `point` and each of `points` to `out`, which has their padded length.
    pub fn row(self, point: &[f32], points: &Points, out: &mut [f32]) {
        let panels = points.panels.chunks_exact(points.cols);
        vectorized(
            #[inline(always)]
            || {
                for (panel, out) in panels.zip(pulp::as_arrays_mut::<PANEL, _>(out).0) {
                    *out = match self {
                        Self::Radial { .. } => sum_terms(point, panel, |a, b| (a - b) * (a - b)),
                        _ => sum_terms(point, panel, |a, b| a * b),
                    };
                    self.finish(out);
                }
            },
        );
    }

    /// Each point's value with itself, rounded as in [`Self::row`].
    pub fn diagonal(self, points: &Points) -> Vec<f32> {
        let of_panel = |panel: &[PanelColumn]| {
            let mut sums = [0.0; PANEL];
            for column in panel
                .iter()
                .filter(|_| !matches!(self, Self::Radial { .. }))
            {
                sums.iter_mut()
                    .zip(&column.0)
                    .for_each(|(sum, value)| *sum += value * value);
            }
            self.finish(&mut sums);
            sums
        };
        points
            .panels
            .chunks_exact(points.cols)
            .flat_map(of_panel)
            .collect()
    }

    /// From squared distances or dot products to kernel values.
    #[inline(always)]
    fn finish(self, sums: &mut [f32; PANEL]) {
        match self {
            Self::Linear => {}
            Self::Radial { sigma } => {
                let rate = (sigma * std::f64::consts::LOG2_E) as f32;
                for sum in sums {
                    *sum = half_power(rate * *sum);
                }
            }
            // The bias absorbs a constant, so the kernel's one is left out: it would swamp the rest
            // when the scale is small. With b = scale a.b, (1 + b)^d - 1 = b + (1 + b)((1 + b)^(d-1) - 1).
            Self::Polynomial { degree, scale } => {
                let products = std::mem::replace(sums, [0.0; PANEL]);
                for _ in 0..degree {
                    for (sum, product) in sums.iter_mut().zip(&products) {
                        let scaled = scale as f32 * product;
                        *sum = scaled + (1.0 + scaled) * *sum;
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn sum_terms(point: &[f32], panel: &[PanelColumn], term: impl Fn(f32, f32) -> f32) -> [f32; PANEL] {
    let mut sums = [0.0; PANEL];
    for (&value, column) in point.iter().zip(panel) {
        for (sum, &other) in sums.iter_mut().zip(&column.0) {
            *sum += term(value, other);
        }
    }
    sums
}

/// `target += scale * row`.
pub fn add_row(target: &mut [f64], scale: f64, row: &[f32]) {
    vectorized(
        #[inline(always)]
        || {
            for (target, &value) in target.iter_mut().zip(row) {
                *target += scale * f64::from(value);
            }
        },
    );
}
