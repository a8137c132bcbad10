//! What the game can ask about one agent.

use super::TargetView;
use crate::choose::Search;
use crate::crowd::agents::{Address, Table, given};
use crate::crowd::brains::binding::InputStorage;
use crate::crowd::runs::runner::run_of;
use crate::crowd::state::State;
use crate::crowd::tick::block::AgentBlock;
use crate::crowd::tick::sensor::{Sense, Sensor};
use crate::crowd::tick::worker::Worker;
use crate::crowd::{Picks, WaitingOrder};
use crate::error::Error;
use crate::event::{Reason, Run};
use crate::explain::Explanation;
use crate::ids::{AgentId, BrainId, Input, Key, Kind, Switch, TargetId};
use crate::lanes::Simd;
use crate::time;
use std::time::Duration;

/// Answers questions about one agent. None of them changes anything.
///
/// ```
/// # use std::time::Duration;
/// # let mut crowd = appetite::Crowd::new(0);
/// # let brain = "inputs.hunger = [0, 100]\nactions.eat.consider.hunger = 'rising'\nactions.idle.weight = 0.2";
/// # let villager = crowd.add_brain(brain.parse()?)?;
/// # crowd.spawn(7, villager)?;
/// crowd.set(7, "hunger", 80.0)?;
/// crowd.tick(Duration::from_millis(16))?;
/// let agent = crowd.agent(7)?;
/// assert_eq!(agent.doing().map(|run| crowd.name(run.action())), Some("eat"));
/// assert_eq!(agent.input("hunger")?, Some(80.0));
/// println!("{}", agent.explain());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct AgentView<'a> {
    pub(crate) state: &'a State,
    pub(crate) address: Address,
    pub(crate) simd: Simd,
}

impl<'a> AgentView<'a> {
    /// The number that the game gave it.
    pub fn id(&self) -> AgentId {
        AgentId(self.table().records[self.address.row()].id)
    }

    /// Tells it from earlier agents that had its id, so that what a game kept for one of those is not taken for its own.
    ///
    /// A change of brain keeps it, and so does a load, for an id that the crowd had already.
    pub fn generation(&self) -> u32 {
        self.table().generations.get(self.address.row())
    }

    /// The brain that it has now.
    pub fn brain(&self) -> BrainId {
        self.table().binding.id
    }

    /// Its action, target, step and ticket. `None` if it is idle.
    pub fn doing(&self) -> Option<Run> {
        run_of(self.table(), &self.state.targets, self.address.row())
    }

    /// How long it has been in the crowd, pauses aside.
    pub fn clock(&self) -> Duration {
        let clock = self
            .table()
            .clock(self.address.row(), self.state.schedule.now);
        time::to_duration(clock)
    }

    /// How long ago its running option started, pauses aside. `None` if it is idle.
    pub fn elapsed(&self) -> Option<Duration> {
        let (table, row) = self.state.agents.at(self.address);
        table.running(row)?;
        Some(self.clock() - time::to_duration(table.records[row].started))
    }

    /// How long ago its current step began, pauses aside. `None` if it is idle.
    pub fn step_elapsed(&self) -> Option<Duration> {
        Some(self.elapsed()? - time::to_duration(self.table().step_offsets.get(self.address.row())))
    }

    /// How long its current step takes, if that finishes by its own `seconds`.
    pub fn step_seconds(&self) -> Option<Duration> {
        let (table, row) = self.state.agents.at(self.address);
        let began = table.records[row].started + table.step_offsets.get(row);
        Some(time::to_duration(
            given(table.jobs.step_ends.get(row))? - began,
        ))
    }

    /// Whether its current step is done by itself, by `seconds` or by `meet`, so that the game need not finish it.
    pub fn finishes_by_itself(&self) -> bool {
        let (table, row) = self.state.agents.at(self.address);
        let running = table.running(row).filter(|_| !table.is_exiting(row));
        let step =
            running.and_then(|(_, action)| action.steps.get(usize::from(table.steps.get(row))));
        self.step_seconds().is_some() || step.is_some_and(|step| step.meet)
    }

