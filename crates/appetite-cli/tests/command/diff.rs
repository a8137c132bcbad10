//! `appetite diff`, against shares that are worked out by hand.

use crate::{FORAGER, Folder, assert_has};
use serde_json::{Value, json};

const WORKER: &str = "
    inputs.hunger = [0, 100]
    actions.eat.consider.hunger = 'rising'
    actions.work.weight = 0.5
";

const FETCHER: &str = "
    targets.ball = {}
    actions.fetch = { target = 'ball', within = 10 }
    actions.sit.weight = 0.5
";

fn with(old: &str, new: &str) -> Folder {
    let folder = Folder::new();
    folder.write("old.toml", old);
    folder.write("new.toml", new);
    folder
}

fn over(layer: &str) -> String {
    format!("include = 'old.toml'\n{layer}")
}

/// Checks every change's share, where 0 is rare and "" is nothing, and runs every example.
#[track_caller]
fn check(old: &str, new: &str, wanted: &[(&str, &str, f64)]) -> Value {
    let folder = with(old, new);
    let diff = folder.json("diff old.toml new.toml");
    let is_near = |share: &Value, wanted: f64| match wanted {
        0.0 => *share == 0.0,
        _ => (share.as_f64().unwrap() - wanted).abs() < 0.002,
    };
    let changes = diff["changes"].as_array().unwrap();
    assert_eq!(changes.len(), wanted.len(), "{diff}");
    assert!(
        is_near(&diff["changed"], wanted.iter().map(|it| it.2).sum()),
        "{diff}"
    );
    for (change, &(from, to, share)) in changes.iter().zip(wanted) {
        assert!(is_near(&change["share"], share), "{diff}");
        for (side, key, action) in [("old", "from", from), ("new", "to", to)] {
            assert_eq!(change[key].as_str().unwrap_or(""), action, "{diff}");
            let command = change["example"][side]["command"].as_str().unwrap();
            let decision = folder.json(command.strip_prefix("appetite ").unwrap());
            assert_eq!(decision["choice"]["action"], change[key], "{command}");
        }
    }
    diff
}

fn flags(diff: &Value) -> &Value {
    &diff["changes"][0]["example"]["new"]["flags"]
}

#[test]
fn a_brain_does_not_differ_from_itself() {
    let varied = format!("decide.variety = 0.5\n{FORAGER}");
    check(&varied, &varied, &[]);
    let reordered = format!("inputs.fatigue = {{}}\n{WORKER}");
    let folder = with(
        &reordered,
        &format!("name = 'other'\n{WORKER}inputs.fatigue = {{}}"),
    );
    let out = folder.run("diff old.toml new.toml", 0).out;
    assert_eq!(out, "No difference: the brains decide by the same rules.\n");
}

#[test]
fn a_moved_border_has_a_round_example_that_leaves_out_what_does_not_matter() {
    let old = format!("inputs.mood = {{}}\ntargets.bed = {{}}\n{WORKER}");
    let new = over("actions.work.weight = 0.65");
    let diff = check(&old, &new, &[("eat", "work", 0.15)]);
    assert_eq!(*flags(&diff), json!(["--set", "hunger=60"]));
    assert_eq!(diff["scoring"], json!(["actions.work.weight"]));
}

#[test]
fn the_seed_alone_decides_the_samples() {
    let folder = with(
        WORKER,
        &over("inputs.y = {}\nactions.eat.consider.y = 'rising'"),
    );
    let [first, again, other] =
        [1, 1, 2].map(|seed| folder.json(&format!("diff old.toml new.toml --seed {seed}")));
    assert_eq!(first, again);
    assert_ne!(first["changed"], other["changed"]);
    // Under the curve y = 0.5 / x, from x = 0.5 to 1.
    assert!((other["changed"].as_f64().unwrap() - 0.5 * 2_f64.ln()).abs() < 0.002);
}

#[test]
fn an_input_and_an_action_may_be_in_one_brain_only() {
    let new = format!(
        "inputs.threat = {{}}\nactions.flee = {{ when = 'threat > 0.8', priority = 1 }}\n{WORKER}"
    );
    let [old, new] = [WORKER, &new].map(|brain| brain.replace("0.5", "0.25"));
    let diff = check(&old, &new, &[("eat", "flee", 0.15), ("work", "flee", 0.05)]);
    assert_eq!(diff["added"], json!(["inputs.threat", "actions.flee"]));
    let diff = check(&new, &old, &[("flee", "eat", 0.15), ("flee", "work", 0.05)]);
    assert_eq!(diff["removed"], json!(["inputs.threat", "actions.flee"]));
}

#[test]
fn a_changed_range_is_sampled_over_both() {
    check(
        WORKER,
        &over("inputs.hunger = [0, 200]"),
        &[("eat", "work", 0.25)],
    );
}

#[test]
fn a_target_is_there_half_of_the_time() {
    check(
        "actions.sit.weight = 0.5",
        FETCHER,
        &[("sit", "fetch", 0.5)],
    );
    let choosy = over("targets.ball.fields.size = [0, 4]\nactions.fetch.when = 'target.size < 3'");
    check(FETCHER, &choosy, &[("fetch", "sit", 0.125)]);
}

#[test]
fn distances_go_as_far_as_either_brain_looks() {
    check(
        FETCHER,
        &over("actions.fetch.within = 40"),
        &[("sit", "fetch", 0.375)],
    );
    let diff = check(
        FETCHER,
        &over("actions.fetch.within = false"),
        &[("sit", "fetch", 0.45)],
    );
    assert_eq!(diff["distances"], json!({ "ball": 100.0 }));
    let unlimited = FETCHER.replace("within = 10", "when = 'distance < 10'");
    check(
        &unlimited,
        &over("actions.fetch.when = 'distance < 5'"),
        &[("fetch", "sit", 0.125)],
    );
}

