//! Tuning, as its callers use it.

mod editing;
mod generate;
mod mending;
mod scenarios;
mod spoiling;
