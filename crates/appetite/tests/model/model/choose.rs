//! An agent's options, and the one that wins.

use super::score::Candidate;
use super::standing::Standing;
use super::{Agent, Key, Order, World};
use crate::brain::{Action, Name};
use crate::random::mix;

#[derive(Clone, Copy)]
pub enum Decision {
    Nothing,
    GoOn,
    Start(Winner),
    /// The first waiting order is to start, but no longer can.
    Drop(Order),
}

/// An option that is to start.
#[derive(Clone, Copy)]
pub struct Winner {
    pub action: Name,
    pub target: Option<Key>,
    /// The place that it would take.
    pub claim: Option<Key>,
    pub priority: f32,
    /// An order has none.
    pub score: Option<f32>,
    pub luck: f32,
    pub order: Option<Order>,
}

impl Winner {
    pub fn chosen(option: &Candidate, luck: f32) -> Winner {
        Winner {
            action: option.action.name,
            target: option.target,
            claim: option.claim(),
            priority: option.priority(),
            score: option.score(),
            luck,
            order: None,
        }
    }

    pub fn ordered(order: Order, agent: &Agent) -> Winner {
        Winner {
            action: order.action,
            target: order.target,
            claim: order.claim(&agent.brain),
            priority: 0.0,
            score: None,
            luck: 1.0,
            order: Some(order),
        }
    }
}

/// What an agent that makes choices would do now.
pub fn decide(world: &World, standing: &Standing, agent: &Agent) -> Decision {
    let mut options = options(world, standing, agent);
    let Some((order, obey)) = its_order(world, standing, agent) else {
        return best(&options).unwrap_or(Decision::Nothing);
    };
    options.retain(|option| {
        option.action.name != order.action
            && (order.priority).is_some_and(|priority| option.priority() > priority)
    });
    best(&options).unwrap_or(obey)
}

/// The order that counts when the agent chooses, and what comes of it if nothing wins over it.
fn its_order(world: &World, standing: &Standing, agent: &Agent) -> Option<(Order, Decision)> {
    if let Some(order) = agent.running_order() {
        return Some((order, Decision::GoOn));
    }
    let order = *agent.orders.first()?;
    let Some(action) = order.action_for(world, agent) else {
        return Some((order, Decision::Drop(order)));
    };
    let option = Candidate {
        world,
        standing,
        agent,
        action,
        target: order.target,
    };
    option.note_lazy_values();
    option.plan()?;
    Some((order, Decision::Start(Winner::ordered(order, agent))))
}

/// The agent's options in file order, then by target id.
pub fn options<'a>(
    world: &'a World,
    standing: &'a Standing,
    agent: &'a Agent,
) -> Vec<Candidate<'a>> {
    (agent.brain.actions.iter())
        .flat_map(|action| options_of(world, standing, agent, action))
        .inspect(Candidate::note_lazy_values)
        .collect()
}

fn options_of<'a>(
    world: &'a World,
    standing: &'a Standing,
    agent: &'a Agent,
    action: &'a Action,
) -> Vec<Candidate<'a>> {
    let on = |target| Candidate {
        world,
        standing,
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
    for (_, key) in world.known(agent, kind, agent.position, on(None).within()) {
        let option = on(Some(key));
        if Some(counted) == nearest {
            break;
        }
        if !action.claim || world.has_room(agent, key, &standing.claims) {
            options.push(option);
            counted += usize::from(option.unusable().is_none());
        }
    }
    // A run that has lost its target competes until step 2 ends it, but its explanation omits it.
    let is_listed = standing.explained != Some(agent.id) || agent.is_detached();
    let running = Candidate::running(world, standing, agent);
    options.extend(
        running.filter(|it| it.action.name == action.name && (is_listed || !it.is_target_gone())),
    );
    options.sort_by_key(|option| option.target);
    options.dedup_by_key(|option| option.target);
    options
}

fn best(options: &[Candidate]) -> Option<Decision> {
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
    if first.is_running() {
        return Some(Decision::GoOn);
    }
    if brain.variety == 0.0 {
        return Some(Decision::Start(Winner::chosen(first, 1.0)));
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
    Some(Decision::Start(Winner::chosen(drawn, luck)))
}

fn draw(world: &World, agent: &Agent, weights: &[f64]) -> usize {
    let u = (mix(mix(mix(world.seed) ^ agent.id) ^ agent.starts) >> 40) as f64 / f64::from(1 << 24);
    let total: f64 = weights.iter().sum();
    (0..weights.len())
        .find(|last| weights[..=*last].iter().sum::<f64>() > u * total)
        .expect("u is below 1")
}
