//! Warns of a step that is unlikely ever to finish.

use super::running::RunningStep;
use crate::refusal::warn_once;
use std::collections::BTreeSet;
use std::time::Duration;

/// A game may also perform a step by asking `get_run()`, so only a step that lasts this long is doubted.
const LONG: Duration = Duration::from_secs(10);

/// `now` is the time of all ticks so far.
pub fn check(step: &RunningStep, now: Duration) {
    if step.is_over.get() {
        return;
    }
    let time_left = LONG.saturating_sub(step.elapsed());
    if !time_left.is_zero() {
        return step.agent.next_stall_check.set(now + time_left);
    }
    step.agent.next_stall_check.set(Duration::MAX);
    let run = &step.run.run;
    let has_timeout = step.agent.ask(|agent| Ok(agent.has_timeout()));
    if run.job.finishes_by_itself || !matches!(has_timeout, Ok(false)) {
        return;
    }
    let name = &run.step.name;
    let action = &run.step.action;
    if run.exit_reason.is_some() {
        warn_once(&format!(
            "an agent has been in the exit step `{name}` of `{action}` for {LONG:?}, and can do nothing else meanwhile: call `run.done()` for that step, or give it `seconds`"
        ));
    } else if is_overlooked(step) {
        let others = BTreeSet::from_iter(step.step_nodes().map(|(_, name)| format!("`{name}`")));
        let others = match Vec::from_iter(others).join(", ") {
            none if none.is_empty() => none,
            others => format!(" The agent has nodes for {others}."),
        };
        warn_once(&format!(
            "an agent has been in the step `{name}` of `{action}` for {LONG:?}, and no step node or signal's handler performs it: add one, or give the step `seconds`. If it needs neither, add a plain AppetiteStep of that name.{others}"
        ));
    }
}

fn is_overlooked(step: &RunningStep) -> bool {
    let run = &step.run.run;
    // An action with no steps and no target, such as `idle`, may well be meant to do nothing.
    let is_plain_action = run.in_crowd.step().is_none() && run.target_key.is_none();
    let started = &step.names.action_started;
    let has_start_handler = run.step.index == 0 && step.agent.node.has_connections(started);
    !is_plain_action && !has_start_handler && !step.may_be_performed()
}
