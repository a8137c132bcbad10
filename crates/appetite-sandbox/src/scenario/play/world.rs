//! A scenario as it runs. Bodies do as the crowd's events tell them, and decide nothing.

use super::AgentGroup;
use super::columns::InputColumns;
use super::hazards::Hazards;
use super::orders::Orders;
use super::senses::{AgentTargets, add_agent_targets};
use super::sites::{self, Sites};
use super::task::Body;
use crate::random::Random;
use crate::scenario::fit::{self, About};
use crate::scenario::plan::{Hazard, Movement, Plan};
use crate::walls::ClosedPoints;
use crate::world::{Fact, Shape, Title, World};
use appetite::{AgentId, Brain, Crowd, Error, Event, Moment, Sense, Target, TargetId};
use std::sync::Arc;
use std::time::Duration;

/// More places of one name than this are drawn as marks, since their labels would cover the map.
const MOST_LABELLED: u32 = 8;

pub(super) struct ScenarioWorld {
    pub plan: Arc<Plan>,
    pub groups: Vec<AgentGroup>,
    /// By agent id.
    pub bodies: Vec<Body>,
    pub columns: InputColumns,
    pub sites: Sites,
    pub orders: Orders,
    pub now: Duration,
    pub hazards: Hazards,
    pub agent_targets: Vec<AgentTargets>,
    pub closed_points: ClosedPoints,
    /// When each of the plan's sounds is next made.
    pub sounds_due: Vec<Option<Duration>>,
    /// A total for each of the plan's counters.
    pub counts: Vec<f64>,
    pub random: Random,
    /// A buffer that is reused between ticks.
    pub due: Vec<AgentId>,
}

impl World for ScenarioWorld {
    fn title(&self) -> Title {
        self.plan.title.clone()
    }

