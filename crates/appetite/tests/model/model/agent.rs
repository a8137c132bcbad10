//! One agent, and the life of its running option.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::bars::Bars;
use super::{Key, Nanos, Target, is_over, nanos};
use crate::brain::{Action, Brain, Name, Step};
use crate::expr::Term;
use crate::script::{Event, Id};

#[derive(Clone)]
pub struct Agent {
    pub id: Id,
    pub brain: Arc<Brain>,
    pub inputs: BTreeMap<Name, f32>,
    pub position: [f32; 3],
    pub goals: BTreeMap<Key, Target>,
    /// The goals whose shared targets have been removed since the last tick.
    pub set_aside: BTreeMap<Key, Target>,
    /// Only those that the game set.
    pub switches: BTreeMap<Name, bool>,
    pub clock: Nanos,
    pub paused: bool,
    pub awake: bool,
    /// It was given a `wake` command.
    pub urgent: bool,
    /// The tick in which it was found due.
    pub due_since: Option<u64>,
    pub run: Option<Run>,
    pub ticket: u64,
    pub starts: u64,
    pub last_uses: BTreeMap<Name, Nanos>,
    pub bars: Bars,
}

#[derive(Clone, Default)]
pub struct Run {
    pub action: Name,
    pub target: Option<Key>,
    pub step: usize,
    pub started: Nanos,
    pub luck: f32,
    /// The one that it started with.
    pub priority: f32,
    /// The first of the unbroken row of choices at which `require` failed.
    pub failing_since: Option<Nanos>,
    pub ordered: bool,
    pub locked: bool,
    pub further_claims: BTreeSet<Key>,
}

impl Agent {
    pub fn new(id: Id, brain: &Arc<Brain>, ticket: u64) -> Agent {
        let mut agent = Agent {
            id,
            brain: brain.clone(),
            inputs: BTreeMap::new(),
            position: [0.0; 3],
            goals: BTreeMap::new(),
            switches: BTreeMap::new(),
            clock: 0,
            paused: false,
            awake: true,
            urgent: false,
            due_since: None,
            run: None,
            ticket,
            starts: 0,
            last_uses: BTreeMap::new(),
            bars: Bars::default(),
            set_aside: BTreeMap::new(),
        };
        agent.take_defaults();
        agent
    }

    pub fn running(&self) -> Option<(&Run, &Action)> {
        let run = self.run.as_ref()?;
        Some((run, self.brain.action(run.action)?))
    }

    pub fn is_running(&self, action: Name, target: Option<Key>) -> bool {
        (self.run.as_ref()).is_some_and(|run| (run.action, run.target) == (action, target))
    }

    fn step(&self) -> Option<&Step> {
        let (run, action) = self.running()?;
        action.steps.get(run.step)
    }

    fn is_at_last_step(&self) -> bool {
        (self.running()).is_some_and(|(run, action)| run.step + 1 >= action.steps.len())
    }

    pub fn is_detached(&self) -> bool {
        self.step().is_some_and(|step| step.detached)
    }

    pub fn is_locked(&self) -> bool {
        (self.running()).is_some_and(|(run, action)| run.locked || action.locked)
            || self.step().is_some_and(|step| step.locked)
    }

    pub fn is_held(&self) -> bool {
        self.running().is_some_and(|(run, action)| {
            (action.hold).is_some_and(|hold| !is_over(nanos(hold), self.clock - run.started))
        }) || self.step().is_some_and(|step| step.hold || step.detached)
    }

    /// Neither locked nor under an order.
    pub fn is_free(&self) -> bool {
        !self.is_locked() && !self.run.as_ref().is_some_and(|run| run.ordered)
    }

    pub fn is_enabled(&self, action: &Action) -> bool {
        let is_on = |name, default| *self.switches.get(name).unwrap_or(&default);
        is_on(action.name, action.enabled)
            && (action.groups.iter()).all(|group| is_on(group, self.brain.groups[group]))
    }

