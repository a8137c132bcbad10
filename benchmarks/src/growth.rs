//! How the cost of one operation grows when the world is ten times the size. At 10× it would be quadratic.

use crate::game::Game;
use crate::searches::{side, unbounded_forage};
use crate::{Result, best, heading, time};
use appetite::{Brain, Target};

/// Gives nanoseconds for the whole of a world of this size.
type Trial = fn(u64) -> Result<f64>;

const TRIALS: &[(&str, Trial)] = &[
    (
        "spawning an agent that is also a target, at the origin",
        |size| Ok(agents_as_targets(size)?[0]),
    ),
    ("moving it away from there", |size| {
        Ok(agents_as_targets(size)?[1])
    }),
    ("its first decision, among the others", |size| {
        Ok(agents_as_targets(size)?[2])
    }),
    ("despawning it", |size| Ok(agents_as_targets(size)?[3])),
    ("adding a target, in order along a line", |size| {
        let mut crowd = forage(size, 0, 1.0)?.crowd;
        time(|| {
            Ok((0..size).try_for_each(|id| {
                crowd.set_target(Target::new("bush", id).at([id as f32, 0.0]))
            })?)
        })
    }),
    ("removing a target, and ending what ran on it", |size| {
        let mut game = forage(size, size, side(size))?;
        game.tick()?;
        time(|| {
            (0..size).try_for_each(|id| game.crowd.remove_target("bush", id))?;
            game.tick().map(drop)
        })
    }),
    ("moving a target a step, on every tick", |size| {
        move_all(size, 0.1)
    }),
    ("moving a target anywhere, on every tick", |size| {
        move_all(size, side(size))
    }),
    ("adding a brain", |size| Ok(many_brains(size)?[0])),
    (
        "a tick of one agent, beside that many unused brains",
        |size| Ok(many_brains(size)?[1]),
    ),
    ("removing a brain", |size| Ok(many_brains(size)?[2])),
];

pub fn print() -> Result {
    heading(&["ns each", "10,000", "100,000", "ratio"]);
    for (title, trial) in TRIALS {
        let [small, large] = best(|| Ok([trial(10_000)? / 1e4, trial(100_000)? / 1e5]))?;
        println!(
            "| {title} | {small:.0} | {large:.0} | {:.1} |",
            large / small
        );
    }
    Ok(())
}

fn forage(agents: u64, targets: u64, side: f32) -> Result<Game> {
    let mut game = Game::new(vec![unbounded_forage()?], agents, side)?;
    (0..targets).try_for_each(|id| game.scatter("bush", id, None))?;
    Ok(game)
}

fn move_all(size: u64, stride: f32) -> Result<f64> {
    const TICKS: usize = 5;
    let side = side(size);
    let mut game = forage(0, 0, side)?;
    let mut positions: Vec<_> = (0..size).map(|_| game.random.point(0.0..=side)).collect();
    let mut move_once = || {
        for (id, position) in (0..).zip(&mut positions) {
            let step = game.random.point(-stride..=stride);
            *position = [0, 1].map(|axis| (position[axis] + step[axis]).rem_euclid(side));
            game.crowd
                .set_target(Target::new("bush", id).at(*position))?;
        }
        game.tick().map(drop)
    };
    move_once()?;
    Ok(time(|| (0..TICKS).try_for_each(|_| move_once()))? / TICKS as f64)
}

/// The times to spawn everybody, to scatter them, to let them choose one another, and to despawn them.
fn agents_as_targets(size: u64) -> Result<[f64; 4]> {
    let brain = Brain::parse(
        "targets.person = { agents = true, capacity = 1, nearest = 4 }\nactions.greet.target = 'person'",
    )?;
    let mut game = Game::new(vec![brain], 0, 0.0)?;
    let spawn = time(|| {
        Ok((0..size).try_for_each(|id| {
            game.crowd
                .spawn(id, "brain")
                .and_then(|()| game.crowd.set_target(Target::new("person", id)))
        })?)
    })?;
    let scatter = time(|| {
        Ok((0..size).try_for_each(|id| {
            game.crowd
                .set_position(id, game.random.point(-500.0..=500.0))
        })?)
    })?;
    let choose = time(|| game.tick().map(drop))?;
    Ok([
        spawn,
        scatter,
        choose,
        time(|| {
            let _: () = (0..size).for_each(|id| game.crowd.despawn(id));
            Ok(())
        })?,
    ])
}

/// The times to add this many brains, to tick as often, and to remove the brains.
fn many_brains(size: u64) -> Result<[f64; 3]> {
    let brain =
        Brain::parse("inputs.fear = [0, 1]\ntargets.den = {}\nactions.hide.target = 'den'")?;
    let brains = (0..size).map(|number| brain.with_name(&format!("brain {number}")));
    let brains = brains.collect::<std::result::Result<Vec<_>, _>>()?;
    let mut game = Game::new(vec![brain], 1, 0.0)?;
    let add = time(|| {
        Ok(brains
            .iter()
            .try_for_each(|it| game.crowd.add_brain(it.clone()).map(drop))?)
    })?;
    let tick = time(|| (0..size).try_for_each(|_| game.tick().map(drop)))?;
    let remove = time(|| {
        Ok(brains
            .iter()
            .try_for_each(|it| game.crowd.remove_brain(it.name()))?)
    })?;
    Ok([add, tick, remove])
}
