//! What a release stored must open whole in every later one, so these fixtures never change.
//! The first release's save is in `saves.rs`.

use crate::{brain, events};
use appetite::{Brain, Crowd, Outcome, Save, Stimulus, Target};
use std::time::Duration;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

#[test]
fn a_brain_of_format_1_gives_known_scores() {
    let mut crowd = Crowd::new(0);
    let brain = Brain::load(format!("{FIXTURES}/brain-1.toml")).unwrap();
    let actions = brain.actions().len();
    let brain = crowd.add_brain(brain).unwrap();
    crowd.spawn(1, brain).unwrap();
    let food = Target::new("food", 1).at([6.0, 0.0]);
    let fields = [("quality", 2.0), ("seen", 1.0)];
    crowd.set_target(food.fields(&fields)).unwrap();

    let lines = include_str!("../fixtures/brain-1.scores").lines();
    let lines = Vec::from_iter(lines.filter(|line| !line.starts_with('#')));
    assert_eq!(lines.len(), 3 * actions);
    for line in lines {
        let (action, numbers) = line.split_once(':').unwrap();
        let numbers = numbers.split_whitespace().map(|it| it.parse().unwrap());
        let [hunger, night, known @ ..] = &Vec::<f32>::from_iter(numbers)[..] else {
            panic!("{line}");
        };
        crowd.set(1, "hunger", *hunger).unwrap();
        crowd.set_shared("night", *night).unwrap();

        let options = crowd.agent(1).unwrap().explain().options;
        let option = options.iter().find(|it| it.action == action).unwrap();
        let mut found = vec![option.priority.unwrap(), option.score.unwrap()];
        found.extend(option.considerations.iter().map(|it| it.score));
        assert!(are_near(&found, known), "{line} is now {found:?}");
    }
}

#[test]
fn a_brain_of_the_second_release_gives_known_scores() {
    let mut crowd = Crowd::new(0);
    let brain = Brain::load(format!("{FIXTURES}/brain-2.toml")).unwrap();
    let brain = crowd.add_brain(brain).unwrap();
    let at = |x: f32| [x, 0.0, 1.0];
    crowd.spawn(1, brain).unwrap();
    crowd.set_position(1, at(0.0)).unwrap();
    crowd.set_facing(1, [1.0, 0.0, 0.0]).unwrap();
    for (id, x, size) in [(1, 3.0, 2.0), (2, 6.0, 1.0), (3, 12.0, 4.0)] {
        let wolf = Target::new("wolf", id).at(at(x));
        crowd.set_target(wolf.fields(&[("size", size)])).unwrap();
    }
    crowd.set_target(Target::new("den", 1).at(at(5.0))).unwrap();
    // In the cone, just behind, far behind, out of range, and out of view.
    for (id, x, in_view) in [
        (1, 10.0, 1.0),
        (2, -1.0, 1.0),
        (3, -9.0, 1.0),
        (4, 21.0, 1.0),
        (5, 9.0, 0.0),
    ] {
        let deer = Target::new("deer", id).at(at(x));
        crowd
            .set_target(deer.fields(&[("in_view", in_view)]))
            .unwrap();
    }
    crowd.tick(Duration::ZERO).unwrap();
    crowd
        .emit(Stimulus::new("deer", 6, at(-15.0), 8.0))
        .unwrap();
    crowd.tick(Duration::from_secs(1)).unwrap();

    let options = crowd.agent(1).unwrap().explain().options;
    let check = |action: &str, known: &[f32]| {
        let own = options.iter().filter(|it| it.action == action);
        let found = Vec::from_iter(own.map(|it| it.score.unwrap()));
        assert!(are_near(&found, known), "{action} is now {found:?}");
    };
    check("values", &[122.0]);
    check("functions", &[22.14918]);
    check("measures", &[4371.0]);
    check("curves", &[3.26327]);
    check("formula", &[0.95]);
    check("fields", &[19.0]);
    check("measured_fields", &[412.0]);
    check("memories", &[104.25, 100.25, 10.875]);
    check("points", &[4.1231, 5.0, 5.0, 1.0, 3.0, 4.1231, 5.0]);
}

/// The last bits of a score are the same only within one version.
fn are_near(found: &[f32], known: &[f32]) -> bool {
    let is_near = |(found, known): (&f32, &f32)| (found - known).abs() < 1e-4;
    found.len() == known.len() && found.iter().zip(known).all(is_near)
}

/// It has every section of the second release.
#[test]
fn a_save_of_format_2_loads_whole_and_goes_on_to_known_events() {
    let bytes = include_bytes!("../fixtures/workshop-2.save");
    let mut crowd = Crowd::new(0);
    let worker = Brain::load(format!("{FIXTURES}/worker-2.toml")).unwrap();
    crowd.add_brain(worker).unwrap();
    crowd
        .add_brain(brain("name = 'sleeper'\n[actions.sleep]"))
        .unwrap();
    crowd.load(&Save::from_bytes(bytes).unwrap()).unwrap();
    // Loading gives out new tickets, so only the sections come back byte for byte.
    let sections = |save: &[u8]| {
        let first = b"other actions";
        let start = save.windows(first.len()).position(|it| it == first);
        save[start.unwrap()..save.len() - 4].to_vec()
    };
    assert_eq!(sections(&crowd.save().to_bytes()), sections(bytes));

    let mut found = events(&mut crowd);
    for frame in 1..=24 {
        crowd.tick(Duration::from_millis(500)).unwrap();
        // Agent 7 works through its orders.
        if let Some(run) = crowd.agent(7).unwrap().doing().filter(|_| frame % 4 == 0) {
            crowd.finish(run.ticket(), Outcome::Done);
        }
        found.extend(
            events(&mut crowd)
                .iter()
                .map(|event| format!("{event} @{frame}")),
        );
    }
    // The order among agents is the same only within one version.
    found.sort_by_key(|event| event.split(' ').next().map(String::from));
    let known = include_str!("../fixtures/workshop-2.events");
    assert_eq!(found, Vec::from_iter(known.lines()));
}

/// Replays a recording to its end. Gives its ticks, and the first difference in anything but a score.
#[cfg(feature = "script")]
fn replay(recording: &str) -> (u64, Option<appetite::script::Difference>) {
    // The last bits of a score are the same only within one version.
    fn without_scores(events: &str) -> Vec<&str> {
        Vec::from_iter(events.split(' ').filter(|it| !it.starts_with("score=")))
    }

    let mut replay = appetite::script::Replay::new(FIXTURES);
    let differences = Vec::from_iter(
        recording
            .lines()
            .flat_map(|line| replay.play(line).unwrap()),
    );
    let first = differences
        .into_iter()
        .find(|it| without_scores(&it.replayed) != without_scores(&it.recorded));
    (replay.ticks(), first)
}

/// It holds every command that the first release's recorder writes.
#[test]
#[cfg(feature = "script")]
fn a_recording_of_the_first_release_replays() {
    let (ticks, first) = replay(include_str!("../fixtures/town-1.jsonl"));
    // There a cooldown runs out, which gave no turn when the file was recorded.
    let first = first.unwrap();
    assert_eq!(
        (first.tick, first.agent.get(), &*first.recorded),
        (29, 10, "no event")
    );
    assert_eq!(ticks, 30);
}

/// It holds every command and key that the second release added, and has every key of a job at work.
#[test]
#[cfg(feature = "script")]
fn a_recording_of_the_second_release_replays() {
    assert_eq!(
        replay(include_str!("../fixtures/workshop-2.jsonl")),
        (24, None)
    );
}
