//! What each feature of a brain adds to a decision, and what two whole brains cost.

use crate::game::Game;
use crate::{Result, best, brain_file, heading};
use appetite::Brain;

const AGENTS: u64 = 10_000;
const STRIDE: u64 = 50;

/// What to add to `flat` as a whole, and to each of its 16 actions.
const LAYERS: &[(&str, &str, &str)] = &[
    ("`flat` as it is", "", ""),
    ("with a commitment of 1.25", "decide.commitment = 1.25", ""),
    ("with steps", "", "steps = ['walk', 'use', 'leave']"),
    ("with holds", "", "hold = 0.5"),
    (
        "with locked steps",
        "",
        "steps = [{ name = 'begin', locked = true }, 'use']",
    ),
    ("with timeouts", "", "timeout = 0.5"),
    ("with cooldowns", "", "cooldown = 0.2"),
    (
        "with expressions for priority, `when` and `require`",
        "",
        "priority = 'x0 > 0.9'\nwhen = 'x1 + x2 > 0.2'\nrequire = 'running or x3 < 0.95'",
    ),
    (
        "with an `until` that reads `elapsed`",
        "",
        "until = 'elapsed > 0.5'",
    ),
    ("with variety", "decide.variety = 0.3", ""),
    (
        "with a lazy input that a third of the actions read",
        "inputs.x0 = { lazy = true }",
        "",
    ),
];

pub fn print() -> Result {
    let flat = Brain::load(brain_file("flat"))?;
    heading(&["10,000 agents", "ns a decision"]);
    for (title, whole, each) in LAYERS {
        let actions = flat
            .actions()
            .map(|action| format!("\n[actions.{}]\n{each}", action.name()));
        let brain =
            flat.with_layer(&actions.fold(whole.to_string(), |layer, action| layer + &action))?;
        row(title, || Game::new(vec![brain.clone()], AGENTS, 0.0))?;
    }
    let copies = (0..8)
        .map(|copy| flat.with_name(&copy.to_string()))
        .collect::<std::result::Result<Vec<_>, _>>()?;
    row("with eight brains in one crowd", || {
        Game::new(copies.clone(), AGENTS, 0.0)
    })?;
    row(
        "`soldier`: 4 enemies each as goals; 10,000 covers, 100 ammo boxes, 30 guns",
        soldiers,
    )?;
    row(
        "`household`: 100 objects, and 100 of the people to chat with",
        || household("", 100),
    )?;
    row("the same with 1,000 of each", || household("", 1_000))?;
    row("the same with 10,000 of each and `nearest = 8`", || {
        household(
            "targets = { object.nearest = 8, person.nearest = 8 }",
            AGENTS,
        )
    })
}

fn row(title: &str, game: impl Fn() -> Result<Game>) -> Result {
    let [time] = best(|| Ok([game()?.measure(8, STRIDE)?]))?;
    println!("| {title} | {time:.0} |");
    Ok(())
}

fn soldiers() -> Result<Game> {
    let mut game = Game::new(vec![Brain::load(brain_file("soldier"))?], AGENTS, 1000.0)?;
    for (kind, count) in [("cover", AGENTS), ("ammo", 100), ("gun", 30)] {
        (0..count).try_for_each(|id| game.scatter(kind, id, None))?;
    }
    for agent in 0..AGENTS {
        (1..=4).try_for_each(|offset| game.scatter("enemy", agent + offset, Some(agent)))?;
    }
    Ok(game)
}

fn household(layer: &str, targets: u64) -> Result<Game> {
    let brain = Brain::load(brain_file("household"))?.with_layer(layer)?;
    let mut game = Game::new(vec![brain], AGENTS, 1000.0)?;
    for id in 0..targets {
        game.scatter("object", id, None)?;
        game.crowd
            .set_target(appetite::Target::new("object", id).capacity((AGENTS / targets) as u32))?;
        game.scatter("person", id, None)?;
    }
    Ok(game)
}
