//! Writes the open files to disk, and never over something that the user has not seen.

use super::{Document, Workspace};
use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};

impl Workspace {
    pub fn unsaved(&self) -> impl Iterator<Item = &Document> {
        self.documents
            .iter()
            .filter(|document| document.is_unsaved())
    }

    /// Saves each file that has a path on disk. A file that has just changed there gets a conflict instead.
    pub fn save(&mut self) -> Result<(), String> {
        let mut failures = Vec::new();
        for index in 0..self.documents.len() {
            let document = &self.documents[index];
            if !document.is_on_disk || !document.is_unsaved() {
                continue;
            }
            self.refresh(index);
            let document = &mut self.documents[index];
            if !document.has_conflict
                && let Err(cause) = document.save()
            {
                failures.push(format!("{} was not saved: {cause}.", document.name()));
            }
        }
        match failures.is_empty() {
            true => Ok(()),
            false => {
                Err(failures.join(" ")
                    + " Your changes are still here: File > Save a copy keeps them.")
            }
        }
    }

    /// Tries to write each unsaved file to a temporary folder of its own, and returns the paths.
    pub fn rescue(&self) -> Vec<PathBuf> {
        let write = |document: &Document| {
            let folder = tempfile::Builder::new()
                .prefix("appetite-rescued-")
                .tempdir()
                .ok()?;
            let path = folder.keep().join(document.name());
            fs::write(&path, document.to_bytes()).ok().map(|()| path)
        };
        self.unsaved().filter_map(write).collect()
    }

    /// Writes a document and its group to a folder, or nothing if any of the files exists.
    /// Built-in documents belong to their new files from now on.
    pub fn save_into(&mut self, document: usize, folder: &Path) -> Result<(), String> {
        let folder = path::absolute(folder).map_err(|_| "Name a folder.")?;
        let group = self.group(document, &folder);
        if let Some((_, taken)) = group
            .iter()
            .find(|(_, path)| path.symlink_metadata().is_ok())
        {
            let taken = taken.display();
            return Err(format!(
                "{taken} is there already, so nothing was written. Name another folder."
            ));
        }
        let mut made = Vec::new();
        for (document, path) in &group {
            if let Err(failure) = create(path, &self.documents[*document].to_bytes()) {
                made.into_iter()
                    .for_each(|path| drop(fs::remove_file(path)));
                return Err(failure);
            }
            made.push(path);
        }
        for (document, path) in group {
            let document = &mut self.documents[document];
            if !document.is_on_disk {
                document.path = path;
                document.mark_saved(document.to_bytes());
            }
        }
        (0..self.drafts.len()).for_each(|draft| self.rebuild(draft));
        Ok(())
    }

    /// A file and its includes, or all of a demo's built-in files, each with its path under `folder`.
    fn group(&self, document: usize, folder: &Path) -> Vec<(usize, PathBuf)> {
        let lead = &self.documents[document];
        let draft = self.drafts.iter().find(|draft| draft.document == document);
        let belongs = |&(index, it): &(usize, &Document)| match lead.is_on_disk {
            true => {
                it.text.is_some() && draft.is_some_and(|draft| draft.documents.contains(&index))
            }
            false => !it.is_on_disk && it.path.parent() == lead.path.parent(),
        };
        let plain = |it: &Document| {
            let resolved = fs::canonicalize(&it.path).ok().filter(|_| it.is_on_disk);
            resolved.unwrap_or(it.path.clone())
        };
        let group = self.documents.iter().enumerate().filter(belongs);
        let group = Vec::from_iter(group.map(|(index, it)| (index, plain(it))));
        let lead = plain(lead);
        let root = lead
            .ancestors()
            .skip(1)
            .find(|root| group.iter().all(|(_, path)| path.starts_with(root)));
        let inside = |(index, path): &(usize, PathBuf)| {
            let rest = root.and_then(|root| path.strip_prefix(root).ok());
            (
                *index,
                folder.join(rest.map_or(self.documents[*index].name().into(), PathBuf::from)),
            )
        };
        group.iter().map(inside).collect()
    }
}

/// Writes a file that is not there yet.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let made = fs::create_dir_all(folder).and_then(|()| File::create_new(path));
    let written = made.and_then(|mut file| {
        file.write_all(bytes)
            .inspect_err(|_| drop(fs::remove_file(path)))
    });
    written.map_err(|cause| match path.symlink_metadata() {
        Ok(_) => format!(
            "{} is there already, so nothing was written.",
            path.display()
        ),
        Err(_) => format!("Cannot write {}: {cause}.", path.display()),
    })
}
