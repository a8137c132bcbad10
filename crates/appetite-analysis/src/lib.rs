//! Questions about an Appetite brain, for designers and for a game's own tests.
//!
//! ```
//! let brain = appetite::Brain::parse(
//!     r#"
//!     inputs.threat = [0, 1]
//!     actions.flee.consider.threat = "rising"
//!     actions.work.weight = 0.4
//!
//!     [[expect]]
//!     given.threat = [0.5, 1]
//!     choose = "flee"
//!     "#,
//! )?;
//! appetite_analysis::assert_proved(&brain);
//! assert!(appetite_analysis::check(&brain).warnings.is_empty());
//! # Ok::<(), appetite::BrainError>(())
//! ```
//!
//! | to learn | use |
//! |---|---|
//! | what it does, in plain words | [`describe()`] |
//! | what is probably not meant | [`check()`], [`check_among`] |
//! | whether its expectations hold | [`prove`], [`assert_proved`] |
//! | what would make an action win | [`why_not()`] |
//! | what to expect, after a bad moment | [`Case::of_agent`], [`should_choose`] |
//! | which action wins where | [`map()`], [`sweep()`] |
//! | what an edit has changed | [`diff()`] |
//! | the curves in an engine's file | [`import()`], [`import_rescaled`] |
//!
//! Every answer is the same on every run: effort is counted in steps, never in time.
#![forbid(unsafe_code)]

mod bounds;
mod case;
mod check;
mod contradiction;
mod describe;
mod diff;
mod expect;
mod import;
#[doc(hidden)]
pub mod internals;
mod landmarks;
mod map;
mod moment;
mod percepts;
mod prover;
mod ranking;
mod scorer;
mod svg;
mod why_not;

pub use case::{Case, CaseTarget};
pub use check::{Checkup, Warning, check, check_among};
pub use describe::{Described, Description, describe};
pub use diff::{Change, Diff, Edit, EditKind, Example, diff};
pub use expect::{
    ExpectedRegion, Limits, Proof, Rival, Share, Verdict, assert_proved, prove, prove_one,
};
pub use import::{Import, ImportError, ImportWarning, import, import_rescaled};
pub use map::{
    Axis, Map, MapCell, MapError, Stretch, Winner, action_color, map, sweep, usual_color,
};
pub use moment::{ExpectError, NewExpectation, expect_as_is, should_choose};
pub use ranking::ranked;
pub use why_not::{Flip, WhyNot, why_not, why_option};
