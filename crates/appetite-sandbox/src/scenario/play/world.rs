//! A scenario as it runs. Bodies do as the crowd's events tell them, and decide nothing.

use super::columns::InputColumns;
use super::hazards::{self, Hazards};
use super::sites::{self, Site};
use super::{AgentGroup, add_agent_targets};
use crate::random::Random;
use crate::scenario::fit::{self, About};
use crate::scenario::plan::{Change, Hazard, Movement, Plan, Step};
use crate::world::{Fact, Shape, Title, World, step_name};
use appetite::{
    AgentId, Brain, Crowd, Error, Event, Kind, Moment, Outcome, Target, TargetId, Ticket,
};
use glam::Vec2;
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
    pub sites: Vec<Site>,
    pub hazards: Hazards,
    pub agent_kinds: Vec<Kind>,
    /// A total for each of the plan's counters.
    pub counts: Vec<f64>,
    pub random: Random,
    /// A buffer that is reused between ticks.
    pub due: Vec<AgentId>,
}

pub(super) struct Body {
    pub position: Vec2,
    pub task: Option<Task>,
}

/// One step, under way.
#[derive(Clone, Copy)]
pub(super) struct Task {
    step: usize,
    ticket: Ticket,
    destination: Vec2,
    /// The agent that is the target, and so a destination that moves.
    target_agent: Option<usize>,
    ticks_left: Option<u32>,
    scale: f64,
}

impl World for ScenarioWorld {
    fn title(&self) -> Title {
        self.plan.title.clone()
    }

