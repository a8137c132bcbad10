//! What is known of a recording. The reader writes the index, and the window and the playhead read it.

use super::bookmarks::Bookmarks;
use super::lanes::Lanes;
use appetite::Brain;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[derive(Default)]
pub struct Index {
    pub lanes: Lanes,
    /// The time of the last tick.
    pub end: Duration,
    /// How many bytes have been read.
    pub read: u64,
    /// The brains at the end of the recording.
    pub brains: Vec<Brain>,
    /// Why the recording cannot be read further.
    pub problem: Option<String>,
    /// The first tick whose rerun gave other events than were recorded.
    pub diverges_at: Option<Duration>,
    /// Counts the times that the file was begun anew.
    pub generation: u64,
    pub(super) bookmarks: Bookmarks,
}

#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<Index>>);

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, Index> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
