//! A Utility AI runtime for game characters.
#![forbid(unsafe_code)]

mod curve;
mod definition;
mod expr;
mod meta;
mod time;

pub use definition::Combine;
pub use meta::Meta;
