//! The bare start and end of an option, which is all that most changes of mind need. `life` has the rest.

use super::events::Events;
use super::schedule::Schedule;
use crate::choose::{Choice, Decision, IDLE};
use crate::crowd::agents::{NEVER, RunTarget, Table};
use crate::crowd::targets::{Link, Targets};
use crate::event::{Event, Moment, Reason, Run};
use crate::ids::{AgentId, Ticket};

use crate::lanes::{BLOCK, prefetch_address};
use crate::time::{self, Nanos};

/// Starts and ends options for the agents of one table.
///
/// An ended option's claims count until [`Targets::release`].
pub(crate) struct Runner<'a> {
    pub table: &'a mut Table,
    pub targets: &'a mut Targets,
    pub schedule: &'a mut Schedule,
    pub events: &'a mut Events,
}

/// What an agent is running.
#[inline(always)]
pub(crate) fn run_of(table: &Table, targets: &Targets, row: usize) -> Option<Run> {
    let label = table
        .binding
        .actions
        .get(usize::from(table.actions[row]))?
        .label(table.steps.get(row));
    let label = table.jobs.exits.get(row).map_or(label, |exit| exit.label);
    let target = label.kind.map_or(0, |kind| {
        let store = &targets[kind];
        store.slots[table.links.get(row).slot].id
    });
    let record = &table.records[row];
    Some(Run {
        ticket: Ticket {
            agent: AgentId(record.id),
            count: record.ticket,
        },
        target,
        label,
    })
}

#[inline(always)]
pub(crate) fn displaced(lapsed: bool) -> Reason {
    if lapsed {
        Reason::Lapsed
    } else {
        Reason::Outscored
    }
}

