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
//! Every answer is the same on every run: effort is counted in steps, never in time.
#![forbid(unsafe_code)]

mod bounds;
mod case;
mod check;
mod diff;
mod expect;
mod import;
mod map;
mod prover;
mod why_not;

pub use case::{Case, CaseTarget};
pub use check::{Checkup, Warning, check};
pub use diff::*;
pub use expect::{Proof, Verdict, assert_proved, prove};
pub use import::*;
pub use map::*;
pub use why_not::{Flip, WhyNot, why_not};
