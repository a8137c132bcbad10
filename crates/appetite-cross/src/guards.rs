//! Scripts for the senses: guards who see, hear, tell each other, and take cover on a grid.

use crate::random::Random;
use crate::town::{id, may_refuse};
use crate::{Frame, Result, Script};
use appetite::{Brain, Crowd, Outcome, Sense, Stimulus, Target, TickOptions};
use std::time::Duration;

const AGENTS: u64 = 140;
const INTRUDERS: u64 = 90;

/// Each script's name, and a layer that makes its brain.
const VARIANTS: [(&str, &str); 2] = [
    ("guards", ""),
    (
        "guards where y is up",
        "decide.variety = 0.3\ntargets.spot.plane = 'xz'\ntargets.intruder.sight.angle = 37.3",
    ),
];

/// A layer for a second brain, which sees more intruders than a block holds.
const SEER: &str = "targets.intruder.sight = { range = 99, angle = 360 }";

pub fn scripts() -> Result<Vec<Script>> {
    let guard = Brain::parse(include_str!("../brains/guard.toml"))?;
    let script = |((name, layer), seed): ((&str, &str), u64)| {
        let guard = guard.with_layer(layer)?.with_name("guard")?;
        let seer = guard.with_layer(SEER)?;
        Ok(Script {
            name: name.into(),
            brains: vec![guard, seer.with_name("seer")?],
            frames: 30,
            seed,
            populate,
            frame,
        })
    };
    VARIANTS.into_iter().zip(21..).map(script).collect()
}

fn populate(crowd: &mut Crowd, random: &mut Random) -> Result {
    (0..AGENTS).try_for_each(|number| spawn(crowd, random, number))?;
    (0..INTRUDERS).try_for_each(|it| place(crowd, random, Target::new("intruder", id(it))))
}

fn spawn(crowd: &mut Crowd, random: &mut Random, number: u64) -> Result {
    let agent = id(number);
    crowd.spawn(agent, "guard")?;
    crowd.set(agent, "badge", number as f32)?;
    crowd.set_position(agent, random.position())?;
    crowd.set_facing(agent, [random.share() - 0.5, random.share() - 0.5, 0.1])?;
    Ok(crowd.set_target(Target::new("guard", agent))?)
}

fn place(crowd: &mut Crowd, random: &mut Random, target: Target<&str>) -> Result {
    let target = target.at(random.position());
    // An explanation has no sensor, and reads `in_view` as it is set here.
    let fields = [("strength", random.value()), ("in_view", random.share())];
    Ok(crowd.set_target(target.fields(&fields))?)
}

fn frame(crowd: &mut Crowd, random: &mut Random, number: u64) -> Result<Frame> {
    for agent in 0..AGENTS {
        command(crowd, random, agent)?;
    }
    // An answer depends on the position that the sensor is told, so that is hashed too.
    let mut sensor = |sense: Sense| {
        let position = sense.position().unwrap_or_default().map(f32::to_bits);
        let place =
            u64::from(position[0] ^ position[1].rotate_left(11) ^ position[2].rotate_left(22));
        Random::new(sense.agent().get() ^ place << 8 ^ number).value()
    };
    let dt = Duration::from_nanos(random.below(200_000_000));
    let report = crowd.tick_with(dt, TickOptions::new().sensor(&mut sensor))?;
    Frame::collect(crowd, report, [0; 3].map(|_| id(random.below(AGENTS))))
}

fn command(crowd: &mut Crowd, random: &mut Random, number: u64) -> Result {
    let (agent, intruder) = (id(number), id(random.below(INTRUDERS)));
    let radius = random.share() * 14.0;
    match random.below(100) {
        0..5 => crowd.set(agent, "keen", random.value())?,
        5..15 => crowd.set_position(agent, random.position())?,
        15..25 => may_refuse(crowd.set_facing(agent, [0; 3].map(|_| random.value() - 0.5))),
        25..32 => {
            if let Some(run) = crowd.agent(agent)?.doing() {
                crowd.finish(run.ticket(), random.pick(&[Outcome::Done, Outcome::Failed]));
            }
        }
        32..40 => place(crowd, random, Target::new("intruder", intruder))?,
        40 => place(
            crowd,
            random,
            Target::new("intruder", intruder).goal_of(agent),
        )?,
        41 => crowd.remove_target("intruder", intruder)?,
        42..44 => {
            let footstep = Stimulus::new("intruder", intruder, random.position(), radius);
            may_refuse(crowd.emit(footstep.awareness(random.value())));
        }
        44..46 => {
            let noise = Stimulus::new("noise", random.below(9), random.position(), radius);
            crowd.emit(noise.fields(&[("volume", random.value())]))?;
        }
        46..51 => {
            if let Some(&known) = crowd.agent(agent)?.goals("intruder")?.first() {
                crowd.tell(agent, "intruder", known, radius)?;
            }
        }
        51 => {
            let alarm = Target::new("alarm", agent).goal_of(agent);
            crowd.set_target(alarm.fields(&[("caller", number as f32)]))?;
            crowd.tell(agent, "alarm", agent, radius)?;
        }
        52..55 => {
            let spot = crowd.brain("guard")?.kind("spot").and_then(|it| it.grid());
            if let Some(point) = spot.and_then(|grid| grid.point(random.position())) {
                let point = Target::new("spot", point).capacity(2);
                crowd.set_target(point.fields(&[("soft", random.value())]))?;
            }
        }
        55 => crowd.pause(agent, random.one_in(4))?,
        56 => crowd.swap(agent, if random.one_in(3) { "seer" } else { "guard" })?,
        57 => {
            crowd.despawn(agent);
            spawn(crowd, random, number)?;
        }
        _ => {}
    }
    Ok(())
}
