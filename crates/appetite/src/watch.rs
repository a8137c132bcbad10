//! Notices when a brain's files change.

use crate::brain::Brain;
use crate::file::{BrainError, Written};
use crate::hash;
use std::path::{Path, PathBuf};

/// Tells a game when a brain's file, or one that it includes, has changed. It has no thread of its own.
///
/// ```no_run
/// # let mut crowd = appetite::Crowd::new(0);
/// let mut watcher = appetite::Watcher::new("villager.toml");
/// crowd.add_brain(watcher.load()?)?;
///
/// // A few times a second:
/// match watcher.poll() {
///     Some(Ok(brain)) => drop(crowd.reload(brain)?),
///     Some(Err(mistakes)) => eprintln!("{mistakes}"), // The old brain runs on.
///     None => {}
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Watcher {
    path: PathBuf,
    files: Vec<PathBuf>,
    loaded: Vec<Contents>,
    /// The files' contents as the last poll found them.
    seen: Vec<Contents>,
}

/// A hash of a file's bytes, or `None` if it cannot be read. A time of change would miss a second
/// edit within the clock's resolution, and a file that is copied in with its time.
type Contents = Option<u64>;

impl Watcher {
    /// Watches a brain's file, which need not exist yet.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref().to_owned();
        let mut watcher = Self {
            files: vec![path.clone()],
            path,
            loaded: Vec::new(),
            seen: Vec::new(),
        };
        watcher.seen = watcher.hash_files();
        watcher
    }

    /// Loads the brain now. Whether or not that works, later polls report changes from here on.
    pub fn load(&mut self) -> Result<Brain, BrainError> {
        loop {
            // Hashing first means that an edit during the load is found by the next poll.
            self.loaded = self.hash_files();
            self.seen.clone_from(&self.loaded);
            let result = Brain::load(&self.path);
            let files = result.as_ref().map_or_else(BrainError::files, Brain::files);
            if files.is_empty() || files == self.files {
                return result;
            }
            self.files = files.to_vec();
        }
    }

    /// The brain anew, or its mistakes, once for each change since the last load. This reads its files.
    ///
    /// A change counts once two polls in a row have seen it, so that a file that an editor is halfway
    /// through writing is never loaded.
    pub fn poll(&mut self) -> Option<Result<Brain, BrainError>> {
        let now = self.hash_files();
        let steady = std::mem::replace(&mut self.seen, now) == self.seen;
        (steady && self.seen != self.loaded).then(|| self.load())
    }

    fn hash_files(&self) -> Vec<Contents> {
        self.files
            .iter()
            .map(|path| {
                Written::read_file(path)
                    .ok()
                    .map(|bytes| hash::digest(&bytes))
            })
            .collect()
    }
}
