//! A script for jobs: agents who need things and each other, and are given orders at random.

use crate::random::Random;
use crate::town::{id, may_refuse};
use crate::{Frame, Result, Script};
use appetite::{Brain, Crowd, Order, Outcome, Target};
use std::time::Duration;

const AGENTS: u64 = 150;
const CRATES: u64 = 120;
const SHELVES: u64 = 30;

pub fn script() -> Result<Script> {
    Ok(Script {
        name: "colony".into(),
        brains: vec![Brain::parse(include_str!("../brains/colonist.toml"))?],
        frames: 60,
        seed: 11,
        populate,
        frame,
    })
}

fn populate(crowd: &mut Crowd, random: &mut Random) -> Result {
    for agent in (0..AGENTS).map(id) {
        crowd.spawn(agent, "colonist")?;
        crowd.set_position(agent, random.position())?;
        crowd.set_target(Target::new("colonist", agent))?;
    }
    (0..CRATES).try_for_each(|it| place(crowd, random, ["crate", "weight"], id(it)))?;
    (0..SHELVES).try_for_each(|it| place(crowd, random, ["shelf", "bears"], id(it)))
}

fn place(crowd: &mut Crowd, random: &mut Random, [kind, field]: [&str; 2], id: u64) -> Result {
    let target = Target::new(kind, id).at(random.position());
    Ok(crowd.set_target(target.fields(&[(field, random.share())]))?)
}

fn frame(crowd: &mut Crowd, random: &mut Random, _: u64) -> Result<Frame> {
    for agent in 0..AGENTS {
        command(crowd, random, id(agent))?;
    }
    let report = crowd.tick(Duration::from_nanos(random.below(200_000_000)))?;
    Frame::collect(crowd, report, [0; 3].map(|_| id(random.below(AGENTS))))
}

fn command(crowd: &mut Crowd, random: &mut Random, agent: u64) -> Result {
    let (load, shelf) = (id(random.below(CRATES)), id(random.below(SHELVES)));
    let order = Order::new(random.pick(&["haul", "lift", "help"])).on(load);
    match random.below(100) {
        0..10 => crowd.set(agent, "skill", random.value())?,
        10..20 => crowd.set_named(agent, "mood", random.pick(&["busy", "chatty", "tired"]))?,
        20..30 => crowd.set_position(agent, random.position())?,
        30..36 => {
            if let Some(run) = crowd.agent(agent)?.doing() {
                crowd.finish(run.ticket(), random.pick(&[Outcome::Done, Outcome::Failed]));
            }
        }
        36..42 => place(crowd, random, ["crate", "weight"], load)?,
        42..44 => crowd.remove_target("crate", load)?,
        44 => crowd.release(agent, "shelf", shelf)?,
        45 => crowd.cancel_all(agent)?,
        46 => may_refuse(crowd.give_order(agent, order.priority(-1.0))),
        47..49 => may_refuse(crowd.give_order(agent, order.queued())),
        _ => {}
    }
    Ok(())
}
