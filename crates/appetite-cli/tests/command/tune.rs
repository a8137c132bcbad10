//! `appetite tune`, and the files that it writes.

use crate::{Folder, assert_has};
use serde_json::{Value, json};
use std::fs;

const DRAFT: &str = "\
# A guard
inputs.threat = [0, 1]

[actions.flee]
consider.threat = 'rising'
meta.keep = true

[actions.work]
weight = 0.7    # most of the day

[[expect]]
name = 'runs from danger'
given.threat = [0.5, 1]
choose = 'flee'
";

fn with_draft() -> Folder {
    let folder = Folder::new();
    folder.write("ai/guard.toml", DRAFT);
    folder
}

#[test]
fn it_changes_no_file_unless_asked_and_then_only_the_number() {
    let folder = with_draft();
    let shown = folder.run("tune ai/guard.toml", 0).out;
    assert_has(
        &shown,
        "- weight = 0.7\n+ weight = 0.5  # runs from danger\n",
    );
    assert_has(&shown, "No action loses");
    assert_eq!(folder.read("ai/guard.toml"), DRAFT);

    let json = folder.json("tune ai/guard.toml --write");
    let edit = &json["edits"][0];
    assert_eq!(
        (&edit["key"], &edit["new"]),
        (&json!("actions.work.weight"), &json!(0.5))
    );
    assert_eq!(edit["serves"], json!(["runs from danger"]));
    assert!((json["changed"].as_f64().unwrap() - 0.2).abs() < 0.01);
    assert_eq!(folder.read("ai/guard.toml"), DRAFT.replace("0.7", "0.5"));
    assert_has(
        &folder.run("tune ai/guard.toml --write", 0).out,
        "nothing to tune",
    );
}

#[test]
fn a_layer_loads_from_anywhere_and_replaces_nobodys_work() {
    let folder = with_draft();
    folder.write("moods/mine.toml", "[actions.a]");
    for _ in 0..2 {
        folder.run("tune ai/guard.toml -o moods/tuned.toml", 0);
    }
    let layer = folder.read("moods/tuned.toml");
    assert_has(&layer, "include = \"../ai/guard.toml\"\nname = \"guard\"");
    folder.run("test moods/tuned.toml", 0);

    let edited = layer + "cooldown = 3\n";
    folder.write("moods/edited.toml", &edited);
    for (arguments, words) in [
        ("ai/guard.toml -o moods/mine.toml", "is not a layer"),
        ("ai/guard.toml -o moods/edited.toml", "has been edited"),
        ("ai/guard.toml -o ai/../ai/guard.toml", "part of the brain"),
        ("moods/tuned.toml -o moods/tuned.toml", "part of the brain"),
        ("ai/guard.toml -o nowhere/tuned.toml", "cannot write"),
        ("ai/guard.toml --write --keep actions.wrok", "`work`"),
    ] {
        assert_has(&folder.run(&format!("tune {arguments}"), 1).errors, words);
    }
    assert_eq!(folder.read("moods/edited.toml"), edited);
    assert_eq!(folder.read("ai/guard.toml"), DRAFT);
}

#[test]
fn what_is_included_is_overridden_in_the_top_file() {
    let folder = with_draft();
    folder.write("top.toml", "include = 'ai/guard.toml'\n");
    assert_has(
        &folder.run("tune top.toml --write", 0).out,
        "# in ai/guard.toml",
    );
    assert_eq!(
        folder.read("top.toml"),
        "include = 'ai/guard.toml'\n\n[actions.work]\nweight = 0.5\n"
    );
    assert_eq!(folder.read("ai/guard.toml"), DRAFT);
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = with_draft();
    let path = folder.0.path().join("ai/guard.toml");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_has(
        &folder.run("tune ai/guard.toml --write", 1).errors,
        "read-only",
    );
}

#[test]
fn the_status_is_1_unless_all_are_proved() {
    let folder = with_draft();
    assert_has(
        &folder.run("tune ai/guard.toml --keep work", 1).out,
        "No edit was found",
    );
    let short = folder.run("tune ai/guard.toml --effort 1 --json", 1).out;
    let short: Value = serde_json::from_str(&short).unwrap();
    assert_eq!([&short["proved"], &short["complete"]], [false; 2]);

    let hostile = "[[expect]]\nname = \"bold\\u001b[2J\"\ngiven.threat = [0.9, 1]\nnever = 'flee'";
    folder.write("ai/guard.toml", format!("{DRAFT}{hostile}"));
    for command in ["tune ai/guard.toml", "check --strict ai/guard.toml"] {
        let shown = folder.run(command, 1).out;
        assert_has(&shown, "`runs from danger` (choose flee) contradicts `bold");
        assert!(!shown.contains('\u{1b}'));
    }
}

#[test]
fn it_warns_of_edits_that_leave_nothing_to_do() {
    let folder = Folder::new();
    let lazy = "inputs.alarm = 'flag'\nactions.idle.weight = 0.1\nexpect = [{ given.alarm = true, never = 'idle' }]\n";
    folder.write("lazy.toml", lazy);
    assert_has(
        &folder.run("tune lazy.toml", 0).out,
        "nothing to do in 50.0% of situations",
    );
    folder.write("lazy.toml", format!("{lazy}actions.hide.weight = 0.05"));
    assert!(
        !folder
            .run("tune lazy.toml", 0)
            .out
            .contains("nothing to do")
    );
}
