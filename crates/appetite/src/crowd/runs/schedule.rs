//! The crowd's time, and the timeouts and ends of cooldowns to come.

use crate::crowd::agents::{Address, Agents, Table};
use crate::crowd::tick::queue::Queue;
use crate::store::{Heap, clone_in_place};
use crate::time::Nanos;

#[derive(Default)]
pub(crate) struct Schedule {
    pub now: Nanos,
    /// How many ticks there have been.
    pub ticks: u64,
    /// Deadlines, and whose they are.
    timeouts: Heap<(Nanos, u64)>,
    cooldowns: Heap<CooldownEnd>,
    pub queue: Queue,
}
clone_in_place!(Schedule {
    now,
    ticks,
    timeouts,
    cooldowns,
    queue
});

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CooldownEnd {
    time: Nanos,
    agent: u64,
    action: usize,
}

impl Schedule {
    /// Schedules the running option's timeout, if the action has a timeout.
    #[inline]
    pub fn watch(&mut self, table: &Table, row: usize) {
        if let Some(deadline) = table.deadline(row) {
            self.timeouts.push((deadline, table.records[row].id));
        }
    }

    /// Schedules a turn for the end of this action's cooldown, unless the cooldown is over.
    #[inline]
    pub fn watch_cooldown(&mut self, table: &Table, row: usize, action: usize) {
        // With no interval, the agent is due in every tick anyway.
        if table.brain().interval > 0
            && let Some(time) = table
                .cooldown_end(row, action)
                .filter(|&end| end > self.now)
        {
            let agent = table.records[row].id;
            self.cooldowns.push(CooldownEnd {
                time,
                agent,
                action,
            });
        }
    }

    /// Marks for a recheck every agent whose time may be up, and wakes those whose cooldown has run out.
    pub fn expire(&mut self, agents: &mut Agents) {
        while let Some((_, agent)) = self.timeouts.pop_if(|(deadline, _)| deadline <= self.now) {
            agents.recheck(agent);
        }
        self.timeouts.purge(agents.len(), |&(deadline, agent)| {
            let found = agents.find(agent).map(|address| agents.at(address));
            found.is_some_and(|(table, row)| table.deadline(row) == Some(deadline))
        });

        while let Some(end) = self.cooldowns.pop_if(|end| end.time <= self.now) {
            if let Some(address) = end.address(agents) {
                agents.wake(address);
            }
        }
        self.cooldowns
            .purge(agents.len(), |end| end.address(agents).is_some());
    }

    /// The agents that `expire` would mark at that time.
    pub fn expiring(&self, time: Nanos, mut visit: impl FnMut(u64)) {
        self.timeouts
            .peek_while(&|(deadline, _)| deadline <= time, &mut |(_, agent)| {
                visit(agent)
            });
    }

    /// The agents that `expire` would wake at that time.
    pub fn cooling_down(&self, agents: &Agents, time: Nanos, mut visit: impl FnMut(u64)) {
        self.cooldowns
            .peek_while(&|end| end.time <= time, &mut |end| {
                if end.address(agents).is_some() {
                    visit(end.agent);
                }
            });
    }
}

impl CooldownEnd {
    /// Whose cooldown it is, unless the entry has gone stale.
    fn address(&self, agents: &Agents) -> Option<Address> {
        agents.find(self.agent).filter(|&address| {
            let (table, row) = agents.at(address);
            table.cooldown_end(row, self.action) == Some(self.time)
        })
    }
}