    pub fn claims(&self) -> Vec<Key> {
        let Some((run, action)) = self.running() else {
            return Vec::new();
        };
        let own = run.target.filter(|_| action.claim);
        run.further_claims.iter().copied().chain(own).collect()
    }

    pub fn start(&mut self, run: Run, score: Option<f32>) -> Event {
        let started = self.clock;
        self.run = Some(Run { started, ..run });
        self.ticket += 1;
        self.starts += 1;
        Event {
            score,
            ..self.event("start")
        }
    }

    pub fn resume(&mut self) -> Option<Event> {
        self.run.as_ref()?;
        self.ticket += 1;
        Some(Event {
            resumed: true,
            ..self.event("start")
        })
    }

    pub fn finish(&mut self, outcome: &str) -> Option<Event> {
        if outcome == "failed" || self.is_at_last_step() {
            return self.end(outcome);
        }
        self.change_run(|run| run.step += 1)?;
        self.ticket += 1;
        Some(self.event("step"))
    }

    /// Changes the running option, if any, and wakes the agent if that unlocks it.
    pub fn change_run(&mut self, change: impl FnOnce(&mut Run)) -> Option<()> {
        let was_locked = self.is_locked();
        change(self.run.as_mut()?);
        self.awake |= was_locked && !self.is_locked();
        Some(())
    }

    pub fn end(&mut self, reason: &str) -> Option<Event> {
        self.end_for(reason, None)
    }

    /// Ends the running option, if any, in favour of the action that the agent `chose`.
    pub fn end_for(&mut self, reason: &str, chose: Option<Name>) -> Option<Event> {
        let (run, action) = self.running()?;
        let option = (run.action, run.target);
        let retry = nanos(action.retry);
        let lasted = self.clock - run.started;
        let event = Event {
            reason: Some(reason.into()),
            ..self.event("end")
        };
        let is_use = if action.steps.iter().any(|step| step.spends) {
            action.steps[..=run.step].iter().any(|step| step.spends)
        } else {
            self.is_at_last_step() && reason != "failed" && chose != Some(action.name)
        };
        if is_use && (action.cooldown > 0.0 || action.terms().contains(&Term::Since)) {
            self.last_uses.insert(option.0, self.clock);
        }
        match reason {
            "failed" | "timeout" => self.bars.fail(option, retry, lasted, self.clock),
            "done" => self.bars.succeed(option),
            _ => {}
        }
        self.run = None;
        self.awake = true;
        Some(event)
    }

    /// The step at which the running option goes on in another brain, if it does.
    fn step_in(&self, brain: &Brain) -> Option<usize> {
        let (run, old) = self.running()?;
        let new = brain
            .action(old.name)
            .filter(|new| new.target == old.target)?;
        let Some(step) = self.step() else {
            return new.steps.is_empty().then_some(0);
        };
        if new
            .steps
            .get(run.step)
            .is_some_and(|it| it.name == step.name)
        {
            return Some(run.step);
        }
        new.steps.iter().position(|it| it.name == step.name)
    }

    pub fn change_brain(&mut self, new: &Arc<Brain>) -> Option<Event> {
        let event = match (self.step_in(new), &mut self.run) {
            (Some(step), Some(run)) => {
                run.step = step;
                None
            }
            _ => self.end("reloaded"),
        };
        let old = std::mem::replace(&mut self.brain, new.clone());
        self.bars.change_brain(&old, new, self.clock);
        self.take_defaults();
        self.awake = true;
        event
    }

    fn take_defaults(&mut self) {
        for (name, input) in self.brain.inputs.iter().filter(|(_, it)| !it.shared) {
            self.inputs.entry(name).or_insert(input.default);
        }
    }

    fn event(&self, event: &str) -> Event {
        let run = self.run.as_ref().expect("events are about a run");
        Event {
            event: event.into(),
            agent: self.id,
            action: run.action.into(),
            kind: run.target.map(|(kind, _)| kind.into()),
            target: run.target.map(|(_, id)| id),
            step: self.step().map(|step| step.name.into()),
            ticket: self.ticket,
            score: None,
            resumed: false,
            reason: None,
        }
    }
}
