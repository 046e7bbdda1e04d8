//! The rpart learner.
