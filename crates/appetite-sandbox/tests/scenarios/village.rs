//! What the village is there to show.

use crate::{SEEDS, assert_near, demo, doing, extremes, input, load, run, run_until, setup};
use appetite::{Brain, Explanation, Reason, Situation};
use appetite_sandbox::{Setup, Shape};
use std::collections::BTreeSet;

fn villager() -> Brain {
    demo("village").brain("villager.toml")
}

fn villager_with(layer: &str) -> Brain {
    villager().with_layer(layer).unwrap()
}

/// Somewhat hungry, tired and poor, with one place of each kind at hand.
fn noon() -> Situation<'static> {
    let needs = Situation::new()
        .set("hunger", 70.0)
        .set("fatigue", 60.0)
        .set("money", 20.0);
    let kinds = ["food", "bed", "workplace"].into_iter();
    kinds.fold(needs, |situation, kind| situation.target(kind, 0, 6.0, &[]))
}

fn score(explanation: &Explanation, action: &str) -> f32 {
    let option = explanation.options.iter().find(|it| it.action == action);
    option.unwrap().score.unwrap()
}

#[test]
fn work_sleep_and_meals_come_round_again_and_again() {
    for seed in SEEDS {
        let mut simulation = demo("village").start(&Setup::seeded(seed)).unwrap();
        let mut awaited = [0; 8];
        for _ in 0..9000 {
            simulation.step().unwrap();
            for (agent, count) in (0..).zip(&mut awaited) {
                let next = ["work", "sleep", "eat"][*count % 3];
                *count += usize::from(doing(&simulation, agent) == Some(next));
            }
        }
        assert!(awaited.iter().all(|count| count / 3 >= 4), "{awaited:?}");
        let report = simulation.report();
        let ends = |action, reason| report.action(action).unwrap().ends[&reason];
        assert!(ends("eat", Reason::Done) > 8 * 5, "seed {seed}");
        assert!(ends("sleep", Reason::Done) > 8 * 3, "seed {seed}");
    }
}

#[test]
fn no_money_vetoes_eating_however_hungry() {
    let idler = villager_with("actions.work.enabled = false");
    for seed in SEEDS {
        let mut simulation = demo("village").start(&setup(seed, &idler)).unwrap();
        let report = run_until(&mut simulation, 900.0);
        assert!(
            report.fact("meals").unwrap() <= 8.0 * 3.0,
            "a purse starts with 15 at most"
        );
        for agent in 0..8 {
            assert_eq!(input(&simulation, agent, "hunger"), 100.0);
            assert!(input(&simulation, agent, "money") < 5.0);
            assert_ne!(doing(&simulation, agent), Some("eat"));
        }
    }
}

#[test]
fn as_the_threat_nears_the_other_scores_fade_and_fleeing_rises() {
    let scores = [0.1, 0.2, 0.3, 0.4, 0.5]
        .map(|threat| villager().explain(noon().set("threat", threat)).unwrap());
    for [far, near] in scores.array_windows() {
        assert!(score(near, "flee") > score(far, "flee"));
        for action in ["eat", "sleep", "work"] {
            assert!(score(near, action) < score(far, action), "{action}");
        }
    }
    let fearless = villager_with("actions.flee.enabled = false");
    for seed in SEEDS {
        let worst = |setup| *extremes(&run("village", &setup), "threat").end();
        assert!(
            worst(Setup::seeded(seed)) < worst(setup(seed, &fearless)),
            "seed {seed}"
        );
    }
}

#[test]
fn without_commitment_and_holds_they_dither() {
    let fickle = villager_with(
        r#"
        decide = { commitment = 1, interval = 0 }
        actions.eat.steps = ["walk", "eat"]
        actions.sleep.steps = ["walk", "sleep"]
        actions.flee = { commitment = 1, hold = false }
        "#,
    );
    for seed in SEEDS {
        let report = run("village", &setup(seed, &fickle));
        assert!(report.dithers * 5 > report.starts(), "seed {seed}");
    }
}

