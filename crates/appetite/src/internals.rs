//! For Appetite's own crates, which pin this one's exact version. Nothing here is stable.

/// A brain with every name resolved, for the analyses and the studio.
pub mod checked {
    pub use crate::curve::{Finish, Range, Shape};
    pub use crate::definition::{
        Action, Consideration, Definition, Expectation, Given, Hold, Variable,
    };
    pub use crate::expr::{Binary, Expr, Node, Term, Unary};
    pub use crate::keys::checked::{Checked, Effect};

    /// The checked form of a brain.
    pub fn definition(brain: &crate::Brain) -> &Definition {
        brain.definition()
    }
}

/// The very arithmetic that scores a brain.
pub mod math {
    use crate::Brain;
    pub use crate::curve::{Kernel, Pieces};
    use crate::definition::Consideration;
    pub use crate::hash::mix;
    pub use crate::score::{combine::compensate, routine::weigh};
    pub use crate::time::is_over;

    /// The score that one of a brain's considerations gives, a fraction `x` of the way along its range.
    pub fn response(brain: &Brain, consideration: &Consideration, x: f32) -> f32 {
        let mut calculator = crate::score::Calculator {
            brain: brain.definition(),
            kernels: &brain.programs().kernels,
            values: &mut Vec::new(),
        };
        calculator.respond(consideration, x)
    }
}

/// A brain as it is written, for editing it and for pointing at its lines.
pub mod document {
    pub use crate::file::lookup::{
        case_clashes, clash_warning, expectations, is_written, waived, warning,
    };
    pub use crate::file::tree::{Table, Value};
    pub use crate::file::write::{inline, key};
    pub use crate::file::written::Written;
}

/// What a brain file may hold: its keys, names and limits.
pub mod syntax {
    pub use crate::expr::token::{RESERVED, is_identifier};
    pub use crate::file::COMBINES;
    pub use crate::file::limits::{CURVE_ENTRIES, DECLARATIONS};
    pub use crate::file::lookup::built_in_names;
    pub use crate::keys::{BRAIN, Key, SHAPES, Type};
}

/// Reads another sort of TOML file, such as a scenario, and reports its mistakes as a brain's are.
pub mod reader {
    pub use crate::file::check::named::{Named, Section, help_for_unknown};
    pub use crate::file::check::record::Record;
    pub use crate::file::check::setting::{Setting, all};
    pub use crate::file::error::Code;
    pub use crate::file::report::Report;
    pub use crate::file::suggest::quoted;
    pub use crate::file::tree::Place;
    pub use crate::keys::{Format, Keys, keys};
}

/// Reads text, and writes files without losing anybody's work.
pub mod files {
    pub use crate::file::decode::{Encoding, decode};
    pub use crate::file::limits::BYTES;
    pub use crate::file::read;
    pub use crate::output::{FileKind, replace, resolve};
}

/// Scrubbing through a crowd's recording, and counting its memory.
pub mod crowd {
    #[cfg(feature = "script")]
    pub use crate::script::rerun::{Bookmark, Played, Rerun};

    /// The bytes that a crowd's event queue keeps. The queue grows to fit the busiest tick.
    pub fn event_queue_bytes(crowd: &crate::Crowd) -> usize {
        crowd.event_queue_bytes()
    }
}
