//! Behaviours as code, for a game that would rather have its code called than read events.
//!
//! A [`GoalGenerator`] tells an agent what there is to act on, the brain chooses, and a
//! [`Behavior`] acts. Either can be a plain function. A [`Director`] calls them.
//!
//! ```
//! use appetite::behavior::{Act, Director, Goals};
//! use appetite::Crowd;
//! use std::time::Duration;
//!
//! struct Castle {
//!     guard: f32,
//!     noises: Vec<Noise>,
//! }
//!
//! #[derive(Clone, PartialEq)]
//! struct Noise {
//!     id: u64,
//!     at: f32,
//! }
//!
//! fn listen(castle: &Castle, goals: &mut Goals<Noise>) {
//!     for noise in &castle.noises {
//!         goals.add(noise.id, noise.clone()).at([noise.at, 0.0]);
//!     }
//! }
//!
//! fn investigate(castle: &mut Castle, act: &mut Act<Noise>) {
//!     let noise = act.payload();
//!     castle.guard += (noise.at - castle.guard).clamp(-1.0, 1.0);
//!     if castle.guard == noise.at {
//!         castle.noises.retain(|other| other != noise);
//!         act.done();
//!     }
//! }
//!
//! let mut crowd = Crowd::new(0);
//! let guard = crowd.add_brain("targets.noise = {}\nactions.investigate.target = 'noise'".parse()?)?;
//! crowd.spawn(1, guard)?;
//!
//! let mut director = Director::new();
//! director.add_generator(&crowd, 1, "noise", Duration::from_millis(500), listen)?;
//! director.add_behavior(&mut crowd, 1, "investigate", investigate)?;
//!
//! let mut castle = Castle { guard: 0.0, noises: vec![Noise { id: 7, at: 3.0 }] };
//! while !castle.noises.is_empty() {
//!     director.frame(&mut crowd, &mut castle, Duration::from_millis(100))?;
//! }
//! assert_eq!(castle.guard, 3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! All of this gives the [`Crowd`](crate::Crowd) only commands that a game could give itself.

mod act;
mod active;
mod considerations;
mod director;
mod error;
mod goals;
mod handlers;

pub use act::{Act, Behavior};
pub use director::Director;
pub use error::DirectorError;
pub use goals::{Goal, GoalGenerator, Goals};
