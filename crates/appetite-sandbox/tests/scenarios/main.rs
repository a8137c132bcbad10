//! Scenario files, and the demos that are such files.

mod churn;
mod colony;
mod gatherer;
mod jobs;
mod mistakes;
mod needs;
mod outcomes;
mod playing;
mod released;
mod senses;
mod stealth;
mod village;

use appetite::{Brain, BrainError};
use appetite_sandbox::{Demo, Report, Scenario, Setup, Simulation};
use std::fs;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

const SEEDS: Range<u64> = 0..3;

fn demo(name: &str) -> Demo {
    Demo::named(name).unwrap()
}

fn setup(seed: u64, brain: &Brain) -> Setup {
    let brains = vec![brain.clone()];
    Setup {
        brains,
        ..Setup::seeded(seed)
    }
}

/// The report on 900 s of a demo.
fn run(name: &str, setup: &Setup) -> Report {
    let mut simulation = demo(name).start(setup).unwrap();
    run_until(&mut simulation, 900.0)
}

fn run_until(simulation: &mut Simulation, seconds: f64) -> Report {
    simulation
        .run_until(Duration::from_secs_f64(seconds))
        .unwrap();
    simulation.report()
}

/// Loads the first of some files from a folder that holds them all.
fn load(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Scenario, BrainError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    Scenario::load(folder.path().join(files[0].0))
}

fn extremes(report: &Report, input: &str) -> RangeInclusive<f32> {
    let input = report.inputs.iter().find(|each| each.name == input);
    input.unwrap().extremes.clone().unwrap()
}

fn input(simulation: &Simulation, agent: u64, name: &str) -> f32 {
    let agent = simulation.crowd().agent(agent).unwrap();
    agent.input(name).unwrap().unwrap()
}

fn doing(simulation: &Simulation, agent: u64) -> Option<&str> {
    let crowd = simulation.crowd();
    Some(crowd.name(crowd.agent(agent).unwrap().doing()?.action()))
}

#[track_caller]
fn assert_near(found: impl Into<f64>, wanted: f64) {
    let found = found.into();
    assert!((found - wanted).abs() < 1e-4, "{found} is not {wanted}");
}

#[test]
fn every_demo_repeats_seldom_dithers_and_uses_every_action() {
    for name in ["village", "gatherer", "needs"] {
        let reports = Vec::from_iter(SEEDS.map(|seed| run(name, &Setup::seeded(seed))));
        for (seed, report) in SEEDS.zip(&reports) {
            assert_eq!(*report, run(name, &Setup::seeded(seed)), "{name} {seed}");
            assert!(report.dithers * 50 < report.starts(), "{name} {seed}");
            assert!(
                report.actions.iter().all(|it| it.starts > 0),
                "{name} {seed}"
            );
        }
        assert_ne!(reports[0], reports[1], "{name}");
    }
}

/// The pinned counts catch a system, or a version of a dependency, that computes otherwise.
#[test]
fn a_seed_gives_the_same_run_everywhere() {
    let report = run("village", &Setup::seeded(1));
    let starts = Vec::from_iter(report.actions.iter().map(|action| action.starts));
    assert_eq!(starts, [112, 85, 156, 147, 259]);
}

#[test]
fn a_report_has_lazy_inputs_as_they_were_fetched_and_one_brain_in_its_timeline() {
    let report = run("hide-and-seek", &Setup::seeded(0));
    let exposed = report.inputs.iter().find(|input| input.name == "exposed");
    assert_eq!(exposed.unwrap().extremes, Some(0.0..=1.0));
    assert_eq!(report.timeline.unwrap().actions, [0, 1, 2, 3]);
}

#[test]
fn two_brains_of_one_name_are_refused() {
    let game = demo("hide-and-seek");
    let brains =
        ["hider.toml", "seeker.toml"].map(|file| game.brain(file).with_name("mine").unwrap());
    let setup = Setup {
        brains: brains.into(),
        ..Setup::default()
    };
    let refusal = game.start(&setup).err().unwrap().to_string();
    assert!(
        refusal.contains("two different brains are named `mine`"),
        "{refusal}"
    );
}
