//! What the four needs are there to show.

use crate::{SEEDS, demo, doing, input};
use appetite::Situation;
use appetite_sandbox::Setup;

const NEEDS: [(&str, &str); 4] = [
    ("hunger", "eat"),
    ("energy", "sleep"),
    ("social", "socialize"),
    ("fun", "play"),
];

#[test]
fn the_five_expectations_hold() {
    let brain = demo("needs").brain("needs.toml");
    for (values, wanted) in [
        ([0.1, 0.6, 0.7, 0.8], Some("eat")),
        ([0.9, 0.2, 0.7, 0.8], Some("sleep")),
        ([0.9, 0.6, 0.3, 0.8], Some("socialize")),
        ([0.9, 0.6, 0.7, 0.4], Some("play")),
        ([0.9, 0.6, 0.7, 0.8], None),
    ] {
        let given = NEEDS.into_iter().zip(values);
        let situation = given.fold(Situation::new(), |it, ((need, _), value)| {
            it.set(need, value)
        });
        let choice = brain.decide(situation).unwrap().map(|it| it.action);
        assert_eq!(choice.as_deref(), wanted);
    }
}

#[test]
fn the_lowest_need_under_a_half_wins_and_with_none_nothing_is_done() {
    for seed in SEEDS {
        let mut simulation = demo("needs").start(&Setup::seeded(seed)).unwrap();
        assert_eq!(simulation.world().shapes(), [], "there is no map");
        let mut before = [const { None }; 4];
        let mut rivalries = 0;
        let mut idle = 0;
        for _ in 0..9000 {
            simulation.step().unwrap();
            for (agent, before) in (0..).zip(&mut before) {
                let mut needs = NEEDS.map(|(need, cure)| (input(&simulation, agent, need), cure));
                needs.sort_by(|a, b| a.0.total_cmp(&b.0));
                let [(lowest, cure), (second, _), ..] = needs;
                let now = doing(&simulation, agent).map(str::to_owned);
                if now.is_none() {
                    // A need falls a little further before the next turn comes.
                    assert!(lowest > 0.495, "idle at {lowest}");
                    idle += 1;
                } else if now != *before {
                    assert!(
                        lowest < 0.5 && now.as_deref() == Some(cure),
                        "{now:?} {needs:?}"
                    );
                    rivalries += usize::from(second < 0.5);
                }
                *before = now;
            }
        }
        assert!(idle > 0 && rivalries > 0, "seed {seed}");
    }
}
