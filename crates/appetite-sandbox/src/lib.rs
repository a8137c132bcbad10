//! Small worlds to run Appetite brains in, and reports on what their agents did.
//!
//! A [`World`] plays the part of a game. A [`Simulation`] steps it beside a crowd, and tallies the
//! crowd's events into a [`Report`].
//!
//! ```
//! use appetite::Crowd;
//! use appetite_sandbox::{Simulation, Village};
//! use std::time::Duration;
//!
//! let mut crowd = Crowd::new(0);
//! let village = Village::new(&mut crowd, Village::brain(), 5, 0)?;
//! let mut simulation = Simulation::new(crowd, village)?;
//! while simulation.elapsed() < Duration::from_secs(60) {
//!     simulation.step()?;
//! }
//! assert!(simulation.report().action("work").unwrap().starts > 0);
//! # Ok::<(), appetite::Error>(())
//! ```
//!
//! A seed gives the same run on every system. So worlds keep to arithmetic and square roots, which
//! are exact everywhere, and never call the system's `sin`, `exp` or `powf`, which are not.
#![forbid(unsafe_code)]

mod dithers;
mod random;
mod report;
mod simulation;
mod tally;
mod timeline;
mod village;

pub use dithers::{Dither, Happening};
pub use random::Random;
pub use report::{ActionReport, InputReport, Report};
pub use simulation::{Simulation, World};
pub use timeline::{Span, Timeline};
pub use village::Village;
