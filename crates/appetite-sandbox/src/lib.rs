//! Small worlds to run Appetite brains in, and reports on what their agents did.
//!
//! A [`World`] plays the part of a game. A [`Simulation`] steps it beside a crowd, and tallies the
//! crowd's events into a [`Report`].
//!
//! ```
//! use appetite_sandbox::{Demo, Setup};
//! use std::time::Duration;
//!
//! let mut simulation = Demo::named("village").unwrap().start(&Setup::seeded(7))?;
//! simulation.run_until(Duration::from_secs(60))?;
//! assert!(simulation.report().action("work").unwrap().starts > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate serves the `appetite` command and the studio. Its API may change in any release.
//!
//! A seed gives the same run on every system. So worlds keep to arithmetic and square roots, which
//! are exact everywhere, and never call the system's `sin`, `exp` or `powf`, which are not.
#![forbid(unsafe_code)]

mod arena;
mod churn;
mod demo;
mod dithers;
mod film;
mod hide_and_seek;
mod household;
mod outcomes;
mod pins;
mod random;
mod report;
mod scenario;
mod search;
mod senses;
mod setup;
mod simulation;
mod skirmish;
mod tally;
#[cfg(test)]
mod tests;
mod timeline;
mod walls;
mod world;

pub use churn::{Churn, Pattern, Streak};
pub use demo::Demo;
pub use dithers::{Dither, Dithers, TimedEvent};
pub use film::{Decision, Film, Frame, Pose, Sample, TimeSeries, Track};
pub use outcomes::{Expectation, Figure, Outcome, SeedReadings, Spread, Subject};
pub use random::Random;
pub use report::{ActionReport, AgentKindReport, InputReport, Reading, Report};
pub use scenario::Scenario;
pub use search::{Found, Search};
pub use senses::{Cone, HeatMap, Remembered, point_name};
pub use setup::{Setup, SetupError};
pub use simulation::Simulation;
pub use timeline::{Span, Timeline};
pub use world::{Fact, Shape, Title, World, with_target_names};
