//! A brain's file on disk, which is never written over once somebody else has changed it.

use crate::text::{decode, encode};
use crate::{Edit, TuneError};
use appetite::internals::{Written, replace};
use appetite::{Brain, BrainError};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// A brain with the bytes of its file and its includes, as they were read.
pub struct BrainFile {
    path: PathBuf,
    brain: Brain,
    text: String,
    contents: BTreeMap<PathBuf, Vec<u8>>,
}

/// A brain's own file after some edits.
#[non_exhaustive]
pub struct Edited {
    /// The whole file.
    pub text: String,
    /// What the text loads as, with its includes.
    pub brain: Brain,
}

impl BrainFile {
    /// Reads a brain as [`Brain::load`] does.
    pub fn open(path: &Path) -> Result<Self, BrainError> {
        let read = |brain: &Brain| {
            let read = |file: &PathBuf| Some((file.clone(), Written::read_file(file).ok()?));
            BTreeMap::from_iter(brain.files().iter().filter_map(read))
        };
        // The bytes are the brain's only if they are the same before and after it is loaded.
        let mut contents = read(&Brain::load(path)?);
        loop {
            let brain = Brain::load(path)?;
            let before = std::mem::replace(&mut contents, read(&brain));
            if before == contents {
                let text = contents.get(path).and_then(|bytes| decode(bytes).ok());
                return Ok(Self {
                    path: path.into(),
                    text: text.unwrap_or_default(),
                    brain,
                    contents,
                });
            }
        }
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The brain as it was read.
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// The brain's own file, with `\n` for each line ending.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Makes edits in a copy of the text. What is inherited is overridden there.
    pub fn edited(&self, edits: &[Edit]) -> Result<Edited, TuneError> {
        let mut text = self.text.clone();
        for edit in edits {
            for change in edit.changes() {
                let changed = change.apply(&text, &mut |text| self.merge(text).ok());
                text = changed.ok_or_else(|| TuneError::NoRoom(edit.new_line()))?;
            }
        }
        let brain = self.merge(&text)?.to_brain()?;
        Ok(Edited { text, brain })
    }

    /// Replaces the brain's own file atomically, keeping its encoding and its line endings.
    pub fn write(&self, edited: &Edited) -> Result<(), TuneError> {
        self.check_unchanged()?;
        self.check_writable()?;
        let old = self.contents.get(&self.path).map_or(&[][..], Vec::as_slice);
        replace(&self.path, &encode(&edited.text, old)).map_err(|cause| self.unwritable(cause))
    }

    /// Fails if the file or one of its includes is no longer as it was read.
    pub fn check_unchanged(&self) -> Result<(), TuneError> {
        let mut files = self.contents.iter();
        match files.find(|(file, bytes)| Written::read_file(file).as_ref() != Ok(bytes)) {
            Some((file, _)) => Err(TuneError::Changed(file.display().to_string())),
            None => Ok(()),
        }
    }

    /// Fails if the file is read-only, which is worth knowing before a long search.
    pub fn check_writable(&self) -> Result<(), TuneError> {
        match fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly()) {
            true => Err(self.unwritable("it is read-only")),
            false => Ok(()),
        }
    }

    fn unwritable(&self, cause: impl ToString) -> TuneError {
        TuneError::Unwritable {
            path: self.path.display().to_string(),
            cause: cause.to_string(),
        }
    }

    fn merge(&self, text: &str) -> Result<Written, BrainError> {
        let path = self.path.to_string_lossy();
        Written::unpack(&path, text.as_bytes(), &mut |include| {
            let mut files = self.contents.iter();
            match files.find(|(file, _)| plain(file) == plain(include.as_ref())) {
                Some((_, bytes)) => Ok(bytes.clone()),
                None => Written::read_file(include.as_ref()),
            }
        })
    }
}

/// A path with each `.` and `..` worked out, as a resolver is given it.
pub(crate) fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}
