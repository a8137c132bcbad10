//! How a body performs a step: when it begins, how it moves, and when it is finished.

use super::hazards;
use super::job::{Job, Object};
use super::world::ScenarioWorld;
use crate::scenario::plan::{Counted, Movement};
use crate::world::step_name;
use appetite::{AgentView, Crowd, Error, Event, Moment, Outcome, Reason, Ticket};
use glam::Vec2;
use std::time::Duration;

pub(super) struct Body {
    pub position: Vec2,
    pub job: Job,
    task: Option<Task>,
    /// The step whose `seconds`, in the brain, run out in the next tick.
    expiring: Option<Ticket>,
}

/// One step, under way.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub step: usize,
    /// Where the step takes place.
    pub at: Option<Object>,
    pub scale: f64,
    ticket: Ticket,
    /// Where a wanderer is heading.
    waypoint: Vec2,
    ticks_left: Option<u32>,
    is_exit: bool,
    is_meeting: bool,
}

impl Body {
    pub fn new(position: Vec2) -> Self {
        Self {
            position,
            job: Job::default(),
            task: None,
            expiring: None,
        }
    }

    /// Takes the task that an event ends, and gives it if the crowd finished it and did not cut it short.
    fn finished_by(&mut self, event: Event) -> Option<Task> {
        let task = self.task.take()?;
        // An `until` or a leader also ends a run as done, in the middle of a step.
        let is_over = task.is_meeting || self.expiring == Some(task.ticket);
        let is_finished = match event.moment().reason().or(event.exit_reason()) {
            Some(reason) => is_over && (task.is_exit || reason == Reason::Done),
            None => event.moment() == Moment::Step,
        };
        is_finished.then_some(task)
    }
}

impl ScenarioWorld {
    /// Follows a start, a step or an end.
    pub fn follow(&mut self, event: Event, crowd: &mut Crowd) -> Result<(), Error> {
        let agent = event.agent().get() as usize;
        if let Some(task) = self.bodies[agent].finished_by(event)
            && self.can_finish(agent, &task)
        {
            // A run that began in this tick is another, whose picks are its own.
            let view = crowd.agent(event.agent()).ok();
            let same_run = view.filter(|view| view.elapsed() > Some(Duration::ZERO));
            let ticket = same_run.and_then(|view| Some(view.doing()?.ticket()));
            self.finish(agent, &task, ticket, crowd)?;
        }
        match event.moment() {
            Moment::End(_) => return self.end_job(agent, crowd),
            Moment::Start => self.bodies[agent].job = Job::new(&event, &self.agent_kinds, crowd),
            _ => {}
        }
        self.bodies[agent].task = self.task(agent, event, crowd);
        if let Some(task) = self.bodies[agent].task {
            let plan = self.plan.clone();
            self.count(task.step, 1.0, |it| *it == Counted::Starts);
            self.apply(&plan.steps[task.step].on_start, 1.0, agent, &task);
        }
        Ok(())
    }

    /// Performs one tick of an agent's step.
    pub fn perform(&mut self, agent: usize, crowd: &mut Crowd) -> Result<(), Error> {
        let Some(mut task) = self.bodies[agent].task.take() else {
            return Ok(());
        };
        let plan = self.plan.clone();
        let step = &plan.steps[task.step];
        let seconds = plan.tick.as_secs_f64();
        self.apply(&step.per_second, seconds, agent, &task);
        let has_arrived = step.movement.is_some_and(|(movement, speed)| {
            self.stride(movement, speed * seconds as f32, agent, &mut task)
        });
        task.ticks_left = task.ticks_left.map(|ticks| ticks.saturating_sub(1));
        if !has_arrived && task.ticks_left != Some(0) {
            self.bodies[agent].task = Some(task);
            return Ok(());
        }

        let site = task.at.and_then(Object::site).filter(|_| has_arrived);
        let is_blocked = site.is_some_and(|site| self.now < self.sites.place(site).blocked_until);
        let run = crowd.agent(agent as u64).ok().and_then(|it| it.doing());
        if is_blocked || !self.can_finish(agent, &task) {
            crowd.finish(task.ticket, Outcome::Failed);
        } else if run.is_some_and(|run| run.ticket() == task.ticket) {
            // Picks are released first, so that the next step's times are measured to the next pick.
            self.finish(agent, &task, Some(task.ticket), crowd)?;
            crowd.finish(task.ticket, Outcome::Done);
        }
        Ok(())
    }

    /// Notes the steps that the next tick will finish, which cannot be asked of the crowd afterward.
    pub fn note_expiring(&mut self, crowd: &Crowd) {
        // The crowd allows for rounding when it compares times.
        let soon = self.plan.tick + Duration::from_micros(1);
        let expiring = |agent: AgentView| {
            let is_expiring = agent.step_seconds()? <= agent.step_elapsed()? + soon;
            is_expiring.then_some(agent.doing()?.ticket())
        };
        for group in self.groups.iter().filter(|group| group.has_timed_steps) {
            for agent in group.agents.clone() {
                self.bodies[agent].expiring = crowd.agent(agent as u64).ok().and_then(expiring);
            }
        }
    }

    /// The task that an event begins. `None` if the world has no such step.
    fn task(&mut self, agent: usize, event: Event, crowd: &Crowd) -> Option<Task> {
        let plan = self.plan.clone();
        let name = step_name(event, crowd);
        let index = plan.steps.iter().position(|step| step.name == name)?;
        let step = &plan.steps[index];

        let is_exit = event.exit_reason().is_some();
        let action = self.group(agent).brain.action(crowd.name(event.action()));
        let asked = action.and_then(|action| action.steps().nth(event.step_index()));
        let asked = asked.filter(|_| !is_exit);
        let pick = asked.and_then(|asked| self.bodies[agent].job.next_pick(asked.to()?));
        let is_meeting = !is_exit && self.group(agent).is_meeting(event, crowd);
        let target = event.kind().zip(event.target());
        let target = target.map(|(kind, id)| Object::new(kind, id, &self.agent_kinds));
        let scale = || self.sites.field(target?.site()?, step.scaled_by.as_ref()?);
        Some(Task {
            step: index,
            at: pick.or(target),
            scale: scale().unwrap_or(1.0),
            ticket: event.ticket(),
            waypoint: match (step.movement, plan.map) {
                (Some((Movement::Wander, _)), Some(map)) => map.draw(&mut self.random),
                _ => Vec2::ZERO,
            },
            ticks_left: step
                .seconds
                .map(|it| ticks(it.draw(&mut self.random), plan.tick)),
            is_exit,
            is_meeting,
        })
    }

    /// Moves a body, and tells whether that finishes a walk.
    fn stride(&mut self, movement: Movement, length: f32, agent: usize, task: &mut Task) -> bool {
        let map = self.plan.map.unwrap_or_default();
        let goal = match task.at {
            Some(Object::Agent(other)) => self.bodies[other].position,
            Some(Object::Site(site)) => self.sites.get(site).map_or(Vec2::ZERO, |it| it.position),
            None => Vec2::ZERO,
        };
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
                hazards::roam(position, &mut task.waypoint, length, map, &mut self.random);
            }
        }
        movement == Movement::Walk && *position == goal
    }
}

/// To the nearest tick.
fn ticks(seconds: f32, tick: Duration) -> u32 {
    (f64::from(seconds) / tick.as_secs_f64()).round() as u32
}
