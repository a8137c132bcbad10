//! `appetite run` on a scenario file, and with `--brain`.

use crate::{Folder, Said, assert_has};

const PANTRY: &str = r#"
name = "The pantry"
noun = ["mouse", "mice"]
agents.mouse = { brain = "../forager.toml", count = 3 }
inputs.hunger = { per_second = 1 }
places.food.fields.quality = 5
steps.eat = { seconds = 1, on_finish.hunger = -20 }
steps.idle = {}
counters.bites.step = "eat"
"#;

fn with_scenario(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("worlds/pantry.toml", text);
    folder
}

#[test]
fn a_scenario_runs_with_its_own_words_and_counters() {
    let folder = with_scenario(PANTRY);
    let out = folder.run("run worlds/pantry.toml", 0).out;
    assert_has(&out, "The pantry: 3 mice for 600 s");
    assert_has(&out, "bites");
    let report = folder.json("run worlds/pantry.toml --agents 5 --record run.jsonl");
    assert_eq!(report["agents"], 5);
    let meals = report["actions"]["eat"]["starts"].as_f64().unwrap();
    assert!(meals > 0.0 && report["facts"]["bites"] == meals, "{report}");
    assert_has(&folder.run("replay run.jsonl", 0).out, "No differences");
}

#[test]
fn a_mistake_is_shown_with_its_line() {
    let folder = with_scenario(&PANTRY.replace("inputs.hunger", "inputs.hungr"));
    let said = folder.run("run worlds/pantry.toml", 1);
    assert_has(&said.errors, "worlds/pantry.toml:5:8");
    assert_has(&said.errors, "did you mean `hunger`?");
    assert_eq!(said.out, "");
    assert_has(&folder.run("run forager.toml", 1).errors, "this is a brain");
}

#[test]
fn another_brain_is_tried_or_told_what_the_world_lacks() {
    let folder = Folder::new();
    folder.write("loafer.toml", "[actions.idle]");
    let report = folder.json("run village --seconds 10 --brain loafer.toml");
    assert_eq!(report["actions"]["idle"]["share"], 1.0);
    let said = folder.run("run needs --brain loafer.toml", 1);
    assert_has(&said.errors, "needs a step `idle`");
}

#[test]
fn a_scenarios_words_cannot_steer_the_terminal() {
    let mut text = PANTRY.to_owned();
    for word in ["The pantry", "mouse", "mice"] {
        text = text.replace(&format!("\"{word}\""), r#""\u001b[2J""#);
    }
    let folder = with_scenario(&text.replace("bites", r#""\u001b[2J""#));
    let mut command = folder.command("run worlds/pantry.toml");
    let out = Said::by(command.env("CLICOLOR_FORCE", "1"), 0).out;
    assert!(out.contains("[2J") && !out.contains("\u{1b}[2J"), "{out:?}");
}
