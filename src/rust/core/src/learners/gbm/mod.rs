//! The gbm learner.
