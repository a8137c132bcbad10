//! Starts a plan: adds its brains, draws its numbers, and fills the crowd.

mod columns;
mod effects;
mod hazards;
mod job;
mod movement;
mod orders;
mod senses;
mod sites;
mod sounds;
mod task;
mod world;

use super::plan::{MOST_AGENTS, Plan};
use super::{asked, fit};
use crate::random::Random;
use crate::walls::{ClosedPoints, Walker};
use crate::{Setup, SetupError, Simulation};
use appetite::internals::mix;
use appetite::{Brain, Crowd, Event};
use columns::InputColumns;
use hazards::Hazards;
use orders::Orders;
use sites::{Route, Sites};
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;
use task::Body;
use world::ScenarioWorld;

/// The most inputs and routes of all agents together. Separate limits would let their product exhaust memory.
const MOST_VALUES: usize = 10_000_000;

/// The agents of one role. Ids count from 0, role by role.
struct AgentGroup {
    agents: Range<usize>,
    /// The role's own brain, or its replacement.
    brain: Brain,
    routes: Vec<Route>,
    has_timed_steps: bool,
    /// The action and the index of each step that has `meet`.
    meetings: Vec<(String, Option<usize>)>,
}

impl AgentGroup {
    fn new(agents: Range<usize>, brain: Brain, routes: Vec<Route>) -> Self {
        let steps = asked::steps(&brain);
        let meetings = steps.iter().filter(|step| step.is_meeting);
        let meetings = meetings.map(|step| (step.action.name().into(), step.index));
        Self {
            has_timed_steps: steps.iter().any(|step| step.ends_by_itself),
            meetings: meetings.collect(),
            agents,
            brain,
            routes,
        }
    }

    fn remembers(&self, kind: &str) -> bool {
        self.brain
            .kind(kind)
            .is_some_and(|it| it.forget().is_some())
    }

    fn is_meeting(&self, event: Event, crowd: &Crowd) -> bool {
        self.meetings.iter().any(|(action, index)| {
            *index == Some(event.step_index()) && action == crowd.name(event.action())
        })
    }
}

pub(super) fn start(plan: &Arc<Plan>, setup: &Setup) -> Result<Simulation, SetupError> {
    let mut crowd = Crowd::new(setup.seed);
    let own = Vec::from_iter(plan.roles.iter().map(|role| role.brain.clone()));
    let brains = setup.add_brains(&mut crowd, &own, |_, other| mismatch(plan, other))?;

    // Places are drawn first and hazards by their own generator, so that neither changes with the agents.
    let mut random = Random::new(setup.seed);
    let hazards = Hazards::new(&plan.hazards, Random::new(!setup.seed));
    let mut sites = Sites::draw(plan, &mut random, Random::new(mix(setup.seed)));
    sites.describe_all(&mut crowd)?;

    let kinds = crowd.brains().flat_map(Brain::kinds);
    let agent_kinds = kinds.filter(|kind| kind.is_agents()).count();
    let mut groups = Vec::new();
    let mut bodies = Vec::new();
    let mut values = 0_usize;
    for ((role, id), count) in plan.roles.iter().zip(brains).zip(counts(plan, setup)?) {
        let brain = crowd.brain(id)?.clone();
        let routes = sites::routes(&sites, &brain, &crowd)?;
        let each = role.brain.inputs().len() + routes.len() + agent_kinds;
        values = values.saturating_add(count.saturating_mul(each));
        if values > MOST_VALUES {
            return Err(SetupError::Unsuitable(format!(
                "the agents would have more than {MOST_VALUES} values in all, with {each} each \
                 for their inputs and for the places that hazards mark: use fewer agents or places"
            )));
        }
        let agents = bodies.len()..bodies.len() + count;
        for agent in agents.clone() {
            crowd.spawn(agent as u64, id)?;
            let mut walker = Walker::at(role.at.draw(&mut random), &plan.walls);
            walker.face(role.facing);
            bodies.push(Body::new(walker));
        }
        groups.push(AgentGroup::new(agents, brain, routes));
    }

    let world = ScenarioWorld {
        plan: plan.clone(),
        columns: InputColumns::new(plan, &groups, &crowd, &mut random),
        agent_targets: senses::add_agent_targets(plan, &groups, &mut crowd)?,
        closed_points: ClosedPoints::new(&mut crowd)?,
        sounds_due: vec![Some(Duration::ZERO); plan.sounds.len()],
        counts: vec![0.0; plan.counters.len()],
        orders: Orders::new(plan, Random::new(mix(!setup.seed))),
        now: Duration::ZERO,
        due: Vec::new(),
        groups,
        bodies,
        sites,
        hazards,
        random,
    };
    Ok(Simulation::new(crowd, world)?)
}

fn mismatch(plan: &Plan, brain: &Brain) -> Option<String> {
    Some(fit::mismatches(plan, brain).first()?.to_string())
}

/// How many agents each role has. Another total is shared out in the scenario's proportions.
fn counts(plan: &Plan, setup: &Setup) -> Result<Vec<usize>, SetupError> {
    let usual = Vec::from_iter(plan.roles.iter().map(|role| u64::from(role.count)));
    let whole: u64 = usual.iter().sum();
    let total = setup.agents.unwrap_or(whole);
    if total > MOST_AGENTS.into() {
        let message = format!("a scenario may have at most {MOST_AGENTS} agents");
        return Err(SetupError::Unsuitable(message));
    }
    let mut counts = Vec::from_iter(usual.iter().map(|count| (count * total / whole) as usize));
    let mut roles = Vec::from_iter(0..usual.len());
    roles.sort_by_key(|&role| Reverse(usual[role] * total % whole));
    let left_over = total as usize - counts.iter().sum::<usize>();
    for &role in &roles[..left_over] {
        counts[role] += 1;
    }
    Ok(counts)
}
