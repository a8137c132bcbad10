use crate::{Folder, assert_has};
use serde_json::json;

const VILLAGER: &str = include_str!("../../../appetite-sandbox/demos/village/villager.toml");

const CAT: &str = r#"{"do": "brain", "file": "cat.toml"}"#;
const DOG: &str = r#"{"do": "brain", "text": "name = 'dog'\n[actions.bark]"}"#;
const SPAWN: &str = r#"{"do": "spawn", "agent": 1}"#;
const TICK: &str = r#"{"do": "tick", "dt": 1}"#;

fn with_cats() -> Folder {
    let folder = Folder::new();
    folder.write("cat.toml", "[actions.nap]");
    let wary = "name = 'cat'\ninputs.noise.lazy = true\nactions.nap.when = 'noise < 1'";
    folder.write("wary.toml", wary);
    folder
}

fn with_recording() -> Folder {
    let folder = Folder::new();
    folder.write("villager.toml", VILLAGER);
    folder.run("run village --seconds 120 --agents 2 --record day.jsonl", 0);
    folder
}

#[test]
fn a_recorded_village_replays_with_no_difference() {
    let folder = with_recording();
    for (flags, has_turns) in [("", false), ("--brain villager.toml", true)] {
        let report = folder.json(&format!("replay day.jsonl {flags}"));
        assert_eq!(report["ticks"], 1200);
        assert_eq!(report["differences"], json!([]));
        assert_eq!(report["cut_short"], false);
        let events = folder.read("day.jsonl").matches(r#""event""#).count();
        assert_eq!(report["compared"]["events"], events);
        assert_eq!(report["compared"]["turns"] != 0, has_turns);
    }
    assert_has(
        &folder.run("script day.jsonl", 0).out,
        r#""action": "sleep""#,
    );
}

#[test]
fn a_retuned_brain_shows_where_it_would_have_chosen_otherwise() {
    let folder = with_recording();
    folder.write(
        "idler.toml",
        "include = 'villager.toml'\nactions.work.weight = 0",
    );
    assert_has(
        &folder.run("replay day.jsonl --brain idler.toml", 1).errors,
        "--as NAME",
    );
    let report = folder.json("replay day.jsonl --brain idler.toml --as villager");
    let differences = report["differences"].as_array().unwrap();
    assert!(differences.len() > 2);
    assert!(
        differences
            .iter()
            .all(|each| each["recorded"] == "work (workplace 2)"),
        "{report}"
    );
}

#[test]
fn a_recording_is_read_up_to_its_last_whole_line() {
    let folder = with_recording();
    let whole = folder.read("day.jsonl");
    let (cut, _) = whole.match_indices(r#""dt""#).nth(50).unwrap();
    folder.write("day.jsonl", &whole[..cut]);
    let report = folder.json("replay day.jsonl");
    assert_eq!(report["ticks"], 50);
    assert_eq!(report["differences"], json!([]));
    assert_eq!(report["cut_short"], true);
}

#[test]
fn no_agreement_is_claimed_where_nothing_was_compared() {
    let folder = with_cats();
    for (lines, flags, message) in [
        (&[CAT, SPAWN, TICK][..], "", "with no recorded events"),
        (&[CAT, SPAWN], "", "has no tick"),
        (&[CAT, SPAWN], "--brain cat.toml", "has no tick"),
        (&[CAT, TICK], "--brain cat.toml", "takes a turn"),
        (
            &[CAT, SPAWN, DOG, TICK],
            "--brain cat.toml --as dog",
            "takes a turn",
        ),
    ] {
        folder.write("script.jsonl", lines.join("\n"));
        for json in ["", "--json"] {
            let said = folder.run(&format!("replay script.jsonl {flags} {json}"), 1);
            assert_eq!(said.out, "");
            assert_has(&said.errors, message);
        }
    }
}

#[test]
fn an_agreement_says_what_it_rests_on() {
    let folder = with_cats();
    let quiet = r#"{"do": "tick", "dt": 1, "recorded": []}"#;
    for (lines, flags, message) in [
        (&[CAT, quiet][..], "", "1 tick: neither the recording nor"),
        (&[CAT, quiet, TICK, TICK], "", "Not compared: 2 more ticks"),
        (
            &[CAT, SPAWN, TICK],
            "--brain cat.toml",
            "chooses as the recorded",
        ),
        (
            &[CAT, SPAWN, TICK],
            "--brain wary.toml",
            "In 1 turn it had to guess",
        ),
    ] {
        folder.write("script.jsonl", lines.join("\n"));
        let said = folder.run(&format!("replay script.jsonl {flags}"), 0);
        assert_has(&said.out, message);
    }
}

#[test]
fn a_damaged_recording_fails() {
    let folder = with_recording();
    let whole = folder.read("day.jsonl");
    folder.write(
        "edited.jsonl",
        whole.replace(r#""hunger":"#, r#""fatigue":"#),
    );
    assert_has(
        &folder.run("replay edited.jsonl", 1).errors,
        "parts from the recording",
    );
    folder.write("broken.jsonl", whole.replacen(r#""set""#, r#""sett""#, 1));
    assert_has(
        &folder.run("replay broken.jsonl", 1).errors,
        "broken.jsonl:3: there is no command `sett`",
    );
    folder.write("empty.jsonl", "");
    assert_has(
        &folder.run("replay empty.jsonl", 1).errors,
        "holds no recording",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_and_the_run_goes_on() {
    let said = Folder::new().run("run village --seconds 20 --record /dev/full", 1);
    assert_has(&said.errors, "cannot write the recording /dev/full");
    assert_has(&said.out, "8 villagers for 20 s");
}
