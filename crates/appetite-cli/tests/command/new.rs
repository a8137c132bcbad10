//! `appetite new`.

use crate::{Folder, assert_has};

/// The commands that `new` suggests, without the program's name.
fn suggestions(folder: &Folder, arguments: &str) -> Vec<String> {
    let out = folder.run(arguments, 0).out;
    out.split("  appetite ").skip(1).map(Into::into).collect()
}

#[test]
fn what_it_suggests_works_at_once() {
    let folder = Folder::new();
    let [run, decide] = &suggestions(&folder, "new ai/guard")[..] else {
        panic!("it suggests two commands");
    };
    assert_eq!(folder.json(decide)["choice"]["action"], "eat");
    let report = folder.json(run);
    for action in ["eat", "sleep", "flee", "wander"] {
        assert!(
            report["actions"][action]["starts"].as_u64() > Some(0),
            "{action}"
        );
    }
}

#[test]
fn it_writes_nothing_if_either_file_is_there() {
    for (mine, other) in [
        ("brain.toml", "scenario.toml"),
        ("scenario.toml", "brain.toml"),
    ] {
        let folder = Folder::new();
        folder.write(mine, "mine");
        assert_has(
            &folder.run("new", 1).errors,
            &format!("{mine} is there already"),
        );
        assert_eq!(folder.read(mine), "mine");
        assert!(!folder.0.path().join(other).exists());
    }
}

#[test]
fn a_copied_scenario_runs_as_its_demo_does() {
    let folder = Folder::new();
    for demo in ["village", "gatherer", "needs"] {
        let run = &suggestions(&folder, &format!("new {demo} --demo {demo}"))[0];
        assert_has(run, "scenario.toml");
        assert_eq!(folder.json(run), folder.json(&format!("run {demo}")));
    }
    assert_has(&folder.run("new --demo vilage", 2).errors, "village");
}

#[test]
fn a_scenario_is_written_for_any_demos_brain_wherever_that_is() {
    let folder = Folder::new();
    for (demo, brain, home) in [
        ("colony", "colonist", ""),
        ("skirmish", "coward", "worlds/arena"),
        ("stealth", "thief", "gallery"),
        ("household", "household", "household"),
    ] {
        folder.run(&format!("new {demo} --demo {demo}"), 0);
        let new = format!("new {home} --for {demo}/{brain}.toml");
        let [run] = &suggestions(&folder, &new)[..] else {
            panic!("it suggests one command");
        };
        let report = folder.json(&format!("{run} --seconds 60"));
        assert!(report["nothing"]["share"].as_f64() < Some(0.5), "{report}");
        assert_has(&folder.run(&new, 1).errors, "is there already");
    }
}

#[test]
fn nothing_is_written_for_a_broken_brain() {
    let folder = Folder::new();
    folder.write("guard.toml", "actions.watch.wieght = 1");
    let said = folder.run("new world --for guard.toml", 1);
    assert_has(&said.errors, "guard.toml:1:15");
    assert!(!folder.0.path().join("world").exists());
}

#[test]
fn a_world_in_code_gives_its_brains() {
    let folder = Folder::new();
    let run = &suggestions(&folder, "new --demo hide-and-seek")[0];
    assert_has(run, "--brain hider.toml --brain seeker.toml");
    assert_eq!(
        folder.json(&format!("{run} --seconds 20")),
        folder.json("run hide-and-seek --seconds 20")
    );
}
