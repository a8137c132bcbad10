//! A Utility AI runtime for game characters.
#![forbid(unsafe_code)]

mod brain;
pub mod build;
mod choose;
mod crowd;
mod curve;
mod decide;
mod definition;
mod error;
mod event;
mod explain;
mod expr;
mod file;
mod hash;
mod ids;
mod info;
mod lanes;
mod meta;
mod save;
mod score;
#[cfg(feature = "script")]
pub mod script;
mod store;
mod time;
mod watch;

pub use brain::Brain;
pub use choose::Blocked;
pub use crowd::{
    AgentView, Crowd, Invalid, Sense, Snapshot, Target, TargetView, TickOptions, TickReport,
};
pub use decide::Situation;
pub use definition::Combine;
pub use error::{Error, UnknownName};
pub use event::{Event, Moment, Outcome, Reason, Run};
pub use explain::{Chosen, ExplainedConsideration, ExplainedOption, Explanation};
pub use file::{BrainError, Mistake};
pub use ids::{
    Action, AgentId, BrainId, Field, Handle, Input, Key, Kind, Position, Step, Switch, TargetId,
    Ticket,
};
pub use info::{ActionInfo, GroupInfo, InputInfo, KindInfo, StepInfo};
pub use lanes::Simd;
pub use meta::Meta;
pub use save::{Save, SaveError};
pub use watch::Watcher;
