//! The tick, and finishing steps.

use crate::Appetite;
use crate::delivering::deliver;
use crate::run::Running;
use crate::sensors::with_sensors;
use appetite::TickOptions;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use std::time::Duration;

/// An exit step with no `seconds` that lasts this long has most likely been overlooked.
const LONG_EXIT: Duration = Duration::from_secs(10);

pub(crate) fn decide(world: &mut World) {
    let delta = world.resource::<Time>().delta();
    with_sensors(world, |appetite, mut sensor| {
        let options = appetite.budget.map_or(TickOptions::new(), |budget| {
            TickOptions::new().budget(budget)
        });
        match appetite.command(|crowd| crowd.tick_with(delta, options.sensor(&mut sensor))) {
            Ok(report) => appetite.report = report,
            Err(refusal) => appetite.log_once(refusal.to_string()),
        }
        appetite.must_reread = appetite.loaded_targets.is_some();
        appetite.forget_faded_goals();
        appetite.warn_of_long_exits();
    });
    deliver(world);
}

pub(crate) fn finish_steps(
    mut appetite: ResMut<Appetite>,
    runs: Query<&Running, Changed<Running>>,
) {
    for running in &runs {
        if let Some(outcome) = running.outcome {
            appetite.finish(running, outcome);
        }
    }
}

impl Appetite {
    /// Nothing interrupts an exit step, so one that no system finishes holds its agent for ever.
    fn warn_of_long_exits(&mut self) {
        let mut exits = std::mem::take(&mut self.untimed_exits);
        exits.retain(|run| {
            let agent = self.crowd.agent(run.in_crowd.agent()).ok();
            let agent = agent.filter(|agent| agent.doing() == Some(run.in_crowd));
            let elapsed = agent.and_then(|agent| agent.step_elapsed());
            if elapsed >= Some(LONG_EXIT) {
                self.warn_once(&format!(
                    "an agent has been in the exit step `{}` of `{}` for {LONG_EXIT:?}, and can do nothing else meanwhile: \
                     call `done()` for that step in a system, or give it `seconds`",
                    run.step(),
                    run.action()
                ));
            }
            elapsed.is_some_and(|elapsed| elapsed < LONG_EXIT)
        });
        self.untimed_exits = exits;
    }
}
