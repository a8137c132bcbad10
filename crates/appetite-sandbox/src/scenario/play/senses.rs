//! What agents know of one another: who is a target, which way each faces, and what the rays find.

use super::AgentGroup;
use super::columns::told;
use super::world::ScenarioWorld;
use crate::scenario::plan::{Plan, RayTest};
use crate::senses::{Remembered, flat};
use appetite::{Brain, Crowd, Error, Field, Kind, Sense, Target};
use glam::Vec2;

/// Some agents, as the targets of one kind.
pub(super) struct AgentTargets {
    pub kind: Kind,
    role: usize,
    /// Each field that they show, with the index of its input in the plan, and whether it is whole.
    shown: Vec<(Field, usize, bool)>,
}

/// Makes the agents targets of their kinds. A kind that no role names has every agent.
pub(super) fn add_agent_targets(
    plan: &Plan,
    groups: &[AgentGroup],
    crowd: &mut Crowd,
) -> Result<Vec<AgentTargets>, Error> {
    let mut all = Vec::new();
    for (role, appearance) in plan.roles.iter().map(|it| &it.appearance).enumerate() {
        for kind in crowd.brains().flat_map(Brain::kinds) {
            if !kind.is_agents() || !plan.is_of_kind(role, kind.name()) {
                continue;
            }
            let fields = kind.fields().filter(|it| !it.is_measured());
            let fields =
                fields.filter(|field| appearance.shows.iter().any(|it| it == field.name()));
            let shown = fields.filter_map(|field| {
                let input = plan.inputs.iter().position(|it| it.name == field.name())?;
                Some((crowd.handle(field.name()).ok()?, input, field.is_whole()))
            });
            all.push(AgentTargets {
                kind: crowd.handle(kind.name())?,
                role,
                shown: shown.collect(),
            });
        }
    }
    for targets in &all {
        for agent in groups[targets.role].agents.clone() {
            crowd.set_target(Target::new(targets.kind, agent as u64))?;
        }
    }
    Ok(all)
}

impl ScenarioWorld {
    pub fn describe_bodies(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        for group in self.groups.iter().filter(|_| self.plan.map.is_some()) {
            for agent in group.agents.clone() {
                let walker = &self.bodies[agent].walker;
                crowd.set_position(agent as u64, walker.position().to_array())?;
                if group.brain.uses_facing() {
                    crowd.set_facing(agent as u64, walker.facing().to_array())?;
                }
                (self.closed_points).close_around(walker.position(), &self.plan.walls, crowd)?;
            }
        }
        Ok(())
    }

    pub fn describe_shown_inputs(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        for targets in self.agent_targets.iter().filter(|it| !it.shown.is_empty()) {
            for agent in self.groups[targets.role].agents.clone() {
                let fields = targets
                    .shown
                    .iter()
                    .filter_map(|&(field, input, is_whole)| {
                        Some((field, told(self.columns.get(input, agent)?, is_whole)))
                    });
                let fields = Vec::from_iter(fields);
                crowd.set_target(Target::new(targets.kind, agent as u64).fields(&fields))?;
            }
        }
        Ok(())
    }

    /// `None` for a value that is no ray's.
    pub fn cast_ray(&self, sense: Sense) -> Option<bool> {
        let Plan { rays, walls, .. } = &*self.plan;
        let ray = rays.iter().find(|ray| ray.name == sense.name())?;
        let agent = sense.agent().get() as usize;
        let from = flat(sense.agent_position());
        let at = sense.position().map_or(from, flat);
        Some(match &ray.test {
            RayTest::LineOfSight => sense.field().map(|_| walls.in_sight(from, at))?,
            RayTest::HiddenFrom(kind) if self.group(agent).remembers(kind) => {
                walls.hides(at, Remembered::positions(sense.view(), kind))
            }
            RayTest::HiddenFrom(kind) => walls.hides(at, self.positions(kind, agent)),
        })
    }

    /// Where the places and the agents of a kind truly are, but for one agent.
    fn positions(&self, kind: &str, but: usize) -> impl Iterator<Item = Vec2> {
        let Plan { places, .. } = &*self.plan;
        let sites = self.sites.on_map();
        let sites = sites.filter(move |site| places[site.plan_index].kind == kind);
        let is_agents = self
            .group(but)
            .brain
            .kind(kind)
            .is_some_and(|it| it.is_agents());
        let groups = self.groups.iter().enumerate();
        let groups = groups.filter(move |(role, _)| is_agents && self.plan.is_of_kind(*role, kind));
        let agents = groups.flat_map(|(_, group)| group.agents.clone());
        let agents = agents.filter(move |&agent| agent != but);
        let agents = agents.map(|agent| self.bodies[agent].position());
        sites.map(|site| site.position).chain(agents)
    }
}
