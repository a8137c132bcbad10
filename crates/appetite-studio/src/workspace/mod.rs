//! The files that are open, and the brains that they make. Nothing here is ever closed, so no edit is lost.

mod document;
mod draft;
mod renaming;
mod saving;
mod undo;

pub use appetite_tune::text::{Change, Path, child, number, path};
pub use document::Document;
pub use draft::{Diagnostic, Draft, file_name, parse_toml};
pub use renaming::Renamed;
pub use saving::create;

use appetite::internals::Written;
use appetite::{Brain, BrainError};
use std::path::PathBuf;
use std::{fs, path as paths};
use undo::{Step, Undo};

/// Documents and drafts are identified by their indices here.
#[derive(Default)]
pub struct Workspace {
    pub documents: Vec<Document>,
    pub drafts: Vec<Draft>,
    pub undo: Undo,
    /// The documents that the world is made from, which are watched like a brain's.
    pub watched: Vec<usize>,
}

impl Workspace {
    /// The document of a file on disk, which need not exist.
    pub fn open(&mut self, path: &paths::Path) -> usize {
        let path = paths::absolute(path).unwrap_or_else(|_| path.into());
        let identity = |path: &PathBuf| fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        let wanted = identity(&path);
        let mut documents = self.documents.iter();
        let known = documents.position(|it| it.is_on_disk && identity(&it.path) == wanted);
        known.unwrap_or_else(|| self.add(Document::open(path)))
    }

    /// The document of a text that has no file. An earlier document of this name is kept if it was edited.
    pub fn open_built_in(&mut self, path: &str, text: &str) -> usize {
        let document = Document::built_in(path.into(), text);
        let Some(known) = self.find_built_in(path) else {
            return self.add(document);
        };
        if !self.documents[known].is_unsaved() && self.documents[known].text != document.text {
            self.documents[known] = document;
            self.rebuild_all_with(known);
        }
        known
    }

    /// The draft of the brain that a document holds.
    pub fn list(&mut self, document: usize) -> usize {
        let known = self
            .drafts
            .iter()
            .position(|draft| draft.document == document);
        let draft = known.unwrap_or_else(|| {
            self.drafts.push(Draft {
                document,
                ..Draft::default()
            });
            self.rebuild(self.drafts.len() - 1);
            self.drafts.len() - 1
        });
        self.drafts[draft].is_listed = true;
        draft
    }

    /// Takes the unedited built-in brains off the list.
    pub fn unlist_unedited(&mut self) {
        for draft in &mut self.drafts {
            let document = &self.documents[draft.document];
            draft.is_listed &= document.is_on_disk || document.is_unsaved();
        }
    }

    pub fn document_of(&self, draft: usize) -> &Document {
        &self.documents[self.drafts[draft].document]
    }

    /// The document that a brain or an error gives this path for.
    pub fn document_at(&mut self, path: &paths::Path) -> usize {
        self.find_built_in(path).unwrap_or_else(|| self.open(path))
    }

    /// The document at a path from another's folder. `None` if that one is built in, and came with no such file.
    pub fn beside(&mut self, document: usize, path: &str) -> Option<usize> {
        let path = self.documents[document].path.parent()?.join(path);
        match self.documents[document].is_on_disk {
            true => Some(self.open(&path)),
            false => self.find_built_in(&path),
        }
    }

    /// The brain that a document holds now, unsaved changes and all.
    pub fn load(&mut self, document: usize) -> Result<Brain, BrainError> {
        match self.text(document) {
            Ok(text) => self.merge(document, &text, &mut Vec::new())?.to_brain(),
            // The library words why a file cannot be read.
            Err(_) => Brain::load(&self.documents[document].path),
        }
    }

    /// Makes all of the changes to these documents or none, as one step to undo.
    pub fn edit(&mut self, edits: &[(usize, Vec<Change>)]) -> Result<(), String> {
        let mut texts = Vec::new();
        for (document, changes) in edits {
            let mut text = self.text(*document)?;
            for change in changes {
                let changed = change.apply(&text, &mut |text| {
                    self.merge(*document, text, &mut Vec::new()).ok()
                });
                text = changed.ok_or(
                    "The file's layout leaves no room for this change. Make it under Text.",
                )?;
            }
            texts.push((*document, text));
        }
        let first = edits.iter().flat_map(|(_, changes)| changes).next();
        self.write(texts, first.map(Change::path));
        Ok(())
    }

