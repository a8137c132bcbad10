//! The answer to `explain`.

use std::time::Duration;

use super::choose::{Decision, decide, options};
use super::measure::Measured;
use super::score::Candidate;
use super::standing::Standing;
use super::{Agent, World};
use crate::brain::Name;
use crate::expr::Term;
use crate::script::{Answer, Choice, MeasureRow, Row, SightRow};

const MOST_SIGHTS: usize = 8;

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
                measures: measured_fields(option),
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
        measures: Vec::from_iter(agent.brain.inputs.iter().filter_map(|(name, input)| {
            Some(measure_row(name, world.measure(agent, input, None)?))
        })),
        sights: sights(world, &standing, agent),
        ..Answer::default()
    }
}

fn measure_row(name: Name, Measured { value, count }: Measured) -> MeasureRow {
    MeasureRow {
        name: name.into(),
        value: (!value.is_nan()).then_some(value),
        count,
    }
}

/// Those that the option's action reads.
fn measured_fields(option: &Candidate) -> Vec<MeasureRow> {
    let Candidate { world, agent, .. } = *option;
    let Some(key) = option.target.filter(|_| !option.is_target_gone()) else {
        return Vec::new();
    };
    let terms = option.action.terms();
    let fields = agent.brain.kinds[key.0].fields.keys();
    let read = fields.filter(|name| terms.contains(&Term::Field(name)));
    Vec::from_iter(read.filter_map(|name| {
        let measured = (option.standing).measure(world, agent, Term::Field(name), Some(key))?;
        Some(measure_row(name, measured))
    }))
}

fn sights(world: &World, standing: &Standing, agent: &Agent) -> Vec<SightRow> {
    let mut rows = Vec::new();
    for kind in agent.brain.kinds.keys() {
        let mut glances = world.glances(standing, agent, kind);
        glances.sort_by(|a, b| a.distance().total_cmp(&b.distance()));
        rows.extend(glances.iter().take(MOST_SIGHTS).map(|glance| SightRow {
            kind: kind.to_string(),
            target: glance.key.1,
            distance: Some(glance.distance()),
            unseen: glance.unseen().map(String::from),
        }));
    }
    rows
}
