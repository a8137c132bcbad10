//! One agent, and the life of its running option.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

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
    pub bars: BTreeMap<(Name, Option<Key>), Bar>,
}

#[derive(Clone, Default)]
pub struct Run {
    pub action: Name,
    pub target: Option<Key>,
    pub step: usize,
    pub started: Nanos,
    pub luck: f32,
    /// The first of the unbroken row of choices at which `require` failed.
    pub failing_since: Option<Nanos>,
    pub ordered: bool,
    pub locked: bool,
    pub further_claims: BTreeSet<Key>,
}

#[derive(Clone, Copy)]
pub struct Bar {
    pub since: Nanos,
    pub length: Nanos,
}

impl Bar {
    fn is_remembered(self, retry: Nanos, clock: Nanos) -> bool {
        !is_over(self.length + 60 * retry, clock - self.since)
    }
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
            bars: BTreeMap::new(),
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
        let (option, retry) = ((run.action, run.target), nanos(action.retry));
        let event = Event {
            reason: Some(reason.into()),
            ..self.event("end")
        };
        if reason == "failed" || reason == "timeout" {
            self.bar(option, retry);
        } else if self.is_at_last_step() && chose != Some(option.0) {
            self.last_uses.insert(option.0, self.clock);
        }
        if reason == "done" {
            self.bars.remove(&option);
        }
        self.run = None;
        self.awake = true;
        Some(event)
    }

    fn bar(&mut self, option: (Name, Option<Key>), retry: Nanos) {
        let since = self.clock;
        let length = match self.bars.get(&option) {
            Some(last) if last.is_remembered(retry, since) => (2 * last.length).min(1024 * retry),
            _ => retry,
        };
        self.bars.insert(option, Bar { since, length });
    }

    pub fn change_brain(&mut self, new: &Arc<Brain>) -> Option<Event> {
        let step_names = |action: &Action| Vec::from_iter(action.steps.iter().map(|it| it.name));
        let goes_on = self.running().is_some_and(|(_, old)| {
            (new.action(old.name))
                .is_some_and(|new| new.target == old.target && step_names(new) == step_names(old))
        });
        let event = if goes_on { None } else { self.end("reloaded") };

        let old = std::mem::replace(&mut self.brain, new.clone());
        // A longer `retry` does not bring back a failure that was already forgotten.
        self.bars.retain(|(name, _), bar| {
            (old.action(name).zip(new.action(name))).is_some_and(|(old, new)| {
                new.target == old.target && bar.is_remembered(nanos(old.retry), self.clock)
            })
        });
        let remembers = |it: &Action| it.cooldown > 0.0 || it.terms().contains(&Term::Since);
        self.last_uses.retain(|name, _| {
            old.action(name).is_some_and(remembers) && new.action(name).is_some_and(remembers)
        });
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
