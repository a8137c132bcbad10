//! What must hold in the colony, however its 200 get in one another's way.

use crate::{SEEDS, demo, input, load, run_until, setup};
use appetite::{Blocked, Crowd, Reason};
use appetite_sandbox::{Report, Scenario, Setup};

/// The colony with no new supplies, so that everything in it can be accounted for.
fn closed_colony() -> Scenario {
    let files = demo("colony").files().iter().map(|&(name, text)| {
        let lines = text.lines().filter(|line| !line.starts_with("respawn"));
        (name, Vec::from_iter(lines).join("\n"))
    });
    load(&Vec::from_iter(files)).unwrap()
}

fn on_map(crowd: &Crowd, kind: &str) -> usize {
    crowd.targets(kind).unwrap().len()
}

/// How many things are in hand, if each of an action's first `pickups` steps picks one up.
fn in_hand(crowd: &Crowd, action: &str, pickups: usize) -> usize {
    let runs = crowd.agents().filter_map(|agent| agent.doing());
    let runs = runs.filter(|run| crowd.name(run.action()) == action);
    runs.map(|run| run.step_index().min(pickups)).sum()
}

fn stock(crowd: &Crowd) -> usize {
    let shelf = |id| crowd.target("shelf", id).unwrap().unwrap();
    let shelves = crowd.targets("shelf").unwrap().into_iter().map(shelf);
    let stocks = shelves.map(|shelf| shelf.field("stock").unwrap().unwrap());
    stocks.sum::<f32>() as usize
}

fn count(report: &Report, fact: &str) -> usize {
    report.fact(fact).unwrap() as usize
}

#[test]
fn nothing_is_lost_or_doubled() {
    for seed in SEEDS {
        let mut colony = closed_colony().start(&Setup::seeded(seed)).unwrap();
        let mut stocked = 0;
        for tick in 1..=2000 {
            colony.step().unwrap();
            let report = colony.report();
            let crowd = colony.crowd();
            let shelved = count(&report, "crates shelved");
            let tools = count(&report, "tools made");
            let totals = [
                on_map(crowd, "crate") + in_hand(crowd, "haul", 1) + shelved,
                on_map(crowd, "part") + in_hand(crowd, "craft", 3) + 3 * tools,
                on_map(crowd, "beam") + count(&report, "beams lifted"),
                on_map(crowd, "rubble") + count(&report, "heaps cleared"),
            ];
            assert_eq!(totals, [300, 90, 16, 40], "seed {seed}, tick {tick}");
            // The crowd is told of fields at the start of a tick, so it is one tick behind.
            assert_eq!(stock(crowd), stocked, "seed {seed}, tick {tick}");
            stocked = shelved - count(&report, "crates eaten");
        }
        let report = colony.report();
        assert!(report.facts.iter().all(|it| it.value > 0.0), "{seed}");
    }
}

#[test]
fn every_job_gets_done_and_nobody_waits_for_ever() {
    for seed in SEEDS {
        let mut colony = demo("colony").start(&Setup::seeded(seed)).unwrap();
        // For each agent: when its orders were last seen to, and when each need was last below its top.
        let mut last_content = [[0; 4]; 200];
        for second in 1..=330 {
            run_until(&mut colony, second.into());
            let crowd = colony.crowd();
            for (agent, last) in crowd.agents().zip(&mut last_content) {
                let obeys = agent.is_ordered();
                let is_met = |need| obeys || input(&colony, agent.id().get(), need) < 100.0;
                let [fed, rested, heard] = ["hunger", "fatigue", "loneliness"].map(is_met);
                let content = [obeys || agent.orders().len() == 0, fed, rested, heard];
                for (last, is_content) in last.iter_mut().zip(content) {
                    *last = if is_content { second } else { *last };
                    assert!(second - *last < 120, "seed {seed}: {agent:?} {content:?}");
                }
                let Some(step) = agent.doing().and_then(|run| run.step()) else {
                    continue;
                };
                // Nobody takes longer than this to cross the map.
                let most = if crowd.name(step) == "wait" { 45 } else { 65 };
                let lasted = agent.step_elapsed().unwrap().as_secs();
                assert!(lasted < most, "seed {seed}: {agent:?}");
            }
        }

        let report = colony.report();
        let ends = |action, reason| report.action(action).unwrap().ends.get(&reason).copied();
        for action in report.actions.iter().filter(|it| it.name != "idle") {
            assert!(ends(&action.name, Reason::Done).is_some(), "{action:?}");
        }
        assert_eq!(
            ends("lift", Reason::Done),
            Some(count(&report, "beams lifted") as u64)
        );
        assert!(ends("haul", Reason::Failed).is_some(), "the blocked way");
        let parties = ["lift", "help", "chat", "listen"];
        assert!(
            parties
                .iter()
                .any(|it| ends(it, Reason::Abandoned).is_some())
        );
        assert_eq!(ends("shelter", Reason::Done), Some(200), "the alarm");
        assert!(report.action("clear").unwrap().dropped > 0);
        assert!(report.dithers * 50 < report.starts());
    }
}

#[test]
fn full_shelves_leave_haulers_idle_rather_than_failing() {
    let colonist = demo("colony").brain("colonist.toml");
    let fasting = colonist.with_layer("actions.eat.weight = 0").unwrap();
    for seed in SEEDS {
        let mut colony = demo("colony").start(&setup(seed, &fasting)).unwrap();
        let before = run_until(&mut colony, 300.0);
        assert_eq!(stock(colony.crowd()), 41 * 6, "seed {seed}");
        let after = run_until(&mut colony, 330.0);

        let hauls = |report: &Report| {
            let haul = report.action("haul").unwrap();
            (haul.starts, haul.ends.clone())
        };
        assert_eq!(hauls(&before), hauls(&after), "seed {seed}");
        let mut options = colony.crowd().agent(0).unwrap().explain().options;
        options.retain(|option| option.action == "haul");
        assert!(options.iter().any(|it| it.blocked == Some(Blocked::Needs)));
    }
}