impl Runner<'_> {
    /// Carries out decisions, but for those that take a place on a target, which it hands to `defer`.
    #[inline(always)]
    pub fn carry_out_all(
        &mut self,
        mut decisions: impl Iterator<Item = (usize, Decision)>,
        mut defer: impl FnMut(usize, bool, Choice),
    ) {
        while let Some((row, decision)) = self.switch_plainly(&mut decisions) {
            match decision {
                Decision::Switch {
                    lapsed,
                    choice: Some(choice),
                } if self.table.binding.actions[usize::from(choice.action)].claims => {
                    defer(row, lapsed, choice);
                }
                _ => self.carry_out(row, &decision),
            }
        }
    }

    /// Does what [`Self::switch`] does for as long as both actions are plain, and gives the first decision where they are not.
    /// Between plain actions there is little to do but write the events, and a tight loop does that three times as fast.
    #[inline(always)]
    fn switch_plainly(
        &mut self,
        decisions: &mut impl Iterator<Item = (usize, Decision)>,
    ) -> Option<(usize, Decision)> {
        let Table {
            binding,
            records,
            actions,
            lucks,
            priorities,
            failing_since,
            ..
        } = &mut *self.table;
        if !failing_since.is_unused() || !lucks.is_unused() || self.targets.further.len() > 0 {
            return decisions.next();
        }
        let bound = &binding.plain_labels[..];
        let now = self.schedule.now;
        let events = &mut *self.events;
        let actions = &mut actions[..records.len()];
        let records = &mut records[..];
        let has_priorities =
            !priorities.is_unused() || binding.brain.programs().common_priority != Some(0.0);
        let plain = |action: u16| *bound.get(usize::from(action))?;
        for (row, decision) in decisions {
            let Decision::Switch {
                lapsed,
                choice: Some(choice @ Choice { luck: 1.0, .. }),
            } = decision
            else {
                return Some((row, decision));
            };
            let Some(old) = plain(actions[row]) else {
                return Some((row, decision));
            };
            let Some(new) = plain(choice.action) else {
                return Some((row, decision));
            };
            let record = &mut records[row];
            prefetch_address(std::ptr::from_ref(record).wrapping_add(BLOCK));

            let agent = AgentId(record.id);
            let last = record.ticket;
            let next = time::next_count(record.ticket);
            (record.ticket, record.starts, record.started) = (
                next,
                record.starts.wrapping_add(1),
                record.running_clock(now),
            );
            actions[row] = choice.action;
            if has_priorities {
                priorities.set(row, choice.priority);
            }
            let run = |count, label| Run {
                ticket: Ticket { agent, count },
                target: 0,
                label,
            };
            events.push(Event::end(run(last, old), displaced(lapsed)));
            events.push(Event {
                score: choice.score,
                ..Event::new(run(next, new), Moment::Start)
            });
        }
        None
    }

    #[inline(never)]
    pub fn carry_out(&mut self, row: usize, decision: &Decision) {
        match *decision {
            Decision::Switch { lapsed, choice } => self.switch(row, lapsed, choice),
            Decision::Order => unreachable!("a crowd with orders makes plans"),
            Decision::Stay { failing } => self
                .table
                .failing_since
                .set(row, if failing { self.clock(row) } else { NEVER }),
        }
    }

    /// Puts a choice in the place of the running option.
    #[inline(always)]
    pub fn switch(&mut self, row: usize, lapsed: bool, choice: Option<Choice>) {
        let only_the_target = choice.is_some_and(|choice| choice.action == self.table.actions[row]);
        self.close(row, displaced(lapsed), only_the_target);
        if let Some(choice) = choice {
            self.begin(row, choice);
            self.announce(row, Moment::Start, choice.score, false);
        }
    }

    /// Starts an option, with no event. The agent must be idle.
    #[inline(always)]
    pub fn begin(&mut self, row: usize, choice: Choice) {
        let clock = self.clock(row);
        let record = &mut self.table.records[row];
        record.starts = record.starts.wrapping_add(1);
        self.set_run(row, choice, clock);
    }

    /// Makes an option the running one, with no event.
    #[inline(always)]
    pub fn set_run(&mut self, row: usize, choice: Choice, started: Nanos) {
        let table = &mut *self.table;
        table.records[row].started = started;
        table.actions[row] = choice.action;
        table.lucks.set(row, choice.luck);
        table.priorities.set(row, choice.priority);
        if table.binding.plain_labels[usize::from(choice.action)].is_none() {
            self.link_and_watch(row, choice.slot);
        }
    }

    #[inline(never)]
    fn link_and_watch(&mut self, row: usize, slot: u32) {
        let table = &mut *self.table;
        let action = &table.binding.actions[usize::from(table.actions[row])];
        if let Some(kind) = action.label.kind {
            let link = Link {
                agent: table.records[row].id,
                slot,
                claims: action.claims,
            };
            table.links.set(
                row,
                RunTarget {
                    link: self.targets.enter(kind, link),
                    slot,
                },
            );
        }
        self.schedule.watch(table, row);
    }

    /// Makes the agent idle, with no event.
    #[inline(always)]
    pub fn clear_run(&mut self, row: usize) {
        let table = &mut *self.table;
        let place = usize::from(std::mem::replace(&mut table.actions[row], IDLE));
        table.failing_since.take(row);
        if let Some(action) = table.binding.actions.get(place) {
            table.steps.take(row);
            table.step_offsets.take(row);
            if let Some(kind) = action.label.kind {
                self.targets
                    .leave(table.records[row].id, kind, table.links.take(row));
            }
        }
        if self.targets.further.len() > 0 {
            self.targets.leave_further(table.records[row].id);
        }
    }

    /// Gives the running option a new ticket, and tells the game.
    #[inline(always)]
    pub fn announce(&mut self, row: usize, moment: Moment, score: f32, resumed: bool) {
        if let Some(mut run) = run_of(self.table, self.targets, row) {
            run.ticket.count = time::next_count(run.ticket.count);
            self.table.records[row].ticket = run.ticket.count;
            self.events.push(Event {
                run,
                moment,
                resumed,
                exit: self.table.jobs.exits.get(row).map(|exit| exit.reason),
                score,
            });
        }
    }

    /// Makes this time on the agent's clock the last use of an action.
    pub fn note_use(&mut self, row: usize, action: usize, time: Nanos) {
        self.table.note_use(row, action, time);
        self.schedule.watch_cooldown(self.table, row, action);
    }

    /// The work that every end has in common. A run is `fruitless` if it failed, or only changes target.
    #[inline(always)]
    pub fn close(&mut self, row: usize, reason: Reason, fruitless: bool) {
        let Some(run) = run_of(self.table, self.targets, row) else {
            return;
        };
        let place = usize::from(self.table.actions[row]);
        let action = &self.table.binding.actions[place];
        if action.remembers_use && action.spending.is_use(run.label.step_index(), fruitless) {
            self.note_use(row, place, self.clock(row));
        }
        self.events.push(Event::end(run, reason));
        self.clear_run(row);
    }

    #[inline(always)]
    fn clock(&self, row: usize) -> Nanos {
        self.table.clock(row, self.schedule.now)
    }
}
