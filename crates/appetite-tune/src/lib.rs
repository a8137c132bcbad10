//! Edits an Appetite brain until its expectations hold.
//!
//! ```
//! let brain = appetite::Brain::parse(
//!     "inputs.threat = [0, 1]
//!      actions.flee.consider.threat = 'rising'
//!      actions.work.weight = 0.7
//!      expect = [{ given.threat = [0.5, 1], choose = 'flee' }]",
//! )?;
//! let proposal = appetite_tune::tune(&brain, &Default::default(), &mut |_| true);
//! assert!(proposal.is_proved());
//! assert_eq!(proposal.lines.len(), 1);
//! # Ok::<(), appetite::BrainError>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | find edits that prove the expectations | [`tune`] |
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
mod obstacle;
mod proposal;
mod scenario;
mod search;
pub mod text;

pub use edit::{Edit, layer, with_edits};
pub use error::TuneError;
pub use file::{BrainFile, Edited};
pub use keep::Keep;
pub use numbers::{Number, NumberKind, edits, numbers};
pub use obstacle::{Obstacle, ObstacleKind};
pub use proposal::{Line, Loss, Options, Progress, Proposal, count_proved, tune};
pub use scenario::{Ending, ScenarioProposal, ShareChange, tune_scenario};
