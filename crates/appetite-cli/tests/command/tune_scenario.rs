//! `tune` on a scenario, and the way from a recorded moment to a mend.

use crate::{Folder, Said, assert_has};
use serde_json::{Value, json};

const COW: &str = "# A cow.
decide.interval = 0
inputs.hunger = [0, 100]

[actions.graze]
consider.hunger = 'rising'
until = 'hunger <= 5'
hold = true

[actions.rest]
weight = 0.8   # lazy
";

const BARN: &str = "tick = 1
seconds = 150
agents.cow.brain = 'cow.toml'
inputs.hunger = { start = [0, 20], per_second = 2 }
steps = { graze.per_second.hunger = -12, rest = {} }
";

const FED: &str = "[[expect]]\nname = 'fed'\ninput.hunger = [0, 60]\n";

fn barn(brain: &str, scenario: &str) -> Folder {
    let folder = Folder::new();
    folder.write("cow.toml", COW.to_owned() + brain);
    folder.write("barn.toml", BARN.to_owned() + scenario);
    folder
}

fn tune(folder: &Folder, flags: &str, status: i32) -> Value {
    let said = folder.run(&format!("tune barn.toml --json {flags}"), status);
    serde_json::from_str(&said.out).unwrap()
}

#[test]
fn one_edit_makes_it_hold_on_other_seeds_and_any_number_of_cores() {
    let folder = barn("", FED);
    let propose = |cores: &str| {
        let mut command = folder.command("tune barn.toml");
        Said::by(command.env("RAYON_NUM_THREADS", cores), 0).out
    };
    let proposal = propose("1");
    assert_has(&proposal, "0 of 1 hold, and 1 after 1 edit");
    assert_eq!(propose("3"), proposal);
    assert_eq!(folder.read("cow.toml"), COW);

    tune(&folder, "-o layer.toml", 0);
    folder.run("test barn.toml", 1);
    folder.run("test barn.toml --brain layer.toml", 0);

    assert_eq!(tune(&folder, "--write", 0)["written"], json!(["cow.toml"]));
    assert_has(&folder.read("cow.toml"), "# lazy");
    folder.run("test barn.toml --seed 500 --seeds 40", 0);
    assert_eq!(tune(&folder, "", 0)["edits"], json!([]));
}

#[test]
fn no_proof_is_given_up_and_nothing_kept_is_touched() {
    let rests = |most| format!("[[expect]]\ngiven.hunger = [0, {most}]\nchoose = 'rest'\n");
    let folder = barn(&rests(40), FED);
    let proposal = tune(&folder, "--write --keep actions.graze", 0);
    assert_eq!(proposal["edits"][0]["key"], "actions.rest.weight");
    folder.run("test cow.toml barn.toml", 0);

    // Now a cow that is fed would break what its brain is proved to do.
    let folder = barn(&rests(70), FED);
    let proposal = tune(&folder, "--write --effort 10", 1);
    assert_eq!(proposal["results"][0]["verdict"], "fails");
    folder.run("test cow.toml", 0);
}

#[test]
fn past_its_effort_it_says_so_and_claims_nothing() {
    let folder = barn("", &(FED.to_owned() + "share.graze = [0.9, 1]"));
    let said = folder.run("tune barn.toml --effort 1", 1);
    assert_has(&said.out, "The effort ran out");
    assert_has(&said.out, "fails      fed");
    let proposal = tune(&folder, "--effort 1", 1);
    assert_eq!([&proposal["holds"], &proposal["complete"]], [false, false]);
}

#[test]
fn when_it_falls_short_it_names_the_actions_that_never_happen() {
    let folder = barn("when = 'hunger > 100'", "[[expect]]\nshare.rest = [0.2, 1]");
    let said = folder.run("tune barn.toml --effort 1", 1);
    assert_has(&said.out, "No agent ever did rest. ");
}

#[test]
fn a_brain_that_includes_another_is_judged_with_that_ones_edits() {
    let calf = "agents.calf.brain = 'calf.toml'\n";
    let patient = "[[expect]]\nagents = 'calf'\nstarts_per_minute = [0, 3.5]\n";
    let folder = barn("", &format!("{calf}{FED}agents = 'cow'\n{patient}"));
    folder.write("calf.toml", "include = 'cow.toml'\n");
    let proposal = tune(&folder, "--write", 0);
    assert_eq!(proposal["written"], json!(["calf.toml", "cow.toml"]));
    folder.run("test barn.toml", 0);
    assert_has(
        &folder.run("tune barn.toml -o layer.toml", 2).errors,
        "several",
    );
}

#[test]
fn a_bad_moment_leads_to_a_mend() {
    let folder = Folder::new();
    folder.run("new --demo village", 0);
    let forgetful = folder
        .read("villager.toml")
        .replace("[actions.eat]", "[actions.eat]\nweight = 0.15");
    folder.write("villager.toml", forgetful.trim_end());
    folder.run("run scenario.toml --seconds 120 --record day.jsonl", 0);

    let found = &folder.json("replay day.jsonl --find hunger>=100")["found"][0];
    let moment = format!(
        "--from day.jsonl --agent {} --at {}",
        found["agent"], found["from"]
    );
    let choice =
        |brain: &str| folder.json(&format!("decide {brain} {moment}"))["choice"]["action"].clone();
    assert_eq!(
        choice(""),
        found["doing"].as_str().unwrap().split(' ').next().unwrap()
    );
    assert_ne!(choice(""), "eat");

    let expectation = folder.run(&format!("expect {moment} --choose eat"), 0).out;
    folder.write("villager.toml", folder.read("villager.toml") + &expectation);
    assert_has(&folder.run("test villager.toml", 1).out, "2 of 3 proved");
    folder.run("tune villager.toml --write", 0);
    assert_has(&folder.run("test villager.toml", 0).out, "3 of 3 proved");
    assert_eq!(choice("villager.toml"), "eat");
}
