//! For Appetite's own crates, which pin this one's exact version. Nothing here is stable.

// A brain with every name resolved, and the very arithmetic that scores it.
pub use crate::curve::{Finish, Kernel, Range, Shape};
pub use crate::definition::{
    Action, Aggregate, Consideration, Definition, Hold, KEENEST_HEARING, Kind, Measure, Need, Step,
    Time, Variable,
};
pub use crate::expectation::{Expectation, ExpectedOption, Gap, GivenTarget};
pub use crate::expr::{Binary, Expr, Node, Percept, Term, Unary};
pub use crate::hash::mix;
pub use crate::keys::checked::Checked;
pub use crate::lanes::TINY;
pub use crate::score::{combine::compensate, routine::weigh};

// A brain as it is written, and the keys that it may have.
pub use crate::file::{ListedExpectation, Place, Table, Value, Written};
pub use crate::keys::{Keys, Type};

// Reading another sort of TOML file, such as a scenario, with mistakes reported as a brain's are.
pub use crate::file::check::{Named, Record, Section, Setting};
pub use crate::file::{Code, Report, quoted};
pub use crate::keys::Format;

// Reading text, and writing files without losing anybody's work.
pub use crate::file::Encoding;
pub use crate::output::{FileKind, replace, resolve};

// Fetching an engine's objects into the cache.
pub use crate::lanes::prefetch_address;

// Scrubbing through a recording.
#[cfg(feature = "script")]
pub use crate::script::{
    replay::title_of,
    rerun::{Bookmark, Played, Rerun},
};

// An expression with names of its own, such as a search's.
pub use crate::expr::parse::{Names, parse};
pub use crate::file::{listed, nearest};

use crate::expr::{parse::FUNCTIONS, token};
use crate::file::check::scope::BUILT_IN;
use crate::lanes::Lanes;
use crate::score::{self, Calculator};
use crate::spending::Spending;
use crate::{AgentView, Brain, Crowd, time};

/// The bytes that a crowd's event queue keeps. The queue grows to fit the busiest tick.
pub fn event_queue_bytes(crowd: &Crowd) -> usize {
    crowd.event_queue_bytes()
}

/// The seconds since an agent last used the action at this place, if its brain keeps track of that.
pub fn seconds_since_use(agent: AgentView, action: usize) -> Option<f32> {
    agent.since_use(action).map(time::reading)
}

/// What `elapsed` or `since` reads, where a situation gives these seconds.
pub fn time_reading(seconds: f32) -> f32 {
    time::given(seconds).map_or(f32::INFINITY, time::reading)
}

/// Whether a wait of so many nanoseconds is over, where a situation gives these seconds.
pub fn is_over(wait: i64, seconds: f32) -> bool {
    time::given(seconds).is_none_or(|passed| time::is_over(wait, passed))
}

impl Definition {
    /// The checked form of a brain.
    pub fn of(brain: &Brain) -> &Self {
        brain.definition()
    }
}

impl Action {
    /// Whether the search for the `nearest` targets of the action at this place can run on through all of them.
    pub fn may_search_everywhere(brain: &Brain, place: usize) -> bool {
        let lookups = &brain.programs().lookups;
        lookups.of_action[place].is_some_and(|lookup| {
            let lookup = &lookups.all[lookup];
            let is_bounded = lookup.within.is_finite() || !lookup.reaches.is_empty();
            lookup.nearest.is_some() && lookup.may_pass_over && !is_bounded
        })
    }

    /// Whether a run that is done at this step counts as a use, for `cooldown` and `since`.
    pub fn is_used_when_done_at(&self, step: usize) -> bool {
        Spending::of(self).is_use(step as u8, false)
    }

    /// Whether its score is ignored at this step, where a situation gives this `elapsed`.
    pub fn is_held_after(&self, step: usize, seconds: f32) -> bool {
        self.is_held(step, time::computed(seconds).unwrap_or(0))
    }

    /// Whether the action outlasts the first failure of its `require`.
    pub fn has_grace(&self) -> bool {
        !time::is_over(self.grace, 0)
    }
}

impl Consideration {
    /// The score that it gives in its brain, a fraction `x` of the way along its range.
    pub fn response(&self, brain: &Brain, x: f32) -> f32 {
        let mut calculator = Calculator {
            brain: brain.definition(),
            kernels: &brain.programs().kernels,
            values: &mut Vec::new(),
        };
        calculator.respond(self, x)
    }
}

/// A condition that is tested outside any choice.
pub struct Calculation {
    expression: Expr,
    brain: Brain,
    values: Vec<score::Value>,
}

impl Calculation {
    /// Any curves in the expression are those of `brain`.
    pub fn new(expression: Expr, brain: Brain) -> Self {
        Self {
            expression,
            brain,
            values: Vec::new(),
        }
    }

    /// A term with no value reads as NaN.
    pub fn holds(&mut self, read: &dyn Fn(Term) -> Option<f32>) -> bool {
        let mut calculator = Calculator {
            brain: self.brain.definition(),
            kernels: &self.brain.programs().kernels,
            values: &mut self.values,
        };
        calculator.evaluate(&self.expression, read).number.holds()
    }
}

impl Expr {
    /// The names of the built-in functions.
    pub fn functions() -> impl Iterator<Item = &'static str> + Clone {
        FUNCTIONS.into_iter().map(|(name, _)| name)
    }

    /// The words that cannot be names.
    pub const RESERVED: &[&str] = &token::RESERVED;

    /// Whether an expression reads this text as one word.
    pub fn is_identifier(text: &str) -> bool {
        token::is_identifier(text)
    }

    /// Each section, with each built-in name that a declaration there would hide.
    pub fn built_in_names() -> impl Iterator<Item = (&'static str, &'static str)> {
        let values = BUILT_IN.map(|(name, _)| [("inputs", name), ("constants", name)]);
        let curves = Self::functions().chain(["rising", "falling"]);
        let values = values.into_iter().flatten();
        values.chain(curves.map(|name| ("curves", name)))
    }
}

/// The number as an operator reads it.
#[inline]
pub fn flushed(number: f32) -> f32 {
    number.flushed()
}
