//! An agent's options, and the one that wins.

use std::time::Duration;

use super::score::Candidate;
use super::targets::Claims;
use super::{Agent, Key, World};
use crate::brain::{Action, Name};
use crate::random::mix;
use crate::script::{Answer, Choice, Row};

#[derive(Clone, Copy)]
pub struct Winner {
    pub action: Name,
    pub target: Option<Key>,
    /// The place that it would take.
    pub claim: Option<Key>,
    pub priority: f32,
    pub score: f32,
    pub luck: f32,
}

/// The agent's options in file order, then by target id.
pub fn options<'a>(world: &'a World, agent: &'a Agent, claims: &Claims) -> Vec<Candidate<'a>> {
    (agent.brain.actions.iter())
        .flat_map(|action| options_of(world, agent, action, claims))
        .collect()
}

fn options_of<'a>(
    world: &'a World,
    agent: &'a Agent,
    action: &'a Action,
    claims: &Claims,
) -> Vec<Candidate<'a>> {
    let on = |target| Candidate {
        world,
        agent,
        action,
        target,
    };
    let Some(kind) = action.target else {
        return vec![on(None)];
    };
    let nearest = action.nearest.or(agent.brain.kinds[kind].nearest);
    let mut options = Vec::new();
    let mut counted = 0;
    for (distance, key) in world.known(agent, kind) {
        let option = on(Some(key));
        if option.within().is_some_and(|within| distance > within) || Some(counted) == nearest {
            break;
        }
        if !action.claim || world.has_room(agent, key, claims) {
            options.push(option);
            counted += usize::from(option.unusable().is_none());
        }
    }
    options.extend(Candidate::running(world, agent).filter(|running| {
        running.action.name == action.name && (!running.is_target_gone() || agent.is_detached())
    }));
    options.sort_by_key(|option| option.target);
    options.dedup_by_key(|option| option.target);
    options
}

pub fn winner(options: &[Candidate]) -> Option<Winner> {
    // Each is kept with its place in the list, which is both the order of ties and that of the pool.
    let mut ranked: Vec<(usize, &Candidate, f32)> = (options.iter().enumerate())
        .filter(|(_, option)| option.blocked().is_none())
        .map(|(place, option)| (place, option, option.competes()))
        .collect();
    let priority = ranked.iter().map(|it| it.1.priority()).reduce(f32::max)?;
    ranked.retain(|(_, option, _)| option.priority() == priority);
    ranked.sort_by(|a, b| {
        b.2.total_cmp(&a.2)
            .then(b.1.is_running().cmp(&a.1.is_running()))
    });

    let (_, first, best) = ranked[0];
    let brain = &first.agent.brain;
    let win = |option: &Candidate, score, luck| Winner {
        action: option.action.name,
        target: option.target,
        claim: option.target.filter(|_| option.action.claim),
        priority,
        score,
        luck,
    };
    if first.is_running() || brain.variety == 0.0 {
        return Some(win(first, best, 1.0));
    }

    let mut pool = ranked;
    pool.retain(|(_, option, score)| {
        !option.is_running() && *score >= (1.0 - brain.variety) * best
    });
    pool.truncate(brain.top.unwrap_or(usize::MAX));
    pool.sort_by_key(|(place, ..)| *place);
    let weights = pool.iter().map(|(_, option, score)| {
        let siblings = pool
            .iter()
            .filter(|it| it.1.action.name == option.action.name);
        f64::from(*score) / siblings.count() as f64
    });
    let (_, drawn, score) = pool[draw(first.world, first.agent, &Vec::from_iter(weights))];
    let mut luck = best / score;
    while score * luck < best {
        luck = luck.next_up();
    }
    Some(win(drawn, score, luck))
}

fn draw(world: &World, agent: &Agent, weights: &[f64]) -> usize {
    let u = (mix(mix(mix(world.seed) ^ agent.id) ^ agent.starts) >> 40) as f64 / f64::from(1 << 24);
    let total: f64 = weights.iter().sum();
    (0..weights.len())
        .find(|last| weights[..=*last].iter().sum::<f64>() > u * total)
        .expect("u is below 1")
}

pub fn explain(world: &World, agent: &Agent) -> Answer {
    let options = options(world, agent, &world.claims());
    let choice = if agent.is_free() {
        winner(&options).map(|winner| (winner.action, winner.target))
    } else {
        agent.run.as_ref().map(|run| (run.action, run.target))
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
