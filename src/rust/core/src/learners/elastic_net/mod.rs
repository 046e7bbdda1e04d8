//! The elastic_net learner.
