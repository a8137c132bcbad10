//! A script, and the brains that it names.
#![no_main]

use appetite::script::{Player, Replay};
use appetite_fuzz::{Files, SEPARATORS, check_save, without_separators};
use serde_json::Value;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    appetite_fuzz::mutate_text(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = Files::split(input);
    let Ok(script) = str::from_utf8(files.main) else {
        return;
    };
    let folder = files.write_others();
    let lines = Vec::from_iter(script.lines().map(confine));

    let mut player = Player::new(folder.path());
    for line in &lines {
        let before = player.crowd().state_hash();
        let refusals = player.refusals();
        let Some(answer) = player.play(line) else {
            continue;
        };
        assert!(!answer.contains(['\n', '\r']), "{answer}");
        let answer: Value = serde_json::from_str(&answer).unwrap();
        assert_eq!(answer["error"].is_string(), player.refusals() > refusals);
        if answer["error"].is_string() {
            assert_eq!(player.crowd().state_hash(), before, "{line}: {answer}");
        }
    }
    check_save(player.crowd());

    // A replay writes no saves, so it would load other ones than the player did.
    let has_loaded = lines.iter().any(|line| is_load(line));
    let mut replay = Replay::new(folder.path());
    if let Some(brain) = player.crowd().brains().next() {
        replay = replay.with_brain(brain.clone());
    }
    // Only the replay reads `recorded`, so the replay may refuse a tick that the player took.
    let refusals = lines.iter().filter(|line| replay.play(line).is_err());
    if refusals.count() + player.refusals() == 0 && !has_loaded {
        assert_eq!(replay.crowd().state_hash(), player.crowd().state_hash());
    }
});

/// The line as it is, unless it could name a file outside the folder.
fn confine(line: &str) -> String {
    let has_separator = |value: &Value| value.as_str().unwrap_or("").contains(SEPARATORS);
    match serde_json::from_str::<Value>(line) {
        Ok(command) if !has_separator(&command["file"]) && !has_separator(&command["text"]) => {
            line.to_owned()
        }
        _ => String::from_utf8(without_separators(line.as_bytes())).unwrap(),
    }
}

/// A line with a byte order mark is not JSON, but the player reads it all the same.
fn is_load(line: &str) -> bool {
    serde_json::from_str::<Value>(line).map_or(line.contains("load"), |it| it["do"] == "load")
}
