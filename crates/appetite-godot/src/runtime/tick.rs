//! One frame of the whole crowd.

use super::prefetch::{self, Lines};
use super::{Agent, Runtime, Stats};
use crate::refusal::{Outcome, Refusal, log_once, log_refusal_once, status};
use appetite::{Kind, TickOptions, Ticket};
use std::rc::Rc;
use std::time::{Duration, Instant};

impl Runtime {
    pub fn tick(&self, delta: f64) -> Outcome {
        let length = Duration::try_from_secs_f64(delta)
            .or_else(|_| Refusal::because(format!("a tick cannot last {delta} seconds")))?;
        if self.is_ticking.replace(true) {
            return Refusal::because("`tick` was called from within a tick");
        }
        let start = Instant::now();
        let outcome = self.prepare(length).and_then(|due| {
            self.choose(length)?;
            self.forget_discarded_goals();
            self.forget_faded_memories(&due, length);
            Ok(due)
        });
        self.run_deferred();
        self.events.deliver(&self.steps);
        if let Ok(due) = &outcome {
            let now = self.world.now.get();
            self.steps.review(due, now);
            self.steps
                .perform(now, delta, &|ticket, outcome| self.finish(ticket, outcome));
            self.report_missing_brains();
            self.events.deliver(&self.steps);
            let tick = start.elapsed();
            self.stats.update(|stats| Stats { tick, ..stats });
        }
        self.is_ticking.set(false);
        outcome.map(drop)
    }

    /// Reloads brains, delivers the events of commands, and reads what the agents that are due will need. Gives those agents.
    fn prepare(&self, length: Duration) -> Outcome<Vec<Rc<Agent>>> {
        self.world.check_free()?;
        // Dropping or compiling a resource runs its script, so the borrows end first.
        let unused = self.brains.borrow_mut().take_unused();
        drop(unused);
        let hot_reload = self.settings.hot_reload.get();
        let changed = self.brains.borrow_mut().take_changed(hot_reload);
        self.reload(changed);
        self.give_all_waiting();
        self.events.deliver(&self.steps);
        let mut due = Vec::new();
        self.world.crowd()?.due(length, &mut due)?;
        self.newcomers.take();
        if due.is_empty() {
            return Ok(Vec::new());
        }
        self.world.withdraw_disabled_targets();
        self.world.read_targets();
        let mut values = Vec::new();
        let due = Vec::from_iter(due.iter().filter_map(|id| self.agents.get(id.get())));
        prefetch::for_each(
            due.clone(),
            |agent| agent.load(),
            |agent| Some([Lines::of_object(&agent.actor)]),
            |agent| agent.read(&mut values),
        );
        Ok(due)
    }

    fn choose(&self, length: Duration) -> Outcome {
        self.world.now.update(|now| now + length);
        self.world.run_variables.set_now(self.world.now.get());
        let mut sensor = self.sensors.answerer(&self.agents);
        let options = match self.settings.budget.get() {
            0 => TickOptions::new(),
            budget => TickOptions::new().budget(budget as usize),
        };
        let report = self.command(|crowd| {
            let start = Instant::now();
            let report = crowd.tick_with(length, options.sensor(&mut sensor))?;
            self.stats.update(|stats| Stats {
                agents: crowd.agent_count(),
                turns: report.turns,
                sensed: report.sensed,
                time: stats.time + length,
                decide: start.elapsed(),
                ..stats
            });
            Ok(report)
        })?;
        if report.recording_failed {
            status(self.stop_recording());
        }
        Ok(())
    }

    /// Lets go of the objects behind the memories that these agents, and in the end all agents, have forgotten.
    fn forget_faded_memories(&self, due: &[Rc<Agent>], length: Duration) {
        let world = &self.world;
        let kinds = world.targets.kinds.remembered();
        for &kind in &kinds {
            for agent in due.iter().filter(|agent| !agent.has_left.get()) {
                agent.goals.forget_lost(kind);
            }
        }
        let has_owner = |kind: Kind, id: u64| {
            let owners = world.crowd().map(|crowd| crowd.goal_owners(kind, id));
            matches!(owners, Ok(Ok(owners)) if !owners.is_empty())
        };
        let is_remembered = |id| kinds.iter().any(|&kind| has_owner(kind, id));
        world
            .remembered
            .release_forgotten(length, is_remembered, &world.ids);
    }

    /// A tick discards the goals on shared targets that were removed and have not come back.
    fn forget_discarded_goals(&self) {
        let removed = self.world.targets.removed.take();
        if removed.is_empty() {
            return;
        }
        for agent in self.agents.all() {
            agent.goals.remove_if(|kind, id, _| {
                let is_known = || agent.ask(|agent| Ok(agent.target(kind, id)?.is_some()));
                removed.contains(&(kind, id)) && !matches!(is_known(), Ok(true))
            });
        }
    }

    fn finish(&self, ticket: Ticket, outcome: appetite::Outcome) {
        log_refusal_once(self.command(|crowd| {
            crowd.finish(ticket, outcome);
            Ok(())
        }));
    }

    fn report_missing_brains(&self) {
        let agents = self.agents.0.borrow();
        let lacks_brain = |agent: &Agent| !agent.is_paused() && agent.brain.borrow().is_none();
        let is_missing = agents.len() > self.stats.get().agents
            && agents.values().any(|agent| lacks_brain(agent));
        drop(agents);
        if is_missing {
            log_once("an agent has no brain: set its `brain_file`, or its `brain`");
        }
    }
}
