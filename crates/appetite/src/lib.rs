//! A Utility AI runtime for game characters.
//!
//! A [`Brain`] lists what a character can do, and how much it wants each thing. A [`Crowd`] makes
//! the decisions for any number of agents. The game owns the world and performs the actions: on
//! each frame it writes inputs, ticks the crowd, and reads [`Event`]s.
//!
//! ```
//! use appetite::{Brain, Crowd, Moment, Outcome, Target};
//! use std::time::Duration;
//!
//! let brain = Brain::parse(
//!     r#"
//!     inputs.hunger = [0, 100]
//!     targets.food.within = 30
//!
//!     [actions.eat]
//!     target = "food"
//!     consider.hunger = { power = 2 }
//!     consider.distance = "falling"
//!     steps = ["walk", "chew"]
//!
//!     [actions.wander]
//!     weight = 0.1
//!     "#,
//! )?;
//! let mut crowd = Crowd::new(0);
//! let villager = crowd.add_brain(brain)?;
//! crowd.spawn(7, villager)?;
//! crowd.set_target(Target::new("food", 1).at([3.0, 4.0]))?;
//!
//! // On each frame:
//! crowd.set(7, "hunger", 80.0)?;
//! crowd.tick(Duration::from_millis(16))?;
//! let event = crowd.next_event().unwrap();
//! assert_eq!((event.moment(), crowd.name(event.action())), (Moment::Start, "eat"));
//!
//! // Some frames later, the villager has walked there.
//! crowd.finish(event.ticket(), Outcome::Done);
//! let step = crowd.next_event().and_then(|event| event.step()).unwrap();
//! assert_eq!(crowd.name(step), "chew");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each *consideration* turns a value into a score from 0 to 1. An action's scores are multiplied,
//! once for each target if it takes one, and the best of these *options* wins. The running option
//! has an edge, so that agents do not dither.
//!
//! # Where to look
//!
//! | to | use |
//! |---|---|
//! | get a brain | [`Brain::load`], [`Brain::parse`], or [`build`] one in code |
//! | make one choice, with no crowd | [`Brain::decide`] |
//! | tell a crowd about the world | [`Crowd::set`], [`Crowd::set_all`], [`Crowd::set_target`] |
//! | let agents see and hear | [`Crowd::set_facing`], [`Crowd::emit`], [`Crowd::tell`] |
//! | act on its decisions | [`Crowd::next_event`], [`Crowd::finish`] |
//! | have your code called instead | [`behavior`] |
//! | overrule an agent | [`Crowd::order`], [`Crowd::cancel`], [`Crowd::lock`], [`Crowd::enable`], [`Crowd::bar`] |
//! | ask why it chose as it did | [`AgentView::explain`], [`Brain::explain`] |
//! | cap a tick's work, or fetch costly values on demand | [`TickOptions`] |
//! | look a name up only once | a [`Handle`], which goes wherever its name does |
//!
//! The manual, in the repository's `docs` folder, has a tutorial and every key of the brain file.
//!
//! # What you can count on
//!
//! - Each start is followed by exactly one end before that agent starts anything else.
//! - In one version, the same commands give the same events and scores, bit for bit, on any CPU.
//! - Agents never choose their way past a target's capacity.
//! - A refused command changes nothing, and no input value causes a panic.
//! - Once its buffers have grown, a tick allocates nothing, as long as the events are read.
//!
//! # Cargo features
//!
//! - `script`, on by default, adds the module of that name: a crowd driven by JSON Lines.
//! - `threads` adds `Threads`, among which a tick shares its choosing.
#![forbid(unsafe_code)]

pub mod behavior;
mod brain;
pub mod build;
mod choose;
mod command;
mod crowd;
mod curve;
mod decide;
mod definition;
mod error;
mod event;
mod expectation;
mod explain;
mod expr;
mod file;
mod grid;
mod hash;
mod ids;
mod info;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod keys;
mod lanes;
mod meta;
mod output;
mod save;
mod score;
#[cfg(feature = "script")]
pub mod script;
mod spending;
mod store;
mod time;
mod values;
mod watch;

pub use brain::Brain;
pub use choose::Blocked;
#[cfg(feature = "threads")]
pub use crowd::Threads;
pub use crowd::{
    AgentView, Crowd, Invalid, Memory, Order, Picks, Pursued, Sense, Snapshot, Stimulus, Target,
    TargetView, TickOptions, TickReport, Unbar, WaitingOrder,
};
pub use decide::Situation;
pub use definition::Combine;
pub use error::{Error, UnknownName};
pub use event::{Event, Moment, Outcome, Reason, Run, delivery_limit};
pub use explain::{
    Chosen, ExplainedConsideration, ExplainedMeasure, ExplainedOption, ExplainedSight, Explanation,
    Unseen,
};
pub use file::{BrainError, Mistake};
pub use grid::Grid;
pub use ids::{
    Action, AgentId, BrainId, Field, Handle, Input, Key, Kind, Need, Position, Step, Switch,
    TargetId, Ticket,
};
pub use info::{ActionInfo, GroupInfo, InputInfo, KindInfo, NeedInfo, SightInfo, StepInfo};
pub use lanes::Simd;
pub use meta::Meta;
pub use save::{Save, SaveError};
pub use watch::Watcher;
