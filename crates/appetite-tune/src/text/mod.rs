//! Changes to the text of a brain's file, which leave its comments and layout as they are.

mod change;
mod encoding;
mod layout;
mod splice;

pub use change::{Change, Merge, Path, child, number, path};
pub use encoding::{decode, encode};
