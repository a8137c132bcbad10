//! Samples of a simulation, for replaying: every agent's position, and a few agents' decisions.

mod agents;
mod decision;
mod frame;
mod series;
mod track;

pub use decision::Decision;
pub use frame::{Frame, Pose};
pub use series::{Sample, TimeSeries};
pub use track::Track;

use crate::churn::Churn;
use crate::dithers::Dither;
use crate::world::World;
use appetite::{AgentId, Crowd, Event};
use std::time::Duration;

const FRAMES: usize = 4096;
const BYTES_FOR_FRAMES: usize = Film::BYTES / 5;
const BYTES_FOR_DITHERS: usize = Film::BYTES / 10;
const BYTES_FOR_TRACKS: usize = Film::BYTES - BYTES_FOR_FRAMES - BYTES_FOR_DITHERS;

/// What [`Simulation::step_filmed`](crate::Simulation::step_filmed) has seen.
///
/// A film drops samples as it grows, so it always covers the whole run in bounded memory.
///
/// ```
/// use appetite_sandbox::{Demo, Film, Setup};
///
/// let mut simulation = Demo::named("village").unwrap().start(&Setup::seeded(7))?;
/// let mut film = Film::default();
/// for _ in 0..100 {
///     simulation.step_filmed(&mut film)?;
/// }
/// let (time, decision) = film.tracks()[0].decisions().iter().last().unwrap();
/// println!("at {time:?}, {}", decision.explanation.summary);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Film {
    agents: Vec<AgentId>,
    frames: TimeSeries<Frame>,
    tracks: Vec<Track>,
    /// Who will leave an option or return to it, and when.
    dither_moments: Vec<(AgentId, Duration)>,
}

impl Film {
    /// The most agents that the frames show.
    pub const AGENTS: usize = 100;
    /// How many agents have a track, unless many agents dither.
    pub const TRACKS: usize = 16;
    /// The most agents that have a track.
    pub const MOST_TRACKS: usize = 32;
    /// The most dithers whose decisions are kept.
    pub const DITHERS: usize = 200;
    /// The most shapes in a frame.
    pub const SHAPES: usize = 1000;
    /// The most memory that a film takes, not counting the allocator's own overhead.
    pub const BYTES: usize = 100_000_000;

    /// A film for a second, equal run, which keeps the decisions of the agents that dithered in the first.
    pub fn following(dithers: &[Dither]) -> Self {
        let moments = dithers.iter().take(Self::DITHERS).flat_map(|dither| {
            let ends = dither
                .events
                .first()
                .into_iter()
                .chain(dither.events.last());
            ends.map(|event| (dither.agent, event.time))
        });
        Self {
            dither_moments: moments.collect(),
            ..Self::default()
        }
    }

    /// Also keeps the decisions of the agent that shows each churn best.
    pub fn and_churn(mut self, churn: &[Churn]) -> Self {
        let worst = churn.iter().take(Self::TRACKS / 2);
        let moments = worst.map(|churn| (churn.worst.agent, churn.worst.from));
        self.dither_moments.splice(..0, moments);
        self
    }

    /// The agents that are shown, in the order of each frame's poses. They are picked at the first frame.
    pub fn agents(&self) -> &[AgentId] {
        &self.agents
    }

    /// The map, at even intervals.
    pub fn frames(&self) -> &TimeSeries<Frame> {
        &self.frames
    }

    /// The decisions of the first of [`Film::agents`], in the same order.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Drops about half of the samples. False if there was nothing left to drop.
    pub fn thin(&mut self) -> bool {
        let tracks = self.tracks.iter_mut();
        tracks.fold(self.frames.thin(), |any, track| track.thin() || any)
    }

    /// Picks the agents, if this is the film's first tick.
    pub(crate) fn prepare(&mut self, crowd: &Crowd, world: &dyn World) {
        if !self.frames.is_empty() {
            return;
        }
        let dithering = Vec::from_iter(self.dither_moments.iter().map(|&(agent, _)| agent));
        let (agents, followed) = agents::pick(crowd, world, &dithering);
        self.agents = agents;
        let track = |&agent: &AgentId| {
            let moments = self.dither_moments.iter().filter(|(who, _)| *who == agent);
            let times = moments.map(|&(_, time)| time).collect();
            Track::new(agent, BYTES_FOR_TRACKS / followed, times)
        };
        self.tracks = self.agents[..followed].iter().map(track).collect();
    }

    pub(crate) fn record(&mut self, event: Event) {
        for track in &mut self.tracks {
            track.record(event);
        }
    }

    pub(crate) fn sample(&mut self, now: Duration, crowd: &Crowd, world: &dyn World) {
        if self.frames.wants(now) {
            self.frames.push(now, Frame::of(&self.agents, crowd, world));
        }
        for track in &mut self.tracks {
            track.sample(now, crowd, world);
        }
    }
}

impl Default for Film {
    fn default() -> Self {
        Self {
            agents: Vec::new(),
            frames: TimeSeries::new(FRAMES, BYTES_FOR_FRAMES),
            tracks: Vec::new(),
            dither_moments: Vec::new(),
        }
    }
}