    fn tick_length(&self) -> Duration {
        self.plan.tick
    }

    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        if self.plan.map.is_some() {
            for (agent, body) in (0_u64..).zip(&self.bodies) {
                crowd.set_position(agent, body.position.to_array())?;
            }
        }
        for input in self.plan.hazards.iter().filter_map(|hazard| hazard.input) {
            let feeds = |hazard: &Hazard| hazard.input == Some(input);
            self.columns.fill(input, |agent| {
                self.hazards.threat(feeds, [self.bodies[agent].position; 2])
            });
        }
        self.columns.describe(crowd)?;
        self.describe_routes(crowd)
    }

    fn react(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error> {
        let agent = event.agent().get() as usize;
        self.bodies[agent].task = match event.moment() {
            Moment::End(_) => None,
            _ => self.begin(agent, event, crowd),
        };
        Ok(())
    }

    fn advance(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        let plan = self.plan.clone();
        let seconds = plan.tick.as_secs_f64();
        self.hazards.roam(seconds as f32);
        self.columns.drift(seconds);
        for agent in 0..self.bodies.len() {
            let Some(mut task) = self.bodies[agent].task.take() else {
                continue;
            };
            let step = &plan.steps[task.step];
            self.apply(&step.per_second, seconds, agent, &task);
            let has_arrived = step.movement.is_some_and(|(movement, speed)| {
                self.stride(movement, speed * seconds as f32, agent, &mut task)
            });
            task.ticks_left = task.ticks_left.map(|ticks| ticks.saturating_sub(1));
            if !has_arrived && task.ticks_left != Some(0) {
                self.bodies[agent].task = Some(task);
            } else if crowd.finish(task.ticket, Outcome::Done) {
                self.apply(&step.on_finish, 1.0, agent, &task);
            }
        }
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
        let places = self.sites.iter().map(|site| {
            let place = &self.plan.places[site.plan_index];
            let is_labelled = place.count <= MOST_LABELLED;
            Shape::place(if is_labelled { &place.name } else { "" }, site.position)
        });
        let hazards = self.hazards.shapes();
        [floor].into_iter().chain(hazards).chain(places).collect()
    }

    fn target_name(&self, kind: &str, id: TargetId) -> Option<String> {
        let site = self.sites.get(usize::try_from(id.get()).ok()?)?;
        let place = &self.plan.places[site.plan_index];
        (place.kind == kind).then(|| match place.count {
            1 => place.name.clone(),
            _ => format!("{} {id}", place.name),
        })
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
        sites::describe(&self.sites, &self.plan, crowd)?;
        let groups = self.groups.iter_mut();
        for group in groups.filter(|group| group.brain.name() == brain.name()) {
            group.routes = sites::routes(&self.sites, &self.plan, brain, crowd)?;
            group.brain = brain.clone();
        }
        self.columns.connect(&self.plan, &self.groups, crowd);
        self.agent_kinds = add_agent_targets(0..self.bodies.len(), crowd)?;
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
            let group = self
                .groups
                .partition_point(|group| group.agents.end <= agent);
            for route in &self.groups[group].routes {
                let feeds = |hazard: &Hazard| hazard.field == plan[route.hazard].field;
                let ends = [self.bodies[agent].position, self.sites[route.site].position];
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

    fn begin(&mut self, agent: usize, event: Event, crowd: &Crowd) -> Option<Task> {
        let plan = self.plan.clone();
        let name = step_name(event, crowd);
        let index = plan.steps.iter().position(|step| step.name == name)?;
        let step = &plan.steps[index];

        let target = event.target().map(|id| id.get() as usize);
        let is_agent = event
            .kind()
            .is_some_and(|kind| self.agent_kinds.contains(&kind));
        let site = target
            .filter(|_| !is_agent)
            .and_then(|id| self.sites.get(id));
        let destination = match (step.movement, plan.map) {
            (Some((Movement::Wander, _)), Some(map)) => map.draw(&mut self.random),
            _ => site.map_or(Vec2::ZERO, |site| site.position),
        };
        let task = Task {
            step: index,
            ticket: event.ticket(),
            destination,
            target_agent: target.filter(|_| is_agent),
            ticks_left: step
                .seconds
                .map(|it| ticks(it.draw(&mut self.random), plan.tick)),
            scale: site
                .and_then(|site| scale(step, site, &plan))
                .unwrap_or(1.0),
        };
        self.count(index, None, 1.0);
        self.apply(&step.on_start, 1.0, agent, &task);
        Some(task)
    }

    /// Moves a body, and tells whether that finishes a walk.
    fn stride(&mut self, movement: Movement, length: f32, agent: usize, task: &mut Task) -> bool {
        let map = self.plan.map.unwrap_or_default();
        let goal = task.target_agent.map_or(task.destination, |target_agent| {
            self.bodies[target_agent].position
        });
        let position = &mut self.bodies[agent].position;
        match movement {
            // Without the slack, rounding would make a walk of ten strides take eleven.
            Movement::Walk if position.distance(goal) <= length * 1.001 => *position = goal,
            Movement::Walk => *position = position.move_towards(goal, length),
            Movement::Flee => {
                let away = self.hazards.escape(*position);
                *position = map.nearest(*position + away * length);
            }
            Movement::Wander => {
                hazards::roam(
                    position,
                    &mut task.destination,
                    length,
                    map,
                    &mut self.random,
                );
            }
        }
        movement == Movement::Walk && *position == goal
    }

    fn apply(&mut self, changes: &[Change], times: f64, agent: usize, task: &Task) {
        for &Change { input, amount } in changes {
            let amount = f64::from(amount) * times * task.scale;
            let changed = self.columns.change(input, agent, amount);
            self.count(task.step, Some(input), changed);
        }
    }

    fn count(&mut self, step: usize, input: Option<usize>, amount: f64) {
        for (counter, count) in self.plan.counters.iter().zip(&mut self.counts) {
            if (counter.step, counter.input) == (step, input) {
                *count += amount;
            }
        }
    }
}

/// To the nearest tick.
fn ticks(seconds: f32, tick: Duration) -> u32 {
    (f64::from(seconds) / tick.as_secs_f64()).round() as u32
}

fn scale(step: &Step, site: &Site, plan: &Plan) -> Option<f64> {
    let field = plan.places[site.plan_index].field(step.scaled_by.as_ref()?)?;
    Some(site.fields[field].into())
}
