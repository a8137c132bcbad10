//! The life of a run, with all that jobs add to it: times, exit steps, picks, parties and orders.

use super::runner::run_of;
use crate::choose::Choice;
use crate::crowd::agents::{Address, Exiting, NEVER, Scope};
use crate::crowd::jobs::Waiting;
use crate::crowd::state::State;
use crate::event::{Moment, Reason};

/// An option to start, and what it comes with.
pub(crate) struct Start<'a> {
    pub choice: Choice,
    /// For an order: its priority, which is infinite if it has none.
    pub order: Option<f32>,
    /// The place of a need and a slot, in the order in which they were picked.
    pub picks: &'a [(u8, u32)],
    pub party: Option<u32>,
}

impl State {
    /// Lets a command start, advance or end an agent's option. Places that it gives up are free at once.
    pub fn command<T>(&mut self, command: impl FnOnce(&mut Self) -> T) -> T {
        self.events.open();
        let result = command(self);
        self.targets.release();
        result
    }

    /// The agent must be idle.
    pub fn start(&mut self, address: Address, start: &Start) {
        let row = address.row();
        self.runner(address.table()).begin(row, start.choice);
        let (table, _) = self.agents.at_mut(address);
        let agent = table.records[row].id;
        if let Some(priority) = start.order {
            table.ordered.set(row, true);
            table.jobs.order_priorities.set(row, priority);
            table.jobs.are_in_use |= priority.is_finite();
        }
        if let Some(party) = start.party {
            self.jobs.parties.join(party, agent);
        }
        let action = usize::from(start.choice.action);
        // A guest's own needs are not filled.
        if start.picks.is_empty() && !table.binding.actions[action].needs.is_empty() {
            self.jobs.other_labels.insert(agent, Vec::new());
        }
        for picks in start.picks.chunk_by(|a, b| a.0 == b.0) {
            let needs = &self.agents.at(address).0.binding.actions[action].needs;
            let need = needs[usize::from(picks[0].0)];
            for (&(_, slot), rank) in picks.iter().zip(0..) {
                self.edit_claim(address, need.kind, slot, |it| {
                    it.pick = Some((need.label, rank))
                });
            }
        }
        if self.agents.at(address).0.jobs.are_in_use {
            self.time_run(address);
            self.time_step(address);
        }
        self.runner(address.table())
            .announce(row, Moment::Start, start.choice.score, false);
        self.note_start(address, start.picks);
    }

    /// Finishes the current step. After the last, the run stops.
    pub fn advance(&mut self, address: Address) {
        let (table, row) = self.agents.at_mut(address);
        if table.is_at_last_step(row) {
            return self.stop(address, Reason::Done);
        }
        let was_locked = table.is_locked(row);
        table.steps.set(row, table.steps.get(row) + 1);
        self.begin_step(address);
        self.note_possible_unlock(address, was_locked);
    }

    /// An agent that is no longer locked is woken, and a lost target, a switch or its party can end its run.
    pub fn note_possible_unlock(&mut self, address: Address, was_locked: bool) {
        let (table, row) = self.agents.at_mut(address);
        table.recheck.set(row, true);
        if was_locked && !table.is_locked(row) {
            self.agents.wake(address);
        }
    }

    /// Ends the running option, by way of its step's exit if that has one. An end wakes the agent.
    ///
    /// Does nothing to an agent that is idle, or in an exit step.
    pub fn stop(&mut self, address: Address, reason: Reason) {
        if self.displace(address, reason, reason == Reason::Failed) {
            self.agents.wake(address);
        }
    }

    /// As `stop`, but wakes nobody. Says whether the run has ended.
    pub fn displace(&mut self, address: Address, reason: Reason, is_fruitless: bool) -> bool {
        let (table, row) = self.agents.at(address);
        let Some((place, _)) = table.running(row).filter(|_| !table.is_exiting(row)) else {
            return false;
        };
        let exit = table.binding.actions[place]
            .job_step(table.steps.get(row))
            .exit;
        self.leave_party_and_order(address, reason);
        let Some(label) = exit else {
            self.end(address, reason, is_fruitless);
            return true;
        };
        let exiting = Exiting {
            label,
            reason,
            is_fruitless,
        };
        self.agents
            .at_mut(address)
            .0
            .jobs
            .exits
            .set(row, Some(exiting));
        self.begin_step(address);
        false
    }

    /// Ends an exit step, with the reason that it announced. Says whether there was one.
    pub fn end_exit(&mut self, address: Address) -> bool {
        let (table, row) = self.agents.at(address);
        let exiting = table.jobs.exits.get(row);
        if let Some(Exiting {
            reason,
            is_fruitless,
            ..
        }) = exiting
        {
            self.end(address, reason, is_fruitless);
            self.agents.wake(address);
        }
        exiting.is_some()
    }

    /// Ends the running option, if there is one, with no exit step or no more of it.
    pub fn cut_short(&mut self, address: Address, reason: Reason) {
        let (table, row) = self.agents.at(address);
        if table.running(row).is_some() {
            self.leave_party_and_order(address, reason);
            self.end(address, reason, false);
            self.agents.wake(address);
        }
    }

