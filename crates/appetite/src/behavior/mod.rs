//! Behaviours as code.
