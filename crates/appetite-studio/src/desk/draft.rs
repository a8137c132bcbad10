//! A brain that is open: what is written, the last of it that made sense, and what is wrong now.

use super::Path;
use appetite::internals::document::Written;
use appetite::{Brain, BrainError, Mistake};

#[derive(Default)]
pub struct Draft {
    /// Its own file.
    pub sheet: usize,
    /// That and all that it includes, or tries to.
    pub sheets: Vec<usize>,
    pub is_listed: bool,
    /// `None` while some file of it is not TOML.
    pub written: Option<Written>,
    /// The last that had no errors.
    pub brain: Option<Brain>,
    pub errors: Vec<Remark>,
    /// Counts the changes to `brain`.
    pub revision: u64,
}

/// An error or a warning, and the key that it stands at.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub path: Path,
    pub is_error: bool,
    pub message: String,
    pub help: String,
    /// Such as `guard.toml, line 14`.
    pub place: String,
}

impl Draft {
    pub fn update(&mut self, written: Result<Written, BrainError>) {
        self.written = written.as_ref().ok().cloned();
        self.errors.clear();
        match written.and_then(|written| written.check()) {
            Ok(brain) => (self.brain, self.revision) = (Some(brain), self.revision + 1),
            Err(error) => self.errors = Remark::errors(&error, self.written.as_ref()),
        }
    }

    /// The brain, if it is just what is written now.
    pub fn sound(&self) -> Option<&Brain> {
        self.brain.as_ref().filter(|_| self.errors.is_empty())
    }
}

impl Remark {
    pub fn errors(error: &BrainError, written: Option<&Written>) -> Vec<Self> {
        let mistakes = error.mistakes().iter();
        mistakes.map(|it| Self::new(it, written, true)).collect()
    }

    pub fn new(mistake: &Mistake, written: Option<&Written>, is_error: bool) -> Self {
        let line = mistake.line().map(|line| format!(", line {line}"));
        Self {
            path: written.map_or(Vec::new(), |written| written.path_of(mistake)),
            is_error,
            message: mistake.message().into(),
            help: mistake.help().into(),
            place: format!("{}{}", file_name(mistake.file()), line.unwrap_or_default()),
        }
    }

    /// An error that concerns no key.
    pub fn plain(message: String) -> Self {
        Self {
            path: Vec::new(),
            is_error: true,
            message,
            help: String::new(),
            place: String::new(),
        }
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
