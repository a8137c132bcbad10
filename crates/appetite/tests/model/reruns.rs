//! A game comes out the same from its recording, after a rollback, and on several threads.

use std::fs;

use appetite::script::Replay;

use crate::beliefs;
use crate::direct::Direct;
use crate::harness::{check, ensure, play_and_look};
use crate::script::{Answer, Command};

/// A script's accepted commands, each with the hash of the state after it if it is a tick.
fn accepted(script: &[Command]) -> Vec<(&Command, Option<u64>)> {
    let seen = play_and_look(
        script,
        |_| {},
        |line, crowd| {
            let answer = Answer::parse(&line);
            (!answer.refused).then(|| answer.turns.map(|_| crowd.state_hash()))
        },
    );
    Vec::from_iter((script.iter().zip(seen)).filter_map(|(command, hash)| Some((command, hash?))))
}

#[test]
fn a_rollback_changes_nothing_and_a_recording_replays() {
    check("reruns", |script| {
        let folder = tempfile::tempdir().expect("a folder for the recording");
        let path = folder.path().join("game.jsonl");
        let mut direct = Direct::new();
        (direct.crowd.start_recording_to(&path)).expect("the file is new");
        let commands = accepted(script);
        for (index, &(command, hash)) in commands.iter().enumerate() {
            if index % 150 == 100 {
                let snapshot = direct.crowd.snapshot();
                let ahead = commands[index..].iter().take(20);
                for (command, _) in ahead.take_while(|it| !matches!(it.0, Command::Save { .. })) {
                    direct.play(command)?;
                }
                direct.crowd.restore(&snapshot);
            }
            direct.play(command)?;
            let is_same = hash.is_none_or(|hash| hash == direct.crowd.state_hash());
            ensure(is_same, index, || "the state is not the script's".into())?;
        }
        direct.crowd.stop_recording().expect("it is written");

        let mut replay = Replay::new(folder.path());
        let recording = fs::read_to_string(path).expect("it is read");
        for line in recording.lines() {
            replay.play(line).map_err(|error| error.to_string())?;
        }
        let (replayed, played) = (replay.crowd(), &direct.crowd);
        let is_same = beliefs::of_library(replayed) == beliefs::of_library(played)
            && replayed.state_hash() == played.state_hash();
        ensure(replay.is_faithful() && is_same, commands.len(), || {
            "the replay parts from the game".into()
        })
    });
}

#[cfg(feature = "threads")]
#[test]
fn threads_change_nothing() {
    use crate::generate::Size;
    use crate::harness::{CASES, check_cases};

    // A smaller crowd is not worth sharing out, and gets one thread.
    let large = CASES.iter().filter(|case| case.style.size == Size::Large);
    check_cases("threads", large, |script| {
        let script = crate::script::without_sensed(script);
        let mut direct = Direct::new();
        direct.threads = Some(appetite::Threads::new(3).expect("threads start"));
        for (index, (command, hash)) in accepted(&script).into_iter().enumerate() {
            direct.play(command)?;
            let is_same = hash.is_none_or(|hash| hash == direct.crowd.state_hash());
            ensure(is_same, index, || "the state is not one thread's".into())?;
        }
        Ok(())
    });
}
