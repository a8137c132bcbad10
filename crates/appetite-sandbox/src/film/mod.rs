//! A simulation as it went, for replaying: where everybody was, and what a few of them thought.

mod cast;
mod frame;
mod reel;
mod thought;
mod track;

pub use frame::{Frame, Pose};
pub use reel::{Reel, Sample};
pub use thought::Thought;
pub use track::Track;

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
/// It thins itself out as it grows, so it always covers the whole run, in bounded memory.
///
/// ```
/// use appetite_sandbox::{Demo, Film, Setup};
///
/// let mut simulation = Demo::named("village").unwrap().start(&Setup::seeded(7))?;
/// let mut film = Film::default();
/// for _ in 0..100 {
///     simulation.step_filmed(&mut film)?;
/// }
/// let (time, thought) = film.tracks()[0].thoughts().iter().last().unwrap();
/// println!("at {time:?}, {}", thought.explanation.summary);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Film {
    cast: Vec<AgentId>,
    frames: Reel<Frame>,
    tracks: Vec<Track>,
    /// Who will leave an option or return to it, and when.
    dither_moments: Vec<(AgentId, Duration)>,
}

impl Film {
    /// The most agents that its frames show.
    pub const CAST: usize = 100;
    /// How many agents' thoughts it keeps, unless many agents dither.
    pub const TRACKS: usize = 16;
    /// The most agents whose thoughts it keeps.
    pub const MOST_TRACKS: usize = 32;
    /// The most dithers that it follows.
    pub const DITHERS: usize = 200;
    /// The most shapes in a frame.
    pub const SHAPES: usize = 1000;
    /// The most that it holds, not counting the allocator's own overhead.
    pub const BYTES: usize = 100_000_000;

    /// A film for a second, equal run, which keeps the thoughts of the agents that dithered in the first.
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

    /// The agents that it shows, in the order of each frame's poses. They are picked at its first frame.
    pub fn cast(&self) -> &[AgentId] {
        &self.cast
    }

    /// The map, at even intervals.
    pub fn frames(&self) -> &Reel<Frame> {
        &self.frames
    }

    /// The thoughts of the first agents of the cast, in the same order.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Drops about half of what it holds. False if there was nothing left to drop.
    pub fn thin(&mut self) -> bool {
        let tracks = self.tracks.iter_mut();
        tracks.fold(self.frames.thin(), |any, track| track.thin() || any)
    }

    /// Takes its cast, if this is its first tick.
    pub(crate) fn prepare(&mut self, crowd: &Crowd, world: &(impl World + ?Sized)) {
        if !self.frames.is_empty() {
            return;
        }
        let dithering = Vec::from_iter(self.dither_moments.iter().map(|&(agent, _)| agent));
        let (cast, followed) = cast::pick(crowd, world, &dithering);
        self.cast = cast;
        let track = |&agent: &AgentId| {
            let moments = self.dither_moments.iter().filter(|(who, _)| *who == agent);
            let times = moments.map(|&(_, time)| time).collect();
            Track::new(agent, BYTES_FOR_TRACKS / followed, times)
        };
        self.tracks = self.cast[..followed].iter().map(track).collect();
    }

    pub(crate) fn record(&mut self, event: Event) {
        for track in &mut self.tracks {
            track.record(event);
        }
    }

    pub(crate) fn shoot(&mut self, now: Duration, crowd: &Crowd, world: &(impl World + ?Sized)) {
        if self.frames.wants(now) {
            self.frames.push(now, Frame::of(&self.cast, crowd, world));
        }
        for track in &mut self.tracks {
            track.shoot(now, crowd, world);
        }
    }
}

impl Default for Film {
    fn default() -> Self {
        Self {
            cast: Vec::new(),
            frames: Reel::new(FRAMES, BYTES_FOR_FRAMES),
            tracks: Vec::new(),
            dither_moments: Vec::new(),
        }
    }
}