#[test]
fn compensation_lifts_actions_with_three_considerations_against_those_with_one() {
    let fair = villager_with("decide.combine = 'compensated'");
    let [before, after] =
        [&villager(), &fair].map(|brain| brain.explain(noon().set("threat", 0.2)).unwrap());
    assert!(score(&after, "work") > 1.2 * score(&before, "work"));
    assert_near(score(&after, "flee"), score(&before, "flee").into());
    for seed in SEEDS {
        let work = |setup| run("village", &setup).action("work").unwrap().share;
        assert!(
            work(setup(seed, &fair)) > work(Setup::seeded(seed)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_grazer_eats_often_and_little_and_a_feaster_seldom_and_much() {
    for seed in SEEDS {
        let [grazer, feaster] = ["grazer.toml", "feaster.toml"].map(|file| {
            let report = run("village", &setup(seed, &demo("village").brain(file)));
            assert!(report.dithers * 50 < report.starts(), "{file} {seed}");
            assert!(report.actions.iter().all(|action| action.starts > 0));
            let length = report.action("eat").unwrap().median.unwrap();
            (report.fact("meals").unwrap(), length.as_secs_f64())
        });
        assert!(grazer.0 > 2.0 * feaster.0, "{grazer:?} {feaster:?}");
        assert!(grazer.1 * 1.5 < feaster.1, "{grazer:?} {feaster:?}");
    }
}

#[test]
fn of_two_safe_meals_they_pick_the_nearer() {
    for seed in SEEDS {
        let mut simulation = demo("village").start(&Setup::seeded(seed)).unwrap();
        let mut ate = [false; 8];
        let mut picked = BTreeSet::new();
        for _ in 0..9000 {
            simulation.step().unwrap();
            for (id, ate) in (0..).zip(&mut ate) {
                let ate_before = std::mem::replace(ate, doing(&simulation, id) == Some("eat"));
                if !*ate || ate_before {
                    continue;
                }
                let agent = simulation.crowd().agent(id).unwrap();
                let meals = agent.nearest("food", 2).unwrap();
                let danger = |id| {
                    agent
                        .target("food", id)
                        .unwrap()
                        .unwrap()
                        .field("danger")
                        .unwrap()
                };
                if meals.iter().all(|&(id, _)| danger(id) == Some(0.0)) {
                    assert_eq!(agent.doing().unwrap().target(), Some(meals[0].0));
                    picked.insert(meals[0].0);
                }
            }
        }
        assert_eq!(picked.len(), 2, "seed {seed}");
    }
}

#[test]
fn variety_breaks_lockstep() {
    // Eight villagers who start alike, in one spot.
    let mut files = Vec::from_iter(
        demo("village")
            .files()
            .iter()
            .map(|&(name, text)| (name, text.to_owned())),
    );
    for (drawn, fixed) in [
        ("[[-4, 4], [-4, 4]]", "[0, 0]"),
        ("[0, 60]", "30"),
        ("[0, 15]", "10"),
    ] {
        files[0].1 = files[0].1.replace(drawn, fixed);
    }
    let twins = load(&files).unwrap();
    let ticks_apart = |seed, variety: f32| {
        let brain = villager_with(&format!("decide = {{ interval = 0, variety = {variety} }}"));
        let mut simulation = twins.start(&setup(seed, &brain)).unwrap();
        let apart = (0..3000).filter(|_| {
            simulation.step().unwrap();
            (1..8).any(|agent| doing(&simulation, agent) != doing(&simulation, 0))
        });
        apart.count()
    };
    for seed in SEEDS {
        assert_eq!(ticks_apart(seed, 0.0), 0, "seed {seed}");
        assert!(ticks_apart(seed, 0.3) > 1000, "seed {seed}");
    }
}

#[test]
fn the_wolf_takes_the_same_path_whoever_lives_there() {
    let wolf = |agents| {
        let setup = Setup {
            agents: Some(agents),
            ..Setup::seeded(5)
        };
        let mut simulation = demo("village").start(&setup).unwrap();
        run_until(&mut simulation, 60.0);
        let mut shapes = simulation.world().shapes().into_iter();
        shapes
            .find(|shape| matches!(shape, Shape::Hazard { .. }))
            .unwrap()
    };
    assert_eq!(wolf(1), wolf(20));
}
