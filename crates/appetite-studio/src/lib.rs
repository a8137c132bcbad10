//! A desktop app in which to see an Appetite brain think, and tune it by hand.
//!
//! This library is there for the app's own tests and benchmark, and is no stable API.
//! The manual's `studio.md` describes the app.
#![forbid(unsafe_code)]

mod analyses;
mod expect;
mod history;
mod rename;
mod run;
mod scene;
mod session;
mod source;
mod task;
mod ui;
mod workspace;

#[doc(hidden)]
pub use ui::Studio;
