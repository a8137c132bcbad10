//! A Utility AI runtime for game characters.
#![forbid(unsafe_code)]

mod brain;
pub mod build;
mod curve;
mod definition;
mod expr;
mod file;
mod info;
mod meta;
mod time;

pub use brain::Brain;
pub use definition::Combine;
pub use file::{BrainError, Mistake};
pub use info::{ActionInfo, GroupInfo, InputInfo, KindInfo, StepInfo};
pub use meta::Meta;
