//! `appetite run`.

use crate::{Folder, assert_has};

#[test]
fn the_json_has_every_action_and_input() {
    let report = Folder::new().json("run village --seconds 30 --agents 3");
    assert_eq!(report["agents"], 3);
    assert_eq!(report["seconds"], 30.0);
    assert_eq!(report["dithers"], 0);
    let actions = report["actions"].as_object().unwrap();
    assert!(actions.keys().eq(["eat", "sleep", "work", "flee", "idle"]));
    let shares = actions.values().map(|it| it["share"].as_f64().unwrap());
    assert!((shares.sum::<f64>() - 1.0).abs() < 1e-9);

    let starts = actions.values().map(|it| it["starts"].as_u64().unwrap());
    let ends = actions
        .values()
        .flat_map(|it| it["ends"].as_object().unwrap().values());
    let ends = ends.map(|count| count.as_u64().unwrap());
    assert_eq!(
        starts.sum::<u64>(),
        ends.sum::<u64>() + 3,
        "three runs are under way"
    );
    let hunger = &report["inputs"]["hunger"];
    assert!(hunger[0].as_f64().unwrap() < hunger[1].as_f64().unwrap());
}

#[test]
fn doing_nothing_has_its_share_of_the_time() {
    let folder = Folder::new();
    let scenario = "agents.cat.brain = 'cat.toml'\nsteps.nap = {}\ninputs.clock = { start = 0, per_second = 1 }";
    folder.write("house.toml", scenario);
    folder.write(
        "cat.toml",
        "decide.interval = 0\ninputs.clock = [0, 10]\nactions.nap.require = 'clock < 2.45'",
    );
    let command = "run house.toml --seconds 10";
    assert_eq!(folder.json(command)["nothing"]["share"], 0.75);
    assert_has(
        &folder.run(command, 0).out,
        "(nothing)  75.0%  ██████████████\n",
    );
}

#[test]
fn the_seed_decides_the_run() {
    let folder = Folder::new();
    let run = |seed| folder.json(&format!("run village --seed {seed}"))["actions"].clone();
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn dithers_are_listed_on_request() {
    const DITHERING: &str = "run scenario.toml";
    let folder = Folder::new();
    folder.run("new", 0);
    assert_has(&folder.run(DITHERING, 0).out, "--dithers shows");
    assert_has(
        &folder.run(&format!("{DITHERING} --dithers"), 0).out,
        "starts, scoring",
    );
    let report = folder.json(&format!("{DITHERING} --dithers"));
    let events = report["first_dithers"][0]["events"].as_array().unwrap();
    let left = &events[0];
    let returned = events.last().unwrap();
    assert_eq!(left["event"], "end");
    assert_eq!(returned["event"], "start");
    assert_eq!(left["action"], returned["action"]);
}

#[test]
fn a_single_tick_has_a_report() {
    let out = Folder::new()
        .run("run village --seconds 0.001 --agents 1", 0)
        .out;
    assert_has(&out, "1 villager for 0.1 s");
    assert_has(&out, "not yet");
}
