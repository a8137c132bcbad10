//! Edits an Appetite brain until its expectations hold.
//!
//! | to | use |
//! |---|---|
//! | list what may be changed | [`numbers()`], [`Keep`] |
//! | try some edits | [`edits`], [`with_edits`] |
//! | make a scenario's expectations hold | [`tune_scenario`] |
//! | save them | [`BrainFile`], [`layer`] |
//! | make any other change to a brain's text | [`text`] |
#![forbid(unsafe_code)]

mod edit;
mod error;
mod file;
mod keep;
mod numbers;
mod scenario;
pub mod text;

pub use edit::{Edit, layer, with_edits};
pub use error::TuneError;
pub use file::{BrainFile, Edited};
pub use keep::Keep;
pub use numbers::{Number, NumberKind, edits, numbers};
pub use scenario::{Ending, ScenarioProposal, ShareChange, tune_scenario};
