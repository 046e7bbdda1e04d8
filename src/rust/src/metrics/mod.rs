//! Bindings of the metrics.

use extendr_api::prelude::*;

mod labels;
mod numbers;
mod pieces;
mod scores;

extendr_module! {
    mod metrics;
    use labels;
    use numbers;
    use scores;
}
