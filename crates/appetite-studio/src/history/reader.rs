//! Reads a recording once, from start to end and on as it grows, and fills its index.

use super::bookmarks::Mark;
use super::index::{Index, Shared};
use super::lanes::Note;
use super::recording::{Recording, Tail};
use appetite::internals::{Played, Rerun};
use appetite::{AgentId, Moment};
use appetite_sandbox::Dithers;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

/// How long one task reads, so that reading stops soon after a recording is closed.
const TIME_SLICE: Duration = Duration::from_millis(200);

pub struct Reader {
    recording: Recording,
    index: Shared,
    rerun: Rerun,
    dithers: Dithers,
    offset: u64,
    lines: u64,
    tail: Tail,
    is_stuck: bool,
    /// The starts and ends since the last tick, which the timeline shows from the next tick.
    pending: Vec<(AgentId, Option<String>, bool)>,
    pending_notes: Vec<(AgentId, Note)>,
    agents: usize,
}

impl Reader {
    pub fn new(recording: Recording, index: Shared) -> Self {
        Self {
            rerun: Rerun::new(recording.folder()),
            dithers: Dithers::default(),
            offset: 0,
            lines: 0,
            tail: Tail::default(),
            is_stuck: false,
            pending: Vec::new(),
            pending_notes: Vec::new(),
            agents: 0,
            recording,
            index,
        }
    }

    /// Reads for a while, and says whether there is more to read just now.
    pub fn read(&mut self) -> bool {
        if !self.recording.still_ends_with(&self.tail) {
            *self = Self::new(self.recording.clone(), self.index.clone());
            let index = &mut *self.index.lock();
            *index = Index {
                generation: index.generation + 1,
                ..Index::default()
            };
        }
        if self.is_stuck {
            return false;
        }
        let result = self.read_lines();
        let mut index = self.index.lock();
        index.read = self.offset;
        if self.rerun.crowd().brains().len() > 0 {
            index.brains = self.rerun.crowd().brains().cloned().collect();
        }
        index.problem = result.as_ref().err().cloned();
        result.unwrap_or(false)
    }

    fn read_lines(&mut self) -> Result<bool, String> {
        let started = Instant::now();
        let mut lines = self
            .recording
            .lines(self.offset)
            .map_err(|cause| match cause.kind() {
                ErrorKind::NotFound => {
                    "There is no such file yet. It will show when the game writes it.".into()
                }
                _ => format!("Cannot read it: {cause}."),
            })?;
        lines.tail = std::mem::take(&mut self.tail);
        let result = loop {
            let played = match lines.read() {
                Ok(None) => break Ok(false),
                Ok(Some(line)) => self.rerun.play(line),
                Err(flaw) => Err(flaw),
            };
            self.lines += 1;
            match played {
                Ok(played) => self.note(played, lines.offset),
                Err(cause) => {
                    self.is_stuck = true;
                    break Err(format!(
                        "It cannot be read past line {}: {cause}",
                        self.lines
                    ));
                }
            }
            if started.elapsed() > TIME_SLICE {
                break Ok(true);
            }
        };
        self.tail = lines.tail;
        result
    }

    fn note(&mut self, played: Played, offset: u64) {
        let crowd = self.rerun.crowd();
        let time = self.rerun.time();
        self.offset = offset;
        for &event in self.rerun.events() {
            let is_dither = self.dithers.record(time, event, crowd);
            let action = match event.moment() {
                Moment::Start => Some(crowd.name(event.action()).into()),
                Moment::End(_) => None,
                moment => {
                    let note = match moment {
                        Moment::Dropped => Some(Note::DroppedOrder),
                        _ => event.exit_reason().map(|_| Note::ExitStep),
                    };
                    self.pending_notes
                        .extend(note.map(|it| (event.agent(), it)));
                    continue;
                }
            };
            self.pending.push((event.agent(), action, is_dither));
        }
        match played {
            Played::Other => {}
            Played::Restore => {
                self.dithers = Dithers::default();
                let known = Vec::from_iter(self.index.lock().lanes.lanes.keys().copied());
                let gone = known
                    .into_iter()
                    .filter(|&agent| crowd.agent(agent).is_err());
                self.pending = gone.map(|agent| (agent, None, false)).collect();
                self.pending.extend(crowd.agents().map(|agent| {
                    let action = agent.doing().map(|run| crowd.name(run.action()).into());
                    (agent.id(), action, false)
                }));
            }
            Played::Tick { is_faithful } => self.note_tick(is_faithful),
        }
    }

    fn note_tick(&mut self, is_faithful: bool) {
        let crowd = self.rerun.crowd();
        let time = self.rerun.time();
        let wants_mark = self.index.lock().bookmarks.wants(self.offset);
        let mark = wants_mark.then(|| Mark::new(&self.rerun, self.offset));
        let index = &mut *self.index.lock();
        for (agent, action, is_dither) in self.pending.drain(..) {
            index
                .lanes
                .add(agent, time.as_nanos() as u64, action.as_deref(), is_dither);
        }
        for (agent, note) in self.pending_notes.drain(..) {
            index.lanes.note(agent, time.as_nanos() as u64, note);
        }
        if std::mem::replace(&mut self.agents, crowd.agent_count()) != self.agents {
            for agent in crowd.agents() {
                index.lanes.admit(agent.id());
            }
        }
        mark.into_iter().for_each(|mark| index.bookmarks.push(mark));
        index.end = time;
        if !is_faithful {
            index.diverges_at.get_or_insert(time);
        }
    }
}
