//! Choosing among targets on a bad day: when none will do, when many are barred, when they come and go, and in odd worlds.

use crate::game::Game;
use crate::{Result, best, brain_file, heading, ratio, time};
use appetite::{Brain, Outcome, Target};
use appetite_sandbox::Random;

pub fn print() -> Result {
    heading(&["workload", "measured", "against", "ratio", "goal", "met"]);
    for (title, when) in [
        ("no target passes a `when` on a field", "target.ripe > 0"),
        ("no target passes a `when` on `distance`", "distance < 0.01"),
        ("the same with a reach for each agent", "distance < sight"),
    ] {
        let [few, many] = best(|| Ok([famine(when, 10_000)?, famine(when, 100_000)?]))?;
        ratio(
            &format!("{title}, among 100,000"),
            many,
            ("10,000", few),
            2.0,
        );
    }
    for (walk, ticks) in [("at once", 1), ("after a second", 60)] {
        let [early, late] = best(|| failing(ticks))?;
        let title =
            format!("a tick of 100 agents, ten of whom fail every walk {walk}, after an hour");
        ratio(&title, late, ("the first minute", early), 1.5);
    }
    for (title, trial) in [
        (
            "the worst frame, while 20 of 100,000 targets come and 20 go on each",
            stream as Frame,
        ),
        (
            "the worst frame, while 20 of 100,000 are parked far away or brought back on each",
            park,
        ),
    ] {
        let [median, worst] = frames(trial)?;
        ratio(title, worst, ("the median", median), 10.0);
    }

    println!();
    heading(&[
        "`forage` with no `within`, churn, ns a decision",
        "10,000",
        "100,000",
    ]);
    for (title, place) in WORLDS {
        let [small, large] = best(|| Ok([world(10_000, *place)?, world(100_000, *place)?]))?;
        println!("| {title} | {small:.0} | {large:.0} |");
    }
    Ok(())
}

/// Of a square with the usual density of targets.
pub fn side(targets: u64) -> f32 {
    10.0 * (targets as f32).sqrt()
}

fn eaters(when: &str, interval: f32, agents: u64, targets: u64) -> Result<Game> {
    let brain = Brain::parse(&format!(
        "decide.interval = {interval}
         inputs.sight = [0, 0.01]
         targets.food = {{ fields.ripe = [0, 1], capacity = 1, nearest = 8 }}
         actions.idle.weight = 0.01
         [actions.eat]
         target = 'food'
         when = '{when}'
         consider.distance = {{ range = [0, 100], invert = true, floor = 0.1 }}"
    ))?;
    let mut game = Game::new(vec![brain], agents, side(targets))?;
    for id in 0..targets {
        let position = game.random.point(0.0..=game.side);
        game.crowd
            .set_target(Target::new("food", id).at(position))?;
    }
    Ok(game)
}

/// Nanoseconds a decision.
fn famine(when: &str, targets: u64) -> Result<f64> {
    eaters(when, 0.0, 1000, targets)?.measure(4, 50)
}

/// Nanoseconds a tick, over the first minute and over the last ten of an hour.
fn failing(ticks_a_walk: usize) -> Result<[f64; 2]> {
    const MINUTE: usize = 3600;
    let mut game = eaters("true", 0.0, 100, 10_000)?;
    let mut mean_over = |ticks: usize| {
        let mut total = 0.0;
        for tick in 0..ticks {
            for agent in
                (0..10).filter(|&agent| (tick + agent as usize).is_multiple_of(ticks_a_walk))
            {
                let run = game.crowd.agent(agent)?.doing();
                if let Some(run) = run.filter(|run| run.target().is_some()) {
                    game.crowd.finish(run.ticket(), Outcome::Failed);
                }
            }
            total += time(|| game.tick().map(drop))?;
        }
        Result::Ok(total / ticks as f64)
    };
    let early = mean_over(MINUTE)?;
    mean_over(49 * MINUTE)?;
    Ok([early, mean_over(10 * MINUTE)?])
}

const STREAMED: u64 = 100_000;

/// Changes one target, given how many have been changed.
type Frame = fn(&mut Game, u64) -> Result;

