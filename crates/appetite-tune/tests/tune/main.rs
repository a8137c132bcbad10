//! Tuning, as its callers use it.

mod editing;
