//! Brains built in code.
//!
//! A builder has a method for each key of the brain file, under the same name, and takes times in
//! seconds as the file does. It writes TOML and loads that, so it has the same defaults, checks
//! and messages.
//!
//! ```
//! use appetite::Brain;
//!
//! let villager = Brain::builder()
//!     .name("villager")
//!     .input("hunger", 0, 100)
//!     .kind("food", |food| food.capacity(1).within(30))
//!     .action("eat", |eat| {
//!         eat.target("food")
//!             .consider("hunger", |it| it.power(2))
//!             .consider("distance", |it| it.curve("falling").floor(0.3))
//!             .until("hunger < 10")
//!     })
//!     .action("idle", |idle| idle.weight(0.05))
//!     .build()?;
//!
//! let glutton = Brain::builder()
//!     .name("glutton")
//!     .action("eat", |eat| eat.weight(2).without_consideration("distance"))
//!     .build_over(&villager)?;
//! assert_eq!(glutton.actions().len(), 2);
//! # Ok::<(), appetite::BrainError>(())
//! ```
//!
//! A later call lies over an earlier one as a layer would: it amends an action or a target kind of
//! the same name, and replaces anything else.
//!
//! These keys have methods of other names:
//!
//! | in a file | in code |
//! |---|---|
//! | an entry of `[inputs]`, `fields` or `steps` | `input`, `field`, `step`; with more settings, `input_with`, `field_with`, `step_with` |
//! | an entry of `[constants]`, `[curves]`, `[groups]`, `[targets]`, `[actions]` | `constant`, `curve`, `group`, `kind`, `action` |
//! | `hold = 2` | `hold_for(2)` |
//! | `given` | `given`, `given_between`, `given_target`, `given_named_target`, `given_no_target`, `given_group` |
//! | `elapsed = 2`, `since.eat = [0, 9]`, `sometimes.eat = 0.1` | `elapsed(2, 2)`, `since("eat", 0, 9)`, `sometimes("eat", 0.1)` |
//! | `where`, `choose = []` | `only_where`, `choose_nothing` |
//! | `false`, to remove or unset | `without_consideration`, `without_target`, `without_timeout` and so on |

mod action;
mod curve;
mod declaration;
pub(crate) mod draft;
mod expectation;

use std::path::Path;

use crate::brain::Brain;
use crate::file::{BrainError, Value, write};
use draft::{Draft, flag, number, range, text};

macro_rules! builders {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $name(pub(crate) Draft);
    )*};
}

builders! {
    /// An action.
    ActionBuilder,
    /// One step of an action.
    StepBuilder,
    /// An exit step.
    ExitBuilder,
    /// One of an action's needs.
    NeedBuilder,
    /// A named curve. It takes at most one shape; the default is y = x.
    CurveBuilder,
    /// A consideration. It takes at most one shape or named curve; the default is y = x.
    ConsiderationBuilder,
    /// The `[decide]` table.
    DecideBuilder,
    /// An input, or a field of a target kind.
    InputBuilder,
    /// A kind of target.
    KindBuilder,
    /// How agents see a kind of target.
    SightBuilder,
    /// What a new agent must choose over a region of situations: an `[[expect]]`.
    ExpectBuilder,
    /// A target that an expectation gives.
    GivenTargetBuilder,
}

/// A brain, or a layer for one. [`Brain::builder`] starts it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct BrainBuilder(pub(crate) Draft);

impl Brain {
    /// Starts a brain, or a layer for one, in code.
    pub fn builder() -> BrainBuilder {
        BrainBuilder::default()
    }
}

impl BrainBuilder {
    /// Includes a file. A relative path starts at the working directory.
    pub fn include(self, path: impl AsRef<Path>) -> Self {
        let path = text(path.as_ref().to_string_lossy());
        Self(self.0.append("include", path))
    }

    /// Sets how often agents choose, and how.
    pub fn decide(self, build: impl FnOnce(DecideBuilder) -> DecideBuilder) -> Self {
        Self(self.0.edit("decide", |old| build(DecideBuilder(old)).0))
    }

    /// Declares an input by its range.
    pub fn input(self, name: &str, low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self(self.0.set_in("inputs", name, range(low, high)))
    }

    /// Declares an input that has more than a range.
    pub fn input_with(self, name: &str, build: impl FnOnce(InputBuilder) -> InputBuilder) -> Self {
        let input = build(InputBuilder(Draft::default()));
        Self(self.0.set_in("inputs", name, input.0.into()))
    }

    /// Names a number for expressions.
    pub fn constant(self, name: &str, value: impl Into<f64>) -> Self {
        Self(self.0.set_in("constants", name, number(value)))
    }

    /// Names a curve for considerations and expressions.
    pub fn curve(self, name: &str, build: impl FnOnce(CurveBuilder) -> CurveBuilder) -> Self {
        let curve = build(CurveBuilder(Draft::default()));
        Self(self.0.set_in("curves", name, curve.0.into()))
    }

    /// Declares a switch over several actions, and whether it is on for a new agent.
    pub fn group(self, name: &str, enabled: bool) -> Self {
        Self(self.0.set_in("groups", name, flag(enabled)))
    }

    /// Declares or amends a kind of target: `[targets.NAME]`.
    pub fn kind(self, name: &str, build: impl FnOnce(KindBuilder) -> KindBuilder) -> Self {
        let change = |kinds: Draft| kinds.edit(name, |old| build(KindBuilder(old)).0);
        Self(self.0.edit("targets", change))
    }

    /// Declares or amends an action.
    pub fn action(self, name: &str, build: impl FnOnce(ActionBuilder) -> ActionBuilder) -> Self {
        let change = |actions: Draft| actions.edit(name, |old| build(ActionBuilder(old)).0);
        Self(self.0.edit("actions", change))
    }

    /// Adds an expectation.
    pub fn expect(self, build: impl FnOnce(ExpectBuilder) -> ExpectBuilder) -> Self {
        let expectation = build(ExpectBuilder(Draft::default()));
        Self(self.0.append("expect", expectation.0.into()))
    }

    /// In a layer, drops the inherited expectation of this name.
    pub fn waive(self, expectation: &str) -> Self {
        Self(self.0.append("waive", text(expectation)))
    }

    /// Checks the brain. The lines of its mistakes are those of [`Self::to_toml`].
    pub fn build(&self) -> Result<Brain, BrainError> {
        Brain::parse_in(&self.to_toml(), Path::new(""), None)
    }

    /// Lays this layer over a brain, as [`Brain::with_layer`] does with text.
    pub fn build_over(&self, base: &Brain) -> Result<Brain, BrainError> {
        Brain::parse_in(&self.to_toml(), Path::new(""), Some(base))
    }

    /// The file that the builder stands for, unchecked, and with its includes still to be read.
    pub fn to_toml(&self) -> String {
        write::document(&self.0.0, &[])
    }
}

/// The text of an expression, or a number or a boolean that stands for one.
#[derive(Clone, Debug)]
pub struct Expression(Value);

macro_rules! expression_from {
    ($($from:ty => $make:ident),+) => {$(
        impl From<$from> for Expression {
            fn from(value: $from) -> Self {
                Self($make(value))
            }
        }
    )+};
}

expression_from!(&str => text, &String => text, String => text, bool => flag);
expression_from!(i8 => number, u8 => number, i16 => number, u16 => number);
expression_from!(i32 => number, u32 => number, f32 => number, f64 => number);
