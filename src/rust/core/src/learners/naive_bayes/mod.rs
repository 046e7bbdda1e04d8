//! The naive_bayes learner.
