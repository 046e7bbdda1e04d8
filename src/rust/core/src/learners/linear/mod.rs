//! The linear learner.
