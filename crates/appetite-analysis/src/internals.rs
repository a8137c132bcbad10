//! For Appetite's own crates. Nothing here is stable.

pub use crate::contradiction::{Contradiction, contradictions, shared_situation};
pub use crate::diff::Situations;

/// For drawing another picture in the style of a map.
pub mod svg {
    pub use crate::svg::{FAINT, Text, begin, is_titled, wrapped};
}

use appetite::internals::{Definition, Term};

/// Whether an input, or a value of this kind, is declared a flag or serves as one.
pub fn is_flag(brain: &Definition, kind: Option<usize>, term: Term) -> bool {
    crate::landmarks::is_flag(brain, kind, term)
}
