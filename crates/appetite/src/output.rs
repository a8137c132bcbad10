//! Writes files, and never over somebody's own work.
//!
//! Whatever Appetite writes may replace only an empty file, or a file of the same kind.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

/// How much of a file is read to tell its kind.
const HEAD_BYTES: u64 = 1024;
/// The most symbolic links in a row, which is as many as Linux follows.
const MOST_LINKS: usize = 40;

/// A kind of file that Appetite writes.
pub struct FileKind {
    /// For messages: "an Appetite save".
    pub name: &'static str,
    /// Whether a file that begins with these bytes is of this kind, whichever release wrote it.
    pub recognizes: fn(&[u8]) -> bool,
}

impl FileKind {
    /// Replaces a file whole or not at all.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.may_replace(path)?;
        replace(path, bytes)
    }

    /// Finds out before some long work whether [`Self::write`] would be refused. Changes nothing.
    #[cfg(feature = "internals")]
    pub fn check(&self, path: &Path) -> io::Result<()> {
        self.may_replace(path)?;
        let (_, temporary) = create_temporary(&destination(path)?)?;
        fs::remove_file(temporary)
    }

    /// Refuses an ordinary file that holds something else, or is protected against writing.
    pub(crate) fn may_replace(&self, path: &Path) -> io::Result<()> {
        if !path.is_file() {
            return Ok(());
        }
        let old = File::options().read(true).write(true).open(path)?;
        let mut head = Vec::new();
        old.take(HEAD_BYTES).read_to_end(&mut head)?;
        if head.is_empty() || (self.recognizes)(&head) {
            return Ok(());
        }
        let message = format!(
            "the file that is there is not {}, so it is kept: give another name, or move that file",
            self.name
        );
        Err(io::Error::new(io::ErrorKind::AlreadyExists, message))
    }
}

/// Writes beside a file of any kind and then renames, so a crash or a full disk leaves the old file intact.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = destination(path)?;
    let (mut file, temporary) = create_temporary(&path)?;
    let written = (|| {
        if let Ok(old) = fs::metadata(&path) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&temporary, &path)
    })();
    written.inspect_err(|_| drop(fs::remove_file(&temporary)))?;
    // The new name outlasts a power cut only once its folder is synced, which not every system can do.
    if let Some(folder) = path.parent() {
        _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// The file that writing to a path would reach, whether or not that file exists yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let is_folder = path.to_string_lossy().ends_with(path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder) else {
            return Err(io::Error::other("it names a folder"));
        };
        // Some systems cannot make a path canonical, and a missing folder fails the write anyway.
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

/// What the temporary file is renamed to. Renaming onto a link would cut the link, and onto a device would destroy the device.
fn destination(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a plain file")),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        _ => resolve(path),
    }
}

/// A new file in the same folder as `path`, and the new file's path.
fn create_temporary(path: &Path) -> io::Result<(File, PathBuf)> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    loop {
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let temporary = path.with_file_name(format!(".appetite-{number}.tmp"));
        match File::create_new(&temporary) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (file, temporary)),
        }
    }
}
