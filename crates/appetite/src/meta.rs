//! The game's own notes in a brain file.

/// A value under a `meta` key, handed to the game untouched.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Meta {
    /// Keys and values, in file order.
    Table(Vec<(String, Meta)>),
}
