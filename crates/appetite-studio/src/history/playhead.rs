//! Goes to any tick of a recording, and finds out what an agent faced there.

use super::index::Shared;
use super::recording::Recording;
use crate::scene::{Decision, Scene, Selection};
use appetite::internals::{Played, Rerun};
use appetite::{Brain, Crowd, Sense};
use std::time::Duration;

pub struct Playhead {
    recording: Recording,
    index: Shared,
    rerun: Rerun,
    /// Where the rerun stands, just after a tick. `None` if it must begin again at a bookmark.
    position: Option<Position>,
    generation: u64,
}

#[derive(Clone, Copy)]
struct Position {
    offset: u64,
    /// When the tick began.
    from: Duration,
}

/// One tick of the past.
pub struct PastTick {
    pub scene: Scene,
    /// When the tick began. It ends at the scene's time.
    pub from: Duration,
    /// False if that part of the recording is no longer kept, and this is the nearest bookmark.
    pub is_exact: bool,
    pub had_turn: bool,
    pub decision: Option<Decision>,
    /// The same agent's decision with the edited brain, if that differs from the recorded brain.
    pub edited: Option<Decision>,
}

impl Playhead {
    pub fn new(recording: Recording, index: Shared) -> Self {
        Self {
            rerun: Rerun::new(recording.folder()),
            position: None,
            generation: 0,
            recording,
            index,
        }
    }

    /// The tick that covers a time. Each of `edited_brains` has the name of the brain that it replaces.
    pub fn tick_at(
        &mut self,
        time: Duration,
        selection: &Selection,
        edited_brains: &[Brain],
    ) -> Result<PastTick, String> {
        let is_exact = self.seek(time).inspect_err(|_| self.position = None)?;
        let rerun = &self.rerun;
        let decision = |crowd: &Crowd| {
            Decision::of(crowd, selection.agent?, &|sense| rerun.heard(crowd, sense))
        };
        let rehearse = |edited| rerun.rehearse(edited).map_err(|error| error.to_string());
        let recorded = decision(&rehearse(None)?);
        let edited = recorded.as_ref().and_then(|Decision { brain, .. }| {
            edited_brains
                .iter()
                .find(|edited| edited.name() == brain.name() && *edited != brain)
        });
        let crowd = rerun.crowd();
        let sensor = |sense: Sense| rerun.heard(crowd, sense);
        Ok(PastTick {
            scene: Scene::of(crowd, rerun.time(), selection, &sensor, &|_| None),
            from: self.position.map_or(rerun.time(), |position| position.from),
            is_exact,
            had_turn: selection.agent.is_some_and(|agent| rerun.had_turn(agent)),
            edited: match edited {
                Some(edited) => decision(&rehearse(Some(edited.clone()))?),
                None => None,
            },
            decision: recorded,
        })
    }

    /// Says whether the exact tick was reached.
    fn seek(&mut self, time: Duration) -> Result<bool, String> {
        let kept = self.recording.extent();
        let index = self.index.lock();
        let time = time.max(Duration::from_nanos(1)).min(index.end);
        let mark = index.bookmarks.before(time).cloned();
        let first = index.bookmarks.first().cloned();
        if std::mem::replace(&mut self.generation, index.generation) != self.generation {
            self.position = None;
        }
        drop(index);

        let mark_offset = mark.as_ref().map_or(0, |mark| mark.offset);
        let offset = match self.position {
            Some(position) if position.from < time && time <= self.rerun.time() => return Ok(true),
            Some(position)
                if position.from < time && position.offset >= mark_offset.max(kept.start) =>
            {
                position.offset
            }
            _ if mark_offset < kept.start => {
                self.position = None;
                let nearest = mark
                    .or(first)
                    .ok_or("that part of the run is no longer kept")?;
                return self.rerun.resume(&nearest.bookmark).map(|()| false);
            }
            _ => {
                self.rerun = Rerun::new(self.recording.folder());
                mark.map_or(Ok(()), |mark| self.rerun.resume(&mark.bookmark))?;
                mark_offset
            }
        };
        self.rerun.watch(time);
        let mut lines = self
            .recording
            .lines(offset)
            .map_err(|cause| cause.to_string())?;
        loop {
            let from = self.rerun.time();
            let line = lines.read()?.ok_or("the file has changed")?;
            if matches!(self.rerun.play(line)?, Played::Tick { .. }) && self.rerun.time() >= time {
                let offset = lines.offset;
                self.position = Some(Position { offset, from });
                return Ok(true);
            }
        }
    }
}
