//! A desktop app in which to write an Appetite brain, see it think, and tune it.
//!
//! This library is there for the app's own tests and benchmark, and is no stable API.
//! The manual's `studio.md` describes the app.
#![forbid(unsafe_code)]

mod analyses;
mod history;
mod rename;
mod run;
mod scene;
mod session;
mod source;
mod task;
mod trial;
mod tuning;
mod ui;
mod workspace;

#[doc(hidden)]
pub use ui::Studio;
