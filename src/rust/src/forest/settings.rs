//! The result of `forest_settings()`, which R has checked.

use crate::convert::{doubles_field, field, rows, scalar};
use caretrs_core::learners::forest::{ClassWeights, Cuts, Sampling, Settings, SizeUnit};
use caretrs_core::Result;
use extendr_api::prelude::*;

pub fn read(list: &Robj) -> Result<Settings> {
    let limit = |name| scalar(list, name).map(|limit: usize| (limit > 0).then_some(limit));
    Ok(Settings {
        trees: scalar(list, "trees")?,
        mtry: scalar(list, "mtry")?,
        cuts: limit("random_cuts")?.map_or(Cuts::Best, Cuts::Random),
        node_size: scalar(list, "node_size")?,
        distinct_size: scalar(list, "distinct_size")?,
        root_of_any_size: scalar(list, "root_of_any_size")?,
        insist_on_root: scalar(list, "insist_on_root")?,
        min_leaf: scalar(list, "min_leaf")?,
        max_leaves: limit("max_leaves")?,
        max_depth: limit("max_depth")?,
        subsets: scalar(list, "subsets")?,
        shares: scalar(list, "shares")?,
        class_weights: match (
            doubles_field(list, "priors")?,
            doubles_field(list, "costs")?,
        ) {
            ([], []) => ClassWeights::Equal,
            ([], costs) => ClassWeights::Costs(costs.to_vec()),
            (priors, _) => ClassWeights::Priors(priors.to_vec()),
        },
        cutoff: doubles_field(list, "cutoff")?.to_vec(),
        sampling: sampling(list)?,
        ranks: scalar(list, "ranks")?,
    })
}

fn sampling(list: &Robj) -> Result<Sampling> {
    let (sizes, strata) = (doubles_field(list, "sizes")?, field(list, "strata"));
    Ok(Sampling {
        replace: scalar(list, "replace")?,
        sizes: sizes.to_vec(),
        unit: match scalar::<String>(list, "size_unit")?.as_str() {
            "ceiling" => SizeUnit::ShareRoundedUp,
            "floor" => SizeUnit::ShareRoundedDown,
            _ => SizeUnit::Rows,
        },
        strata: (!strata.is_null())
            .then(|| rows(&strata, sizes.len()))
            .transpose()?,
    })
}
