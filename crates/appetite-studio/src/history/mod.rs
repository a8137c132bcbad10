//! A run that can be gone back through, whether a game recorded it or it is running here.
//!
//! The recording stays on disk. Memory holds only the agents' bands and some bookmarks, each within
//! a bound, and any other question is answered by rerunning from the nearest bookmark.

mod bookmarks;
mod finder;
mod index;
mod lanes;
mod playhead;
mod reader;
mod recording;

pub use finder::{Finder, Finds};
pub use lanes::{Lane, Lanes, Note};
pub use playhead::PastTick;
pub use recording::{Recording, Spool};

use crate::scene::Selection;
use crate::task::{Task, Workers};
use appetite::Brain;
use index::Shared;
use playhead::Playhead;
use reader::Reader;
use std::time::Duration;

pub struct History {
    pub recording: Recording,
    pub index: Shared,
    /// The last tick that was sought and found.
    pub past_tick: Option<PastTick>,
    /// Why the last seek failed.
    pub problem: Option<String>,
    /// The search, if there is one.
    pub finder: Option<Finder>,
    reader: Option<Box<Reader>>,
    reading: Task<(Box<Reader>, bool)>,
    has_more: bool,
    playhead: Option<Box<Playhead>>,
    seeking: Task<(Box<Playhead>, Result<PastTick, String>)>,
    asked: Option<Question>,
}

/// The index's generation, the time, and all else that a [`PastTick`] depends on.
type Question = (u64, Duration, Selection, Vec<Brain>);

impl History {
    pub fn new(recording: Recording) -> Self {
        let index = Shared::default();
        Self {
            reader: Some(Reader::new(recording.clone(), index.clone()).into()),
            reading: Task::default(),
            has_more: true,
            playhead: None,
            seeking: Task::default(),
            asked: None,
            past_tick: None,
            problem: None,
            finder: None,
            recording,
            index,
        }
    }

    pub fn end(&self) -> Duration {
        self.index.lock().end
    }

    /// Whether the index is still catching up with the recording.
    pub fn is_behind(&self) -> bool {
        self.has_more
    }

    /// Searches for an expression, unless that is being done. An empty one ends the search.
    pub fn find(&mut self, expression: &str) {
        if self
            .finder
            .as_ref()
            .is_none_or(|it| it.expression != expression)
        {
            let start = || Finder::new(expression, &self.recording, &self.index);
            self.finder = (!expression.is_empty()).then(start);
        }
    }

    /// Goes on reading if there is more, or if the recording `may_have_changed`.
    pub fn follow(&mut self, workers: &Workers, may_have_changed: bool) {
        if let Some(finder) = &mut self.finder {
            if finder.generation != self.index.lock().generation {
                *finder = Finder::new(&finder.expression, &self.recording, &self.index);
            }
            finder.follow(workers, self.index.lock().read);
        }
        match self.reading.finish() {
            Some(Ok((reader, has_more))) => {
                self.reader = Some(reader);
                self.has_more = has_more;
            }
            Some(Err(fault)) => {
                self.index.lock().problem = Some(fault);
                self.has_more = false;
            }
            None => {}
        }
        if let Some(mut reader) = self.reader.take_if(|_| self.has_more || may_have_changed) {
            self.reading.start(workers, move || {
                let has_more = reader.read();
                (reader, has_more)
            });
        }
    }

    /// Asks for the tick at a time. The answer comes some frames later.
    pub fn seek(
        &mut self,
        workers: &Workers,
        time: Duration,
        selection: &Selection,
        edited_brains: Vec<Brain>,
    ) {
        if let Some(result) = self.seeking.finish() {
            let past_tick = result.and_then(|(playhead, past_tick)| {
                self.playhead = Some(playhead);
                past_tick
            });
            self.problem = past_tick.as_ref().err().cloned();
            self.past_tick = past_tick.ok();
        }
        let question = (
            self.index.lock().generation,
            time,
            selection.clone(),
            edited_brains,
        );
        if self.end().is_zero() {
            (self.past_tick, self.asked) = (None, None);
        } else if !self.seeking.is_running() && self.asked.as_ref() != Some(&question) {
            let fresh = || Playhead::new(self.recording.clone(), self.index.clone()).into();
            let mut playhead = self.playhead.take().unwrap_or_else(fresh);
            let (_, time, selection, edited_brains) = self.asked.insert(question).clone();
            self.seeking.start(workers, move || {
                let past_tick = playhead.tick_at(time, &selection, &edited_brains);
                (playhead, past_tick)
            });
        }
    }
}

#[cfg(test)]
mod tests;
