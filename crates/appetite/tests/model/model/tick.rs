//! The seven steps of a tick.

use std::collections::BTreeMap;

use super::agent::Run;
use super::choose::{self, Winner};
use super::score::Candidate;
use super::targets::Claims;
use super::{Agent, Model, Nanos, Tally, is_over, nanos};
use crate::expr::Term;
use crate::random::GOLDEN;
use crate::script::Id;

impl Model {
    /// Returns how many agents took a turn.
    pub(super) fn tick(&mut self, dt: Nanos, budget: Option<usize>) -> usize {
        self.tally.lazy_values.clear();
        self.world
            .agents
            .values_mut()
            .for_each(|agent| agent.set_aside.clear());
        let active = self.world.agents.values().filter(|agent| !agent.paused);
        let active: Vec<Id> = active.map(|agent| agent.id).collect();
        for &id in &active {
            self.agent(id).clock += dt;
            self.end_if_forced(id);
        }
        let turns = self.take_from_queue(&active, dt, budget);
        for &id in &turns {
            self.end_if_done(id);
        }

        let mut claims = self.world.claims();
        let mut choices = BTreeMap::new();
        for &id in &turns {
            if self.agent(id).is_free() {
                choices.insert(id, self.choose(id, &claims));
            }
        }
        self.serve(&mut choices, &mut claims);
        for (id, choice) in choices {
            self.switch(id, choice);
        }

        for &id in &turns {
            let agent = self.agent(id);
            (agent.awake, agent.urgent, agent.due_since) = (false, false, None);
        }
        turns.len()
    }

    fn agent(&mut self, id: Id) -> &mut Agent {
        self.world.agents.get_mut(&id).expect("ticks remove nobody")
    }

    fn end(&mut self, id: Id, reason: &str) {
        let event = self.agent(id).end(reason);
        self.events.extend(event);
    }

    /// Step 2.
    fn end_if_forced(&mut self, id: Id) {
        let agent = &self.world.agents[&id];
        let Some(running) = Candidate::running(&self.world, agent) else {
            return;
        };
        let timeout = running.action.timeout;
        if running.is_target_gone() && !agent.is_locked() && !agent.is_detached() {
            self.end(id, "target_lost");
        } else if !agent.is_enabled(running.action) && agent.is_free() {
            self.end(id, "disabled");
        } else if timeout.is_some_and(|timeout| is_over(nanos(timeout), running.elapsed())) {
            self.end(id, "timeout");
        }
    }

    /// Step 3.
    fn take_from_queue(&mut self, active: &[Id], dt: Nanos, budget: Option<usize>) -> Vec<Id> {
        self.world.ticks += 1;
        let tick = self.world.ticks;
        let mut queue = Vec::new();
        for &id in active {
            let agent = self.agent(id);
            if agent.awake || has_regular_turn(agent, dt) || has_cooled_down(agent, dt) {
                agent.due_since.get_or_insert(tick);
            }
            queue.extend(agent.due_since.map(|since| (!agent.urgent, since, id)));
        }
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
        self.tally.starved_ticks += usize::from(self.world.others_starved);
        queue.into_iter().map(|(.., id)| id).collect()
    }

    /// Step 4.
    fn end_if_done(&mut self, id: Id) {
        let running = Candidate::running(&self.world, &self.world.agents[&id]);
        self.tally.note_lazy_values(running.as_slice());
        if running.is_some_and(|running| running.until_holds()) {
            self.end(id, "done");
        }
    }

    /// Step 5, and the second choices of step 6.
    fn choose(&mut self, id: Id, claims: &Claims) -> Option<Winner> {
        let agent = &self.world.agents[&id];
        let options = choose::options(&self.world, agent, claims);
        let winner = choose::winner(&options);
        self.tally.note_lazy_values(&options);

        let is_failing =
            Candidate::running(&self.world, agent).is_some_and(|it| it.require_fails());
        let agent = self.agent(id);
        if let Some(run) = &mut agent.run {
            run.failing_since = is_failing.then_some(run.failing_since.unwrap_or(agent.clock));
        }
        winner
    }

    /// Step 6. Nothing is taken out of `claims`: a place that is given up still counts as taken.
    fn serve(&mut self, choices: &mut BTreeMap<Id, Option<Winner>>, claims: &mut Claims) {
        let mut line: Vec<(Id, Winner)> = (choices.iter())
            .filter_map(|(id, choice)| Some((*id, (*choice)?)))
            .filter(|(id, it)| !self.world.agents[id].is_running(it.action, it.target))
            .collect();
        line.sort_by(|(_, a), (_, b)| {
            let order = (b.priority, b.score).partial_cmp(&(a.priority, a.score));
            order.expect("winners are valid")
        });
        for (id, first) in line {
            let agent = &self.world.agents[&id];
            if (first.claim).is_some_and(|key| !self.world.has_room(agent, key, claims)) {
                self.tally.contests_lost += 1;
                choices.insert(id, self.choose(id, claims));
            }
            if let Some(key) = choices[&id].and_then(|winner| winner.claim) {
                claims.entry(key).or_default().insert(id);
            }
        }
    }

    /// Step 7.
    fn switch(&mut self, id: Id, choice: Option<Winner>) {
        let agent = &self.world.agents[&id];
        if choice.is_some_and(|winner| agent.is_running(winner.action, winner.target)) {
            return;
        }
        let running = Candidate::running(&self.world, agent);
        let is_eligible = running.is_some_and(|running| running.blocked().is_none());
        let reason = if is_eligible { "outscored" } else { "lapsed" };
        let end = self.agent(id).end_for(reason, choice.map(|it| it.action));
        self.events.extend(end);

        let Some(winner) = choice else { return };
        let run = Run {
            action: winner.action,
            target: winner.target,
            luck: winner.luck,
            priority: winner.priority,
            ..Run::default()
        };
        let start = self.agent(id).start(run, Some(winner.score));
        self.events.push(start);
        self.tally.lucky_draws += usize::from(winner.luck > 1.0);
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
        let is_over_at = |clock| {
            (agent.last_uses.get(action.name))
                .is_none_or(|used| is_over(nanos(action.cooldown), clock - used))
        };
        action.cooldown > 0.0 && is_over_at(agent.clock) && !is_over_at(agent.clock - dt)
    })
}

impl Tally {
    fn note_lazy_values(&mut self, options: &[Candidate]) {
        for option in options {
            for term in option.action.terms() {
                if option.declared(term).is_some_and(|input| input.lazy) {
                    let target = option.target.filter(|_| matches!(term, Term::Field(_)));
                    self.lazy_values.insert((option.agent.id, term, target));
                }
            }
        }
    }
}
