//! Searching a recording, and going to one of its moments.

use crate::{Folder, assert_has};
use serde_json::{Value, json};

/// Two cats and a dog. Cat 1 takes the only bowl at 1 s and holds on, and cat 2 has hissed by 2 s.
const RECORDING: &str = r#"
{"do": "brain", "file": "cat.toml"}
{"do": "brain", "text": "name = 'dog'\ninputs.mood.values = ['wild', 'calm']\n[actions.bark]"}
{"do": "spawn", "agent": 1, "brain": "cat"}
{"do": "spawn", "agent": 2, "brain": "cat"}
{"do": "spawn", "agent": 3, "brain": "dog"}
{"do": "target", "kind": "bowl", "id": 7}
{"do": "set", "agent": 1, "inputs": {"hunger": 90}}
{"do": "tick", "dt": 1, "sensed": [{"agent": 2, "input": "noise", "value": 1}]}
{"do": "set", "agent": 1, "inputs": {"hunger": 5}}
{"do": "set", "agent": 2, "inputs": {"hunger": 95, "mood": "wild"}}
{"do": "tick", "dt": 1, "sensed": [{"agent": 2, "input": "noise", "value": 1}]}
{"do": "tick", "dt": 1, "sensed": [{"agent": 2, "input": "noise", "value": 1}]}
{"do": "set", "agent": 1, "inputs": {"hunger": 99}}
{"do": "tick", "dt": 0.0166}
"#;

const CAT: &str = "
    inputs = { hunger = [0, 100], noise.lazy = true, mood.values = ['calm', 'wild'] }
    constants.starving = 90
    targets.bowl.capacity = 1
    actions.eat = { target = 'bowl', consider.hunger = 'rising', hold = true }
    actions.hiss = { when = 'noise > 0', weight = 0.5, timeout = 0.5, cooldown = 10 }
    actions.nap.weight = 0.2
";

fn with_cats() -> Folder {
    let folder = Folder::new();
    folder.write("cat.toml", CAT);
    folder.write("cats.jsonl", RECORDING);
    folder
}

#[test]
fn a_search_finds_each_stretch_in_which_it_holds() {
    let folder = with_cats();
    for (expression, stretches) in [
        (
            "hunger>=starving",
            json!([[1, 1.0, 1.0], [2, 2.0, 3.01], [1, 3.01, 3.01]]),
        ),
        ("mood.wild", json!([[3, 1.0, 3.01], [2, 2.0, 3.01]])),
        ("hunger<1", json!([[2, 1.0, 1.0]])),
        (
            "(hunger<1)or(doing.bark)",
            json!([[2, 1.0, 1.0], [3, 1.0, 3.01]]),
        ),
        ("(doing.eat)and(elapsed>1.5)", json!([[1, 3.0, 3.01]])),
        ("(noise>0)and(time<2)", json!([[2, 1.0, 1.0]])),
        ("doing.nothing", json!([])),
    ] {
        let report = folder.json(&format!("replay cats.jsonl --find {expression}"));
        let found = report["found"].as_array().unwrap().iter();
        let found = found.map(|it| json!([it["agent"], it["from"], it["to"]]));
        assert_eq!(Value::from_iter(found), stretches, "{expression}");
    }
}

#[test]
fn a_moment_has_its_real_hold_cooldowns_and_claims() {
    let folder = with_cats();
    let at = |agent| {
        folder.json(&format!(
            "decide --from cats.jsonl --agent {agent} --at 2.5"
        ))
    };
    assert_eq!(at(1)["choice"]["action"], "eat");
    assert_eq!(at(1)["options"][0]["held"], true);
    assert_eq!(at(2)["choice"]["action"], "nap");
    assert_eq!(at(2)["options"][0]["blocked"], "no_target");
    assert_eq!(at(2)["options"][1]["blocked"], "cooldown");

    folder.write("mended.toml", CAT.replace("hold = true", "hold = false"));
    let said = folder.run("decide mended.toml --from cats.jsonl --agent 1 --at 2", 0);
    assert_has(&said.out, "At 2 s, agent 1 is 1 s into eat (bowl 7).");
    assert_has(&said.out, "nap wins");
    assert_has(&said.out, "With the recorded brain, it did eat (bowl 7).");
}

#[test]
fn what_is_not_in_a_recording_is_named() {
    let folder = with_cats();
    folder.write("empty.jsonl", "");
    folder.write(
        "edited.jsonl",
        RECORDING.replacen("1, \"sensed", "1, \"recorded\": [], \"sensed", 1),
    );
    for (command, status, words) in [
        ("replay cats.jsonl --find hungr>1", 1, "`hunger`?"),
        ("replay cats.jsonl --find doing.eta", 1, "`eat`?"),
        ("replay cats.jsonl --find hunger>", 1, "ends too soon"),
        (
            "replay empty.jsonl --find hunger>1",
            1,
            "holds no recording",
        ),
        (
            "replay edited.jsonl --find hunger>1",
            1,
            "at 1 s, the rerun parts",
        ),
        (
            "decide --from cats.jsonl --agent 9 --at 1",
            1,
            "from 1 to 3",
        ),
        (
            "decide --from cats.jsonl --agent 1 --at 9",
            1,
            "ends at 3.0166 s",
        ),
        ("decide --from cats.jsonl --agent 1", 2, "--at"),
        (
            "decide --from cats.jsonl --agent 1 --at 1 --set hunger=1",
            2,
            "cannot be used",
        ),
    ] {
        assert_has(&folder.run(command, status).errors, words);
    }
}

#[test]
fn an_expectation_can_be_appended_to_a_file_however_it_ends() {
    let folder = with_cats();
    let expect = "expect --from cats.jsonl --agent 1 --at 1 --choose";
    let said = folder.run(&format!("{expect} nap"), 0);
    for ending in ["", "\n", "# no line end", "\r\n[meta]\r\nby = 'me'"] {
        let brain = CAT.to_owned() + ending + &said.out + &said.out;
        folder.write("appended.toml", brain);
        assert_has(&folder.run("test appended.toml", 1).out, "0 of 2 proved");
    }

    for (command, words) in [
        (format!("{expect} npa"), "`nap`"),
        (format!("{expect} eat:8"), "id 8"),
        (
            "expect --from cats.jsonl --agent 2 --at 3 --choose hiss".into(),
            "cooldown",
        ),
    ] {
        let said = folder.run(&command, 1);
        assert_has(&said.errors, words);
        assert_eq!(said.out, "");
    }
    assert_has(&folder.run("expect --choose nap", 2).errors, "--from");
}
