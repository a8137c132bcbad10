//! `appetite decide`.

use crate::{Folder, assert_has};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

#[test]
fn each_flag_reaches_the_decision() {
    let folder = Folder::new();
    let choice = |flags: &str| {
        let foods = "--target food:1,distance=2,quality=4 --target food:2,distance=4,quality=5";
        folder.json(&format!("decide forager.toml {foods} {flags}"))["choice"].clone()
    };
    let eat = |id| json!({"action": "eat", "target": id});
    let idle = json!({"action": "idle"});
    assert_eq!(choice(""), idle);
    assert_eq!(choice("--set hunger=50"), eat(2));
    assert_eq!(choice("--set hunger=50 --running eat:1"), eat(1));
    assert_eq!(choice("--set hunger=50 --target food:3,quality=5"), eat(3));
    assert_eq!(choice("--set hunger=50 --disable awake"), idle);
    assert_eq!(choice("--set hunger=nan"), idle);
}

#[test]
fn names_may_hold_colons_and_commas() {
    let folder = Folder::new();
    folder.write(
        "odd.toml",
        "targets.'a:b,c' = {}\nactions.go.target = 'a:b,c'\n[actions.'plan:9']",
    );
    let choice = |flags: &str| folder.json(&format!("decide odd.toml {flags}"))["choice"].clone();
    assert_eq!(choice("--target a:b,c:4")["target"], 4);
    assert_eq!(
        choice("--target a:b,c:4 --running plan:9")["action"],
        "plan:9"
    );
}

#[test]
fn the_text_says_why_and_points_out_doubtful_inputs() {
    let folder = Folder::new();
    let far = folder.run(
        "decide forager.toml --set hunger=800 --target food:1,distance=21",
        0,
    );
    assert_has(&far.out, "idle wins: nothing else is eligible.");
    assert_has(&far.out, "1 too far");
    assert_has(&far.out, "hunger=800 is outside its range, 0 to 100");
    assert_has(
        &folder.run("decide forager.toml", 0).out,
        "default: hunger=0",
    );
}

#[test]
fn columns_line_up_in_any_script() {
    let folder = Folder::new();
    folder.write(
        "wide.toml",
        "[actions.'ご飯を食べる']\n[actions.'cafe\u{301}']\n[actions.nap]",
    );
    let out = folder.run("decide wide.toml", 0).out;
    let bars = out.lines().filter_map(|line| line.split_once('█'));
    let columns: Vec<_> = bars.map(|(before, _)| before.width()).collect();
    assert_eq!(columns, [columns[0]; 3]);
}

#[test]
fn a_past_can_be_given() {
    let folder = Folder::new();
    folder.write(
        "bard.toml",
        "targets.lute.capacity = 1
         actions.play = { needs.lute = {}, weight = 3 }
         actions.sing = { weight = 2, cooldown = 9 }
         actions.nap = { hold = 3, steps = ['lie', { name = 'doze', hold = true }] }",
    );
    let choice =
        |flags: &str| folder.json(&format!("decide bard.toml {flags}"))["choice"]["action"].clone();
    assert_eq!(choice("--running nap --elapsed 2.9"), "nap");
    assert_eq!(choice("--running nap --elapsed 3"), "sing");
    assert_eq!(choice("--running nap --elapsed 3 --step doze"), "nap");
    assert_eq!(choice("--since sing=8"), "nap");
    assert_eq!(choice("--needs-met play"), "play");
    assert_eq!(choice("--target lute:1"), "play");
    assert_eq!(choice("--target lute:1 --needs-unmet play"), "sing");
    assert_eq!(choice("--target lute:1,claimants=1"), "sing");
    assert_has(
        &folder.run("decide bard.toml --elapsed 3", 2).errors,
        "--running",
    );
    assert_has(
        &folder
            .run("decide bard.toml --running nap --elapsed -1", 2)
            .errors,
        "not a time",
    );
    assert_has(
        &folder
            .run("decide bard.toml --running nap --step dose", 1)
            .errors,
        "`doze`",
    );
}

#[test]
fn the_winner_comes_first_and_many_blocked_actions_are_folded() {
    let folder = Folder::new();
    let blocked = String::from_iter((0..8).map(|it| format!("actions.b{it}.when = 'on'\n")));
    folder.write(
        "many.toml",
        format!("inputs.on = 'flag'\n{blocked}actions.low.weight = 0.1\n[actions.high]"),
    );
    let out = folder.run("decide many.toml", 0).out;
    assert!(
        out.find("▶  high") < out.find("   low") && !out.contains("does not hold"),
        "{out}"
    );
    assert_has(&out, "b0, b1, b2");
    assert_eq!(
        folder
            .run("decide many.toml --all", 0)
            .out
            .matches("does not hold")
            .count(),
        8
    );
}

#[test]
fn a_given_target_that_is_not_scored_is_named() {
    let folder = Folder::new();
    folder.write(
        "tired.toml",
        "targets.bed = { capacity = 1, within = 20 }\nactions.sleep.target = 'bed'",
    );
    let decide = |more| {
        let command = format!("decide tired.toml --target bed:2,distance=5 {more}");
        folder.run(&command, 0).out
    };
    let said = decide("--target bed:1,distance=3,claimants=1 --target bed:3,distance=50");
    assert_has(&said, "not among the `nearest`: bed 1, bed 3\n");
    assert!(!decide("--target bed:1,distance=3").contains("Not scored"));
}
