//! `appetite check`, `test` and `why-not`.

use crate::{FORAGER, Folder, assert_has};
use appetite_sandbox::Demo;
use serde_json::{Value, json};

fn failing_json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("{arguments} --json"), 1).out).unwrap()
}

#[test]
fn every_shipped_brain_is_clean_and_proved() {
    let folder = Folder::new();
    folder.run("new", 0);
    let mut brains = vec!["brain.toml".to_owned()];
    for demo in Demo::ALL {
        folder.run(&format!("new {0} --demo {0}", demo.name()), 0);
        let files = demo
            .files()
            .iter()
            .filter(|(name, _)| *name != "scenario.toml");
        brains.extend(files.map(|(name, _)| format!("{}/{name}", demo.name())));
    }
    let brains = brains.join(" ");
    assert_eq!(
        folder.json(&format!("check {brains}")),
        json!({ "errors": [], "warnings": [], "complete": true })
    );
    assert!(
        folder.json(&format!("test {brains}"))["results"]
            .as_array()
            .unwrap()
            .len()
            >= 15
    );
}

#[test]
fn check_fails_on_errors_and_only_if_asked_on_warnings() {
    let folder = Folder::new();
    folder.write("spare.toml", format!("inputs.thirst = [0, 1]{FORAGER}"));
    folder.write("broken.toml", "actions.eat.wieght = 2");
    let warning = &folder.json("check spare.toml")["warnings"][0];
    let keys = ["code", "input", "file", "line"].map(|key| &warning[key]);
    assert_eq!(
        json!(keys),
        json!(["unused-input", "thirst", "spare.toml", 1])
    );
    folder.run("check --strict spare.toml", 1);

    let both = failing_json(&folder, "check broken.toml spare.toml");
    assert_eq!(
        [&both["errors"][0]["code"], &both["warnings"][0]["code"]],
        ["unknown-key", "unused-input"]
    );
    assert_has(
        &folder.run("check broken.toml", 1).errors,
        "did you mean `weight`",
    );
}

#[test]
fn brains_that_are_checked_together_can_invite_one_another() {
    let folder = Folder::new();
    folder.write("host.toml", "targets.dog.agents = true\nactions = { idle.weight = 0.1, pet = { target = 'dog', partner = 'wag' } }");
    folder.write("dog.toml", "actions = { idle = {}, wag.invited = true }");
    assert_has(
        &folder.run("check --strict host.toml", 1).out,
        "unknown-invitation",
    );
    folder.run("check --strict host.toml dog.toml", 0);
}

#[test]
fn a_warning_points_into_the_included_file() {
    let folder = Folder::new();
    folder.write(
        "lazy.toml",
        "include = 'forager.toml'\nactions.nap.priority = 1",
    );
    let warning = &folder.json("check lazy.toml")["warnings"][0];
    assert_eq!(
        json!([warning["action"], warning["file"], warning["line"]]),
        json!(["eat", "forager.toml", 6])
    );
}

#[test]
fn a_counterexample_comes_with_flags_that_show_it() {
    let folder = Folder::new();
    assert_eq!(folder.json("test forager.toml"), json!({ "results": [] }));
    folder.write(
        "fast.toml",
        format!("{FORAGER}\n[[expect]]\ngiven.hunger = [0, 20]\nnever = 'eat'"),
    );
    let result = &failing_json(&folder, "test fast.toml")["results"][0];
    assert_eq!(
        json!([result["name"], result["verdict"], result["line"]]),
        json!(["expectation 1", "fails", 16])
    );
    assert!(result["counterexample"]["hunger"].as_f64() > Some(10.0));

    let shown = folder.run("test fast.toml", 1).out;
    let command = shown
        .lines()
        .find_map(|line| line.trim().strip_prefix("appetite "))
        .unwrap();
    assert_eq!(folder.json(command)["choice"]["action"], "eat");
}

