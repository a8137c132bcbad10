//! The life of a run: its start, its steps, its exit step and its end.

use std::sync::Arc;

use super::agent::{Leaving, Run};
use super::choose::Winner;
use super::needs::Picks;
use super::party::Party;
use super::times::LastUse;
use super::{Model, nanos};
use crate::brain::{Brain, Name, Need, Time};
use crate::expr::Term;
use crate::script::{Event, Id};

const MOST_TARGET_USES: usize = 256;

impl Model {
    fn run(&mut self, id: Id) -> &mut Run {
        self.agent(id).run.as_mut().expect("the agent has a run")
    }

    pub(super) fn start(&mut self, id: Id, winner: Winner, picks: Picks, party: Option<Party>) {
        let agent = self.agent(id);
        agent.starts += 1;
        agent.run = Some(Run {
            action: winner.action,
            target: winner.target,
            started: agent.clock,
            luck: winner.luck,
            priority: winner.priority,
            order: winner.order,
            picks,
            party,
            ..Run::default()
        });
        self.begin_step(id);
        let agent = &self.world.agents[&id];
        self.events.push(Event {
            score: winner.score,
            ..agent.start_event()
        });
        let timeout = agent
            .running()
            .and_then(|(_, action)| action.timeout.as_ref());
        self.run(id).timeout = timeout.and_then(|time| self.world.kept_time(agent, time));
        self.note("lucky_draw", winner.luck > 1.0);
        self.note_start(id);
    }

    /// Notes the rare ways for a run to start.
    fn note_start(&mut self, id: Id) {
        let agent = &self.world.agents[&id];
        let (run, action) = agent.running().expect("the agent has a run");
        let kind = action.target.map(|kind| &agent.brain.kinds[kind]);
        let is_on_a_point = kind.is_some_and(|kind| kind.grid.is_some());
        let is_alike = |it: &&Event| {
            it.event == "start"
                && it.action == action.name
                && !it.needs.is_empty()
                && self.world.agents[&it.agent].brain.name == agent.brain.name
        };
        let needs = &action.needs;
        let is_rush = !run.picks.is_empty() && self.events.iter().filter(is_alike).count() >= 4;
        let is_rush_with = |has: fn(&Need) -> bool| is_rush && needs.iter().any(has);
        let rules = [
            ("on_a_point", is_on_a_point),
            ("order_on_a_point", is_on_a_point && run.order.is_some()),
            ("needs_on_a_point", is_on_a_point && !run.picks.is_empty()),
            (
                "guest_on_a_point",
                is_on_a_point && run.party.is_some_and(|it| it.leader != id),
            ),
            ("rush_with_when", is_rush_with(|need| need.when.is_some())),
            ("rush_with_count", is_rush_with(|need| need.count > 1)),
            (
                "rush_with_within",
                is_rush_with(|need| need.within.is_some()),
            ),
            ("rush_with_from", is_rush_with(|need| need.from_agent)),
            (
                "rush_with_goal",
                is_rush && agent.picks().any(|it| agent.goals.contains_key(&it)),
            ),
        ];
        for (rule, applies) in rules {
            self.note(rule, applies);
        }
    }

    fn begin_step(&mut self, id: Id) {
        self.run(id).step_times = self.world.step_times(&self.world.agents[&id]);
        self.agent(id).ticket += 1;
    }

    pub(super) fn resume(&mut self, id: Id) {
        let agent = self.agent(id);
        if agent.run.is_some() {
            agent.ticket += 1;
            let start = Event {
                resumed: true,
                ..agent.start_event()
            };
            self.events.push(start);
        }
    }

    pub(super) fn finish(&mut self, id: Id, outcome: Name) {
        let agent = self.agent(id);
        if let Some(leaving) = agent.leaving() {
            self.end(id, leaving.reason);
        } else if outcome == "failed" || agent.is_at_last_step() {
            self.stop(id, outcome);
        } else if agent.change_run(|run| run.step += 1).is_some() {
            self.begin_step(id);
            self.events.push(self.world.agents[&id].event("step"));
        }
    }

    pub(super) fn cancel(&mut self, id: Id) {
        match self.agent(id).leaving() {
            Some(leaving) => self.end(id, leaving.reason),
            None => self.stop(id, "cancelled"),
        }
    }

    /// Ends the run, if any, by way of its exit step. One that is in its exit step is left alone.
    pub(super) fn stop(&mut self, id: Id, reason: Name) {
        self.stop_for(id, reason, None);
    }

