//! Collects the mistakes of one load.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::sync::Arc;

use super::{BrainError, Code, Mistake, Place, limits, suggest};
use crate::keys::Format;

pub(super) struct Source {
    /// What messages call the source: its path, if it has one.
    pub name: String,
    pub text: String,
}

/// All that a load has read.
#[derive(Clone, Default)]
pub(super) struct Sources {
    /// [`Place::source`] is an index into this list.
    pub texts: Vec<Arc<Source>>,
    /// Every file, including unreadable ones, which a watcher must wait for.
    pub files: Vec<PathBuf>,
}

impl Sources {
    pub fn get(&self, place: Place) -> Option<&Source> {
        Some(&self.texts[place.source? as usize])
    }

    /// Gives a mistake its file and line. A place in no file counts as the top file.
    pub fn locate(&self, mistake: Mistake, place: Place) -> Mistake {
        match self.get(place) {
            Some(source) => mistake.in_file(&source.name).at(&source.text, place),
            None => mistake.in_file(self.texts.first().map_or("", |source| &source.name)),
        }
    }
}

/// Takes mistakes through a shared reference, so that every value being read can carry one.
pub struct Report {
    pub(super) format: Format,
    pub(super) sources: Sources,
    mistakes: RefCell<Vec<Mistake>>,
    left_out: Cell<usize>,
    /// The files that a nested load has read, such as a scenario's brains.
    other_files: RefCell<Vec<PathBuf>>,
}

impl Report {
    pub(super) fn new(format: Format, sources: Sources) -> Self {
        Self {
            format,
            sources,
            mistakes: RefCell::default(),
            left_out: Cell::new(0),
            other_files: RefCell::default(),
        }
    }

    pub fn add_source(&mut self, name: &str, text: String) -> u32 {
        let name = name.to_owned();
        self.sources.texts.push(Arc::new(Source { name, text }));
        self.sources.texts.len() as u32 - 1
    }

    /// The text at a place, as it was written.
    pub fn written(&self, place: Place) -> &str {
        let text = self.sources.get(place).map(|source| &source.text);
        text.and_then(|text| text.get(place.span())).unwrap_or("")
    }

    /// The line that a place begins on, from 1.
    #[cfg(feature = "internals")]
    pub fn line(&self, place: Place) -> usize {
        let text = self.sources.get(place).map_or("", |source| &source.text);
        let before = text.get(..place.span().start).unwrap_or("");
        before.matches('\n').count() + 1
    }

    pub fn add(&self, code: Code, place: Place, message: impl AsRef<str>, help: impl AsRef<str>) {
        if self.is_full() {
            return self.left_out.update(|count| count + 1);
        }
        let mistake = Mistake::new(code, message.as_ref(), help.as_ref());
        let mistake = self.sources.locate(mistake, place);
        self.mistakes.borrow_mut().push(mistake);
    }

    /// Adds a mistake that has no line, such as that a file is unreadable.
    pub fn add_to_file(&self, code: Code, file: &str, message: &str, help: &str) {
        let mistake = Mistake::new(code, message, help).in_file(file);
        self.mistakes.borrow_mut().push(mistake);
    }

    /// Takes in the mistakes of another file, which is named at `place`.
    #[cfg(feature = "internals")]
    pub fn adopt(&self, place: Place, error: BrainError) {
        self.left_out.update(|count| count + error.left_out);
        for mut mistake in error.mistakes {
            mistake.place = place;
            if self.is_full() {
                self.left_out.update(|count| count + 1);
            } else {
                self.mistakes.borrow_mut().push(mistake);
            }
        }
    }

    /// Notes files that a nested load has read, since a change to them may mend a mistake.
    #[cfg(feature = "internals")]
    pub fn depend_on(&self, files: &[PathBuf]) {
        self.other_files.borrow_mut().extend_from_slice(files);
    }

    /// The known name nearest to `word`. Searches stop once mistakes are only being counted.
    pub fn nearest<'a>(&self, word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        (!self.is_full()).then(|| suggest::nearest(word, known))?
    }

    /// The nearest known name, or else the `advice` and what there is to choose from.
    pub fn help_for_unknown<'a>(
        &self,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
        advice: &str,
    ) -> String {
        match self.nearest(name, known.clone()) {
            Some(meant) if meant.to_lowercase() == name.to_lowercase() => {
                format!("did you mean `{meant}`? Names are case-sensitive")
            }
            Some(meant) => format!("did you mean `{meant}`?"),
            None if self.is_full() || known.clone().next().is_none() => advice.to_owned(),
            None => format!("{advice}, or use one of {}", suggest::listed(known)),
        }
    }

    /// An empty report on the same files.
    pub(super) fn fresh(&self) -> Self {
        Self::new(self.format, self.sources.clone())
    }

    /// How many mistakes there are, including any past the limit.
    pub(super) fn count(&self) -> usize {
        self.mistakes.borrow().len() + self.left_out.get()
    }

    /// The mistake that was added at this index, or a stand-in for a mistake past the limit.
    pub(super) fn nth(&self, index: usize) -> Mistake {
        match self.mistakes.borrow().get(index) {
            Some(mistake) => mistake.clone(),
            None => Mistake::new(
                Code::Limit,
                "there are too many mistakes to show each",
                "mend the earlier ones first",
            ),
        }
    }

    pub fn is_full(&self) -> bool {
        self.mistakes.borrow().len() >= limits::MISTAKES
    }

    pub(super) fn finish(self) -> Result<Sources, BrainError> {
        let mut mistakes = self.mistakes.into_inner();
        if mistakes.is_empty() {
            return Ok(self.sources);
        }
        mistakes.sort_by_key(|mistake| mistake.place);
        Err(BrainError {
            mistakes,
            left_out: self.left_out.get(),
            files: [self.sources.files, self.other_files.into_inner()].concat(),
        })
    }
}
