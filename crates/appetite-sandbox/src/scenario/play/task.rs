//! How a body performs a step: when it begins, and when it is finished.

use super::job::{Job, Object};
use super::world::ScenarioWorld;
use crate::scenario::plan::{Counted, Movement};
use crate::walls::{Progress, Walker};
use crate::world::step_name;
use appetite::{AgentView, Crowd, Error, Event, Kind, Moment, Outcome, Reason, TargetId, Ticket};
use glam::Vec2;
use std::time::Duration;

pub(super) struct Body {
    pub walker: Walker,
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
    pub waypoint: Vec2,
    /// Whether only the crowd knows where the step takes place: at a memory, or at a point of a grid.
    pub goes_by_belief: bool,
    /// Where that was, when it last knew.
    pub believed: Option<Vec2>,
    /// When the step next makes its sound.
    sound_due: Option<Duration>,
    ticks_left: Option<u32>,
    is_exit: bool,
    is_meeting: bool,
}

impl Body {
    pub fn new(walker: Walker) -> Self {
        Self {
            walker,
            job: Job::default(),
            task: None,
            expiring: None,
        }
    }

    pub fn position(&self) -> Vec2 {
        self.walker.position()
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
            Moment::Start => {
                self.bodies[agent].job =
                    Job::new(&event, crowd, |kind, id| self.object(kind, id, crowd))
            }
            _ => {}
        }
        self.bodies[agent].task = self.task(agent, event, crowd);
        if let Some(task) = self.bodies[agent].task {
            let plan = self.plan.clone();
            self.count(task.step, 1.0, |it| *it == Counted::Starts);
            self.apply(&plan.steps[task.step].on_start, 1.0, agent, &task);
            if let Some(radius) = plan.steps[task.step].tell {
                self.tell(event, radius, crowd)?;
            }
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
        let progress = self.stride(step, agent, &mut task, crowd);
        if let Some(sound) = &step.emit
            && task.sound_due.is_some_and(|due| due <= self.now)
        {
            task.sound_due = self.emit_from(agent, sound, crowd)?;
        }
        task.ticks_left = task.ticks_left.map(|ticks| ticks.saturating_sub(1));
        if progress == Progress::UnderWay && task.ticks_left != Some(0) {
            self.bodies[agent].task = Some(task);
            return Ok(());
        }

        let site = task
            .at
            .and_then(Object::site)
            .filter(|_| progress == Progress::Arrived);
        let is_blocked = site.is_some_and(|site| self.now < self.sites.place(site).blocked_until);
        let run = crowd.agent(agent as u64).ok().and_then(|it| it.doing());
        if is_blocked || progress == Progress::NoWay || !self.can_finish(agent, &task) {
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
        let kind = pick.map(|it| it.0).or(event.kind());
        let is_remembered = kind.is_some_and(|kind| self.group(agent).remembers(crowd.name(kind)));
        let target = target.map(|(kind, id)| self.object(kind, id, crowd));
        let at = pick.map(|it| it.1).or(target);
        let scale = || self.sites.field(target?.site()?, step.scaled_by.as_ref()?);
        Some(Task {
            step: index,
            at,
            goes_by_belief: is_remembered || at == Some(Object::Point),
            believed: None,
            sound_due: Some(self.now),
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

    fn object(&self, kind: Kind, id: TargetId, crowd: &Crowd) -> Object {
        let (name, id) = (crowd.name(kind), id.get() as usize);
        let mut kinds = crowd.brains().filter_map(|brain| brain.kind(name));
        if self.agent_targets.iter().any(|it| it.kind == kind) {
            Object::Agent(id)
        } else if kinds.any(|kind| kind.grid().is_some()) {
            Object::Point
        } else if id < self.sites.len() {
            Object::Site(id)
        } else {
            Object::Sound
        }
    }
}

/// To the nearest tick.
fn ticks(seconds: f32, tick: Duration) -> u32 {
    (f64::from(seconds) / tick.as_secs_f64()).round() as u32
}
