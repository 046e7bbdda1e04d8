//! Bindings of the support vector machines.

use crate::convert::{doubles_field, scalar};
use crate::engine::resample;
use crate::reply::reply;
use caretrs_core::learners::svm::{Candidate, Kernel, Settings, Svm};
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

extendr_module! {
    mod svm;
    fn rs_resample_svm;
}
