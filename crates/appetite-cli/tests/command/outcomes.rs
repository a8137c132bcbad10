//! `test` on a scenario, and what `run` says of starts and churn.

use crate::{Folder, Said, assert_has};
use serde_json::{Value, json};

const FIELD: &str = "seconds = 30
agents.forager = { brain = 'forager.toml', count = 2 }
inputs.hunger = { start = [0, 100], per_second = 1 }
places.food.fields.quality = 5
steps = { eat = { seconds = 2, on_finish.hunger = -30 }, idle = {} }

[[expect]]
name = 'fed'
input.hunger = [0, 70]
";

fn with_field() -> Folder {
    let folder = Folder::new();
    folder.write("field.toml", FIELD);
    folder
}

#[test]
fn the_command_for_a_failing_seed_shows_the_figure_that_failed() {
    let folder = with_field();
    let said = folder.run("test field.toml --seed 7 --seconds 9 --json", 1);
    let result = &serde_json::from_str::<Value>(&said.out).unwrap()["results"][0];
    assert_eq!(result["verdict"], "fails");
    assert_eq!(result["line"], 7);
    let command = result["command"].as_str().unwrap();
    let report = folder.json(command.strip_prefix("appetite ").unwrap());
    assert_eq!(report["seed"], result["failing_seeds"][0]);
    assert_eq!(report["seconds"], 9.0);
    let index = report["seed"].as_u64().unwrap() as usize - 7;
    let highest = |ends: &Value| ends[1].as_f64().unwrap() as f32;
    let hunger = highest(&report["inputs"]["hunger"]);
    assert_eq!(hunger, highest(&result["figures"][0]["by_seed"][index]));
    assert!(hunger > 70.0);
}

#[test]
fn a_test_is_the_same_on_any_number_of_cores_and_however_the_file_is_saved() {
    let folder = with_field();
    let test = |cores: &str| {
        let mut command = folder.command("test field.toml --seeds 7");
        Said::by(command.env("RAYON_NUM_THREADS", cores), 1).out
    };
    let usual = test("1");
    assert_has(&usual, "0 of 1 hold, on 7 seeds of 30 s");
    assert_eq!(test("5"), usual);
    let windows = format!("\u{feff}{}", FIELD.trim_end().replace('\n', "\r\n"));
    folder.write("field.toml", windows);
    assert_eq!(test("2"), usual);
}

#[test]
fn brains_and_scenarios_are_tested_together() {
    let folder = with_field();
    folder.write("easy.toml", FIELD.to_owned() + "passes = 0.2");
    folder.write("broken.toml", FIELD.replace("input.hunger", "input.anger"));
    let said = folder.run("test easy.toml forager.toml", 0);
    assert_has(&said.out, "holds      fed");
    assert_has(&said.out, "forager.toml: nothing to prove");
    folder.write("torn.toml", FIELD.replace("[0, 70]", "[0, 70"));
    assert_has(&folder.run("test torn.toml --seeds 3", 1).errors, "syntax");
    let said = folder.run("test broken.toml easy.toml", 1);
    assert_has(&said.errors, "no brain has the input `anger`");
    assert_has(&said.out, "1 of 1 hold");
    assert_has(
        &folder.run("test forager.toml --seeds 3", 2).errors,
        "for a scenario",
    );
}

#[test]
fn a_run_tells_of_starts_and_churn_in_every_form() {
    let folder = with_field();
    folder.write(
        "field.toml",
        FIELD.replace("idle = {}", "idle.seconds = 0.1"),
    );
    let report = folder.json("run field.toml");
    let starts =
        ["eat", "idle"].map(|action| report["actions"][action]["starts"].as_f64().unwrap());
    assert_eq!(report["starts_per_minute"], starts[0] + starts[1]);
    let churn = &report["churn"][0];
    assert_eq!(
        [&churn["pattern"], &churn["reason"]],
        ["ends_at_once", "done"]
    );
    assert_eq!(churn["actions"], json!(["idle"]));

    let text = folder.run("run field.toml --report field.html", 0).out;
    for shown in [text, folder.read("field.html")] {
        assert_has(&shown, "starts a minute for each agent");
        assert_has(&shown, "idle ended at once (done)");
    }
}
