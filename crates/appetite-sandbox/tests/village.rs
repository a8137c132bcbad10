//! The village lives, whatever the seed.

use appetite::{Brain, Reason};
use appetite_sandbox::{Demo, Report, Setup};
use std::time::Duration;

fn villager() -> Brain {
    Demo::named("village").unwrap().brain("villager.toml")
}

fn run(brain: Brain, villagers: u64, seed: u64) -> Report {
    let setup = Setup {
        seed,
        agents: Some(villagers),
        brains: vec![brain],
    };
    let mut simulation = Demo::named("village").unwrap().start(&setup).unwrap();
    simulation.run_until(Duration::from_secs(900)).unwrap();
    simulation.report()
}

#[test]
fn villagers_eat_sleep_work_and_flee_without_dithering() {
    for seed in 0..8 {
        let report = run(villager(), 6, seed);
        let ends = |action, reason| report.action(action).unwrap().ends.get(&reason).copied();
        assert!(ends("eat", Reason::Done) > Some(6 * 5), "seed {seed}");
        assert!(ends("sleep", Reason::Done) > Some(6 * 3), "seed {seed}");
        assert!(ends("flee", Reason::Lapsed) > Some(6), "seed {seed}");
        assert!(report.action("work").unwrap().share > 0.2, "seed {seed}");
        assert!(report.dithers * 50 < report.starts(), "seed {seed}");
    }
}

#[test]
fn without_commitment_and_holds_they_dither() {
    let fickle = r#"
        decide = { commitment = 1, interval = 0 }
        actions.eat.steps = ["walk", "eat"]
        actions.sleep.steps = ["walk", "sleep"]
        actions.flee = { commitment = 1, hold = false }
    "#;
    let report = run(villager().with_layer(fickle).unwrap(), 6, 0);
    assert!(report.dithers * 5 > report.starts());
}

#[test]
fn nobody_eats_without_earning() {
    let idler = villager().with_layer("actions.work.enabled = false");
    let report = run(idler.unwrap(), 1, 0);
    let meals = report.action("eat").unwrap().ends.get(&Reason::Done);
    assert!(meals <= Some(&3), "a purse starts with 15 coins at most");
    assert_eq!(*report.inputs[0].extremes.as_ref().unwrap().end(), 100.0);
}

/// The pinned counts catch a system, or a version of a dependency, that computes otherwise.
#[test]
fn a_seed_gives_the_same_run_everywhere() {
    let report = run(villager(), 6, 1);
    assert_eq!(report, run(villager(), 6, 1));
    assert_ne!(report, run(villager(), 6, 2));
    let starts: Vec<_> = report.actions.iter().map(|action| action.starts).collect();
    assert_eq!(starts, [90, 55, 129, 129, 220]);
}
