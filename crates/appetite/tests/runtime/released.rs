//! What a release stored must open whole in every later one, so these fixtures never change.
//! The frozen save is in `saves.rs`.

use appetite::{Brain, Crowd, Target};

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
        // The last bits are the same only within one version.
        let is_near = |(found, known): (&f32, &f32)| (found - known).abs() < 1e-4;
        assert!(
            found.len() == known.len() && found.iter().zip(known).all(is_near),
            "{line} is now {found:?}"
        );
    }
}

/// It holds every command that the first release's recorder writes.
#[test]
#[cfg(feature = "script")]
fn a_recording_of_the_first_release_replays() {
    // The last bits of a score are the same only within one version.
    fn without_scores(events: &str) -> Vec<&str> {
        Vec::from_iter(events.split(' ').filter(|it| !it.starts_with("score=")))
    }

    let mut replay = appetite::script::Replay::new(FIXTURES);
    let lines = include_str!("../fixtures/town-1.jsonl").lines();
    let mut differences = lines
        .flat_map(|line| replay.play(line).unwrap())
        .filter(|it| without_scores(&it.replayed) != without_scores(&it.recorded));
    // There a cooldown runs out, which gave no turn when the file was recorded.
    let first = differences.next().unwrap();
    assert_eq!(
        (first.tick, first.agent.get(), &*first.recorded),
        (29, 10, "no event")
    );
    differences.for_each(drop);
    assert_eq!(replay.ticks(), 30);
}
