//! Reruns a recording for somebody who scrubs through it, and asks at any tick what an agent faced.
#![allow(
    missing_docs,
    reason = "`internals` shares these, but not with the public"
)]

use super::Refusal;
use super::line::Line;
use super::player::{Player, Tick};
use super::replay::compare_events;
use crate::crowd::{Sensed, What};
use crate::hash::{self, Map};
use crate::{AgentId, Brain, Crowd, Event, Save, Sense, Snapshot, TargetId, TickOptions};
use serde_json::Value;
use std::path::Path;
use std::time::Duration;

/// For each agent, what the sensor told it at its last turn.
type Heard = Map<AgentId, Vec<(Lazy, f32)>>;

/// A lazy value by a hash of its names, since handles do not outlast a save.
type Lazy = (u64, Option<TargetId>);

pub struct Rerun {
    player: Player,
    time: Duration,
    heard: Heard,
    events: Vec<Event>,
    /// The crowd before the tick that [`Self::watch`] asked for, and that tick's length.
    watched: Option<(Snapshot, Duration)>,
    watch_from: Duration,
    turns: Vec<AgentId>,
}

/// What a line was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Played {
    Tick {
        is_faithful: bool,
    },
    /// The whole crowd was replaced, with no event.
    Restore,
    Other,
}

/// All that it takes to go on from some line.
pub struct Bookmark {
    brains: Vec<Brain>,
    save: Vec<u8>,
    time: Duration,
    heard: Heard,
}

impl Rerun {
    /// A recording names no files, but a script can: its paths are relative to `folder`.
    pub fn new(folder: &Path) -> Self {
        Self {
            player: Player::new(folder),
            time: Duration::ZERO,
            heard: Map::default(),
            events: Vec::new(),
            watched: None,
            watch_from: Duration::MAX,
            turns: Vec::new(),
        }
    }

    pub fn crowd(&self) -> &Crowd {
        &self.player.crowd
    }

    /// At the end of the last tick. One of no length counts as a nanosecond, so that each has its own time.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The events of the last line.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Keeps what [`Self::rehearse`] needs, for the ticks that end at this time or later.
    pub fn watch(&mut self, from: Duration) {
        self.watch_from = from;
    }

    /// A `save` is passed over: a rerun writes nothing.
    pub fn play(&mut self, line: &str) -> Result<Played, String> {
        self.events.clear();
        let played = Line::parse(line).map_or(Ok(Played::Other), |line| self.carry_out(&line?));
        played.map_err(|refusal| refusal.to_string())
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            brains: self.crowd().brains().cloned().collect(),
            save: self.crowd().save().to_bytes(),
            time: self.time,
            heard: self.heard.clone(),
        }
    }

    pub fn resume(&mut self, bookmark: &Bookmark) -> Result<(), String> {
        let save = Save::from_bytes(&bookmark.save).map_err(|error| error.to_string())?;
        let replaced = self
            .player
            .crowd
            .replace_all(bookmark.brains.clone(), &save);
        replaced.map_err(|error| error.to_string())?;
        (self.time, self.watched) = (bookmark.time, None);
        self.heard.clone_from(&bookmark.heard);
        self.turns.clear();
        Ok(())
    }

    /// Whether an agent took a turn in the last tick.
    pub fn had_turn(&self, agent: AgentId) -> bool {
        self.turns.contains(&agent)
    }

    /// What the game told an agent of a lazy value at its last turn, if it was asked.
    pub fn heard(&self, crowd: &Crowd, sense: Sense) -> Option<f32> {
        self.answer(sense.agent(), lazy(crowd, sense.sensed()))
    }

    /// As [`Self::heard`], for an input by its name.
    pub fn heard_input(&self, agent: AgentId, input: &str) -> Option<f32> {
        self.answer(agent, (hash::digest(input.as_bytes()), None))
    }

    fn answer(&self, agent: AgentId, key: Lazy) -> Option<f32> {
        let answers = self.heard.get(&agent)?;
        Some(answers.iter().find(|(known, _)| *known == key)?.1)
    }

    /// A copy of the crowd at the point of the watched tick where agents choose, with a `rival` in
    /// the place of the brain of its name. Just after a bookmark, it is the crowd as it stands.
    pub fn rehearse(&self, rival: Option<Brain>) -> Result<Crowd, crate::Error> {
        let mut crowd = Crowd::new(0);
        match &self.watched {
            Some((before, _)) => crowd.restore(before),
            None => crowd.restore(&self.crowd().snapshot()),
        }
        if let Some(rival) = rival {
            crowd.reload(rival)?;
        }
        if let Some((_, dt)) = self.watched {
            let mut names = Crowd::new(0);
            names.restore(&crowd.snapshot());
            let mut sensor = |sense: Sense| self.heard(&names, sense).unwrap_or(sense.last_set());
            crowd.tick_up_to_choosing(dt, TickOptions::new().sensor(&mut sensor))?;
        }
        Ok(crowd)
    }

    fn carry_out(&mut self, line: &Line) -> Result<Played, Refusal> {
        let played = match line.command {
            "tick" => return self.tick(line),
            "save" | "explain" => return Ok(Played::Other),
            "restore" => Played::Restore,
            _ => Played::Other,
        };
        self.player.carry_out_again(line)?;
        self.events.extend(self.player.crowd.drain_events());
        Ok(played)
    }

    fn tick(&mut self, line: &Line) -> Result<Played, Refusal> {
        let crowd = &mut self.player.crowd;
        let tick = Tick::read(crowd, line)?;
        let recorded = line.optional::<&[Value]>("recorded")?;
        let end = self.time + tick.dt.max(Duration::from_nanos(1));
        self.watched = (end >= self.watch_from).then(|| (crowd.snapshot(), tick.dt));
        let mut answers = Vec::new();
        tick.run(
            crowd,
            Some(&mut |sensed, value| answers.push((sensed, value))),
        )?;
        self.time = end;

        self.turns = crowd.last_turns();
        if !self.heard.is_empty() {
            for agent in &self.turns {
                self.heard.remove(agent);
            }
            self.heard.retain(|&agent, _| crowd.agent(agent).is_ok());
        }
        for (sensed, value) in answers {
            let answers = self.heard.entry(sensed.agent).or_default();
            answers.push((lazy(crowd, sensed), value));
        }
        self.events.extend(crowd.drain_events());
        let is_faithful = match recorded {
            Some(recorded) => compare_events(crowd, &self.events, recorded)?.is_empty(),
            None => true,
        };
        Ok(Played::Tick { is_faithful })
    }
}

impl Bookmark {
    /// How much memory the bookmark takes, apart from the brains that it shares.
    pub fn bytes(&self) -> usize {
        let answers = self
            .heard
            .values()
            .map(|answers| 64 + size_of_val(&**answers));
        size_of::<Self>() + self.save.capacity() + answers.sum::<usize>()
    }
}

fn lazy(crowd: &Crowd, sensed: Sensed) -> Lazy {
    let digest = |name: &str| hash::digest(name.as_bytes());
    match sensed.what {
        What::Input(input) => (digest(crowd.name(input)), None),
        What::Field(kind, target, field) => (
            hash::mix(digest(crowd.name(kind))) ^ digest(crowd.name(field)),
            Some(target),
        ),
    }
}
