#![cfg(feature = "script")]

use crate::{TENTH, brain, crowd, town};
use appetite::script::{Difference, Player, Replay};
use appetite::{Crowd, Sense, Target, TickOptions};
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

/// A file on a disk with only so much room.
#[derive(Clone)]
struct Disk(Arc<Mutex<Vec<u8>>>, usize);

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.0.lock().unwrap();
        match self.1 - file.len() {
            0 => Err(io::ErrorKind::StorageFull.into()),
            room => file.write(&bytes[..bytes.len().min(room)]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Disk {
    fn recording(crowd: &mut Crowd, room: usize) -> Self {
        let disk = Self(Arc::default(), room);
        crowd.start_recording(disk.clone());
        disk
    }

    fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

fn differences(replay: &mut Replay, text: &str) -> Vec<Difference> {
    text.lines()
        .flat_map(|line| replay.play(line).unwrap())
        .collect()
}

#[test]
fn a_recording_that_begins_in_mid_game_replays_to_the_same_state() {
    let mut crowd = town::open();
    town::play(&mut crowd, 0..67);
    let disk = Disk::recording(&mut crowd, usize::MAX);
    town::play(&mut crowd, 67..150);
    let (snapshot, save) = (crowd.snapshot(), crowd.save());
    crowd
        .reload(
            brain(town::TOWNIE)
                .with_layer("name = 'townie'\nactions.rest.weight = 0.7")
                .unwrap(),
        )
        .unwrap();
    crowd.add_brain(brain("[actions.nap]")).unwrap();
    crowd
        .set_all("hunger", |agent| agent.get() as f32 * 4.1)
        .unwrap();
    crowd.set_seed(99);
    town::play(&mut crowd, 150..200);
    crowd.restore(&snapshot);
    town::play(&mut crowd, 200..250);
    crowd.load(&save).unwrap();
    town::play(&mut crowd, 250..275);
    crowd.spawn(900, "townie").unwrap();
    crowd.load_keeping_others(&save).unwrap();
    town::play(&mut crowd, 275..300);
    assert!(crowd.agent(900).is_ok());
    crowd.set(0, "rage", f32::NEG_INFINITY).unwrap();
    crowd.stop_recording().unwrap();

    let mut replay = Replay::new("no such folder");
    assert_eq!(differences(&mut replay, &disk.text()), []);
    assert_eq!(replay.ticks(), 233);
    assert_eq!(replay.crowd().save().to_bytes(), crowd.save().to_bytes());

    let mut player = Player::new("no such folder");
    disk.text().lines().for_each(|line| drop(player.play(line)));
    assert_eq!(
        (player.refusals(), player.crowd().state_hash()),
        (0, crowd.state_hash())
    );
}

#[test]
fn recording_changes_no_event() {
    let [mut plain, mut recorded] = [town::open(), town::open()];
    Disk::recording(&mut recorded, usize::MAX);
    assert_eq!(
        town::play(&mut recorded, 0..100),
        town::play(&mut plain, 0..100)
    );
}

#[test]
fn only_values_that_changed_are_written() {
    let mut crowd = crowd(town::TOWNIE, [1]);
    let disk = Disk::recording(&mut crowd, usize::MAX);
    for taste in [0.1, 0.1, 0.3] {
        crowd.set(1, "hunger", 62.5).unwrap();
        crowd.set(1, "threat", f32::NAN).unwrap();
        crowd.set_position(1, [1.0, 2.0]).unwrap();
        crowd.set_shared("night", 0.0).unwrap();
        crowd
            .set_target(
                Target::new("food", 7)
                    .at([0.0, 0.0, 3.0])
                    .fields(&[("taste", taste), ("seen", 1.0)]),
            )
            .unwrap();
        assert!(crowd.set(2, "hunger", 1.0).is_err());
    }
    drop(crowd);
    assert_eq!(
        disk.text().lines().skip(2).collect::<Vec<_>>(),
        [
            r#"{"do": "set", "agent": 1, "at": [1.0, 2.0], "inputs": {"hunger": 62.5, "threat": "nan"}}"#,
            // It is the default, but from now on it is the game's.
            r#"{"do": "set", "inputs": {"night": 0.0}}"#,
            r#"{"do": "target", "kind": "food", "id": 7, "at": [0.0, 0.0, 3.0], "fields": {"taste": 0.1, "seen": 1.0}}"#,
            r#"{"do": "target", "kind": "food", "id": 7, "fields": {"taste": 0.3}}"#,
        ]
    );
}

#[test]
fn a_full_disk_is_reported_and_the_game_goes_on() {
    let [mut plain, mut recorded] = [town::open(), town::open()];
    let disk = Disk::recording(&mut recorded, 30_000);
    let failed: Vec<_> = (0..100)
        .map(|frame| town::frame(&mut recorded, frame).recording_failed)
        .collect();
    assert!(!failed[0] && failed[99] && failed.is_sorted());
    assert_eq!(
        recorded.drain_events().collect::<Vec<_>>(),
        town::play(&mut plain, 0..100)
    );
    assert_eq!(
        recorded.recording_error().unwrap().kind(),
        io::ErrorKind::StorageFull
    );
    assert!(recorded.stop_recording().is_err());

    let text = disk.text();
    let mut replay = Replay::new(".");
    assert_eq!(
        differences(&mut replay, text.rsplit_once('\n').unwrap().0),
        []
    );
    assert_eq!(
        replay.ticks(),
        failed.iter().filter(|failed| !**failed).count() as u64
    );
}

const CAT: &str = "
inputs.hunger = [0, 100]
inputs.mouse = { lazy = true }
actions.eat.consider.hunger = 'rising'
actions.nap.weight = 0.5
decide = { commitment = 1, interval = 0 }
";

fn hungry_cat() -> String {
    let mut crowd = crowd(CAT, [1]);
    let disk = Disk::recording(&mut crowd, usize::MAX);
    for hunger in [10.0, 30.0, 40.0, 60.0, 30.0] {
        crowd.set(1, "hunger", hunger).unwrap();
        crowd
            .tick_with(TENTH, TickOptions::new().sensor(&mut |_: Sense| 1.0))
            .unwrap();
    }
    disk.text()
}

#[track_caller]
fn check(other_brain: appetite::Brain, expected: &[(u64, &str, &str, bool)]) {
    let mut replay = Replay::new(".").with_brain(other_brain);
    let found = differences(&mut replay, &hungry_cat());
    let found: Vec<_> = found
        .iter()
        .map(|each| (each.tick, &*each.recorded, &*each.replayed, each.guessed))
        .collect();
    assert!(replay.has_met_brain());
    assert_eq!(found, expected);
}

#[test]
fn another_brain_is_reported_where_it_begins_to_choose_otherwise() {
    let retuned = |layer| brain(CAT).with_layer(layer).unwrap();
    check(brain(CAT), &[]);
    check(retuned("decide.interval = 100"), &[]);
    check(
        retuned("actions.nap.weight = 0.2"),
        &[(2, "nap", "eat", false), (5, "nap", "eat", false)],
    );
    check(brain("[actions.nap]"), &[(4, "eat", "nap", false)]);
    check(
        retuned("actions.eat.when = 'mouse'"),
        &[(4, "eat", "nap", true)],
    );
}

#[test]
fn a_recording_that_was_tampered_with_shows_its_differences() {
    let found = differences(&mut Replay::new("."), &hungry_cat().replace("60.0", "45.0"));
    assert_eq!(
        (found[0].tick, found[0].time, &*found[0].replayed),
        (4, 4 * TENTH, "no event")
    );
    assert_eq!(
        found[0].recorded,
        "end nap ticket=1 outscored, then start eat ticket=2 score=0.6"
    );
}

#[test]
fn bars_cooldowns_and_removed_brains_are_recorded() {
    let text = "targets.foe = {}\nactions.chase = { target = 'foe', cooldown = 9 }\nactions.idle.weight = 0.1";
    let mut crowd = crowd(text, [1]);
    let disk = Disk::recording(&mut crowd, usize::MAX);
    crowd.set_target(Target::new("foe", 7)).unwrap();
    crowd
        .add_brain(crate::brain("name = 'spare'\n[actions.idle]"))
        .unwrap();
    crowd.remove_brain("spare").unwrap();
    crowd
        .bar(1, "chase", Some(7.into()), 15 * crate::TENTH)
        .unwrap();
    assert_eq!(crate::tick(&mut crowd), ["1 start idle"]);
    crowd.order(1, "chase", Some(7.into())).unwrap();
    crowd.cancel(1).unwrap();
    crowd.unbar(appetite::Unbar::kind("foe").of(1)).unwrap();
    crowd.reset_cooldown(1, "chase").unwrap();
    assert_eq!(crate::tick(&mut crowd).last().unwrap(), "1 start chase 7");

    let mut replay = Replay::new(".");
    assert!(
        disk.text()
            .lines()
            .all(|line| replay.play(line).unwrap().is_empty())
    );
    assert_eq!(replay.crowd().state_hash(), crowd.state_hash());
    assert_eq!(replay.crowd().brains().len(), 1);
}

#[test]
fn a_claim_that_the_rerun_cannot_make_is_a_difference_and_the_replay_goes_on() {
    let recording = r#"{"do": "brain", "text": "targets.bed = {}\n[actions.nap]"}
        {"do": "spawn", "agent": 1}
        {"do": "target", "kind": "bed", "id": 5}
        {"do": "claim", "agent": 1, "kind": "bed", "id": 5}
        {"do": "tick", "dt": 1}"#;
    let mut replay = Replay::new(".");
    let found = Vec::from_iter(
        recording
            .lines()
            .flat_map(|line| replay.play(line).unwrap()),
    );
    assert_eq!(
        (found.len(), replay.ticks(), replay.is_faithful()),
        (1, 1, false)
    );
    assert!(found[0].replayed.contains("is idle"), "{found:?}");
}
