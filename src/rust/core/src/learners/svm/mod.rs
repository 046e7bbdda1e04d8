//! The svm learner.