/// The oldest target goes, and a new one appears beside the last, as when a level is loaded strip by strip.
fn stream(game: &mut Game, count: u64) -> Result {
    game.crowd.remove_target("food", count)?;
    let along = (count % STREAMED) as f32 / STREAMED as f32;
    let position = [along * game.side, game.random.within(0.0..=game.side)];
    let target = Target::new("food", STREAMED + count).at(position);
    Ok(game.crowd.set_target(target)?)
}

fn park(game: &mut Game, count: u64) -> Result {
    let position = match count / 20 % 2 {
        0 => [0.0, -1e6],
        _ => game.random.point(0.0..=game.side),
    };
    let id = (count / 40 * 20 + count % 20) % STREAMED;
    Ok(game
        .crowd
        .set_target(Target::new("food", id).at(position))?)
}

/// The median and the worst of 10,000 frames of 1,000 agents, commands included.
///
/// Every pass plays the same frames, and each counts by its quickest pass, which leaves out the machine's own hiccups.
fn frames(change: Frame) -> Result<[f64; 2]> {
    let mut times: [f64; 10_000] = best(|| {
        let mut game = eaters("true", 0.25, 1000, STREAMED)?;
        game.measure(1, 50)?;
        let mut times = [0.0; _];
        for (frame, took) in (0..).zip(&mut times) {
            *took = time(|| {
                (20 * frame..20 * frame + 20).try_for_each(|count| change(&mut game, count))?;
                game.tick().map(drop)
            })?;
        }
        Ok(times)
    })?;
    times.sort_by(f64::total_cmp);
    Ok([times[times.len() / 2], times[times.len() - 1]])
}

/// A random place in a world of this many targets.
type Place = fn(&mut Random, u64) -> [f32; 3];

const WORLDS: &[(&str, Place)] = &[
    ("spread evenly", |random, count| {
        flat(random.point(0.0..=side(count)))
    }),
    ("a million units wide", |random, _| {
        flat(random.point(0.0..=1e6))
    }),
    ("on whole tiles, where distances tie", |random, count| {
        flat(random.point(0.0..=side(count) / 10.0).map(f32::floor))
    }),
    (
        "in ten towns of very different density, far apart",
        |random, count| {
            let town = random.within(0.0..=9.99).floor();
            let [x, y] = random.point(0.0..=side(count) / 2f32.powf(town));
            [x + town * 1e4, y, 0.0]
        },
    ),
    ("along a line", |random, count| {
        let along = random.within(0.0..=count as f32);
        [along, 0.5 * along, 0.0]
    }),
    ("on hills around height 0", |random, count| {
        let [x, z] = random.point(0.0..=side(count));
        [x, 5.0 * (x / 40.0).sin() * (z / 40.0).sin(), z]
    }),
    ("in a cube", |random, count| {
        [0; 3].map(|_| random.within(0.0..=10.0 * (count as f32).cbrt()))
    }),
    ("all on one spot", |_, _| [0.0; 3]),
];

fn flat([x, y]: [f32; 2]) -> [f32; 3] {
    [x, y, 0.0]
}

fn world(count: u64, place: Place) -> Result<f64> {
    let mut game = Game::new(vec![unbounded_forage()?], count, 0.0)?;
    for id in 0..count {
        let fields = ["ripeness", "danger"].map(|name| (name, game.random.within(0.0..=1.0)));
        let target = Target::new("bush", id).at(place(&mut game.random, count));
        game.crowd.set_target(target.fields(&fields))?;
    }
    let mut quickest = f64::INFINITY;
    for _ in 0..6 {
        for agent in 0..count {
            game.crowd
                .set_position(agent, place(&mut game.random, count))?;
            game.set_inputs(agent)?;
        }
        quickest = quickest.min(time(|| game.tick().map(drop))?);
    }
    Ok(quickest / count as f64)
}

/// With no `within`, so that a wide world does not simply leave everything out of reach.
pub fn unbounded_forage() -> Result<Brain> {
    let layer = "targets.bush.within = false
        actions.eat.consider.distance = { range = [1e6, 0] }
        actions.gather.consider.distance = false";
    Ok(Brain::load(brain_file("forage"))?.with_layer(layer)?)
}
