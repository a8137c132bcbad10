//! One file: its text in the studio, and what is known of it on disk.

use appetite::internals::{Encoding, Written, replace};
use appetite_tune::text::{decode, encode};
use std::fs;
use std::path::PathBuf;

type OnDisk = Result<Vec<u8>, String>;

pub struct Document {
    pub path: PathBuf,
    /// False for a text that is built in or came from a recording. `path` is then only a name.
    pub is_on_disk: bool,
    /// `None` until the file could be read.
    pub text: Option<String>,
    /// The text as it was last read or written.
    pub saved: Option<String>,
    /// Why the file cannot be read just now.
    pub problem: Option<String>,
    /// The file changed on disk while it had unsaved changes, and the user has yet to pick a version.
    pub has_conflict: bool,
    /// Counts the changes, here and on disk.
    pub version: u64,
    /// The bytes that `saved` came from.
    accepted: OnDisk,
    /// The bytes that the last poll found.
    last_read: OnDisk,
}

impl Document {
    pub fn built_in(path: PathBuf, text: &str) -> Self {
        let text = Encoding::decode_file(text.as_bytes()).ok();
        Self {
            path,
            is_on_disk: false,
            saved: text.clone(),
            text,
            problem: None,
            has_conflict: false,
            version: 0,
            accepted: Ok(Vec::new()),
            last_read: Ok(Vec::new()),
        }
    }

    pub fn open(path: PathBuf) -> Self {
        let mut document = Self {
            is_on_disk: true,
            last_read: Written::read_file(&path),
            text: None,
            saved: None,
            ..Self::built_in(path, "")
        };
        document.text = document.accept();
        document
    }

    pub fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into()
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.saved
    }

    /// Whether the file has changed on disk. A change counts once two polls in a row have seen it, so that
    /// a file is never taken from an editor that is halfway through writing it.
    pub fn poll(&mut self) -> bool {
        let is_steady = !self.reread();
        is_steady && self.is_stale()
    }

    /// Reads the file, and says whether it differs from the last reading.
    pub fn reread(&mut self) -> bool {
        self.is_on_disk && {
            let now = Written::read_file(&self.path);
            std::mem::replace(&mut self.last_read, now) != self.last_read
        }
    }

    pub fn is_stale(&self) -> bool {
        self.last_read != self.accepted
    }

    /// Accepts the last reading. Returns its text, if that can replace the studio's with no loss.
    pub fn accept(&mut self) -> Option<String> {
        self.accepted = self.last_read.clone();
        self.version += 1;
        let read = self.accepted.clone().and_then(|bytes| decode(&bytes));
        self.problem = read.as_ref().err().cloned();
        let read = Some(read.ok()?);
        let would_lose = self.is_unsaved() && self.text != read;
        self.has_conflict = would_lose && (self.has_conflict || self.saved != read);
        self.saved = read;
        self.saved.clone().filter(|_| !would_lose)
    }

    /// Replaces the file atomically, keeping its encoding and its commonest line ending.
    pub fn save(&mut self) -> Result<(), String> {
        if let Ok(file) = fs::metadata(&self.path) {
            if let Some(problem) = &self.problem {
                return Err(format!("what is there now cannot be read: {problem}"));
            } else if file.permissions().readonly() {
                return Err("it is read-only".into());
            }
        }
        let bytes = self.to_bytes();
        replace(&self.path, &bytes).map_err(|cause| cause.to_string())?;
        self.mark_saved(bytes);
        Ok(())
    }

    pub fn mark_saved(&mut self, bytes: Vec<u8>) {
        self.last_read = Ok(bytes);
        self.is_on_disk = true;
        self.accept();
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let old = self.accepted.as_deref().unwrap_or_default();
        encode(self.text.as_deref().unwrap_or_default(), old)
    }
}
