//! What must be seen in the gallery.

use crate::{SEEDS, demo, doing, run};
use appetite::{Memory, Reason};
use appetite_sandbox::{Setup, Shape, Simulation};

const GUARDS: std::ops::Range<u64> = 0..5;
const THIEF: u64 = 5;

fn memory(gallery: &Simulation, guard: u64) -> Option<Memory> {
    let guard = gallery.crowd().agent(guard).unwrap();
    guard.target("thief", THIEF).unwrap()?.memory()
}

fn is_in_a_wall(gallery: &Simulation, [x, y, _]: [f32; 3]) -> bool {
    gallery.world().shapes().iter().any(|shape| {
        matches!(shape, Shape::Wall { from, to } if from[0] < x && x < to[0] && from[1] < y && y < to[1])
    })
}

#[test]
fn everything_is_done_and_nothing_is_restarted_over_and_over() {
    for seed in SEEDS {
        let report = run("stealth", &Setup::seeded(seed));
        assert!(report.dithers * 50 < report.starts(), "seed {seed}");
        assert!(
            report.facts.iter().all(|it| it.value >= 5.0),
            "{:?}",
            report.facts
        );
        for action in &report.actions {
            assert!(action.starts > 0 || action.name == "wait", "{action:?}");
            // Less than one start for each agent in ten seconds.
            assert!(action.starts < 6 * 90, "{action:?}");
            assert!(!action.ends.contains_key(&Reason::Failed), "{action:?}");
        }
        assert!(
            report
                .action("search")
                .unwrap()
                .ends
                .contains_key(&Reason::Done)
        );
    }
}

#[test]
fn guards_hear_are_told_and_attack_two_at_most_and_the_thief_gets_out_of_sight() {
    let (mut most_attackers, mut heard, mut told) = (0, 0, 0);
    for seed in SEEDS {
        let mut gallery = demo("stealth").start(&Setup::seeded(seed)).unwrap();
        let (mut crouching, mut hidden) = (0, 0);
        for _ in 0..6000 {
            let knew = Vec::from_iter(GUARDS.map(|guard| memory(&gallery, guard).is_some()));
            gallery.step().unwrap();
            let at = |action| {
                GUARDS
                    .filter(|&it| doing(&gallery, it) == Some(action))
                    .count()
            };
            most_attackers = most_attackers.max(at("attack"));
            let news = GUARDS.filter(|&guard| !knew[guard as usize]);
            for news in news
                .filter_map(|it| memory(&gallery, it))
                .filter(|it| !it.seen)
            {
                heard += u32::from(news.awareness == 0.2);
                told += u32::from(news.awareness == 1.0 && at("shout") > 0);
            }

            let crowd = gallery.crowd();
            let thief = crowd.agent(THIEF).unwrap();
            assert!(!is_in_a_wall(&gallery, thief.position()));
            assert!(
                thief
                    .destination_position()
                    .is_none_or(|it| !is_in_a_wall(&gallery, it))
            );
            let step = thief.doing().and_then(|run| run.step());
            if step.is_some_and(|step| crowd.name(step) == "crouch") {
                crouching += 1;
                hidden += u32::from(
                    GUARDS
                        .filter_map(|it| memory(&gallery, it))
                        .all(|it| !it.seen),
                );
            }
        }
        assert!(
            hidden > 100 && hidden * 3 > crouching * 2,
            "{hidden} of {crouching}"
        );
    }
    assert_eq!(most_attackers, 2);
    assert!(heard > 5 && told > 5, "{heard} heard, {told} told");
}
