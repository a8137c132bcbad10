//! The map at one moment.

use super::Film;
use super::series::Sample;
use crate::senses::Cone;
use crate::world::{Shape, World};
use appetite::{Action, AgentId, AgentView, Crowd};

/// The map at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The world's first shapes, up to [`Film::SHAPES`].
    pub shapes: Vec<Shape>,
    /// How many more shapes the world had.
    pub shapes_left_out: usize,
    /// A pose for each of [`Film::agents`]. `None` for an agent that is gone.
    pub poses: Vec<Option<Pose>>,
}

/// One agent on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The position, in metres.
    pub at: [f32; 2],
    /// The team, in a world that has teams.
    pub team: Option<usize>,
    /// The running action. `None` if the agent is idle.
    pub action: Option<Action>,
    /// The position of the target or the pick where the running step takes place, as the agent knows it.
    pub target: Option<[f32; 2]>,
    /// Where it looks, if it has `sight`.
    pub cone: Option<Cone>,
}

impl Frame {
    pub(super) fn of(agents: &[AgentId], crowd: &Crowd, world: &dyn World) -> Self {
        let mut shapes = world.shapes();
        let shapes_left_out = shapes.len().saturating_sub(Film::SHAPES);
        shapes.truncate(Film::SHAPES);
        shapes.shrink_to_fit();
        let pose = |&id| Some(Pose::of(crowd.agent(id).ok()?, crowd, world.team(id)));
        Self {
            shapes,
            shapes_left_out,
            poses: agents.iter().map(pose).collect(),
        }
    }
}

impl Pose {
    /// An agent's present pose.
    pub fn of(agent: AgentView, crowd: &Crowd, team: Option<usize>) -> Self {
        let flat = |[x, y, _]: [f32; 3]| [x, y];
        let run = agent.doing();
        let brain = crowd.brain(agent.brain()).ok();
        Self {
            at: flat(agent.position()),
            team,
            action: run.map(|run| run.action()),
            target: agent.destination_position().map(flat),
            cone: brain.and_then(|brain| Cone::of(agent, brain)),
        }
    }
}

impl Sample for Frame {
    fn bytes(&self) -> usize {
        let shapes: usize = self.shapes.iter().map(Shape::bytes).sum();
        size_of::<Self>() + shapes + size_of_val(&*self.poses)
    }
}

impl Sample for Shape {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Place { name, .. } | Self::Hazard { name, .. } => name.capacity(),
                _ => 0,
            }
    }
}
