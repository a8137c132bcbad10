//! One agent and its running option: what they hold, and what follows from that.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::bars::Bars;
use super::needs::Picks;
use super::party::Party;
use super::times::{LastUse, StepTimes};
use super::{Key, Nanos, Order, Point, Target, is_over, nanos};
use crate::brain::{Action, Brain, Exit, Name, Step};
use crate::script::{Event, Id};

#[derive(Clone)]
pub struct Agent {
    pub id: Id,
    pub brain: Arc<Brain>,
    pub inputs: BTreeMap<Name, f32>,
    pub position: Point,
    /// Of length 1.
    pub facing: Option<Point>,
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
    pub last_uses: BTreeMap<Name, LastUse>,
    /// For `since_target`, oldest first.
    pub target_uses: BTreeMap<Name, Vec<(Key, Nanos)>>,
    /// Those that wait.
    pub orders: Vec<Order>,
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
    pub order: Option<Order>,
    pub locked: bool,
    pub further_claims: BTreeSet<Key>,
    pub picks: Picks,
    /// What the action's `timeout` came to at the start, if it was an expression.
    pub timeout: Option<Nanos>,
    pub step_times: StepTimes,
    /// While this is set, `step` is the step that was left.
    pub leaving: Option<Leaving>,
    pub party: Option<Party>,
}

/// An exit step that is being performed.
#[derive(Clone, Copy)]
pub struct Leaving {
    pub step: Name,
    pub reason: Name,
    pub is_change_of_target: bool,
}

impl Agent {
    pub fn new(id: Id, brain: &Arc<Brain>, ticket: u64) -> Agent {
        let mut agent = Agent {
            id,
            brain: brain.clone(),
            inputs: BTreeMap::new(),
            position: [0.0; 3],
            facing: None,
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
            target_uses: BTreeMap::new(),
            orders: Vec::new(),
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

    pub fn step(&self) -> Option<&Step> {
        let (run, action) = self.running()?;
        action.steps.get(run.step)
    }

    pub fn is_at_last_step(&self) -> bool {
        (self.running()).is_some_and(|(run, action)| run.step + 1 >= action.steps.len())
    }

    /// The exit step that the current step has.
    pub fn exit(&self) -> Option<&Exit> {
        let (_, action) = self.running()?;
        let own = self.step().and_then(|step| step.exit.as_ref());
        own.unwrap_or(&action.exit).as_ref()
    }

    pub fn leaving(&self) -> Option<Leaving> {
        self.run.as_ref()?.leaving
    }

    pub fn party(&self) -> Option<Party> {
        self.run.as_ref()?.party
    }

    pub fn running_order(&self) -> Option<Order> {
        self.run.as_ref()?.order
    }

    /// The first pick that is still held of the need that the step names with `to`.
    pub fn destination(&self) -> Option<Key> {
        let picks = self.run.as_ref()?.picks.get(self.step()?.to?)?;
        picks.first().copied()
    }

    pub fn picks(&self) -> impl Iterator<Item = Key> {
        (self.run.iter()).flat_map(|run| run.picks.values().flatten().copied())
    }

    pub fn is_detached(&self) -> bool {
        self.step().is_some_and(|step| step.detached)
    }

    pub fn is_locked(&self) -> bool {
        (self.running()).is_some_and(|(run, action)| run.locked || action.locked)
            || self.step().is_some_and(|step| step.locked)
            || self.leaving().is_some()
    }

    pub fn is_held(&self) -> bool {
        self.running().is_some_and(|(run, action)| {
            (action.hold).is_some_and(|hold| !is_over(nanos(hold), self.clock - run.started))
        }) || self.step().is_some_and(|step| step.hold || step.detached)
    }

    /// Neither locked nor running an order that has no priority.
    pub fn makes_choices(&self) -> bool {
        !self.is_locked() && (self.running_order()).is_none_or(|order| order.priority.is_some())
    }

    pub fn is_enabled(&self, action: &Action) -> bool {
        let is_on = |name, default| *self.switches.get(name).unwrap_or(&default);
        is_on(action.name, action.enabled)
            && (action.groups.iter()).all(|group| is_on(group, self.brain.groups[group]))
    }

    /// The places that its run holds.
    pub fn run_claims(&self) -> Vec<Key> {
        let Some((run, action)) = self.running() else {
            return Vec::new();
        };
        let own = run.target.filter(|_| action.claim);
        let further = run.further_claims.iter().copied();
        further.chain(self.picks()).chain(own).collect()
    }

    pub fn claims(&self) -> Vec<Key> {
        let waiting = self.orders.iter().filter_map(|it| it.claim(&self.brain));
        waiting.chain(self.run_claims()).collect()
    }

    /// Whether the ticket names the step that it is performing.
    pub fn holds_ticket(&self, ticket: u64) -> bool {
        self.run.is_some() && self.ticket == ticket
    }

    /// Changes the running option, if any, and wakes the agent if that unlocks it.
    pub fn change_run(&mut self, change: impl FnOnce(&mut Run)) -> Option<()> {
        let was_locked = self.is_locked();
        change(self.run.as_mut()?);
        self.awake |= was_locked && !self.is_locked();
        Some(())
    }

    /// The step at which the running option goes on in another brain, if it does.
    pub fn step_in(&self, brain: &Brain) -> Option<usize> {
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

    pub fn take_defaults(&mut self) {
        for (name, input) in &self.brain.inputs {
            if !input.shared && input.measure.is_none() {
                self.inputs.entry(name).or_insert(input.default);
            }
        }
    }

    pub fn event(&self, event: &str) -> Event {
        let run = self.run.as_ref().expect("events are about a run");
        let leaving = run.leaving;
        let step = (leaving.map(|it| it.step)).or(self.step().map(|step| step.name));
        Event {
            event: event.into(),
            agent: self.id,
            action: run.action.into(),
            kind: run.target.map(|(kind, _)| kind.into()),
            target: run.target.map(|(_, id)| id),
            step: step.map(String::from),
            ticket: self.ticket,
            reason: leaving.map(|it| it.reason.into()),
            ..Event::default()
        }
    }

    pub fn start_event(&self) -> Event {
        let run = self.run.as_ref().expect("events are about a run");
        let ids = |picks: &[Key]| picks.iter().map(|(_, id)| *id).collect();
        let needs = (run.picks.iter()).map(|(label, picks)| (label.to_string(), ids(picks)));
        Event {
            needs: needs.collect(),
            leader: (run.party.map(|party| party.leader)).filter(|leader| *leader != self.id),
            ..self.event("start")
        }
    }
}
