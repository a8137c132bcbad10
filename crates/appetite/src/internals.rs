//! For Appetite's own crates, which pin this one's exact version. Nothing here is stable.

// What it takes to read another sort of TOML file, and report its mistakes as a brain's are.
pub use crate::file::check::named::{Named, Section, help_for_unknown};
pub use crate::file::check::record::Record;
pub use crate::file::check::setting::{Setting, all};
pub use crate::file::error::Code;
pub use crate::file::keys::{Format, Keys, keys};
pub use crate::file::report::Report;
pub use crate::file::suggest::quoted;
pub use crate::file::tree::{Place, Table, Value};
