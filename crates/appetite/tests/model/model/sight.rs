//! What an agent sees when it looks, and what that does to its memories.

use super::standing::Standing;
use super::targets::{Point, distance};
use super::{Agent, Key, Model, Target, World, is_over, nanos, seconds};
use crate::brain::{Name, Sight};
use crate::expr::{Expr, Term, holds, unless_tiny};
use crate::script::Id;

/// By how much a cosine may fall short at the edge of a cone.
const EDGE: f32 = 1e-6;

/// One agent's view of one shared target, as that truly is.
pub struct Glance<'a> {
    pub world: &'a World,
    pub standing: &'a Standing,
    pub agent: &'a Agent,
    pub sight: &'a Sight,
    pub key: Key,
}

impl Glance<'_> {
    pub fn distance(&self) -> f32 {
        distance(self.agent.position, self.world.true_position(self.key))
    }

    fn ahead(&self) -> f32 {
        self.agent.ahead(self.world.true_position(self.key))
    }

    fn value(&self, expr: &Expr) -> f32 {
        let Glance { world, agent, .. } = *self;
        expr.value(&|term| {
            self.standing.note(world, agent, term, Some(self.key));
            match term {
                Term::Input(name) => world.input(agent, name),
                Term::Distance => self.distance(),
                Term::Ahead => self.ahead(),
                _ => world.field_of([&world.targets[&self.key]], agent, self.key, term),
            }
        })
    }

    /// Why the target is not in sight, if it is not.
    pub fn unseen(&self) -> Option<&'static str> {
        let Sight { angle, near, .. } = *self.sight;
        let edge = (f64::from(angle) / 2.0).to_radians().cos() as f32;
        let is_in_range = self.distance() <= self.value(&self.sight.range);
        let is_in_cone = angle == 360.0 || self.distance() <= near || self.ahead() >= edge - EDGE;
        if !is_in_range {
            Some("too_far")
        } else if !is_in_cone {
            Some("outside_cone")
        } else {
            let fails = |when| !holds(self.value(when));
            self.sight
                .when
                .as_ref()
                .is_some_and(fails)
                .then_some("when")
        }
    }
}

impl Agent {
    pub fn ahead(&self, to: Option<Point>) -> f32 {
        let far = distance(self.position, to);
        let Some((facing, to)) = self.facing.zip(to).filter(|_| far != 0.0) else {
            return 1.0;
        };
        let [x, y, z] = [0, 1, 2].map(|axis| (to[axis] - self.position[axis]) * facing[axis]);
        ((x + y + z) / far).clamp(-1.0, 1.0)
    }
}

impl World {
    /// One for each shared target of the kind but the agent itself, and none without `sight`.
    pub fn glances<'a>(
        &'a self,
        standing: &'a Standing,
        agent: &'a Agent,
        kind: Name,
    ) -> Vec<Glance<'a>> {
        let Some(sight) = &agent.brain.kinds[kind].sight else {
            return Vec::new();
        };
        let keys = self.targets.range((kind, 0)..=(kind, Id::MAX));
        let others = keys.filter(|(key, _)| !self.is_itself(agent, **key));
        Vec::from_iter(others.map(|(&key, _)| Glance {
            world: self,
            standing,
            agent,
            sight,
            key,
        }))
    }
}

impl Model {
    pub(super) fn look(&mut self, id: Id, standing: &Standing) {
        let brain = self.agent(id).brain.clone();
        for (&name, kind) in &brain.kinds {
            let Some(forget) = kind.forget() else {
                continue;
            };
            let glances = (self.world).glances(standing, &self.world.agents[&id], name);
            let in_sight = glances.iter().filter(|it| it.unseen().is_none());
            let in_sight = Vec::from_iter(in_sight.map(|it| (it.key, it.value(&it.sight.notice))));
            self.note("many_in_sight", in_sight.len() > 64);
            for &(key, notice) in &in_sight {
                self.see(id, key, notice);
            }
            for key in Vec::from_iter(self.agent(id).goals.keys().copied()) {
                if key.0 == name && in_sight.iter().all(|(seen, _)| *seen != key) {
                    self.fade(id, key, forget);
                }
            }
        }
    }

    fn see(&mut self, id: Id, key: Key, notice: f32) {
        let position = self.world.true_position(key);
        let fields = self.world.targets[&key].fields.clone();
        let agent = self.agent(id);
        let has_lifted = !agent.sees(key) && agent.bars.lift_failures_on(key);

        let clock = agent.clock;
        let goal = agent.goal_or(key, Target::default());
        goal.position = position.or(goal.position);
        goal.fields.extend(fields);
        let memory = goal.memory_mut(clock);
        memory.awareness = if notice > 0.0 {
            (memory.awareness + unless_tiny(seconds(clock - memory.looked_at) / notice)).min(1.0)
        } else {
            1.0
        };
        (memory.sensed_at, memory.looked_at, memory.seen) = (clock, clock, true);
        self.note("lifted_by_sight", has_lifted);
    }

    fn fade(&mut self, id: Id, key: Key, forget: f64) {
        let agent = self.agent(id);
        let is_consuming = (agent.running())
            .is_some_and(|(run, action)| action.consumes && run.target == Some(key));
        let clock = agent.clock;
        let goal = agent.goals.get_mut(&key).expect("the memory is there");
        let was_ageless = goal.memory.is_none();
        let memory = goal.memory_mut(clock);
        let fall = seconds(clock - memory.looked_at) / forget as f32;
        memory.awareness = (memory.awareness - fall).max(0.0);
        (memory.looked_at, memory.seen) = (clock, false);

        let is_old = is_over(nanos(forget), clock - memory.sensed_at);
        if is_old && !is_consuming {
            agent.goals.remove(&key);
        }
        self.note("forgotten", is_old && !is_consuming);
        self.note("kept_by_consumes", is_old && is_consuming);
        self.note("goal_became_memory", was_ageless);
    }
}