    /// Whether a `timeout` will end its current step if nothing else does: the step's own, or outside an exit step, the action's.
    pub fn has_timeout(&self) -> bool {
        let (table, row) = self.state.agents.at(self.address);
        let of_action = given(table.run_deadline(row)).filter(|_| !table.is_exiting(row));
        of_action
            .or(given(table.jobs.step_deadlines.get(row)))
            .is_some()
    }

    /// During an exit step: the reason that its run will end with.
    pub fn exit_reason(&self) -> Option<Reason> {
        Some(self.table().jobs.exits.get(self.address.row())?.reason)
    }

    /// Where its current step takes place: at the first pick of the step's `to` that it still holds, or else at its action's target.
    pub fn destination(&self) -> Option<(Kind, TargetId)> {
        let run = self.doing()?;
        match self.state.pick_of_step(self.address) {
            Some((kind, slot)) if self.exit_reason().is_none() => {
                Some((kind, TargetId(self.state.targets[kind].slots[slot].id)))
            }
            _ => run.kind().zip(run.target()),
        }
    }

    /// What its run still holds for each of its needs.
    pub fn needs(&self) -> Vec<Picks> {
        self.state.needs_of(self.address)
    }

    /// Who invited it, while it is a guest in a party.
    pub fn leader(&self) -> Option<AgentId> {
        self.state.jobs.parties.leader_of(self.id().0).map(AgentId)
    }

    /// All who are left in its party, itself too, by id. Empty if it is in none.
    pub fn party(&self) -> Vec<AgentId> {
        crate::crowd::sorted_ids(self.state.jobs.parties.members_with(self.id().0))
    }