    /// Undoes or redoes a step. Returns the drafts whose own files changed.
    pub fn undo_or_redo(&mut self, is_back: bool) -> Vec<usize> {
        let mut changed = Vec::new();
        self.undo.travel(is_back, |step| {
            changed.extend(step.iter().map(|(document, _)| *document));
            replace_texts(&mut self.documents, step)
        });
        changed.iter().for_each(|&it| self.rebuild_all_with(it));
        changed.retain(|&it| self.is_brain(it));
        changed.into_iter().map(|it| self.list(it)).collect()
    }

    /// Reloads the files that other programs have changed.
    pub fn poll(&mut self) {
        for document in 0..self.documents.len() {
            if (self.is_brain(document) || self.watched.contains(&document))
                && self.documents[document].poll()
            {
                self.accept(document);
            }
        }
    }

    /// Ends a conflict by keeping the studio's text or taking the disk's. Taking the disk's can be undone.
    pub fn resolve(&mut self, document: usize, takes_disk: bool) {
        self.documents[document].has_conflict = false;
        if let Some(saved) = self.documents[document]
            .saved
            .clone()
            .filter(|_| takes_disk)
        {
            self.write(vec![(document, saved)], None);
        }
    }

    /// Reloads a file if it has changed, without waiting for a poll.
    fn refresh(&mut self, document: usize) {
        self.documents[document].reread();
        if self.documents[document].is_stale() {
            self.accept(document);
        }
    }

    fn accept(&mut self, document: usize) {
        // A scenario that only a text editor has changed is none of Undo's business.
        let can_undo = self.is_brain(document) || self.undo.concerns(document);
        match self.documents[document].accept() {
            Some(text) if can_undo => return self.write(vec![(document, text)], None),
            Some(text) => self.documents[document].text = Some(text),
            None => {}
        }
        self.rebuild_all_with(document);
    }

    fn write(&mut self, mut texts: Step, key: Option<&[String]>) {
        texts.retain(|(document, text)| self.documents[*document].text.as_ref() != Some(text));
        let changed = Vec::from_iter(texts.iter().map(|(document, _)| *document));
        self.undo
            .record(replace_texts(&mut self.documents, texts), key);
        changed.into_iter().for_each(|it| self.rebuild_all_with(it));
    }

    fn is_brain(&self, document: usize) -> bool {
        self.drafts
            .iter()
            .any(|it| it.documents.contains(&document))
    }

    fn add(&mut self, document: Document) -> usize {
        self.documents.push(document);
        self.documents.len() - 1
    }

    fn find_built_in(&self, path: impl AsRef<paths::Path>) -> Option<usize> {
        let mut documents = self.documents.iter();
        documents.position(|document| !document.is_on_disk && document.path == path.as_ref())
    }

    fn rebuild_all_with(&mut self, document: usize) {
        for draft in 0..self.drafts.len() {
            if self.drafts[draft].documents.contains(&document) {
                self.rebuild(draft);
            }
        }
    }

    fn rebuild(&mut self, draft: usize) {
        let document = self.drafts[draft].document;
        let mut documents = vec![document];
        match self.text(document) {
            Ok(text) => {
                let written = self.merge(document, &text, &mut documents);
                self.drafts[draft].update(written);
            }
            Err(cause) => {
                let message = format!("cannot read {}: {cause}", self.documents[document].name());
                self.drafts[draft].errors = vec![Diagnostic::plain(message)];
            }
        }
        self.drafts[draft].documents = documents;
    }

    /// Merges a document's text with its includes, unsaved changes and all. Adds the includes to `used`.
    fn merge(
        &mut self,
        document: usize,
        text: &str,
        used: &mut Vec<usize>,
    ) -> Result<Written, BrainError> {
        let Document {
            path, is_on_disk, ..
        } = &self.documents[document];
        let path = path.to_string_lossy().into_owned();
        let is_on_disk = *is_on_disk;
        Written::unpack(&path, text.as_bytes(), &mut |include| {
            let document = match is_on_disk {
                true => self.open(include.as_ref()),
                false => self
                    .find_built_in(include)
                    .ok_or("save this brain to a folder first")?,
            };
            used.push(document);
            self.text(document).map(String::into_bytes)
        })
    }

    fn text(&self, document: usize) -> Result<String, String> {
        let Document { text, problem, .. } = &self.documents[document];
        text.clone()
            .ok_or_else(|| problem.clone().unwrap_or_default())
    }
}

/// Returns the texts that were there.
fn replace_texts(documents: &mut [Document], texts: Step) -> Step {
    let replace = |(index, text): (usize, String)| {
        let document = &mut documents[index];
        document.version += 1;
        Some((index, document.text.replace(text)?))
    };
    texts.into_iter().filter_map(replace).collect()
}
