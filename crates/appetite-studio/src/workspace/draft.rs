//! An open brain: its present text, its last valid version, and its errors.

use super::Path;
use appetite::internals::Written;
use appetite::{Brain, BrainError, Mistake};

#[derive(Default)]
pub struct Draft {
    /// The brain's own file.
    pub document: usize,
    /// The brain's own file, and every file that it includes or tries to.
    pub documents: Vec<usize>,
    pub is_listed: bool,
    /// `None` while one of the files is not TOML.
    pub written: Option<Written>,
    /// The last version that had no errors.
    pub brain: Option<Brain>,
    pub errors: Vec<Diagnostic>,
    /// Counts the changes to `brain`.
    pub revision: u64,
}

/// An error or a warning, and the key that it stands at.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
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
        match written.and_then(|written| written.to_brain()) {
            Ok(brain) => (self.brain, self.revision) = (Some(brain), self.revision + 1),
            Err(error) => self.errors = Diagnostic::errors(&error, self.written.as_ref()),
        }
    }

    /// The brain, unless the present text has errors.
    pub fn valid_brain(&self) -> Option<&Brain> {
        self.brain.as_ref().filter(|_| self.errors.is_empty())
    }
}

impl Diagnostic {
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

/// The keys of a text that includes no file. `None` if the text is not TOML.
pub fn parse_toml(text: &str) -> Option<Written> {
    Written::unpack("", text.as_bytes(), &mut |_| Err(String::new())).ok()
}