#[test]
fn variety_counts_the_chance_that_moves() {
    let old = "decide.variety = 0.9\nactions = { read.weight = 1, knit.weight = 1 }";
    let new = over("actions.knit.weight = 3");
    let diff = check(old, &new, &[("read", "knit", 0.25)]);
    assert_eq!(
        diff["changes"][0]["example"]["to_chances"],
        json!([0.5, 0.75])
    );
    check(old, &over("decide.variety = 0"), &[("knit", "read", 0.5)]);
    check(
        old,
        &over("actions = { read.weight = 0.3, knit.weight = 0.3 }"),
        &[],
    );
}

#[test]
fn a_flag_is_false_half_of_the_time() {
    let new = over("actions.follow.weight = 0.01");
    let brain = |dodge: &str| {
        format!(
            "inputs.in_fire = [0, 1]
             targets.pit = {{ within = 5, fields.lit = [0, 1] }}
             actions.follow.weight = 0.9
             actions.banter.weight = 0.1
             actions.dodge = {{ priority = 1, {dodge} }}"
        )
    };
    for (dodge, share) in [
        ("when = 'in_fire'", 0.5),
        ("when = 'not in_fire'", 0.5),
        ("when = 'in_fire == true'", 0.5),
        ("weight = 'if(in_fire, 1, 0)'", 0.5),
        ("target = 'pit', require = 'target.lit and in_fire'", 0.875),
        // As it is also read as an amount, it is 0 only a quarter of the time.
        ("when = 'in_fire', consider.in_fire.floor = 0.5", 0.25),
    ] {
        check(&brain(dodge), &new, &[("follow", "banter", share)]);
    }
    let unread = brain("when = false");
    let diff = check(
        &unread,
        &over("actions.dodge.when = 'in_fire'"),
        &[("follow", "dodge", 0.5)],
    );
    assert_eq!(*flags(&diff), json!(["--set", "in_fire=1"]));
}

#[test]
fn a_difference_with_no_area_is_rare() {
    let old = format!("inputs = {{ armed = {{ default = 1 }}, mode = [0, 7] }}\n{FETCHER}");
    let diff = check(
        &old,
        &over("actions.sit.when = 'armed > 0'"),
        &[("sit", "", 0.0)],
    );
    assert_eq!(*flags(&diff), json!(["--set", "armed=0"]));
    let diff = check(
        &old,
        &over("actions.sit.when = 'mode != 3'"),
        &[("sit", "", 0.0)],
    );
    assert_eq!(*flags(&diff), json!(["--set", "mode=3"]));
}

#[test]
fn groups_are_as_each_brain_starts_them_and_switched_for_rare_examples() {
    let old = "groups.night = false\nactions = { prowl.groups = ['night'], sit.weight = 0.5 }";
    check(old, &over("groups.night = true"), &[("sit", "prowl", 1.0)]);
    check(
        old,
        "actions = { prowl = {}, sit.weight = 0.5 }",
        &[("sit", "prowl", 1.0)],
    );
    let diff = check(
        old,
        &over("actions.prowl.weight = 0.1"),
        &[("prowl", "sit", 0.0)],
    );
    assert_eq!(*flags(&diff), json!(["--enable", "night"]));
}

#[test]
fn what_a_first_choice_cannot_show_is_named() {
    let layer = "actions.eat = { hold = true, cooldown = 5, until = 'elapsed > 3' }
                 actions.work = { commitment = 2, weight = '0.5 + running' }";
    let diff = check(WORKER, &over(layer), &[]);
    let keys = [
        "eat.until",
        "eat.hold",
        "eat.cooldown",
        "work.weight",
        "work.commitment",
    ];
    assert_eq!(
        diff["unseen"],
        json!(keys.map(|key| format!("actions.{key}")))
    );
    let out = with(WORKER, &over(layer))
        .run("diff old.toml new.toml", 0)
        .out;
    assert_has(&out, "The brains differ, but made the same first choice");
    assert_has(&out, "may not show: actions.eat.until, ");
}

#[test]
fn a_changed_constant_counts_though_the_text_is_the_same() {
    let old = "constants.patience = 3\nactions.wait.until = 'elapsed > patience'";
    let diff = check(old, &over("constants.patience = 4"), &[]);
    assert_eq!(diff["unseen"], json!(["actions.wait.until"]));
}

#[test]
fn large_brains_get_fewer_samples() {
    let inputs = String::from_iter((0..1000).map(|n| format!("inputs.i{n} = {{}}\n")));
    let folder = with(
        &format!("{inputs}{WORKER}"),
        &over("actions.work.weight = 0.9"),
    );
    let diff = folder.json("diff old.toml new.toml");
    assert_eq!(diff["complete"], false);
    let [changed, margin] = ["changed", "margin"].map(|key| diff[key].as_f64().unwrap());
    assert!(margin > 0.01 && (changed - 0.4).abs() < margin, "{diff}");
}

#[test]
fn names_stay_text() {
    let out = with("actions.\"\\u001b[2J\" = {}", WORKER)
        .run("diff old.toml new.toml", 0)
        .out;
    assert_has(&out, r"\u{1b}[2J → eat");
    assert_has(&out, r"Only in the old brain: actions.\u{1b}[2J");
}
