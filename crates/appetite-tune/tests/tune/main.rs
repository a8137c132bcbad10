//! Tuning, as its callers use it.

mod editing;
mod generate;
mod mending;
mod scenarios;
#[path = "../../../appetite/tests/model/seeds.rs"]
mod seeds;
mod spoiling;
