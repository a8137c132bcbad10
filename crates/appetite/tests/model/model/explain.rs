//! The answer to `explain`.

use std::time::Duration;

use super::choose::{Decision, decide, options};
use super::standing::Standing;
use super::{Agent, World};
use crate::script::{Answer, Choice, Row};

pub fn explain(world: &World, agent: &Agent) -> Answer {
    let mut standing = Standing::new(world.claims());
    standing.explained = Some(agent.id);
    let options = options(world, &standing, agent);
    let decision = agent
        .makes_choices()
        .then(|| decide(world, &standing, agent));
    let choice = match decision.unwrap_or(Decision::GoOn) {
        Decision::Nothing => None,
        Decision::GoOn => agent.run.as_ref().map(|run| (run.action, run.target)),
        Decision::Start(winner) => Some((winner.action, winner.target)),
        Decision::Drop(order) => Some((order.action, order.target)),
    };
    let mut rows = Vec::new();
    for action in &agent.brain.actions {
        let before = rows.len();
        let its_own = options.iter().filter(|it| it.action.name == action.name);
        rows.extend(its_own.map(|option| {
            Row {
                action: action.name.into(),
                target: option.target.map(|(_, id)| id),
                score: option.score(),
                blocked: option.blocked().map(String::from),
                running: option.is_running(),
                held: option.is_held(),
                seconds_left: option
                    .wait()
                    .map(|(left, _)| Duration::from_nanos(left as u64).as_secs_f64()),
                failures: option
                    .wait()
                    .map(|(_, failures)| failures)
                    .filter(|it| *it > 0),
                priority: option.blocked().is_none().then(|| option.priority()),
                competes: option.blocked().is_none().then(|| option.competes()),
            }
        }));
        if rows.len() == before {
            rows.push(Row {
                action: action.name.into(),
                blocked: Some("no_target".into()),
                ..Row::default()
            });
        }
    }
    Answer {
        choice: choice.map(|(action, target)| Choice {
            action: action.into(),
            target: target.map(|(_, id)| id),
        }),
        options: rows,
        ..Answer::default()
    }
}
