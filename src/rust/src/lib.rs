//! The bridge between R and `caretrs-core`: conversion, threads and interrupts.
//!
//! Every exported function is named `rs_*`, wraps its body in [`reply::reply`], and is called from
//! R inside `native()`.

use extendr_api::prelude::*;

mod all_but;
mod by_column;
mod columns;
mod compare;
mod convert;
mod engine;
mod forest;
mod gbm;
mod learners;
mod linear;
mod memory;
mod metrics;
mod preprocess;
mod reply;
mod rpart;
mod slots;
mod split;
mod stream;
mod threads;
mod tree;

extendr_module! {
    mod caretrs;
    use columns;
    use compare;
    use forest;
    use gbm;
    use learners;
    use linear;
    use memory;
    use metrics;
    use preprocess;
    use rpart;
    use split;
    use threads;
}
