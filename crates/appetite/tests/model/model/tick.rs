//! The seven steps of a tick.

use std::collections::BTreeMap;

use super::choose::{self, Decision};
use super::score::Candidate;
use super::standing::Standing;
use super::{Agent, Key, Model, Nanos, is_over, nanos};
use crate::brain::Name;
use crate::random::GOLDEN;
use crate::script::Id;

/// Those who sit the rest of a tick out, with the places that their runs held.
type SittingOut = BTreeMap<Id, Vec<Key>>;

impl Model {
    /// Returns how many agents took a turn.
    pub(super) fn tick(&mut self, dt: Nanos, budget: Option<usize>) -> usize {
        self.world.ticks += 1;
        for agent in self.world.agents.values_mut() {
            agent.set_aside.clear();
        }
        let active = self.world.agents.values().filter(|agent| !agent.paused);
        let active: Vec<Id> = active.map(|agent| agent.id).collect();
        for &id in &active {
            self.agent(id).clock += dt;
        }
        let sitting_out = self.run_on(&active);
        self.note("sit_out", !sitting_out.is_empty());
        let claims = |model: &Model| {
            let mut claims = model.world.claims();
            for (id, places) in &sitting_out {
                claims.add(*id, places.iter().copied());
            }
            claims
        };
        let mut standing = Standing::new(claims(self));
        standing.unavailable.extend(sitting_out.keys());

        let turns = self.take_from_queue(&active, &sitting_out, dt, budget);
        for &id in &turns {
            self.look(id, &standing);
        }
        for &id in &turns {
            self.stop_if_forgotten(id);
            self.stop_if_done(id, &standing);
        }
        standing.measures.take();
        standing.claims = claims(self);

        let mut decisions = BTreeMap::new();
        for &id in &turns {
            if self.agent(id).makes_choices() {
                decisions.insert(id, self.choose(id, &standing));
            }
        }
        let served = self.serve(decisions, &mut standing);
        for (id, outcome) in &served {
            self.switch(*id, outcome, &standing);
        }

        for &id in &turns {
            let agent = self.agent(id);
            agent.awake = served
                .get(&id)
                .is_some_and(|it| matches!(it.decision, Decision::Drop(_)));
            (agent.urgent, agent.due_since) = (false, None);
        }
        self.tally.lazy_values = standing.lazy_values.into_inner();
        let on_points = (self.tally.lazy_values.keys())
            .filter(|(.., key)| key.is_some_and(|key| self.world.grids.contains_key(key.0)));
        let askers = Vec::from_iter(on_points.map(|(agent, ..)| *agent));
        self.note(
            "many_lazy",
            askers.chunk_by(Id::eq).any(|its| its.len() > 8),
        );
        turns.len()
    }

    /// Step 2.
    fn run_on(&mut self, active: &[Id]) -> SittingOut {
        let before = |id: &Id| {
            let agent = &self.world.agents[id];
            // What a party comes to in this tick has its effect in the next.
            let fate = agent.party().and_then(|party| party.fate);
            (*id, fate, agent.leaving().is_some(), agent.run_claims())
        };
        let before = Vec::from_iter(active.iter().map(before));
        for &(id, fate, ..) in &before {
            self.stop_or_step(id, fate);
        }
        let have_met = active
            .iter()
            .filter(|id| self.world.has_met(&self.world.agents[id]));
        for id in Vec::from_iter(have_met.copied()) {
            self.note("meeting", self.world.agents[&id].party().is_some());
            self.finish(id, "done");
        }

        let mut sitting_out = SittingOut::new();
        for (id, _, was_leaving, places) in before {
            let end = self
                .events
                .iter()
                .find(|it| it.agent == id && it.event == "end");
            if end.is_some_and(|end| was_leaving || end.reason.as_deref() == Some("done")) {
                sitting_out.insert(id, places);
            }
        }
        sitting_out
    }

