//! For Appetite's own crates, which pin this one's exact version. Nothing here is stable.

use crate::file::lookup;
use crate::{Brain, BrainError, Crowd, Mistake};

// What it takes to read another sort of TOML file, and report its mistakes as a brain's are.
pub use crate::file::check::named::{Named, Section, help_for_unknown};
pub use crate::file::check::record::Record;
pub use crate::file::check::setting::{Setting, all};
pub use crate::file::error::Code;
pub use crate::file::report::Report;
pub use crate::file::suggest::quoted;
pub use crate::file::tree::{Place, Table, Value};
pub use crate::keys::{Format, Keys, keys};

// What it takes to read an engine's file, and write curves that a brain accepts.
pub use crate::expr::token::{RESERVED, is_identifier};
pub use crate::file::decode::{Encoding, decode};
pub use crate::file::limits::{BYTES, CURVE_ENTRIES, DECLARATIONS};

// What it takes to reason about a brain, by the very arithmetic that scores it.
pub use crate::curve::{Finish, Kernel, Pieces, Range, Shape};
pub use crate::definition::{Action, Definition, Expectation, Given, Hold, Variable};
pub use crate::expr::{Binary, Expr, Node, Term, Unary};
pub use crate::file::lookup::{ListedExpectation, built_in_names};
pub use crate::file::merge::CaseClash;
pub use crate::hash::mix;
pub use crate::score::{combine::compensate, stage::weigh};
pub use crate::time::is_over;

// What it takes to write a file, and lose nobody's work.
pub use crate::output::{FileKind, replace, resolve};

// What it takes to edit a brain, and to scrub through a recording.
pub use crate::definition::Consideration;
pub use crate::file::COMBINES;
pub use crate::file::read;
pub use crate::file::write::{inline, key};
pub use crate::file::written::Written;
pub use crate::keys::checked::{Checked, Effect};
pub use crate::keys::{BRAIN, Key, SHAPES, Type};
#[cfg(feature = "script")]
pub use crate::script::rerun::{Bookmark, Played, Rerun};

/// The score that one of a brain's considerations gives, a fraction `x` of the way along its range.
pub fn response(brain: &Brain, consideration: &Consideration, x: f32) -> f32 {
    let mut calculator = crate::score::Calculator {
        brain: brain.definition(),
        kernels: &brain.programs().kernels,
        values: &mut Vec::new(),
    };
    calculator.respond(consideration, x)
}

/// A brain with every name resolved.
pub fn definition(brain: &Brain) -> &Definition {
    brain.definition()
}

/// Whether a brain's files give a key. A path is a list of keys, and an item of a list goes by its number.
pub fn is_written(brain: &Brain, path: &[&str]) -> bool {
    lookup::is_written(brain.document(), path)
}

/// A warning that points at as much of the path as was written.
pub fn warning(
    brain: &Brain,
    path: &[&str],
    code: &'static str,
    message: &str,
    help: &str,
) -> Mistake {
    lookup::warning(brain.document(), path, code, message, help)
}

/// The names that differ from an included one only by letter case.
pub fn case_clashes(brain: &Brain) -> &[CaseClash] {
    lookup::case_clashes(brain.document())
}

/// A warning that points at the name in a clash.
pub fn clash_warning(
    brain: &Brain,
    clash: &CaseClash,
    code: &'static str,
    message: &str,
    help: &str,
) -> Mistake {
    lookup::clash_warning(brain.document(), clash, code, message, help)
}

/// A brain's own expectations, and then those that it inherits. The path to each is `expect` and its place here.
pub fn expectations(brain: &Brain) -> Vec<ListedExpectation<'_>> {
    lookup::expectations(brain)
}

/// The names of the expectations that a brain does not inherit, since some layer waives them.
pub fn waived(brain: &Brain) -> impl Iterator<Item = &str> {
    lookup::waived(brain.document())
}

/// The bytes that a crowd's event queue keeps, for counting memory. It grows to fit the busiest tick.
pub fn event_queue_bytes(crowd: &Crowd) -> usize {
    crowd.event_queue_bytes()
}

impl Written {
    /// The brain that it makes.
    pub fn check(&self) -> Result<Brain, BrainError> {
        Brain::new(self.0.clone())
    }
}
