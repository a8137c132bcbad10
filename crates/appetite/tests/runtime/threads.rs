#![cfg(feature = "threads")]

use crate::{TENTH, brain, crowd, town};
use appetite::{Event, Outcome, Sense, Target, Threads, TickOptions};

const AGENTS: u64 = 20_000;

/// A large town, most of it with a brain that has no targets. Gives the events, and the count of invalid options.
fn play(threads: Option<&Threads>) -> (Vec<Event>, usize, u64) {
    let mut crowd = crowd(
        "inputs.hunger = [0, 100]\nactions = { eat.consider.hunger = 'rising', nap.weight = 0.5 }",
        0..AGENTS,
    );
    crowd.add_brain(brain(town::TOWNIE)).unwrap();
    for agent in (0..AGENTS).step_by(9) {
        crowd.swap(agent, "townie").unwrap();
        crowd
            .set_position(agent, [(agent % 97) as f32, (agent % 89) as f32])
            .unwrap();
        crowd.set_target(Target::new("friend", agent)).unwrap();
        crowd
            .set_target(
                Target::new("food", agent % 500).at([(agent % 83) as f32, (agent % 79) as f32]),
            )
            .unwrap();
    }

    let mut events = Vec::new();
    let mut invalid = 0;
    let caller = std::thread::current().id();
    for frame in 0..12 {
        let hunger = |id: u64| {
            if id % 1000 == frame {
                f32::NAN
            } else {
                ((id * 31 + frame * 17) % 100) as f32
            }
        };
        crowd
            .set_all("hunger", |agent| hunger(agent.get()))
            .unwrap();
        let mut sensor = |sense: Sense| {
            assert_eq!(std::thread::current().id(), caller);
            (sense.agent().get() % 10) as f32 / 9.0
        };
        let options = threads
            .into_iter()
            .fold(TickOptions::new(), TickOptions::threads);
        let options = if frame % 4 == 3 {
            options.sensor(&mut sensor)
        } else {
            options
        };
        invalid += crowd
            .tick_with(TENTH * (1 + frame as u32 % 3), options)
            .unwrap()
            .invalid;
        let before = events.len();
        events.extend(crowd.drain_events());
        events[before..]
            .iter()
            .step_by(7)
            .for_each(|event| _ = crowd.finish(event.ticket(), Outcome::Failed));
    }
    (events, invalid, crowd.state_hash())
}

#[test]
fn any_number_of_threads_gives_the_same_events_in_the_same_order() {
    let alone = play(None);
    assert!(
        alone.0.len() > 100_000 && alone.1 > 50,
        "{} events, {} invalid",
        alone.0.len(),
        alone.1
    );
    for count in [1, 2, 3, 8] {
        assert!(
            play(Some(&Threads::new(count).unwrap())) == alone,
            "{count} threads"
        );
    }
}
