//! The files that are open, and the brains that they make. Nothing here is ever closed, so no edit is lost.

mod change;
mod draft;
mod layout;
mod saving;
mod sheet;
mod splice;
mod undo;

pub use change::{Change, Path, child, number, path};
pub use draft::{Draft, Remark, file_name};
pub use sheet::Sheet;

use appetite::BrainError;
use appetite::internals::document::Written;
use std::path::PathBuf;
use std::{fs, path as paths};
use undo::{Step, Undo};

/// Sheets and drafts go by their places here.
#[derive(Default)]
pub struct Desk {
    pub sheets: Vec<Sheet>,
    pub drafts: Vec<Draft>,
    pub undo: Undo,
    /// The sheets that the world is made from, which are watched as a brain's are.
    pub watched: Vec<usize>,
}

impl Desk {
    /// The sheet of a file on disk, which need not exist.
    pub fn open(&mut self, path: &paths::Path) -> usize {
        let path = paths::absolute(path).unwrap_or_else(|_| path.into());
        let identity = |path: &PathBuf| fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        let wanted = identity(&path);
        let mut sheets = self.sheets.iter();
        let known = sheets.position(|it| it.is_on_disk && identity(&it.path) == wanted);
        known.unwrap_or_else(|| self.add(Sheet::open(path)))
    }

    /// The sheet of a text that has no file. An earlier one of this name is kept if it has been edited.
    pub fn open_built_in(&mut self, path: &str, text: &str) -> usize {
        let sheet = Sheet::built_in(path.into(), text);
        let Some(known) = self.find_built_in(path) else {
            return self.add(sheet);
        };
        if !self.sheets[known].is_unsaved() && self.sheets[known].text != sheet.text {
            self.sheets[known] = sheet;
            self.rebuild_all_with(known);
        }
        known
    }

    /// The draft of the brain that a sheet holds.
    pub fn list(&mut self, sheet: usize) -> usize {
        let known = self.drafts.iter().position(|draft| draft.sheet == sheet);
        let draft = known.unwrap_or_else(|| {
            self.drafts.push(Draft {
                sheet,
                ..Draft::default()
            });
            self.rebuild(self.drafts.len() - 1);
            self.drafts.len() - 1
        });
        self.drafts[draft].is_listed = true;
        draft
    }

    /// Takes the built-in brains off the list, but for those that have been edited.
    pub fn tidy(&mut self) {
        for draft in &mut self.drafts {
            let sheet = &self.sheets[draft.sheet];
            draft.is_listed &= sheet.is_on_disk || sheet.is_unsaved();
        }
    }

    pub fn sheet_of(&self, draft: usize) -> &Sheet {
        &self.sheets[self.drafts[draft].sheet]
    }

    /// Makes all of the changes or none, as one step to undo.
    pub fn edit(&mut self, draft: usize, changes: &[Change]) -> Result<(), String> {
        let sheet = self.drafts[draft].sheet;
        let (Some(first), Some(mut text)) = (changes.first(), self.sheets[sheet].text.clone())
        else {
            return Ok(());
        };
        for change in changes {
            let changed = change.apply(&text, &mut |text| {
                self.merge(sheet, text, &mut Vec::new()).ok()
            });
            text = changed
                .ok_or("The file's layout leaves no room for this change. Make it under Text.")?;
        }
        self.write(sheet, text, Some(first.path()));
        Ok(())
    }

    /// Goes a step back, or forward again. Gives the draft that has changed.
    pub fn travel(&mut self, is_back: bool) -> Option<usize> {
        let mut changed = None;
        let swap = |Step { sheet, text }| {
            changed = Some(sheet);
            let text = self.sheets[sheet].text.replace(text).unwrap_or_default();
            Step { sheet, text }
        };
        if is_back {
            self.undo.undo(swap)
        } else {
            self.undo.redo(swap)
        }
        self.rebuild_all_with(changed?);
        changed.map(|sheet| self.list(sheet))
    }

    /// Takes in what text editors have done to the files.
    pub fn look(&mut self) {
        for sheet in 0..self.sheets.len() {
            let is_read = self.drafts.iter().any(|it| it.sheets.contains(&sheet));
            if (is_read || self.watched.contains(&sheet)) && self.sheets[sheet].look() {
                self.accept(sheet);
            }
        }
    }

    /// Picks between the studio's text and the disk's, which ends any contest. Taking the disk's can be undone.
    pub fn settle(&mut self, sheet: usize, takes_disk: bool) {
        self.sheets[sheet].is_contested = false;
        if let Some(saved) = self.sheets[sheet].saved.clone().filter(|_| takes_disk) {
            self.write(sheet, saved, None);
        }
    }

    fn accept(&mut self, sheet: usize) {
        match self.sheets[sheet].accept() {
            Some(text) => self.write(sheet, text, None),
            None => self.rebuild_all_with(sheet),
        }
    }

    fn write(&mut self, sheet: usize, text: String, key: Option<&[String]>) {
        let old = self.sheets[sheet].text.replace(text);
        if old == self.sheets[sheet].text {
            return;
        }
        // Undoing would give a scenario unsaved changes that nothing shows.
        let is_brain = self.drafts.iter().any(|it| it.sheets.contains(&sheet));
        if let Some(text) = old.filter(|_| is_brain) {
            self.undo.record(Step { sheet, text }, key);
        }
        self.rebuild_all_with(sheet);
    }

    fn add(&mut self, sheet: Sheet) -> usize {
        self.sheets.push(sheet);
        self.sheets.len() - 1
    }

    fn find_built_in(&self, path: &str) -> Option<usize> {
        let mut sheets = self.sheets.iter();
        sheets.position(|sheet| !sheet.is_on_disk && sheet.path == paths::Path::new(path))
    }

    fn rebuild_all_with(&mut self, sheet: usize) {
        for draft in 0..self.drafts.len() {
            if self.drafts[draft].sheets.contains(&sheet) {
                self.rebuild(draft);
            }
        }
    }

    fn rebuild(&mut self, draft: usize) {
        let sheet = self.drafts[draft].sheet;
        let mut sheets = vec![sheet];
        match self.text(sheet) {
            Ok(text) => {
                let written = self.merge(sheet, &text, &mut sheets);
                self.drafts[draft].update(written);
            }
            Err(cause) => {
                let message = format!("cannot read {}: {cause}", self.sheets[sheet].name());
                self.drafts[draft].errors = vec![Remark::plain(message)];
            }
        }
        self.drafts[draft].sheets = sheets;
    }

    /// Lays a text for a sheet over its includes, unsaved changes and all. Adds them to `used`.
    fn merge(
        &mut self,
        sheet: usize,
        text: &str,
        used: &mut Vec<usize>,
    ) -> Result<Written, BrainError> {
        let Sheet {
            path, is_on_disk, ..
        } = &self.sheets[sheet];
        let path = path.to_string_lossy().into_owned();
        let is_on_disk = *is_on_disk;
        Written::parse(&path, text, |include| {
            let sheet = match is_on_disk {
                true => self.open(include.as_ref()),
                false => self
                    .find_built_in(include)
                    .ok_or("save this brain to a folder first")?,
            };
            used.push(sheet);
            self.text(sheet).map(String::into_bytes)
        })
    }

    fn text(&self, sheet: usize) -> Result<String, String> {
        let Sheet { text, trouble, .. } = &self.sheets[sheet];
        text.clone()
            .ok_or_else(|| trouble.clone().unwrap_or_default())
    }
}
