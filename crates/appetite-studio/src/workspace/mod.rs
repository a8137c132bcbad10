//! The files that are open, and the brains that they make. Nothing here is ever closed, so no edit is lost.

mod change;
mod document;
mod draft;
mod layout;
mod saving;
mod splice;
mod undo;

pub use change::{Change, Path, child, number, path};
pub use document::Document;
pub use draft::{Diagnostic, Draft, file_name};

use appetite::BrainError;
use appetite::internals::Written;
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

    /// Makes all of the changes or none, as one step to undo.
    pub fn edit(&mut self, draft: usize, changes: &[Change]) -> Result<(), String> {
        let document = self.drafts[draft].document;
        let (Some(first), Some(mut text)) =
            (changes.first(), self.documents[document].text.clone())
        else {
            return Ok(());
        };
        for change in changes {
            let changed = change.apply(&text, &mut |text| {
                self.merge(document, text, &mut Vec::new()).ok()
            });
            text = changed
                .ok_or("The file's layout leaves no room for this change. Make it under Text.")?;
        }
        self.write(document, text, Some(first.path()));
        Ok(())
    }

    /// Undoes or redoes a step. Returns the draft that changed.
    pub fn undo_or_redo(&mut self, is_back: bool) -> Option<usize> {
        let mut changed = None;
        let swap = |Step { document, text }| {
            changed = Some(document);
            let text = self.documents[document]
                .text
                .replace(text)
                .unwrap_or_default();
            Step { document, text }
        };
        self.undo.travel(is_back, swap);
        self.rebuild_all_with(changed?);
        changed.map(|document| self.list(document))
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
            self.write(document, saved, None);
        }
    }

    fn accept(&mut self, document: usize) {
        match self.documents[document].accept() {
            Some(text) => self.write(document, text, None),
            None => self.rebuild_all_with(document),
        }
    }

    fn write(&mut self, document: usize, text: String, key: Option<&[String]>) {
        let old = self.documents[document].text.replace(text);
        if old == self.documents[document].text {
            return;
        }
        // Undoing would give a scenario unsaved changes that nothing shows.
        if let Some(text) = old.filter(|_| self.is_brain(document)) {
            self.undo.record(Step { document, text }, key);
        }
        self.rebuild_all_with(document);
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

    fn find_built_in(&self, path: &str) -> Option<usize> {
        let mut documents = self.documents.iter();
        documents
            .position(|document| !document.is_on_disk && document.path == paths::Path::new(path))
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