    fn begin_step(&mut self, address: Address) {
        let (table, row) = self.agents.at_mut(address);
        let offset = table.clock(row, self.schedule.now) - table.records[row].started;
        table.step_offsets.set(row, offset);
        if table.jobs.are_in_use {
            self.time_step(address);
        }
        self.runner(address.table())
            .announce(row, Moment::Step, 0.0, false);
    }

    fn leave_party_and_order(&mut self, address: Address, reason: Reason) {
        let (table, row) = self.agents.at_mut(address);
        self.jobs.parties.leave(table.records[row].id, reason);
        if !table.ordered.get(row) {
            return;
        }
        table.ordered.set(row, false);
        let priority = table.jobs.order_priorities.take(row);
        if let (Reason::Outscored, Some(run)) = (reason, run_of(table, &self.targets, row)) {
            let order = Waiting {
                label: table.binding.actions[usize::from(table.actions[row])].stepless_label,
                target: run.target,
                priority,
            };
            self.add_order(address, order, true);
        }
    }

    fn end(&mut self, address: Address, reason: Reason, is_fruitless: bool) {
        let (table, row) = self.agents.at(address);
        let Some(run) = run_of(table, &self.targets, row) else {
            return;
        };
        self.note_outcome(address, run.target, reason);
        let (table, row) = self.agents.at(address);
        let agent = run.ticket.agent.0;
        let place = usize::from(table.actions[row]);
        let consumes = reason == Reason::Done && table.brain().actions[place].consumes;
        let slot = table.links.get(row).slot;
        if table.jobs.are_in_use {
            self.note_job_use(address, is_fruitless);
        }
        let mut runner = self.runner(address.table());
        runner.close(row, reason, is_fruitless);
        runner.table.locked.set(row, false);
        self.clear_job(address);
        if let Some(kind) = run.label.kind.filter(|_| consumes) {
            // A goal keeps `seen` through a change to a brain with no memories, where no look clears it.
            match self.agents.remembers(agent, kind) {
                true => self.targets[kind].consume_goal(agent, slot),
                false => self.targets[kind].remove_goal(agent, slot),
            }
        }
    }

    /// Forgets what jobs have added to a run that has been cleared.
    pub fn clear_job(&mut self, address: Address) {
        let (table, row) = self.agents.at_mut(address);
        if table.jobs.are_in_use {
            table.jobs.clear_run(row);
        }
        if !self.jobs.other_labels.is_empty() {
            self.jobs.other_labels.remove(&table.records[row].id);
        }
    }

    /// Bars what has failed, or forgets the failures of what is done.
    fn note_outcome(&mut self, address: Address, target: u64, reason: Reason) {
        let (table, row) = self.agents.at(address);
        let Some((place, action)) = table.running(row) else {
            return;
        };
        let agent = table.records[row].id;
        let option = table.binding.actions[place].scope(Some(target));
        match reason {
            Reason::Failed | Reason::Timeout => {
                let barred = self.pick_of_step(address).map_or(option, |(kind, slot)| {
                    Scope::pick(option.action, kind, self.targets[kind].slots[slot].id)
                });
                let (retry, started) = (action.retry, table.records[row].started);
                let clock = table.clock(row, self.schedule.now);
                let until = self
                    .agents
                    .bars
                    .fail(agent, option, barred, retry, started, clock);
                self.agents.at_mut(address).0.note_bar(row, until);
            }
            Reason::Done if !self.agents.bars.is_empty() => {
                self.agents.bars.succeed(agent, option);
                for ((kind, slot), claim) in self.targets.further.of(agent) {
                    if claim.pick.is_some() {
                        let pick =
                            Scope::pick(option.action, kind, self.targets[kind].slots[slot].id);
                        self.agents.bars.edit(agent, pick, |bar| bar.backoff = None);
                    }
                }
            }
            _ => {}
        }
    }

    /// If the run's end is a use: works out its cooldown, and notes it for `since_target`.
    fn note_job_use(&mut self, address: Address, is_fruitless: bool) {
        let (table, row) = self.agents.at(address);
        let place = usize::from(table.actions[row]);
        let bound = &table.binding.actions[place];
        if !bound.spending.is_use(table.steps.get(row), is_fruitless) {
            return;
        }
        if let Some(kind) = bound.label.kind.filter(|_| bound.remembers_targets) {
            let target = (kind, self.targets[kind].slots[table.links.get(row).slot].id);
            let clock = table.clock(row, self.schedule.now);
            self.jobs
                .visits
                .note(table.records[row].id, bound.label.action, target, clock);
        }
        if bound.remembers_use {
            let mut values = std::mem::take(&mut self.values);
            let length = self.cooldown_now(address, &mut values);
            self.values = values;
            self.agents.at_mut(address).0.jobs.cooldowns[place].set(row, length.unwrap_or(NEVER));
        }
    }
}
