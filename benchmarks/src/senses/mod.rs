//! Sight with a measure, against the same by hand; a choice on a grid; and a sound.

mod by_hand;

use crate::searches::side;
use crate::{Result, best, heading, limit, ratio, time};
use appetite::{Brain, Crowd, Outcome, Sense, Stimulus, Target, TickOptions};
use appetite_sandbox::Random;
use by_hand::Guards;
use std::hint::black_box;
use std::time::Duration;

/// About 20 others are this near.
const RANGE: f32 = 25.0;
const NOTICE: f32 = 0.5;
const FORGET: f32 = 5.0;
const TURN: Duration = Duration::from_millis(250);
/// How far a guard walks between two turns.
const STRIDE: f32 = 0.35;

pub struct Body {
    position: [f32; 2],
    facing: [f32; 2],
    strength: f32,
}

pub fn print() -> Result {
    heading(&["workload", "measured", "against", "ratio", "goal", "met"]);
    for (cone, angle) in [("all round", 360.0), ("in a cone of 110°", 110.0)] {
        let [small, by_hand, large] = best(|| {
            let [small, by_hand] = sight(10_000, angle)?;
            Ok([small, by_hand, sight(100_000, angle)?[0]])
        })?;
        ratio(
            &format!("10,000 agents look {cone}, and measure"),
            small,
            ("by hand", by_hand),
            0.5,
        );
        ratio("the same with 100,000", large, ("10,000", small), 1.5);
    }
    for (mood, is_settled) in [("an idle agent", false), ("one that is on its way", true)] {
        let [cost, calls] = best(|| grid(is_settled))?;
        limit(
            &format!("a choice among 113 points, by {mood}"),
            cost / 1000.0,
            3.0,
            "µs",
        );
        limit("its sensor calls", calls, 4.0, "calls");
    }
    let [few, many] = best(|| Ok([sound(10_000)?, sound(100_000)?]))?;
    ratio(
        "a sound that 20 hear, among 100,000",
        many,
        ("10,000", few),
        2.0,
    );
    Ok(())
}

fn guards(count: u64, angle: f32) -> Result<(Crowd, Vec<Body>)> {
    let mut crowd = Crowd::new(0);
    let brain = crowd.add_brain(Brain::parse(&format!(
        "decide.interval = 0
         actions.flee.consider.threat = 'rising'
         actions.patrol.weight = 0.3
         [inputs.threat]
         range = [0, 8]
         over = 'guard'
         sum = 'target.strength * falling(distance / {RANGE})'
         [targets.guard]
         agents = true
         fields.strength = [0, 1]
         sight = {{ range = {RANGE}, angle = {angle}, notice = {NOTICE} }}
         forget = {FORGET}"
    ))?)?;
    let mut random = Random::new(0);
    let mut bodies = Vec::new();
    for id in 0..count {
        let (sine, cosine) = random.within(0.0..=std::f32::consts::TAU).sin_cos();
        let body = Body {
            position: random.point(0.0..=side(count)),
            facing: [cosine, sine],
            strength: random.within(0.0..=1.0),
        };
        crowd.spawn(id, brain)?;
        crowd.set_position(id, body.position)?;
        crowd.set_facing(id, body.facing)?;
        crowd.set_target(Target::new("guard", id).fields(&[("strength", body.strength)]))?;
        bodies.push(body);
    }
    Ok((crowd, bodies))
}

/// Nanoseconds a turn, for Appetite and by hand. Neither includes moving the guards.
pub fn sight(count: u64, angle: f32) -> Result<[f64; 2]> {
    let (mut crowd, mut bodies) = guards(count, angle)?;
    let mut by_hand = Guards::new(bodies.len(), side(count), angle);
    let mut quickest = [f64::INFINITY; 2];
    for turn in 0..30 {
        for (body, id) in bodies.iter_mut().zip(0..) {
            body.position = [0, 1].map(|axis| {
                (body.position[axis] + STRIDE * body.facing[axis]).clamp(0.0, side(count))
            });
            crowd.set_position(id, body.position)?;
        }
        by_hand.index(&bodies);
        let times = [
            time(|| {
                crowd.tick(TURN)?;
                crowd.drain_events().for_each(|event| _ = black_box(event));
                Ok(())
            })?,
            time(|| {
                by_hand.tick(&bodies, TURN.as_secs_f32());
                Ok(())
            })?,
        ];
        // Only by now are as many memories forgotten as are made.
        if TURN.as_secs_f32() * turn as f32 > FORGET {
            quickest = [0, 1].map(|side| quickest[side].min(times[side] / count as f64));
        }
    }
    let flee = crowd.action("flee")?;
    let fleeing = crowd
        .agents()
        .map(|it| it.doing().map(|run| run.action() == flee));
    let differing = fleeing
        .zip(&by_hand.are_fleeing)
        .filter(|(ours, theirs)| ours != *theirs);
    if differing.count() as u64 > count / 100 {
        return Err("the guards that are written by hand choose differently".into());
    }
    Ok(quickest)
}

/// Nanoseconds and sensor calls a choice, for 2,000 agents who have about three wolves within 20.
pub fn grid(is_settled: bool) -> Result<[f64; 2]> {
    const AGENTS: u64 = 2_000;
    let mut crowd = Crowd::new(0);
    let brain = crowd.add_brain(Brain::parse(
        "decide.interval = 0
         targets.wolf = {}
         [targets.spot]
         grid = 2
         within = 12
         capacity = 1
         fields.clearance = { range = [0, 20], over = 'wolf', within = 20, min = 'distance' }
         fields.hidden = { lazy = true }
         [actions.hide]
         target = 'spot'
         consider.distance = { invert = true, floor = 0.5 }
         consider.away.input = 'target.clearance'
         consider.hidden.input = 'target.hidden'",
    )?)?;
    let mut random = Random::new(0);
    for id in 0..AGENTS {
        crowd.spawn(id, brain)?;
        crowd.set_position(id, random.point(0.0..=1000.0))?;
        crowd.set_target(Target::new("wolf", id).at(random.point(0.0..=1000.0)))?;
    }
    let mut is_hidden = |sense: Sense| {
        let point = sense.target().map_or(0, |it| it.get());
        (point
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(29)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            >> 63) as f32
    };
    let mut quickest = f64::INFINITY;
    let mut calls = 0;
    for _ in 0..40 {
        for id in (0..AGENTS).filter(|_| !is_settled) {
            if let Some(run) = crowd.agent(id)?.doing() {
                crowd.finish(run.ticket(), Outcome::Done);
            }
        }
        quickest = quickest.min(time(|| {
            calls = crowd
                .tick_with(TURN, TickOptions::new().sensor(&mut is_hidden))?
                .sensed;
            crowd.drain_events().for_each(|event| _ = black_box(event));
            Ok(())
        })?);
    }
    Ok([quickest, calls as f64].map(|it| it / AGENTS as f64))
}

/// Nanoseconds an `emit`.
pub fn sound(count: u64) -> Result<f64> {
    let (mut crowd, _) = guards(count, 360.0)?;
    let kind: appetite::Kind = crowd.handle("guard")?;
    let mut random = Random::new(1);
    let places = Vec::from_iter((0..500).map(|_| random.point(0.0..=side(count))));
    let mut emit_all = || {
        let mut sounds = places.iter().zip(count..);
        Ok(sounds.try_for_each(|(&at, id)| crowd.emit(Stimulus::new(kind, id, at, RANGE)))?)
    };
    Ok(crate::quickest(5, &mut emit_all)? / places.len() as f64)
}
