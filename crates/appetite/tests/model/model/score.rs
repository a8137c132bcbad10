//! One option of one agent: what it reads, what it scores, and what blocks it.

use super::standing::Standing;
use super::{Agent, Key, Nanos, World, is_over, nanos, seconds};
use crate::brain::{Action, Consideration, Shape};
use crate::expr::{Expr, Term, holds, unless_tiny};

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub world: &'a World,
    pub standing: &'a Standing,
    pub agent: &'a Agent,
    pub action: &'a Action,
    pub target: Option<Key>,
}

impl<'a> Candidate<'a> {
    /// The agent's running option, if it has one.
    pub fn running(
        world: &'a World,
        standing: &'a Standing,
        agent: &'a Agent,
    ) -> Option<Candidate<'a>> {
        let (run, action) = agent.running()?;
        Some(Candidate {
            world,
            standing,
            agent,
            action,
            target: run.target,
        })
    }

    pub fn is_running(&self) -> bool {
        self.agent.is_running(self.action.name, self.target)
    }

    pub fn is_held(&self) -> bool {
        self.is_running() && self.agent.is_held()
    }

    pub fn is_target_gone(&self) -> bool {
        (self.target).is_some_and(|key| !self.world.knows(self.agent, key))
    }

    pub fn elapsed(&self) -> Nanos {
        let run = self.agent.run.as_ref().filter(|_| self.is_running());
        run.map_or(0, |run| self.agent.clock - run.started)
    }

    fn since(&self) -> Option<Nanos> {
        Some(self.agent.clock - self.agent.last_uses.get(self.action.name)?.at)
    }

    fn since_target(&self) -> Option<Nanos> {
        let uses = self.agent.target_uses.get(self.action.name)?;
        let (_, at) = uses.iter().find(|(key, _)| Some(*key) == self.target)?;
        Some(self.agent.clock - at)
    }

    /// The place that it takes on its own target.
    pub fn claim(&self) -> Option<Key> {
        self.target.filter(|_| self.action.claim)
    }

    pub fn within(&self) -> Option<f32> {
        (self.action.within).or(self.agent.brain.kinds[self.action.target?].within)
    }

    /// An input, or anything that is read of a target that the agent knows.
    pub fn read_at(&self, key: Option<Key>, term: Term) -> f32 {
        let Candidate { world, agent, .. } = *self;
        match (self.standing.measure(world, agent, term, key), term) {
            (Some(measured), _) => measured.value,
            (None, Term::Input(name)) => world.input(agent, name),
            (None, _) => key.map_or(f32::NAN, |key| world.of_target(agent, key, term)),
        }
    }

    pub fn read(&self, term: Term) -> f32 {
        let agent = self.agent;
        let target = || self.target.filter(|_| !self.is_target_gone());
        match term {
            Term::Input(_) => self.read_at(None, term),
            Term::Running => f32::from(self.is_running()),
            Term::Elapsed => seconds(self.elapsed()),
            Term::Since => self.since().map_or(f32::INFINITY, seconds),
            Term::SinceTarget => self.since_target().map_or(f32::INFINITY, seconds),
            Term::Claimants => target().map_or(f32::NAN, |key| {
                self.standing.claimants.others(agent.id, key) as f32
            }),
            Term::Pick(..) => unreachable!("only a need reads a pick"),
            _ => self.read_at(target(), term),
        }
    }

    fn value(&self, expr: &Expr) -> f32 {
        unless_tiny(expr.value(&|term| self.read(term)))
    }

    fn consider(&self, consideration: &Consideration) -> f32 {
        let (brain, kind) = (&self.agent.brain, self.action.target);
        let implied = || match consideration.input {
            Expr::Term(Term::Distance) => Some([0.0, self.within()?]),
            Expr::Term(Term::Ahead) => Some([-1.0, 1.0]),
            Expr::Term(Term::Age) => Some([0.0, brain.kinds[kind?].forget()? as f32]),
            Expr::Term(term) => Some(brain.declared(term, kind)?.range),
            _ => None,
        };
        let [low, high] = consideration.range.or_else(implied).unwrap_or([0.0, 1.0]);
        let x = ((self.value(&consideration.input) - low) / (high - low)).clamp(0.0, 1.0);
        let x = unless_tiny(x);
        let y = match consideration.shape {
            _ if x.is_nan() => x,
            Shape::Linear | Shape::Inexact(_) => x,
            Shape::Square => x * x,
            Shape::Step(edge) => f32::from(x >= edge),
        };
        let y = if consideration.invert { 1.0 - y } else { y };
        consideration.floor + (1.0 - consideration.floor) * y
    }

    /// None if the option is invalid.
    pub fn score(&self) -> Option<f32> {
        let considerations = self.action.considerations.iter();
        let scores: Vec<f32> = considerations.map(|each| self.consider(each)).collect();
        let weight = self.value(&self.action.weight);
        let is_valid = !scores.iter().any(|score| score.is_nan())
            && weight.is_finite()
            && self.value(&self.action.priority).is_finite();
        is_valid.then(|| unless_tiny(combine(self.action.combine, &scores) * weight))
    }

    /// Only a held option competes with a priority that is not finite, and then it keeps its first.
    pub fn priority(&self) -> f32 {
        let priority = self.value(&self.action.priority);
        let first = self.agent.run.as_ref().map_or(0.0, |run| run.priority);
        if priority.is_finite() {
            priority
        } else {
            first
        }
    }

    /// The score with which an eligible option competes.
    pub fn competes(&self) -> f32 {
        if self.is_held() {
            return f32::INFINITY;
        }
        let score = self.score().expect("an eligible option is valid");
        match &self.agent.run {
            Some(run) if self.is_running() => (score * run.luck) * self.action.commitment,
            _ => score,
        }
    }

    pub fn until_holds(&self) -> bool {
        (self.action.until.as_ref()).is_some_and(|until| holds(self.value(until)))
    }

    pub fn require_fails(&self) -> bool {
        let is_nan = self
            .action
            .require
            .as_ref()
            .is_some_and(|it| self.value(it).is_nan());
        self.fails(&self.action.require) && !(is_nan && self.is_target_gone())
    }

    fn fails(&self, condition: &Option<Expr>) -> bool {
        condition.as_ref().is_some_and(|it| !holds(self.value(it)))
    }

    /// The first of `retry`, `when`, `require` and `until` that would block it.
    pub fn unusable(&self) -> Option<&'static str> {
        let Candidate { agent, action, .. } = *self;
        if let Some(run) = agent.run.as_ref().filter(|_| self.is_running()) {
            let failing_for = run.failing_since.map_or(0, |since| agent.clock - since);
            let blocks = self.require_fails() && is_over(nanos(action.grace), failing_for);
            return blocks.then_some("require");
        }
        if agent
            .bars
            .on((action.name, self.target), agent.clock)
            .is_some()
        {
            Some("retry")
        } else if self.fails(&action.when) {
            Some("when")
        } else if self.require_fails() {
            Some("require")
        } else {
            self.until_holds().then_some("until")
        }
    }

    /// The time left of the cooldown or bar that blocks it, and the failures that led to that.
    pub fn wait(&self) -> Option<(Nanos, u32)> {
        let bar = |target| {
            self.agent
                .bars
                .on((self.action.name, target), self.agent.clock)
        };
        match self.blocked()? {
            "cooldown" => Some((self.agent.cooldown(self.action) - self.since()?, 0)),
            "retry" => bar(None).max(bar(self.target)),
            _ => None,
        }
    }

    pub fn blocked(&self) -> Option<&'static str> {
        self.blocked_needs_aside()
            .or_else(|| self.lacks_needs().then_some("needs"))
    }

    pub fn blocked_needs_aside(&self) -> Option<&'static str> {
        let is_uninvited = self.action.invited && !self.is_running();
        if is_uninvited && self.agent.is_enabled(self.action) {
            return Some("invited");
        }
        self.blocked_as_a_guest()
    }

    pub fn lacks_needs(&self) -> bool {
        let is_engaged = self.action.invites() && self.agent.party().is_some();
        !self.is_running() && (is_engaged || self.plan().is_none())
    }

    /// What blocks its action, whatever the target and the values.
    pub fn blocked_as_a_whole(&self) -> Option<&'static str> {
        let Candidate { agent, action, .. } = *self;
        let is_cooling = (self.since()).is_some_and(|it| !is_over(agent.cooldown(action), it));
        if !agent.is_enabled(action) {
            Some("disabled")
        } else if is_cooling && !self.is_running() {
            Some("cooldown")
        } else if agent.bars.on((action.name, None), agent.clock).is_some() && !self.is_running() {
            Some("retry")
        } else {
            None
        }
    }

    /// What blocks it, `invited` and `needs` aside.
    pub fn blocked_as_a_guest(&self) -> Option<&'static str> {
        let action = self.action;
        let commitment = if self.is_running() {
            action.commitment
        } else {
            1.0
        };
        if let Some(word) = self.blocked_as_a_whole().or_else(|| self.unusable()) {
            Some(word)
        } else if self.is_held() {
            None
        } else if let Some(score) = self.score() {
            (score * commitment <= action.threshold).then_some("threshold")
        } else {
            Some("invalid")
        }
    }
}

fn combine(how: &str, scores: &[f32]) -> f32 {
    let count = scores.len() as f32;
    let each = scores.iter().copied();
    let result = match how {
        _ if scores.is_empty() => 1.0,
        "product" => each.product(),
        "compensated" => (each.map(|s| s + s * (1.0 - s) * (1.0 - 1.0 / count))).product(),
        // Its rounding is open, so it is only in scripts that are not compared with the model.
        "geomean" => each.product::<f32>().powf(1.0 / count),
        "min" => each.fold(1.0, f32::min),
        "mean" => each.sum::<f32>() / count,
        "max" => each.fold(0.0, f32::max),
        _ => unreachable!("no way of combining is called {how}"),
    };
    unless_tiny(result)
}