#[test]
fn a_layer_must_meet_the_expectations_that_it_inherits_or_waive_them() {
    let folder = Folder::new();
    let expected = "[[expect]]\nname = 'sated'\ngiven.hunger = [0, 5]\nnever = 'eat'";
    folder.write("base.toml", format!("{FORAGER}\n{expected}"));
    let layer = "include = 'base.toml'\nactions.eat.weight = 9";
    folder.write("glutton.toml", layer);
    folder.run("test base.toml", 0);
    let result = &failing_json(&folder, "test glutton.toml")["results"][0];
    let keys = ["name", "verdict", "brain", "file", "line"].map(|key| &result[key]);
    assert_eq!(
        json!(keys),
        json!(["sated", "fails", "glutton.toml", "base.toml", 16])
    );
    let shown = folder.run("test glutton.toml", 1).out;
    assert_has(&shown, "sated  base.toml:16");
    assert_has(&shown, "appetite decide glutton.toml");

    folder.write("glutton.toml", format!("{layer}\nwaive = 'sated'"));
    assert_has(&folder.run("test glutton.toml", 0).out, "waived     sated");
    folder.write("glutton.toml", format!("{layer}\nwaive = 'stated'"));
    assert_has(
        &folder.run("test glutton.toml", 1).errors,
        "did you mean `sated`",
    );
}

#[test]
fn an_inherited_expectation_with_a_mistake_is_not_passed_over() {
    let folder = Folder::new();
    folder.write(
        "base.toml",
        "[[expect]]\nname = 'old'\nchoose = 'eta'\n[[expect]]\nnever = 'eat'\ngiven.food = false",
    );
    let layer = "include = ['forager.toml', 'base.toml']";
    folder.write("top.toml", layer);
    let results = &failing_json(&folder, "test top.toml")["results"];
    assert_eq!(
        json!([
            results[0]["verdict"],
            results[0]["mistake"]["line"],
            results[1]["name"],
            results[1]["verdict"]
        ]),
        json!(["undecided", 3, "expectation 2", "proved"])
    );
    assert_eq!(
        folder.json("check top.toml")["warnings"][0]["code"],
        "broken-expectation"
    );
    folder.write("top.toml", format!("{layer}\nwaive = 'old'"));
    assert_eq!(
        folder.json("test top.toml")["results"][0]["name"],
        "expectation 2"
    );
}

#[test]
fn names_stay_text_and_a_printed_command_is_quoted() {
    let folder = Folder::new();
    let name = r#""it's $(x)\u001b[2J""#;
    folder.write("odd.toml", format!("actions.{name} = {{}}\nactions.b.weight = 0\n[[expect]]\nname = {name}\nrunning = {name}\nchoose = 'b'"));
    let shown = folder.run("test odd.toml", 1).out;
    let quote = if cfg!(windows) { "''" } else { r"'\''" };
    assert_has(&shown, &format!(r"--running 'it{quote}s $(x)\u{{1b}}[2J'"));
    for said in [
        shown,
        folder.run("why-not odd.toml b", 0).out,
        folder.run("check odd.toml", 0).out,
    ] {
        assert!(!said.contains('\u{1b}'), "{said}");
    }
}

#[test]
fn a_flip_makes_decide_choose_the_action() {
    let folder = Folder::new();
    let flags = "--target food:3,distance=10,quality=2.5";
    let answer = folder.json(&format!("why-not forager.toml eat --set hunger=30 {flags}"));
    assert_eq!(
        json!([
            answer["wins"],
            answer["flips"][0]["input"],
            answer["target_flips"][0]["field"]
        ]),
        json!([false, "hunger", "distance"])
    );
    let value = &answer["flips"][0]["value"];
    assert!((value.as_f64().unwrap() - 40.0).abs() < 1e-4, "{value}");
    assert_eq!(
        folder.json(&format!("decide forager.toml --set hunger={value} {flags}"))["choice"]["action"],
        "eat"
    );
    assert_has(
        &folder.run("why-not forager.toml eta", 1).errors,
        "did you mean `eat`",
    );
}

#[test]
fn check_takes_every_file_that_new_writes() {
    let folder = Folder::new();
    folder.run("new", 0);
    let said = folder.run("check --strict brain.toml scenario.toml", 0);
    assert_eq!(
        said.out,
        "brain.toml: no warnings\nscenario.toml: no mistakes\n"
    );
    folder.write(
        "scenario.toml",
        format!("lenght = 1\n{}", folder.read("scenario.toml")),
    );
    assert_has(&folder.run("check scenario.toml", 1).errors, "lenght");
}
