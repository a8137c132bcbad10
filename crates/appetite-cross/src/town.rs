//! Scripts for the rules: agents who compete for targets, and are given every command at random.

use crate::random::Random;
use crate::{Frame, Result, Script};
use appetite::{Brain, Crowd, Error, Outcome, Sense, Target, TickOptions, Unbar};
use std::time::Duration;

const AGENTS: u64 = 300;
const FOODS: u64 = 150;
const SIGHTS: u64 = 100;

const TOWNIE: &str = include_str!("../brains/townie.toml");

/// Each script's name, and a layer that makes its second brain from the first.
const VARIANTS: [(&str, &str); 3] = [
    ("town", "decide.interval = 0"),
    ("town with variety", "decide = { variety = 0.6, top = 4 }"),
    (
        "town with other steps",
        "actions.eat = { steps = ['grab'], nearest = 70, within = 50 }",
    ),
];

pub fn scripts() -> Result<Vec<Script>> {
    let townie = Brain::parse(TOWNIE)?;
    let script = |((name, layer), seed): ((&str, &str), u64)| {
        let stranger = townie.with_layer(layer)?.with_name("stranger")?;
        Ok(Script {
            name: name.into(),
            brains: vec![townie.clone(), stranger],
            frames: 60,
            seed,
            populate,
            frame,
        })
    };
    VARIANTS.into_iter().zip(1..).map(script).collect()
}

/// Spreads ids over all 64 bits, which a 32-bit CPU must not cut short.
pub fn id(number: u64) -> u64 {
    number.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn populate(crowd: &mut Crowd, random: &mut Random) -> Result {
    (0..AGENTS).try_for_each(|agent| spawn(crowd, random, id(agent)))?;
    (0..FOODS).try_for_each(|food| place(crowd, random, Target::new("food", id(food))))?;
    (0..SIGHTS).try_for_each(|sight| place(crowd, random, Target::new("sight", id(sight))))
}

fn spawn(crowd: &mut Crowd, random: &mut Random, agent: u64) -> Result {
    crowd.spawn(agent, random.pick(&["townie", "stranger"]))?;
    crowd.set_position(agent, random.position())?;
    Ok(crowd.set_target(Target::new("friend", agent))?)
}

fn place(crowd: &mut Crowd, random: &mut Random, target: Target<&str>) -> Result {
    let target = target.at(random.position());
    Ok(crowd.set_target(target.fields(&[("taste", random.value())]))?)
}

fn frame(crowd: &mut Crowd, random: &mut Random, number: u64) -> Result<Frame> {
    crowd.set_shared("hour", random.share())?;
    for agent in 0..AGENTS {
        command(crowd, random, id(agent))?;
    }
    if number % 20 == 15 {
        let townie = crowd.brain("townie")?.clone();
        let changed = townie.with_layer("actions.chat.steps = ['wave']")?;
        crowd.reload(changed.with_name("townie")?)?;
        crowd.reload(townie)?;
    }
    if number % 20 == 7 {
        let snapshot = crowd.snapshot();
        crowd.tick(Duration::from_secs(1))?;
        crowd.restore(&snapshot);
    }

    // An answer must not depend on what was asked before it.
    let mut sensor = |sense: Sense| {
        let target = sense.target().map_or(0, |target| target.get());
        Random::new(sense.agent().get() ^ target.rotate_left(7) ^ number).value()
    };
    let mut options = TickOptions::new().sensor(&mut sensor);
    if random.one_in(4) {
        options = options.budget(70);
    }
    let report = crowd.tick_with(Duration::from_nanos(random.below(150_000_000)), options)?;
    Frame::collect(crowd, report, [0; 3].map(|_| id(random.below(AGENTS))))
}

fn command(crowd: &mut Crowd, random: &mut Random, agent: u64) -> Result {
    let food = id(random.below(FOODS));
    match random.below(100) {
        0..30 => crowd.set(
            agent,
            random.pick(&["hunger", "fear", "sees"]),
            random.value(),
        )?,
        30..40 => crowd.set_position(agent, random.position())?,
        40..52 => {
            if let Some(run) = crowd.agent(agent)?.doing() {
                let outcomes = [Outcome::Done, Outcome::Done, Outcome::Failed];
                crowd.finish(run.ticket(), random.pick(&outcomes));
            }
        }
        52..55 => place(crowd, random, Target::new("food", food))?,
        55 => place(crowd, random, Target::new("food", food).capacity(3))?,
        56 => place(crowd, random, Target::new("food", food).goal_of(agent))?,
        57 => crowd.remove_target("food", food)?,
        58 => crowd.remove_goals(agent, "food")?,
        59 => crowd.cancel(agent)?,
        60 => crowd.wake(agent)?,
        61 => crowd.pause(agent, random.one_in(4))?,
        62 => crowd.enable(agent, random.pick(&["sociable", "gaze"]), random.one_in(2))?,
        63 => crowd.swap(agent, random.pick(&["townie", "stranger"]))?,
        64 => may_refuse(crowd.lock(agent, random.one_in(4))),
        65 => may_refuse(crowd.order(agent, "eat", Some(food.into()))),
        66 => may_refuse(crowd.claim(agent, "food", food)),
        67 => {
            crowd.despawn(agent);
            spawn(crowd, random, agent)?;
        }
        68 => crowd.bar(
            agent,
            "eat",
            random.one_in(2).then_some(food.into()),
            Duration::from_millis(random.below(2000)),
        )?,
        69 => crowd.unbar(Unbar::kind("food").of(agent))?,
        70 => crowd.reset_cooldown(agent, "chat")?,
        _ => {}
    }
    Ok(())
}

/// The agent may be idle, or the target full or gone. If CPUs disagree on that, their states differ.
pub fn may_refuse(_: std::result::Result<(), Error>) {}
