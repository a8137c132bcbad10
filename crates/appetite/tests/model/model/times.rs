//! Times that are worked out once and then kept.

use super::{Agent, Key, Nanos, World, nanos};
use crate::brain::{Action, Time};
use crate::expr::Term;

/// The clock of a step or an exit step.
#[derive(Clone, Copy, Default)]
pub struct StepTimes {
    pub began: Nanos,
    pub seconds: Option<Nanos>,
    pub timeout: Option<Nanos>,
}

#[derive(Clone, Copy)]
pub struct LastUse {
    pub at: Nanos,
    /// What the action's `cooldown` came to, if it was an expression.
    pub cooldown: Nanos,
}

impl World {
    /// A time of the agent's run, with `distance` measured to `place`. None stands for NaN.
    fn work_out(&self, agent: &Agent, time: &Time, place: Option<Key>) -> Option<Nanos> {
        let expr = match time {
            Time::Plain(seconds) => return Some(nanos(*seconds)),
            Time::Computed(expr) => expr,
        };
        let known = |key: Option<Key>| key.filter(|key| self.knows(agent, *key));
        let target = known(agent.run.as_ref()?.target);
        let seconds = expr.value(&|term| match term {
            Term::Input(name) => self.input(agent, name),
            Term::Distance => known(place).map_or(f32::NAN, |key| self.of_target(agent, key, term)),
            _ => target.map_or(f32::NAN, |key| self.of_target(agent, key, term)),
        });
        (!seconds.is_nan()).then(|| nanos(seconds.clamp(0.0, 1e6).into()))
    }

    /// What is kept of an action's `timeout` or `cooldown`. A plain number is not: it follows a reload.
    pub fn kept_time(&self, agent: &Agent, time: &Time) -> Option<Nanos> {
        let target = agent.run.as_ref()?.target;
        (self.work_out(agent, time, target)).filter(|_| matches!(time, Time::Computed(_)))
    }

    /// The times of the step or exit step that the agent is just beginning.
    pub fn step_times(&self, agent: &Agent) -> StepTimes {
        let target = agent.run.as_ref().and_then(|run| run.target);
        let (seconds, timeout, place) = match (agent.leaving().and(agent.exit()), agent.step()) {
            (Some(exit), _) => (&exit.seconds, &exit.timeout, target),
            (None, Some(step)) => (&step.seconds, &step.timeout, agent.destination().or(target)),
            (None, None) => (&None, &None, None),
        };
        let work_out = |time| self.work_out(agent, time, place);
        StepTimes {
            began: agent.clock,
            seconds: seconds.as_ref().map(|time| work_out(time).unwrap_or(0)),
            timeout: timeout.as_ref().and_then(work_out),
        }
    }
}

impl Agent {
    /// How long its run may last.
    pub fn timeout(&self) -> Option<Nanos> {
        let (run, action) = self.running()?;
        match action.timeout.as_ref()? {
            Time::Plain(seconds) => Some(nanos(*seconds)),
            Time::Computed(_) => run.timeout,
        }
    }

    pub fn cooldown(&self, action: &Action) -> Nanos {
        match action.cooldown {
            Time::Plain(seconds) => nanos(seconds),
            Time::Computed(_) => self.last_uses.get(action.name).map_or(0, |it| it.cooldown),
        }
    }
}
