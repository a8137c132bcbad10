//! What the lumber yard is there to show.

use crate::{SEEDS, assert_near, demo, extremes, run, setup};
use appetite::{Reason, Situation};
use appetite_sandbox::Setup;

#[test]
fn wood_piles_up_and_nobody_starves() {
    for seed in SEEDS {
        let report = run("gatherer", &Setup::seeded(seed));
        let done = |action| report.action(action).unwrap().ends[&Reason::Done];
        assert!(done("eat") > 4 * 8 && done("sleep") > 4 * 4, "seed {seed}");
        let wood = report.fact("wood piled up").unwrap();
        let loads = done("deposit");
        assert!(
            wood > 1000.0 && wood <= 10.0 * (loads + 4) as f64,
            "{wood} in {loads} loads"
        );
        assert!(*extremes(&report, "hunger").end() < 90.0, "seed {seed}");
        assert!(*extremes(&report, "energy").start() > 10.0, "seed {seed}");
    }
}

#[test]
fn distance_tips_the_choice_between_two_needs() {
    let brain = demo("gatherer").brain("gatherer.toml");
    let choice = |market, house| {
        let needs = Situation::new().set("hunger", 80.0).set("energy", 15.0);
        let places = needs
            .target("market", 0, market, &[])
            .target("house", 1, house, &[]);
        brain.decide(places).unwrap().unwrap().action
    };
    assert_eq!(choice(2.0, 10.0), "eat");
    assert_eq!(choice(10.0, 2.0), "sleep");
}

#[test]
fn the_plain_brain_multiplies_free_space_by_closeness() {
    let plain = demo("gatherer").brain("plain.toml");
    let situation = Situation::new()
        .set("wood", 2.0)
        .target("forest", 0, 10.0, &[]);
    let gather = &plain.explain(situation).unwrap().options[0];
    let [free_space, closeness] = &gather.considerations[..] else {
        panic!("it has two considerations");
    };
    assert_near(free_space.score, 0.8);
    assert_near(closeness.score, 0.5);
    assert_near(gather.score.unwrap(), 0.4);

    // It knows nothing of hunger, energy, the market or the house.
    for seed in SEEDS {
        let report = run("gatherer", &setup(seed, &plain));
        assert!(
            report.fact("wood piled up").unwrap() > 1000.0,
            "seed {seed}"
        );
        assert!(report.dithers * 50 < report.starts(), "seed {seed}");
    }
}
