//! The forest learner.
