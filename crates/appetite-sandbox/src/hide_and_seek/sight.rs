//! Who sees what, and how many rays it takes to know.
//!
//! Every ray of the game is cast here, and each answers for one value in a brain.

use super::{HideAndSeek, Player, SEEKER, TICK};
use crate::{Fact, arena};
use appetite::{AgentId, Brain, Crowd, Error, Target};

/// How far the seeker sees, in metres.
const RANGE: f32 = 14.0;

/// How far the seeker sees a hider who crouches, in metres.
const CROUCHED_RANGE: f32 = 4.0;

/// Counts the values that agents could have read in their turns.
#[derive(Debug, Default)]
pub(super) struct Rays {
    /// The values declared lazy, whether the crowd fetched them or not.
    lazy: u64,
    /// The other values, each of which always costs a ray.
    eager: u64,
}

impl Rays {
    pub fn facts(&self, sensed: u64) -> [Fact; 2] {
        [
            Fact::new("rays cast", (self.eager + sensed) as f64),
            Fact::new(
                "rays saved by lazy sight",
                self.lazy.saturating_sub(sensed) as f64,
            ),
        ]
    }
}

/// A value that takes a ray: an input, or a field of the target of some kind and id.
#[derive(Clone, Copy)]
struct RayQuery {
    name: &'static str,
    target: Option<(&'static str, u64)>,
}

impl RayQuery {
    fn is_lazy(self, brain: &Brain) -> bool {
        let value = match self.target {
            None => brain.input(self.name),
            Some((kind, _)) => brain
                .kind(kind)
                .and_then(|kind| kind.fields().find(|field| field.name() == self.name)),
        };
        value.is_some_and(|value| value.is_lazy())
    }
}

impl HideAndSeek {
    /// The hiders that the seeker sees unless a wall is in the way.
    pub(super) fn hiders_in_range(&self) -> impl Iterator<Item = (u64, &Player)> {
        self.hiders().filter(|(_, hider)| {
            let range = if hider.is_crouching() {
                CROUCHED_RANGE
            } else {
                RANGE
            };
            hider.position().distance(self.seeker().position()) <= range
        })
    }

    /// The value of an agent's input, or of a target's field. `None` for a value that takes no ray.
    pub(super) fn cast_ray(&self, agent: AgentId, name: &str, target: Option<u64>) -> Option<f32> {
        let seeker = self.seeker();
        let player = |id: u64| self.players.get(id as usize).map(Player::position);
        let spot = |id: u64| self.spots.get(id as usize).map(|spot| spot.position);
        let answer = match (name, target) {
            ("exposed", None) => arena::in_sight(seeker.position(), player(agent.get())?),
            ("visible", Some(id)) => arena::in_sight(seeker.position(), player(id)?),
            ("hidden", Some(id)) => !arena::in_sight(seeker.position(), spot(id)?),
            ("stays_hidden", Some(id)) => !arena::in_sight(seeker.predicted(), spot(id)?),
            _ => return None,
        };
        Some(answer.into())
    }

    /// Counts the values that the due agents could read. If a replacement brain does not declare a
    /// value lazy, the value is set before the tick.
    pub(super) fn describe_sight(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        let mut due = Vec::new();
        crowd.due(TICK, &mut due)?;
        for agent in due {
            let brain = crowd.brain(crowd.agent(agent)?.brain())?;
            let (lazy, eager): (Vec<_>, Vec<_>) = self
                .queries(agent)
                .into_iter()
                .partition(|query| query.is_lazy(brain));
            self.rays.lazy += lazy.len() as u64;
            self.rays.eager += eager.len() as u64;
            for RayQuery { name, target } in eager {
                let answer = self.cast_ray(agent, name, target.map(|(_, id)| id));
                let answer = answer.expect("every question is one of sight");
                match target {
                    None => crowd.set(agent, name, answer)?,
                    Some((kind, id)) => crowd.set_target(
                        Target::new(kind, id)
                            .goal_of(agent)
                            .fields(&[(name, answer)]),
                    )?,
                }
            }
        }
        Ok(())
    }

    fn queries(&self, agent: AgentId) -> Vec<RayQuery> {
        let field = |kind, id, name| RayQuery {
            name,
            target: Some((kind, id)),
        };
        if agent.get() as usize == SEEKER {
            let hiders = self.hiders_in_range();
            return hiders
                .map(|(id, _)| field("hider", id, "visible"))
                .collect();
        }
        let exposed = RayQuery {
            name: "exposed",
            target: None,
        };
        let of_spot = |id| ["hidden", "stays_hidden"].map(|name| field("spot", id, name));
        let of_spots = (0..self.spots.len() as u64).flat_map(of_spot);
        of_spots.chain([exposed]).collect()
    }
}
