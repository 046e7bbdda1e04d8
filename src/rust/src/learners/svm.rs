//! Bindings of the support vector machines.

use crate::convert::{doubles, doubles_field, expected, from_rows, matrix, scalar, to_matrix};
use crate::engine::resample;
use crate::reply::reply;
use crate::threads::{parallel, serial_cancel};
use caretrs_core::learners::svm::{
    class_scores, Candidate, Expansion, Kernel, Settings, Sigmoid, Svm,
};
use caretrs_core::Result;
use extendr_api::prelude::*;

/// The columns of the grid tell the kernel.
fn read_candidates(grid: &Robj) -> Result<Vec<Candidate>> {
    let [sigmas, degrees, scales] =
        ["sigma", "degree", "scale"].map(|name| doubles_field(grid, name).ok());
    let kernel = |at: usize| match (sigmas, degrees, scales) {
        (Some(sigmas), ..) => Kernel::Radial { sigma: sigmas[at] },
        (_, Some(degrees), Some(scales)) => Kernel::Polynomial {
            degree: degrees[at] as u32,
            scale: scales[at],
        },
        _ => Kernel::Linear,
    };
    let costs = doubles_field(grid, "C")?.iter().enumerate();
    Ok(costs
        .map(|(at, &cost)| Candidate {
            kernel: kernel(at),
            cost,
        })
        .collect())
}

/// `settings` holds the arguments of `ksvm()`, under its names.
#[extendr]
fn rs_resample_svm(job: Robj, grid: Robj, settings: Robj) -> Robj {
    reply(|| {
        let settings = Settings {
            scaled: scalar(&settings, "scaled")?,
            epsilon: scalar(&settings, "epsilon")?,
            tolerance: scalar(&settings, "tol")?,
            class_weights: doubles_field(&settings, "class.weights")?.to_vec(),
            calibrated: scalar(&settings, "prob.model")?,
            cache_bytes: (scalar::<f64>(&settings, "cache")? * f64::from(1 << 20)) as usize,
        };
        resample(&Svm::new(read_candidates(&grid)?, settings), &job)
    })
}

/// A row for each machine and a column for each row of `x`. `kernel` is a grid of one candidate.
#[extendr]
fn rs_svm_sums(x: Robj, support: Robj, weights: Robj, kernel: Robj, threads: i32) -> Robj {
    reply(|| {
        let (x, support, weights) = (matrix(&x)?, matrix(&support)?, matrix(&weights)?);
        if x.cols() != support.cols() || support.rows() != weights.rows() {
            return Err(expected(
                "a weight for each support vector, and its columns",
            ));
        }
        let kernel = read_candidates(&kernel)?[0].kernel;
        let machines = Expansion {
            kernel,
            support,
            weights,
        };
        let sums = parallel(threads, |cancel| machines.sums(x, cancel))?;
        Ok(to_matrix(&sums, weights.cols(), x.rows()))
    })
}

/// A row for each column of `decisions`. `sigmoids` is `NULL`, or kernlab's `A` and `B` in turn.
#[extendr]
fn rs_svm_class_scores(decisions: Robj, sigmoids: Robj, classes: i32) -> Robj {
    let read = |pair: &[f64]| Sigmoid {
        slope: -pair[0],
        intercept: -pair[1],
    };
    reply(|| {
        let sigmoids = doubles(&sigmoids).ok();
        let sigmoids = sigmoids.map(|all| Vec::from_iter(all.chunks_exact(2).map(read)));
        let (mut scores, cancel) = (Vec::new(), serial_cancel());
        for row in matrix(&decisions)?.columns() {
            cancel.spend(10 * row.len())?;
            scores.extend(class_scores(
                row.iter().copied(),
                sigmoids.as_deref(),
                classes as usize,
            ));
        }
        Ok(from_rows(&scores, classes as usize))
    })
}

extendr_module! {
    mod svm;
    fn rs_resample_svm;
    fn rs_svm_class_scores;
    fn rs_svm_sums;
}
