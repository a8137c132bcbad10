//! A world or a recording that is open, and where in its time the user is.

mod live;

pub use live::{Command, Live};

use crate::history::{History, Recording, Spool};
use crate::scene::{Decision, Scene, Selection, TargetNames};
use crate::task::Workers;
use appetite::Brain;
use appetite_sandbox::{Shape, Simulation, Title};
use std::path::Path;
use std::time::Duration;

/// How much of a live run is kept on disk, tick by tick.
const SPOOL_BYTES: u64 = 1 << 30;
/// A world pauses when this many bytes of its recording have yet to be indexed.
const MOST_UNREAD: u64 = 32 << 20;

pub struct Run {
    pub title: Title,
    /// `None` for a recording.
    pub live: Option<Live>,
    pub history: History,
    pub selection: Selection,
    pub is_playing: bool,
    pub speed: f32,
    /// `None` follows the end.
    pub cursor: Option<Duration>,
    /// Whether the past is on show, and not the live world.
    shows_past: bool,
    /// The time that the live world should have reached.
    goal: Duration,
}

impl Run {
    pub fn of_world(simulation: Simulation) -> Self {
        let spool = Spool::new(SPOOL_BYTES);
        let title = simulation.world().title();
        let agent = simulation.crowd().agents().map(|agent| agent.id()).min();
        let live = Live::new(simulation, spool.clone());
        Self {
            // Until its first tick, a world has told its agents nothing.
            goal: live.tick,
            live: Some(live),
            is_playing: true,
            selection: Selection { agent, area: None },
            ..Self::new(title, Recording::Spool(spool))
        }
    }

    pub fn of_recording(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::new(
            Title::new(&name, "agent", "agents"),
            Recording::File(path.into()),
        )
    }

    fn new(title: Title, recording: Recording) -> Self {
        Self {
            title,
            live: None,
            history: History::new(recording),
            selection: Selection::default(),
            is_playing: false,
            speed: 1.0,
            cursor: None,
            shows_past: false,
            goal: Duration::ZERO,
        }
    }

    /// Lets one frame pass. `should_poll` checks whether a recording's file has grown.
    pub fn update(&mut self, workers: &Workers, dt: Duration, should_poll: bool) {
        let passed = if self.is_playing {
            dt.mul_f32(self.speed)
        } else {
            Duration::ZERO
        };
        let end = self.history.end();
        if let Some(cursor) = self.cursor.filter(|_| self.is_playing) {
            self.cursor = Some(cursor + passed).filter(|&cursor| cursor < end);
            self.is_playing = self.cursor.is_some() || self.live.is_some();
        }
        let Some(live) = &mut self.live else {
            let first = self.history.index.lock().lanes.lanes.keys().next().copied();
            self.selection.agent = self.selection.agent.or(first);
            return self.history.follow(workers, should_poll);
        };
        live.catch_up();
        let unread = self
            .history
            .recording
            .extent()
            .end
            .saturating_sub(self.history.index.lock().read);
        let is_stuck = self.history.index.lock().problem.is_some();
        if self.is_playing && self.cursor.is_none() && (unread < MOST_UNREAD || is_stuck) {
            // A world that cannot keep up falls behind for good, and does not race on afterward.
            let most = live.state.scene.time + 2 * live.tick + 4 * passed;
            self.goal = (self.goal + passed).min(most);
        }
        live.drive(workers, self.goal, &self.selection);
        self.history.follow(
            workers,
            unread > 0 && !is_stuck && live.state.recording_error.is_none(),
        );
    }

    /// Chooses between the past and the live world, or keeps to the last choice.
    /// Each of `edited_brains` is tried in place of the recorded brain of its name.
    pub fn show(
        &mut self,
        workers: &Workers,
        wants_past: Option<bool>,
        edited_brains: impl FnOnce() -> Vec<Brain>,
    ) {
        self.shows_past = wants_past.unwrap_or(self.shows_past) || self.live.is_none();
        if self.shows_past {
            self.history
                .seek(workers, self.time(), &self.selection, edited_brains());
        } else {
            self.cursor = None;
        }
    }

    pub fn shows_past(&self) -> bool {
        self.shows_past
    }

    pub fn time(&self) -> Duration {
        match &self.live {
            Some(live) if !self.shows_past => live.state.scene.time,
            _ => self.cursor.unwrap_or(Duration::MAX).min(self.history.end()),
        }
    }

    /// The scene on show, and its shapes.
    pub fn scene(&self) -> Option<(&Scene, &[Shape])> {
        match &self.live {
            Some(live) if !self.shows_past => Some((&live.state.scene, &live.state.scene.shapes)),
            live => {
                let scene = &self.history.past_tick.as_ref()?.scene;
                let scenery = live.as_ref().and_then(|live| live.scenery.at(scene.time));
                Some((scene, scenery.map_or(&[], |(_, scenery)| &scenery.0)))
            }
        }
    }

    /// What to call the targets of an agent with this brain.
    pub fn target_names(&self, brain: &Brain) -> TargetNames {
        let names = self.live.as_ref().map(|it| it.state.target_names.clone());
        names.unwrap_or_default().with_grids_of(brain)
    }

    pub fn decision(&self) -> Option<&Decision> {
        match &self.live {
            Some(live) if !self.shows_past => live.state.decision.as_ref(),
            _ => self.history.past_tick.as_ref()?.decision.as_ref(),
        }
    }

    /// The scene a tick before the live scene, and how far to interpolate between the two.
    pub fn interpolation(&self) -> Option<(&Scene, f32)> {
        let live = self
            .live
            .as_ref()
            .filter(|_| self.is_playing && !self.shows_past)?;
        let ahead = self.goal.saturating_sub(live.state.scene.time);
        Some((
            live.before.as_ref()?,
            ahead.div_duration_f32(live.tick).min(1.0),
        ))
    }

    pub fn toggle(&mut self) {
        if self.is_playing {
            return self.pause();
        }
        self.is_playing = true;
        if self.live.is_none() && self.time() >= self.history.end() {
            self.cursor = Some(Duration::ZERO);
        }
    }

    pub fn go_to(&mut self, time: Duration) {
        self.pause();
        self.cursor = Some(time.min(self.history.end()));
    }

    pub fn follow(&mut self) {
        self.cursor = None;
        self.is_playing &= self.live.is_some();
    }

    pub fn step(&mut self) {
        self.pause();
        let shown = self
            .history
            .past_tick
            .as_ref()
            .map(|past_tick| past_tick.scene.time);
        let next = shown.unwrap_or_default().max(self.time()) + Duration::from_nanos(1);
        self.cursor = self
            .cursor
            .and(Some(next))
            .filter(|&next| next <= self.history.end());
        if let (Some(live), None) = (&self.live, self.cursor) {
            self.goal = self.goal.max(live.state.scene.time) + live.tick;
        }
    }

    pub fn step_back(&mut self) {
        if let Some(past_tick) = &self.history.past_tick {
            self.go_to(past_tick.from.min(self.time()));
        }
    }

    fn pause(&mut self) {
        if let Some(live) = self.live.as_ref().filter(|_| self.is_playing) {
            self.goal = live.state.scene.time.max(live.tick);
        }
        self.is_playing = false;
    }
}
