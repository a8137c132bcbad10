//! What an agent sees and remembers, as a map draws it.

use appetite::{AgentView, Blocked, Brain, ExplainedOption, Explanation, Grid, Memory, TargetId};
use glam::Vec2;

/// Where an agent looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// The direction of its middle.
    pub facing: [f32; 2],
    /// Its length, in metres.
    pub range: f32,
    /// Its whole width, in degrees.
    pub angle: f32,
    /// Within this distance the agent sees all round.
    pub near: f32,
}

/// Where an agent believes a target to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Remembered {
    /// The target.
    pub id: TargetId,
    /// Where it was last seen or heard.
    pub at: [f32; 2],
    /// How well it is remembered.
    pub memory: Memory,
}

/// The scores that one action gives the points of a grid.
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    /// The action's name.
    pub action: String,
    /// The highest score.
    pub best: f32,
    /// The first point, which has the lowest x and y.
    pub corner: [f32; 2],
    /// The distance between two points, in metres.
    pub spacing: f32,
    /// How many points a row has.
    pub columns: usize,
    /// Row by row: 0 for a point that is ruled out, and otherwise up to [`HeatMap::LEVELS`] for the best.
    pub levels: Vec<u8>,
}

impl Cone {
    /// The longest of an agent's cones, if its brain gives any kind `sight`.
    pub fn of(agent: AgentView, brain: &Brain) -> Option<Self> {
        let cones = brain.kinds().filter_map(|kind| {
            let sight = kind.sight()?;
            let range = agent.sight_range(kind.name()).ok()??;
            let facing = agent.facing().map(flat);
            (range > 0.0).then(|| Self {
                facing: facing.unwrap_or(Vec2::X).into(),
                range: range.min(f32::MAX),
                angle: facing.map_or(360.0, |_| sight.angle()),
                near: sight.near().min(range),
            })
        });
        cones.max_by(|a, b| a.range.total_cmp(&b.range))
    }
}

impl Remembered {
    /// The most that [`Remembered::freshest`] gives.
    pub const MOST: usize = 16;

    /// An agent's freshest memories of all kinds, each with the name of its kind.
    pub fn freshest<'a>(agent: AgentView, brain: &'a Brain) -> Vec<(&'a str, Self)> {
        let kinds = brain.kinds().filter(|kind| kind.forget().is_some());
        let mut all = Vec::from_iter(kinds.flat_map(|kind| {
            Self::of_kind(agent, kind.name()).map(move |memory| (kind.name(), memory))
        }));
        all.sort_by_key(|(_, it)| it.memory.age);
        all.truncate(Self::MOST);
        all
    }

    /// Those that have a position, by id.
    pub(crate) fn of_kind(agent: AgentView, kind: &str) -> impl Iterator<Item = Self> {
        let ids = agent.goals(kind).unwrap_or_default().into_iter();
        ids.filter_map(move |id| {
            let target = agent.target(kind, id).ok()??;
            Some(Self {
                id,
                at: flat(target.position()?).into(),
                memory: target.memory()?,
            })
        })
    }

    pub(crate) fn positions(agent: AgentView, kind: &str) -> impl Iterator<Item = Vec2> {
        Self::of_kind(agent, kind).map(|it| it.at.into())
    }

    /// Two fields of the memory, as a vector.
    pub(crate) fn vector(&self, agent: AgentView, kind: &str, fields: [&str; 2]) -> Vec2 {
        let read = |field| agent.target(kind, self.id).ok()??.field(field).ok()?;
        fields.map(|field| read(field).unwrap_or(0.0)).into()
    }
}

impl HeatMap {
    /// The level of the best point.
    pub const LEVELS: u8 = 35;
    /// An action reaches about 73 points across. Only a running option can lie farther off.
    const WIDEST: f32 = 128.0;

    /// For the running action if it takes a point, or else for the best that can be chosen and does.
    pub fn of(explanation: &Explanation, brain: &Brain) -> Option<Self> {
        let grid = |option: &ExplainedOption| {
            let grid = brain.kind(option.kind.as_ref()?)?.grid()?;
            (grid.plane() == "xy").then_some(grid)
        };
        let score =
            |option: &ExplainedOption| option.score.filter(|it| *it > 0.0 && it.is_finite());
        let options = explanation.options.iter();
        let candidates = options
            .clone()
            .filter(|it| it.running || it.blocked.is_none());
        let rank = |option: &&ExplainedOption| (option.running, score(option).map(f32::to_bits));
        let shown = candidates
            .filter(|it| grid(it).is_some())
            .max_by_key(rank)?;

        let grid = grid(shown)?;
        let options = options.filter(|it| it.action == shown.action);
        // A running action's `when` has often ceased to hold, at every point alike. Its scores are still worth seeing.
        let has_rivals = options
            .clone()
            .any(|it| !it.running && it.blocked.is_none());
        let is_shown = |it: &&ExplainedOption| {
            it.blocked
                .is_none_or(|why| why == Blocked::When && !has_rivals)
        };
        let points = options.filter(is_shown);
        let points = points.filter_map(|it| Some((position(grid, it.target?)?, score(it)?)));
        Self::of_points(&shown.action, grid.spacing(), &Vec::from_iter(points))
    }

    fn of_points(action: &str, spacing: f32, points: &[(Vec2, f32)]) -> Option<Self> {
        let corner = points.iter().map(|it| it.0).reduce(Vec2::min)?;
        let cell = |at: Vec2| ((at - corner) / spacing).round();
        let size = points.iter().map(|it| cell(it.0)).reduce(Vec2::max)? + 1.0;
        if !size.cmple(Vec2::splat(Self::WIDEST)).all() {
            return None;
        }
        let best = points.iter().map(|it| it.1).reduce(f32::max)?;
        let columns = size.x as usize;
        let mut levels = vec![0; columns * size.y as usize];
        for &(at, score) in points {
            let level = (score / best * f32::from(Self::LEVELS)).ceil().max(1.0);
            levels[cell(at).y as usize * columns + cell(at).x as usize] = level as u8;
        }
        Some(Self {
            action: action.into(),
            best,
            corner: corner.into(),
            spacing,
            columns,
            levels,
        })
    }

    /// Each point that is not ruled out, with its score as a share of the best.
    pub fn points(&self) -> impl Iterator<Item = ([f32; 2], f32)> {
        let levels = self.levels.iter().enumerate().filter(|it| *it.1 > 0);
        levels.map(|(index, &level)| {
            let cell = Vec2::new((index % self.columns) as f32, (index / self.columns) as f32);
            let at = Vec2::from(self.corner) + cell * self.spacing;
            (at.into(), f32::from(level) / f32::from(Self::LEVELS))
        })
    }
}

/// What to call a point of a grid, whose id says nothing to a reader: `spot at 4, -6`.
pub fn point_name(kind: &str, grid: Grid, id: TargetId) -> Option<String> {
    let [x, y, z] = grid.position(id, [0.0; 3])?;
    let across = if grid.plane() == "xy" { y } else { z };
    Some(format!("{kind} at {x}, {across}"))
}

fn position(grid: Grid, id: TargetId) -> Option<Vec2> {
    grid.position(id, [0.0; 3]).map(flat)
}

/// A position of the crowd's, on the map.
pub(crate) fn flat([x, y, _]: [f32; 3]) -> Vec2 {
    Vec2::new(x, y)
}
