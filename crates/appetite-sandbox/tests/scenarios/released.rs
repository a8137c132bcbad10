//! A scenario that a release accepted must mean the same in every later one, so these fixtures never change.

use crate::{assert_near, input, run_until};
use appetite_sandbox::{Scenario, Setup, Title};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios/fixtures");

#[test]
fn a_scenario_of_format_1_runs_to_known_results() {
    let scenario = Scenario::load(format!("{FIXTURES}/mine-1.toml")).unwrap();
    let mut simulation = scenario.start(&Setup::default()).unwrap();
    let report = run_until(&mut simulation, 30.5);

    assert_eq!(report.title, Title::new("The mine", "dwarf", "dwarves"));
    assert_eq!(report.agents, 3);
    // Each of two diggers can pay for two digs, and a dig gives 3 × (2 + 4).
    assert_eq!(report.fact("digs"), Some(4.0));
    assert_eq!(report.fact("mined"), Some(72.0));
    assert_eq!(report.action("flee").unwrap().starts, 1);
    assert_eq!(input(&simulation, 2, "fear"), 0.0);
    assert!((20.0..=30.0).contains(&input(&simulation, 0, "age")));
    assert_near(input(&simulation, 0, "hour"), 1.0);
}

#[test]
fn a_scenario_of_the_second_release_runs_to_known_results() {
    let scenario = Scenario::load(format!("{FIXTURES}/depot-2.toml")).unwrap();
    let mut simulation = scenario.start(&Setup::default()).unwrap();
    simulation.run_until(scenario.length()).unwrap();
    let report = simulation.report();

    assert_eq!(report.length.as_secs(), 60);
    // Two crates are ordered twice, and the jammed one once.
    let facts = ["fetches", "fetched", "stocked"].map(|name| report.fact(name).unwrap());
    assert_eq!(facts, [5.0, 4.0, 4.0]);
    // One sentry sees the porter and hears it, and hears the bell thrice. The other is only told.
    let starts = ["admire", "shout", "wince", "listen", "nod"]
        .map(|name| report.action(name).unwrap().starts);
    assert_eq!(starts, [1, 1, 1, 3, 1]);

    let outcomes = scenario.test(&Setup::default(), 10, scenario.length(), &|| true);
    let outcomes = outcomes.unwrap().unwrap();
    let seeds = Vec::from_iter(outcomes.iter().map(|it| [it.met(), it.needed()]));
    assert_eq!(seeds, [[10, 10], [0, 9]]);
}
