//! Goes to any tick of a recording, and finds out what an agent faced there.

use super::index::Shared;
use super::tape::Tape;
use crate::scene::{Interest, Mind, Scene};
use appetite::internals::crowd::{Played, Rerun};
use appetite::{Brain, Crowd, Sense};
use std::time::Duration;

pub struct Playhead {
    tape: Tape,
    index: Shared,
    rerun: Rerun,
    /// Where it stands, just after a tick. `None` if it must begin again at a bookmark.
    place: Option<Place>,
    edition: u64,
}

#[derive(Clone, Copy)]
struct Place {
    offset: u64,
    /// When the tick began.
    from: Duration,
}

/// One tick of the past.
pub struct Glance {
    pub scene: Scene,
    /// When the tick began. It ends at the scene's time.
    pub from: Duration,
    /// False if the ticks around it are no longer kept, and this is the nearest bookmark.
    pub is_exact: bool,
    pub had_turn: bool,
    pub mind: Option<Mind>,
    /// The same agent with the edited brain, if that differs from the one that it had.
    pub rival: Option<Mind>,
}

impl Playhead {
    pub fn new(tape: Tape, index: Shared) -> Self {
        Self {
            rerun: Rerun::new(tape.folder()),
            place: None,
            edition: 0,
            tape,
            index,
        }
    }

    /// The tick that covers a time. Each of `rivals` has the name of the brain that it stands in for.
    pub fn glance(
        &mut self,
        time: Duration,
        interest: &Interest,
        rivals: &[Brain],
    ) -> Result<Glance, String> {
        let is_exact = self.seek(time).inspect_err(|_| self.place = None)?;
        let rerun = &self.rerun;
        let mind =
            |crowd: &Crowd| Mind::of(crowd, interest.agent?, &|sense| rerun.heard(crowd, sense));
        let rehearse = |rival| rerun.rehearse(rival).map_err(|error| error.to_string());
        let recorded = mind(&rehearse(None)?);
        let rival = recorded.as_ref().and_then(|Mind { brain, .. }| {
            rivals
                .iter()
                .find(|rival| rival.name() == brain.name() && *rival != brain)
        });
        let crowd = rerun.crowd();
        let sensor = |sense: Sense| rerun.heard(crowd, sense);
        Ok(Glance {
            scene: Scene::of(crowd, rerun.time(), interest, &sensor, &|_| None),
            from: self.place.map_or(rerun.time(), |place| place.from),
            is_exact,
            had_turn: interest.agent.is_some_and(|agent| rerun.had_turn(agent)),
            rival: match rival {
                Some(rival) => mind(&rehearse(Some(rival.clone()))?),
                None => None,
            },
            mind: recorded,
        })
    }

    /// Says whether it got to that very tick.
    fn seek(&mut self, time: Duration) -> Result<bool, String> {
        let (kept, index) = (self.tape.extent(), self.index.lock());
        let time = time.max(Duration::from_nanos(1)).min(index.end);
        let mark = index.bookmarks.before(time).cloned();
        let first = index.bookmarks.first().cloned();
        if std::mem::replace(&mut self.edition, index.edition) != self.edition {
            self.place = None;
        }
        drop(index);

        let mark_offset = mark.as_ref().map_or(0, |mark| mark.offset);
        let offset = match self.place {
            Some(place) if place.from < time && time <= self.rerun.time() => return Ok(true),
            Some(place) if place.from < time && place.offset >= mark_offset.max(kept.start) => {
                place.offset
            }
            _ if mark_offset < kept.start => {
                self.place = None;
                let nearest = mark
                    .or(first)
                    .ok_or("that part of the run is no longer kept")?;
                return self.rerun.resume(&nearest.bookmark).map(|()| false);
            }
            _ => {
                self.rerun = Rerun::new(self.tape.folder());
                mark.map_or(Ok(()), |mark| self.rerun.resume(&mark.bookmark))?;
                mark_offset
            }
        };
        self.rerun.watch(time);
        let mut lines = self.tape.lines(offset).map_err(|cause| cause.to_string())?;
        loop {
            let from = self.rerun.time();
            let line = lines.read()?.ok_or("the file has changed")?;
            if matches!(self.rerun.play(line)?, Played::Tick { .. }) && self.rerun.time() >= time {
                let offset = lines.offset;
                self.place = Some(Place { offset, from });
                return Ok(true);
            }
        }
    }
}
