//! A busy little game that uses every feature of the runtime, and repeats exactly.
//!
//! The events in `fixtures/town-1.events` depend on it, so add to it rather than change it.

use appetite::{Brain, Crowd, Event, Outcome, Sense, Target, TickOptions, TickReport};
use std::time::Duration;

pub const TOWNIE: &str = include_str!("../fixtures/townie.toml");
const WOLF: &str = "name = 'wolf'\ninputs.rage = { default = 0.5 }\n[actions.howl]\nconsider.rage = 'rising'\n[actions.rest]\nweight = 0.4";
pub const AGENTS: u64 = 24;

pub fn with_brains() -> Crowd {
    let mut crowd = Crowd::new(5);
    for text in [TOWNIE, WOLF] {
        crowd.add_brain(Brain::parse(text).unwrap()).unwrap();
    }
    crowd
}

pub fn open() -> Crowd {
    let mut crowd = with_brains();
    for agent in 0..AGENTS {
        crowd.spawn(agent, "townie").unwrap();
        crowd.set_target(Target::new("friend", agent)).unwrap();
    }
    crowd
}

/// A number below `limit` that depends on nothing but the three others.
fn roll(frame: u64, agent: u64, purpose: u64, limit: u64) -> u64 {
    let mixed = (frame << 32 ^ agent << 8 ^ purpose).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 33) % limit
}

/// Gives one frame's commands and ticks. The commands depend only on the frame and the crowd's state.
pub fn frame(crowd: &mut Crowd, frame: u64) -> TickReport {
    let share = |agent, purpose| roll(frame, agent, purpose, 17) as f32 / 16.0;
    let spot = |agent, purpose| {
        [
            share(agent, purpose) * 20.0,
            share(agent, purpose + 1) * 20.0,
        ]
    };
    crowd.set_shared("night", share(0, 0)).unwrap();
    for agent in 0..AGENTS {
        let thing = roll(frame, agent, 1, 8);
        let Ok(doing) = crowd.agent(agent).map(|agent| agent.doing()) else {
            crowd.spawn(agent, "townie").unwrap();
            crowd.set_target(Target::new("friend", agent)).unwrap();
            continue;
        };
        // Some of these are refused, as a game's are.
        let _ = match (roll(frame, agent, 2, 160), doing) {
            (0..20, _) => crowd.set(agent, "hunger", share(agent, 3) * 100.0),
            (20..30, _) => crowd.set_position(agent, spot(agent, 4)),
            (30..44, Some(run)) => Ok(_ = crowd.finish(run.ticket(), Outcome::Done)),
            (44..49, Some(run)) => Ok(_ = crowd.finish(run.ticket(), Outcome::Failed)),
            (49..55, _) => crowd.set_target(
                Target::new("food", thing)
                    .at(spot(agent, 6))
                    .fields(&[("taste", share(agent, 8))]),
            ),
            (55, _) => crowd.set_target(Target::new("food", thing).capacity(2)),
            (56..59, _) => crowd.set_target(
                Target::new("food", thing + 4)
                    .goal_of(agent)
                    .fields(&[("taste", 1.0)]),
            ),
            (59, _) => crowd.remove_target("food", thing),
            (60, _) => crowd.remove_goals(agent, "food"),
            (61..66, _) => crowd.claim(agent, "food", thing),
            (66, _) => crowd.order(agent, "eat", Some(thing.into())),
            (67, _) => crowd.cancel(agent),
            (68..72, _) => crowd.lock(agent, thing < 3),
            (72..78, _) => crowd.pause(agent, thing == 0),
            (78..82, _) => crowd.wake(agent),
            (82..85, _) => crowd.enable(agent, "social", thing < 5),
            (85..89, _) => crowd.swap(agent, if thing < 2 { "wolf" } else { "townie" }),
            (89..92, _) => crowd.set(agent, "rage", share(agent, 9)),
            (92, _) => {
                crowd.despawn(agent);
                Ok(())
            }
            _ => Ok(()),
        };
    }
    let mut sensor = |sense: Sense| {
        share(
            sense.agent().get(),
            10 + sense.target().map_or(0, |target| target.get() + 1),
        )
    };
    let options = TickOptions::new()
        .sensor(&mut sensor)
        .budget(if frame % 10 < 5 { 100 } else { 6 });
    crowd
        .tick_with(Duration::from_millis(100), options)
        .unwrap()
}

pub fn play(crowd: &mut Crowd, frames: std::ops::Range<u64>) -> Vec<Event> {
    frames.for_each(|number| _ = frame(crowd, number));
    crowd.drain_events().collect()
}
