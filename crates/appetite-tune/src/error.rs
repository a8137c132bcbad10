//! Why an edit could not be made or saved.

use appetite::BrainError;

/// Why an edit could not be made or saved. No file has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// Something to keep is not in the brain.
    #[error("there is no `{path}` to keep: {help}")]
    UnknownKeep {
        /// As it was given.
        path: String,
        /// What may have been meant.
        help: String,
    },
    /// The file's layout leaves no room for an edit.
    #[error("the file's layout leaves no room for `{0}`: write a layer instead")]
    NoRoom(String),
    /// The edited text does not load, as when it has grown past a limit.
    #[error(transparent)]
    Brain(#[from] BrainError),
    /// A file was edited by somebody else after it was read.
    #[error("{0} has changed since it was read, so nothing was written: tune it again")]
    Changed(String),
    /// The file is read-only, or the system refused.
    #[error("cannot write {path}: {cause}")]
    Unwritable {
        /// The file.
        path: String,
        /// Why not.
        cause: String,
    },
}