    /// Its waiting orders, first to last. The one that it is running is not among them.
    pub fn orders(&self) -> impl ExactSizeIterator<Item = WaitingOrder> + use<'a> {
        self.state
            .jobs
            .orders
            .of(self.id().0)
            .map(|order| WaitingOrder {
                action: order.label.action,
                kind: order.label.kind,
                target: order.kind_and_id().map(|(_, id)| TargetId(id)),
                priority: Some(order.priority).filter(|it| it.is_finite()),
            })
    }

    /// Whether its action, its step or the game has locked it, or it is in an exit step.
    pub fn is_locked(&self) -> bool {
        self.table().is_locked(self.address.row())
    }

    /// Whether what it runs was ordered.
    pub fn is_ordered(&self) -> bool {
        self.table().ordered.get(self.address.row())
    }

    /// Whether its clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.table().turns.paused.get(self.address.row())
    }

    /// Where it is.
    pub fn position(&self) -> [f32; 3] {
        self.table().positions.get(self.address.row())
    }

    /// The value last set, or the default, or a measure as it is now. `None` if its brain lacks the input and it was never set.
    pub fn input(&self, input: impl Key<Input>) -> Result<Option<f32>, Error> {
        let input = self.state.names.resolve(&input)?;
        Ok(match self.table().binding.input_storage.get(input) {
            Some(InputStorage::Shared) => self.state.shared.get(input),
            Some(InputStorage::Measured) => self.measure(input),
            _ => self.state.agents.input(self.address, input),
        })
    }

    /// The name of an input's value. `None` if it has no `values`, or its number stands for none of them.
    pub fn input_name(&self, input: impl Key<Input>) -> Result<Option<&'a str>, Error> {
        let input = self.state.names.resolve(&input)?;
        let list = self.state.input_values(&self.table().binding, input);
        Ok(self
            .input(input)?
            .and_then(|value| crate::values::name_at(list, value)))
    }

    /// Whether the switch of an action or a group is on. One that neither its brain has nor the game set is off.
    pub fn is_enabled(&self, switch: impl Key<Switch>) -> Result<bool, Error> {
        let switch = self.state.names.resolve(&switch)?;
        Ok(self.state.agents.switch(self.address, switch) == Some(true))
    }

    /// A target as this agent knows it, with its goal laid over the shared one. `None` if it knows none.
    pub fn target(
        &self,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
    ) -> Result<Option<TargetView<'a>>, Error> {
        let kind = self.state.names.resolve(&kind)?;
        Ok(TargetView::known(
            self.state,
            self.address,
            kind,
            id.into().0,
        ))
    }

    /// Its goals of a kind, by id.
    pub fn goals(&self, kind: impl Key<Kind>) -> Result<Vec<TargetId>, Error> {
        let kind = self.state.names.resolve(&kind)?;
        Ok(self.known(kind, self.state.targets[kind].goal_ids(self.id().0)))
    }

    /// All that it knows of a kind, by id: the shared targets, full or not, and its goals. Of a grid, the points within the kind's `within`.
    pub fn targets(&self, kind: impl Key<Kind>) -> Result<Vec<TargetId>, Error> {
        let kind = self.state.names.resolve(&kind)?;
        let store = &self.state.targets[kind];
        if store.grid().is_some() {
            let mut points = Vec::new();
            self.state.known(self.address, kind).nearby(
                self.simd,
                Search::everywhere(0, false),
                &mut points,
            );
            return Ok(crate::crowd::sorted_ids(
                points.iter().map(|point| point.id),
            ));
        }
        Ok(self.known(kind, store.shared_ids().chain(store.goal_ids(self.id().0))))
    }

    fn known(&self, kind: Kind, ids: impl Iterator<Item = u64>) -> Vec<TargetId> {
        let known = self.state.known(self.address, kind);
        crate::crowd::sorted_ids(ids.filter(|&id| known.find(id).is_some()))
    }

    /// Up to `count` targets of a kind that have room for it, nearest first, each with its distance.
    pub fn nearest(
        &self,
        kind: impl Key<Kind>,
        count: usize,
    ) -> Result<Vec<(TargetId, f32)>, Error> {
        let search = Search {
            limit: count.min(u32::MAX as usize / 2),
            unordered: 1,
            ..Search::everywhere(0, true)
        };
        let mut found = Vec::new();
        self.state
            .known(self.address, self.state.names.resolve(&kind)?)
            .nearby(self.simd, search, &mut found);
        Ok(found
            .iter()
            .map(|target| (TargetId(target.id), target.distance))
            .collect())
    }

    /// What it would choose now, and why. Lazy values read as they were last set.
    pub fn explain(&self) -> Explanation {
        self.explain_using(None)
    }

    /// As [`explain`](Self::explain), with every lazy value fetched from a sensor.
    pub fn explain_with(&self, mut sensor: impl FnMut(Sense) -> f32) -> Explanation {
        self.explain_using(Some(&mut sensor))
    }

    fn explain_using(&self, mut sensor: Option<&mut Sensor>) -> Explanation {
        let agents = AgentBlock::of(self.address);
        let mut worker = Worker::default();
        let examination = worker.with_chooser(
            self.state,
            &agents,
            self.simd,
            sensor.as_deref_mut(),
            |chooser| chooser.examine(),
        );
        let waiting = self
            .orders()
            .next()
            .filter(|_| examination.order_wins && examination.choice.is_none());
        let mut explanation =
            Explanation::new(self.table().brain(), examination, self.is_ordered());
        self.explain_senses(&mut explanation, sensor, &mut worker.fetched);
        let name = |kind| self.state.names.name(kind);
        match waiting {
            Some(order) => explanation.with_order(
                self.state.names.name(order.action),
                order.kind.map(name).zip(order.target),
            ),
            None => explanation,
        }
    }

    #[cfg(feature = "internals")]
    pub(crate) fn since_use(&self, action: usize) -> Option<time::Nanos> {
        let (table, row) = self.state.agents.at(self.address);
        let last_use = table.last_uses[action].get(row);
        let now = table.clock(row, self.state.schedule.now);
        (last_use != crate::crowd::agents::NEVER).then(|| now - last_use)
    }

    pub(super) fn table(&self) -> &'a Table {
        self.state.agents.at(self.address).0
    }
}

impl std::fmt::Debug for AgentView<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("AgentView");
        fields
            .field("id", &self.id())
            .field("doing", &self.doing())
            .finish_non_exhaustive()
    }
}
