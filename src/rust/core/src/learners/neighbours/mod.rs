//! The neighbours learner.