    fn tick_length(&self) -> Duration {
        self.plan.tick
    }

    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        self.describe_bodies(crowd)?;
        for input in self.plan.hazards.iter().filter_map(|hazard| hazard.input) {
            let feeds = |hazard: &Hazard| hazard.input == Some(input);
            self.columns.fill(input, |agent| {
                self.hazards
                    .threat(feeds, [self.bodies[agent].position(); 2])
            });
        }
        self.columns.describe(crowd)?;
        self.describe_shown_inputs(crowd)?;
        self.sites.describe_changes(crowd)?;
        self.make_sounds(crowd)?;
        self.orders
            .give(self.now, &self.plan, &self.groups, &self.sites, crowd)?;
        self.describe_routes(crowd)
    }

    fn sense(&self, sense: Sense) -> f32 {
        self.cast_ray(sense).map_or(sense.last_set(), f32::from)
    }

    fn react(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error> {
        match event.moment() {
            Moment::Dropped => Ok(()),
            _ => self.follow(event, crowd),
        }
    }

    fn advance(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        let seconds = self.plan.tick.as_secs_f64();
        self.hazards.roam(seconds as f32);
        self.columns.drift(seconds);
        self.sites.replenish(self.now);
        for agent in 0..self.bodies.len() {
            self.perform(agent, crowd)?;
        }
        self.note_expiring(crowd);
        self.now += self.plan.tick;
        Ok(())
    }

    fn shapes(&self) -> Vec<Shape> {
        let Some(map) = self.plan.map else {
            return Vec::new();
        };
        let floor = Shape::Floor {
            from: map.low.into(),
            to: map.high.into(),
        };
        let places = self.sites.on_map().map(|site| {
            let place = &self.plan.places[site.plan_index];
            let is_labelled = place.count <= MOST_LABELLED;
            Shape::place(if is_labelled { &place.name } else { "" }, site.position)
        });
        let parties = self.bodies.iter().filter_map(|guest| {
            Some(Shape::Line {
                from: guest.position().into(),
                to: self.bodies.get(guest.job.leader?)?.position().into(),
            })
        });
        let shapes = [floor].into_iter().chain(self.plan.walls.shapes());
        let shapes = shapes.chain(self.hazards.shapes());
        shapes.chain(places).chain(parties).collect()
    }

    fn target_name(&self, kind: &str, id: TargetId) -> Option<String> {
        let site = self.sites.get(usize::try_from(id.get()).ok()?)?;
        let place = &self.plan.places[site.plan_index];
        (place.kind == kind).then(|| match place.count {
            1 => place.name.clone(),
            _ => format!("{} {id}", place.name),
        })
    }

    /// Agents that are given the same `kind` are a team.
    fn team(&self, agent: AgentId) -> Option<usize> {
        let kinds = &self.plan.roles[self.role(agent.get() as usize)]
            .appearance
            .kinds;
        let mut roles = self.plan.roles.iter();
        roles.position(|role| !kinds.is_empty() && role.appearance.kinds == *kinds)
    }

    fn agent_kind_ends(&self) -> Vec<u64> {
        self.groups.iter().map(|it| it.agents.end as u64).collect()
    }

    fn is_walk(&self, step: &str) -> bool {
        let step = self.plan.steps.iter().find(|it| it.name == step);
        matches!(step.and_then(|it| it.movement), Some((Movement::Walk, _)))
    }

    fn facts(&self, _sensed: u64) -> Vec<Fact> {
        let counters = self.plan.counters.iter().zip(&self.counts);
        // Sums of many small changes end in noise.
        let tidy = |count: f64| (count * 1e3).round() / 1e3;
        counters
            .map(|(counter, &count)| Fact::new(&counter.name, tidy(count)))
            .collect()
    }

    /// Allows a step that the world lacks: an agent that reaches the step stands still.
    fn mismatch(&self, _: &Brain, other: &Brain) -> Option<String> {
        let mut mismatches = fit::mismatches(&self.plan, other).into_iter();
        let mismatch =
            mismatches.find(|mismatch| !matches!(mismatch.about, About::MissingStep(_)))?;
        Some(mismatch.to_string())
    }

    fn adopt(&mut self, brain: &Brain, crowd: &mut Crowd) -> Result<(), Error> {
        self.sites.describe_all(crowd)?;
        let groups = self.groups.iter_mut();
        for group in groups.filter(|group| group.brain.name() == brain.name()) {
            let routes = sites::routes(&self.sites, brain, crowd)?;
            *group = AgentGroup::new(group.agents.clone(), brain.clone(), routes);
        }
        self.columns.connect(&self.plan, &self.groups, crowd);
        self.agent_targets = add_agent_targets(&self.plan, &self.groups, crowd)?;
        self.closed_points = ClosedPoints::new(crowd)?;
        Ok(())
    }

    fn set_input(&mut self, agent: AgentId, input: &str, value: f32) -> bool {
        let Some(input) = self.plan.inputs.iter().position(|it| it.name == input) else {
            return false;
        };
        let is_threat = self.plan.hazards.iter().any(|it| it.input == Some(input));
        !is_threat && self.columns.set(input, agent.get() as usize, value)
    }

    fn has_movable_hazards(&self) -> bool {
        true
    }

    fn move_hazard(&mut self, hazard: usize, to: [f32; 2], crowd: &mut Crowd) -> Result<(), Error> {
        let to = self
            .plan
            .map
            .map_or(to.into(), |map| map.nearest(to.into()));
        self.hazards.put(hazard, to);
        self.describe(crowd)
    }
}

impl ScenarioWorld {
    pub fn group(&self, agent: usize) -> &AgentGroup {
        &self.groups[self.role(agent)]
    }

    fn role(&self, agent: usize) -> usize {
        self.groups.partition_point(|it| it.agents.end <= agent)
    }

    /// There is a route from each agent to each place, so only the agents that are due are told of theirs.
    fn describe_routes(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        if self.groups.iter().all(|group| group.routes.is_empty()) {
            return Ok(());
        }
        self.due.clear();
        crowd.due(self.plan.tick, &mut self.due)?;
        let plan = &self.plan.hazards;
        for &id in &self.due {
            let agent = id.get() as usize;
            for route in &self.group(agent).routes {
                let Some(site) = self.sites.get(route.site).filter(|it| it.is_on_map()) else {
                    continue;
                };
                let feeds = |hazard: &Hazard| hazard.field == plan[route.hazard].field;
                let ends = [self.bodies[agent].position(), site.position];
                let fields = [(
                    route.field,
                    route.range.at(self.hazards.threat(feeds, ends)),
                )];
                let target = Target::new(route.kind, route.site as u64);
                crowd.set_target(target.goal_of(id).fields(&fields))?;
            }
        }
        Ok(())
    }
}