    /// Like `stop`, in favour of the action that the agent `chose`.
    pub(super) fn stop_for(&mut self, id: Id, reason: Name, chose: Option<Name>) {
        let agent = self.agent(id);
        let Some(run) = agent.run.as_ref().filter(|run| run.leaving.is_none()) else {
            return;
        };
        let is_change_of_target = chose == Some(run.action);
        let returned = run.order.filter(|_| reason == "outscored");
        agent.orders.splice(..0, returned);
        let exit = agent.exit().map(|exit| exit.name);
        self.note("returned_order", returned.is_some());
        let Some(step) = exit else {
            return self.end_as(id, reason, is_change_of_target);
        };
        self.leave_party(id, reason);
        self.run(id).leaving = Some(Leaving {
            step,
            reason,
            is_change_of_target,
        });
        self.begin_step(id);
        self.events.push(self.world.agents[&id].event("step"));
    }

    /// Ends the run, if any, at once.
    pub(super) fn end(&mut self, id: Id, reason: Name) {
        let leaving = self.agent(id).leaving();
        self.end_as(id, reason, leaving.is_some_and(|it| it.is_change_of_target));
    }

    fn end_as(&mut self, id: Id, reason: Name, is_change_of_target: bool) {
        let agent = &self.world.agents[&id];
        let Some((run, action)) = agent.running() else {
            return;
        };
        self.events.push(Event {
            reason: Some(reason.into()),
            ..agent.event("end")
        });
        let is_use = if action.steps.iter().any(|step| step.spends) {
            action.steps[..=run.step].iter().any(|step| step.spends)
        } else {
            agent.is_at_last_step() && reason != "failed" && !is_change_of_target
        };
        let consumed = run.target.filter(|_| action.consumes && reason == "done");
        let is_spared = consumed.is_some_and(|key| agent.sees(key) || agent.saw_it_go(key));
        self.note("spared_by_sight", is_spared);
        if is_use {
            self.record_use(id);
        }
        self.update_bars(id, reason);
        self.leave_party(id, reason);

        let agent = self.agent(id);
        agent.run = None;
        agent.awake = true;
        if let Some(key) = consumed.filter(|_| !is_spared) {
            agent.set_aside.remove(&key);
            let was_a_goal = agent.goals.remove(&key).is_some();
            self.note("consumed", was_a_goal);
        }
    }

    fn record_use(&mut self, id: Id) {
        let agent = &self.world.agents[&id];
        let (run, action) = agent.running().expect("the agent has a run");
        let name = action.name;
        let terms = action.terms();
        let is_kept = action.cooldown != Time::Plain(0.0) || terms.contains(&Term::Since);
        let target = run.target.filter(|_| terms.contains(&Term::SinceTarget));
        let cooldown = self.world.kept_time(agent, &action.cooldown).unwrap_or(0);

        let agent = self.agent(id);
        let at = agent.clock;
        if is_kept {
            agent.last_uses.insert(name, LastUse { at, cooldown });
        }
        if let Some(target) = target {
            let uses = agent.target_uses.entry(name).or_default();
            uses.retain(|(key, _)| *key != target);
            uses.push((target, at));
            let excess = uses.len().saturating_sub(MOST_TARGET_USES);
            uses.drain(..excess);
            self.note("forgotten_use", excess > 0);
        }
    }

    fn update_bars(&mut self, id: Id, reason: Name) {
        let agent = self.agent(id);
        let (run, action) = agent.running().expect("the agent has a run");
        let option = (run.action, run.target);
        let retry = nanos(action.retry);
        let lasted = agent.clock - run.started;
        match reason {
            "failed" | "timeout" => {
                let pick = agent.destination();
                agent.bars.fail(option, pick, retry, lasted, agent.clock);
                self.note("barred_pick", pick.is_some());
            }
            "done" => {
                let picks = Vec::from_iter(agent.picks());
                agent.bars.succeed(option, &picks);
            }
            _ => {}
        }
    }

    pub(super) fn change_brain(&mut self, id: Id, new: &Arc<Brain>) {
        match self.agent(id).step_in(new) {
            Some(step) => self.run(id).step = step,
            None => self.end(id, "reloaded"),
        }
        let agent = self.agent(id);
        let old = std::mem::replace(&mut agent.brain, new.clone());
        agent.bars.change_brain(&old, new, agent.clock);
        agent.take_defaults();
        agent.awake = true;
    }
}
