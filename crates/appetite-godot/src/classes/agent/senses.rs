//! `AppetiteAgent`'s facing and memories.

use super::AppetiteAgent;
use crate::body::coordinates;
use crate::global::runtime;
use crate::refusal::Refusal;
use crate::runtime::{Agent, NOTHING};
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl AppetiteAgent {
    /// Turns the agent to a direction in the world, a `Vector2` or a `Vector3`, as for a sprite that flips or a head that turns.
    /// From then on, the actor's rotation is not read. With null, it is read again.
    #[func(gd_self)]
    fn set_facing(this: Gd<Self>, direction: Variant) -> Error {
        let facing = coordinates(&direction);
        if facing.is_none() && !direction.is_nil() {
            return Refusal::Because("a facing must be a Vector2 or a Vector3, or null".into())
                .report();
        }
        let turn = |agent: &Agent| match facing {
            Some(facing) => Ok(agent.world.crowd_mut()?.set_facing(agent.id, facing)?),
            None => Ok(()),
        };
        Self::set_up(&this, turn, |setup| setup.facing.set(facing))
    }

    /// A shout: passes the agent's memory of a target on to those within `radius` who know less.
    /// With no such memory, nothing happens.
    #[func(gd_self)]
    fn tell(this: Gd<Self>, kind: String, target: Variant, radius: f32) -> Error {
        Self::in_crowd(&this, |agent| {
            let id = agent.world.find_target(&kind, &target);
            runtime().tell(agent, &kind, id, radius)
        })
    }

    /// What the agent remembers of a target: the `kind`, the `target`, the `position` where it was last sensed, its `age` in
    /// seconds, the agent's `awareness` of it, and whether it is `seen`. Empty if the agent has no memory of it.
    ///
    /// The position is a `Vector2` for a 2D actor and otherwise a `Vector3`, or null if the target never had one.
    /// When a node is freed or leaves the tree, the memories of it that are `seen` go, and the rest stay with a null `target` until they fade.
    /// They are not of that node if it comes back, unless you have also made it a goal. A load whose scene lacks the node keeps them likewise.
    #[func(gd_self)]
    fn get_memory(this: Gd<Self>, kind: String, target: Variant) -> VarDictionary {
        Self::question(&this, |agent| {
            let id = agent.world.find_target(&kind, &target);
            agent.memory(&kind, id.unwrap_or(NOTHING.into()))
        })
    }

    /// All the agent's memories of a kind, or of every kind, each as from `get_memory`. The `target` is null if it is gone.
    /// The agent's own sensors may ask this too.
    #[func(gd_self)]
    fn get_memories(this: Gd<Self>, #[opt(default = "")] kind: GString) -> Array<VarDictionary> {
        Self::question(&this, |agent| match kind.is_empty() {
            true => agent.all_memories(),
            false => agent.memories(&kind.to_string()),
        })
    }

    /// What the agent's sight covers, for drawing. Each kind with `sight` has its `kind`, `position`, `facing`, `range`,
    /// `angle`, `near`, and an `outline` of points around the position, which stops at the obstacles of the kind's `AppetiteSensor`.
    #[func(gd_self)]
    fn get_cones(this: Gd<Self>) -> Array<VarDictionary> {
        Self::question(&this, |agent| runtime().ready_sensors().cones(agent))
    }

    /// Whether the agent would see a target if it looked now, and why not: a `summary`, the `distance`, and `because`.
    /// `unseen` is `too_far`, `outside_cone` or `when`, or empty if the target is in sight.
    #[func(gd_self)]
    fn explain_sight(this: Gd<Self>, kind: String, target: Variant) -> VarDictionary {
        Self::question(&this, |agent| {
            runtime().explain_sight(agent, &kind, &target)
        })
    }
}
