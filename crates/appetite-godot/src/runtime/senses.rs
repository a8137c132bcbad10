//! Hearing, sight and grids: from a script's arguments to the crowd, and back.

use super::goal_spec::{GoalSpec, borrowed, parse_fields};
use super::ready_sensors::ReadySensors;
use super::{Agent, NOTHING, Runtime};
use crate::convert::label;
use crate::refusal::{Outcome, Refusal};
use crate::{body, explanations};
use appetite::{Stimulus, Target, TargetId};
use godot::prelude::*;

impl Runtime {
    pub fn ready_sensors(&self) -> &ReadySensors {
        &self.sensors.ready_made
    }

    pub fn emit(&self, kind: &str, source: &Variant, radius: f32, awareness: f32) -> Outcome {
        let world = &self.world;
        world.check_free()?;
        // A level with no agents has no brain to declare the kind, and its player still has footsteps.
        if world.crowd()?.agent_count() == 0 {
            return Ok(());
        }
        let Some(spec) = GoalSpec::parse_stimulus(source, kind, world)? else {
            return Ok(());
        };
        let Some(at) = spec.position.or_else(|| body::position(&spec.target)) else {
            return Refusal::because(format!(
                "{} has no position to be heard at: give a vector, a 2D or 3D node in the tree, or a `position`",
                label(&spec.target)
            ));
        };
        self.read_newcomers();
        // A new memory begins as a copy of the shared target.
        let known = world.ids.find(&spec.target);
        let shared = known.and_then(|id| world.targets.get(kind, id));
        if let Some(shared) = shared.filter(|shared| shared.take_is_due()) {
            world.read_target(&shared);
        }
        let id = world.ids.acquire(&spec.target, &spec.stable_id);
        world.remembered.keep(id, &spec.target, &world.ids);
        world.ids.release(id);
        let stimulus = Stimulus::new(kind, id, at, radius).awareness(awareness);
        let fields = borrowed(&spec.fields);
        Ok(world.crowd_mut()?.emit(stimulus.fields(&fields))?)
    }

    /// With no id, the agent has no memory to tell of, and only the arguments are checked.
    pub fn tell(&self, agent: &Agent, kind: &str, id: Option<TargetId>, radius: f32) -> Outcome {
        let world = &self.world;
        world.check_free()?;
        self.read_newcomers();
        agent.read(&mut Vec::new());
        agent.check_in_crowd()?;
        let id = id.map_or(NOTHING, TargetId::get);
        world.crowd_mut()?.tell(agent.id, kind, id, radius)?;
        // The hearers' memories may outlast the teller's goal.
        world.keep_if_remembered(kind, id);
        Ok(())
    }

    pub fn forget(&self, kind: &str, target: &Variant) -> Outcome {
        let id = self.world.find_target(kind, target);
        let id = id.unwrap_or(NOTHING.into());
        let owners = self.world.crowd_mut()?.goal_owners(kind, id)?;
        for agent in owners.iter().filter_map(|id| self.agents.get(id.get())) {
            agent.goals.remove(kind, target)?;
        }
        Ok(())
    }

    pub fn explain_sight(
        &self,
        agent: &Agent,
        kind: &str,
        target: &Variant,
    ) -> Outcome<VarDictionary> {
        self.read_for_question(agent)?;
        let id = self.world.target_id(kind, target)?;
        let sensor = self.sensors.answerer(&self.agents);
        let sight = agent.ask(|agent| agent.explain_sight_with(kind, id, sensor));
        self.run_deferred();
        let sight = explanations::sight(&sight?, &|kind, id| agent.target_value(kind, id));
        Ok(self.with_sensor_faults(sight))
    }

    /// The nearest point, as a vector of the dimensions that were given.
    pub fn grid_point(&self, kind: &str, near: &Variant) -> Outcome<Variant> {
        let (grid, id) = self.world.grid_point(kind, near)?;
        let point = body::position(near).and_then(|near| grid.position(id, near));
        let [x, y, z] = point.unwrap_or_default();
        let is_flat = matches!(
            near.get_type(),
            VariantType::VECTOR2 | VariantType::VECTOR2I
        ) || near.try_to::<Gd<Node2D>>().is_ok();
        Ok(match is_flat {
            true => Vector2::new(x, y).to_variant(),
            false => Vector3::new(x, y, z).to_variant(),
        })
    }

    pub fn set_point(
        &self,
        kind: &str,
        near: &Variant,
        fields: &AnyDictionary,
        capacity: Option<u32>,
    ) -> Outcome {
        let (_, id) = self.world.grid_point(kind, near)?;
        let fields = parse_fields(fields, kind, &self.world)?;
        let fields = borrowed(&fields);
        let point = Target::new(kind, id).fields(&fields);
        let point = capacity.map_or(point, |capacity| point.capacity(capacity));
        Ok(self.world.crowd_mut()?.set_target(point)?)
    }

    pub fn reset_point(&self, kind: &str, near: &Variant) -> Outcome {
        let (_, id) = self.world.grid_point(kind, near)?;
        Ok(self.world.crowd_mut()?.remove_target(kind, id)?)
    }

    /// An agent is at the origin until it is first read, and would hear what happens there.
    fn read_newcomers(&self) {
        let newcomers = self.newcomers.take().into_iter();
        for agent in newcomers.filter_map(|id| self.agents.get(id)) {
            agent.read(&mut Vec::new());
        }
    }
}
