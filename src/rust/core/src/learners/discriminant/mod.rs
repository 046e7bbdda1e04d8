//! The discriminant learner.
