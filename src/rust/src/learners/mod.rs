//! Bindings of the neighbour, discriminant, naive Bayes, elastic net and support vector learners.

use extendr_api::prelude::*;

mod discriminant;
mod elastic_net;
mod naive_bayes;
mod neighbours;
mod svm;

/// R passes an empty vector for an argument that was not given.
fn if_given(values: &[f64]) -> Option<Vec<f64>> {
    (!values.is_empty()).then(|| values.to_vec())
}

extendr_module! {
    mod learners;
    use discriminant;
    use elastic_net;
    use naive_bayes;
    use neighbours;
    use svm;
}