    fn stop_or_step(&mut self, id: Id, party_fate: Option<Name>) {
        let agent = &self.world.agents[&id];
        let Some((run, action)) = agent.running() else {
            return;
        };
        let has_passed = |time: Option<Nanos>, since| {
            time.is_some_and(|time| is_over(time, agent.clock - since))
        };
        let is_finished = has_passed(run.step_times.seconds, run.step_times.began);
        let is_too_slow = has_passed(run.step_times.timeout, run.step_times.began);
        let is_gone = |key| !self.world.knows(agent, key);
        let is_lost =
            (run.target.is_some_and(is_gone) && !agent.is_detached()) || agent.picks().any(is_gone);
        let is_locked = agent.is_locked();

        if run.leaving.is_some() {
            if is_finished || is_too_slow {
                self.finish(id, "done");
            }
        } else if is_lost && !is_locked {
            self.stop(id, "target_lost");
        } else if !agent.is_enabled(action) && !is_locked && run.order.is_none() {
            self.stop(id, "disabled");
        } else if let Some(reason) = party_fate.filter(|_| !is_locked) {
            self.stop(id, reason);
        } else if has_passed(agent.timeout(), run.started) {
            self.stop(id, "timeout");
        } else if is_finished {
            self.note("timed_step", true);
            self.finish(id, "done");
        } else if is_too_slow {
            self.note("step_timeout", true);
            self.stop(id, "timeout");
        }
    }

    /// Step 3.
    fn take_from_queue(
        &mut self,
        active: &[Id],
        sitting_out: &SittingOut,
        dt: Nanos,
        budget: Option<usize>,
    ) -> Vec<Id> {
        let tick = self.world.ticks;
        let mut queue = Vec::new();
        for &id in active {
            let agent = self.agent(id);
            if agent.awake || has_regular_turn(agent, dt) || has_cooled_down(agent, dt) {
                agent.due_since.get_or_insert(tick);
            }
            queue.extend(agent.due_since.map(|since| (!agent.urgent, since, id)));
        }
        queue.retain(|(.., id)| !sitting_out.contains_key(id));
        queue.sort();
        let budget = budget.unwrap_or(usize::MAX);
        let woken = queue.iter().filter(|(is_other, ..)| !is_other).count();
        let others_are_due = woken < queue.len();
        if self.world.others_starved {
            let rest_of_the_woken = Vec::from_iter(queue.drain(woken.min(budget / 2)..woken));
            queue.extend(rest_of_the_woken);
        }
        queue.truncate(budget);
        self.world.others_starved =
            others_are_due && !queue.is_empty() && queue.iter().all(|(is_other, ..)| !is_other);
        self.note("starved_tick", self.world.others_starved);
        queue.into_iter().map(|(.., id)| id).collect()
    }

    fn stop_if_forgotten(&mut self, id: Id) {
        let agent = &self.world.agents[&id];
        let target = agent.run.as_ref().and_then(|run| run.target);
        let is_lost = |key: Key| agent.remembers(key.0) && !self.world.knows(agent, key);
        if target.is_some_and(is_lost) && !agent.is_locked() && !agent.is_detached() {
            self.note("lost_by_forgetting", true);
            self.stop(id, "target_lost");
        }
    }

    /// Step 4.
    fn stop_if_done(&mut self, id: Id, standing: &Standing) {
        let running = Candidate::running(&self.world, standing, &self.world.agents[&id]);
        if running
            .inspect(Candidate::note_lazy_values)
            .is_some_and(|it| it.until_holds())
        {
            self.stop(id, "done");
        }
    }

    /// Step 5, and the second choices of step 6.
    pub(super) fn choose(&mut self, id: Id, standing: &Standing) -> Decision {
        let agent = &self.world.agents[&id];
        let decision = choose::decide(&self.world, standing, agent);

        let is_failing =
            Candidate::running(&self.world, standing, agent).is_some_and(|it| it.require_fails());
        let agent = self.agent(id);
        // An order ignores what blocks it, so it uses up no grace.
        if let Some(run) = agent.run.as_mut().filter(|run| run.order.is_none()) {
            run.failing_since = is_failing.then_some(run.failing_since.unwrap_or(agent.clock));
        }
        decision
    }
}

/// Whether the last `dt` took the agent's clock, plus its phase, to a new multiple of its interval.
fn has_regular_turn(agent: &Agent, dt: Nanos) -> bool {
    let interval = nanos(agent.brain.interval);
    let phase = (i128::from(interval) * i128::from(agent.id.wrapping_mul(GOLDEN))) >> 64;
    let now = agent.clock + phase as Nanos;
    interval == 0 || now / interval > (now - dt) / interval
}

/// Whether one of the agent's cooldowns ran out in the last `dt`.
fn has_cooled_down(agent: &Agent, dt: Nanos) -> bool {
    agent.brain.actions.iter().any(|action| {
        let cooldown = agent.cooldown(action);
        let is_over_at = |clock| {
            (agent.last_uses.get(action.name)).is_none_or(|used| is_over(cooldown, clock - used.at))
        };
        cooldown > 0 && is_over_at(agent.clock) && !is_over_at(agent.clock - dt)
    })
}
