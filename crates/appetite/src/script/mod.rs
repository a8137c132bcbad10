//! Commands as JSON Lines, so that any language can drive a crowd through a pipe.
//!
//! ```
//! let mut player = appetite::script::Player::new(".");
//! player.play(r#"{"do": "brain", "text": "[actions.nap]"}"#);
//! player.play(r#"{"do": "spawn", "agent": 1}"#);
//! let answer = player.play(r#"{"do": "tick", "dt": 0.1}"#).unwrap();
//! assert!(answer.contains(r#""event": "start", "agent": 1, "action": "nap""#));
//! ```

mod answer;
mod file;
pub(crate) mod json;
pub(crate) mod line;
mod player;
mod record;
pub(crate) mod replay;
#[cfg(feature = "internals")]
pub(crate) mod rerun;
mod typos;

pub use player::Player;
pub use replay::{Compared, Difference, Replay, ReplayError};

/// Why a line changed nothing.
pub(crate) type Refusal = Box<dyn std::error::Error>;
