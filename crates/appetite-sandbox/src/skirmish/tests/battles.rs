//! Whole battles, with mind control and stand-in brains.

use super::*;
use appetite::Brain;
use std::collections::BTreeSet;

fn battle(setup: &Setup, seconds: u64) -> crate::Report {
    let mut simulation = DEMO.start(setup).unwrap();
    simulation.run_until(Duration::from_secs(seconds)).unwrap();
    simulation.report()
}

#[test]
fn mind_control_lends_one_soldier_behaviours_and_takes_them_back() {
    for seed in SEEDS {
        let mut simulation = Skirmish::start(&Setup::seeded(seed)).unwrap();
        let mut victim = None;
        let mut forced = BTreeSet::new();
        while simulation.elapsed() < Duration::from_secs(200) {
            simulation.step().unwrap();
            let crowd = simulation.crowd();
            let world = crate::tests::world_of::<Skirmish>(&simulation);
            // A spell that was cast at the end of this step has not been felt yet.
            if std::mem::replace(&mut victim, world.victim) != world.victim {
                continue;
            }
            for agent in crowd.agents() {
                let is_victim = victim == Some(agent.id());
                assert_eq!(
                    agent.nearest("ally", 9).unwrap().len(),
                    2 * usize::from(is_victim)
                );
                let deed = deed(crowd, agent.id().get());
                if let Some(deed) = deed.filter(|deed| deed == "betray" || deed == "stagger") {
                    assert!(is_victim);
                    forced.insert(deed);
                }
                if let Some(Activity::ShootingAt(other)) = world.battle[agent.id()].activity {
                    assert!(is_victim || soldier::team(other) != soldier::team(agent.id()));
                }
            }
        }
        assert_eq!(forced.len(), 2);
    }
}

#[test]
fn a_released_soldier_has_lost_the_spells_behaviours() {
    let mut crowd = Crowd::new(0);
    let mut battle = Battle::new(0, 1);
    let agent = SOLDIER.into();
    let mut controller = Controller::new(&mut crowd, &Setup::default()).unwrap();
    controller.add_soldier(&mut crowd, agent).unwrap();
    let mut can_stagger = |controller: &mut Controller, crowd: &mut Crowd| {
        crowd.order(agent, "stagger", None).unwrap();
        controller.director.frame(crowd, &mut battle, TICK).is_ok()
    };
    assert!(!can_stagger(&mut controller, &mut crowd));
    controller.control(&mut crowd, agent).unwrap();
    assert!(can_stagger(&mut controller, &mut crowd));
    controller.release(&mut crowd, agent).unwrap();
    assert!(!can_stagger(&mut controller, &mut crowd));
}

#[test]
fn a_long_battle_repeats_uses_every_action_and_hardly_dithers() {
    let reports = SEEDS.map(|seed| battle(&Setup::seeded(seed), 900));
    assert_eq!(reports[0], battle(&Setup::seeded(SEEDS[0]), 900));
    assert_ne!(reports[0], reports[1]);
    for report in reports {
        assert!(report.dithers * 50 < report.starts());
        assert!(report.facts.iter().all(|fact| fact.value > 0.0));
        for action in report.actions {
            assert!(action.starts > 0, "{}", action.name);
            assert!(
                !action.ends.contains_key(&appetite::Reason::Failed),
                "{}",
                action.name
            );
        }
    }
}

#[test]
fn any_number_of_soldiers_can_fight() {
    for agents in [0, 1, 2, 7, 40] {
        let setup = Setup {
            agents: Some(agents),
            ..Setup::default()
        };
        let report = battle(&setup, 45);
        assert_eq!(report.agents as u64, agents);
        assert_eq!(report.fact("hits") > Some(0.0), agents > 1);
    }
}

#[test]
fn another_brain_can_stand_in_if_the_behaviours_fit() {
    let setup = |layer: &str| {
        let brain: Brain = DEMO.brain("soldier.toml").with_layer(layer).unwrap();
        Setup {
            brains: vec![brain],
            ..Setup::default()
        }
    };
    let sniper = "actions.shoot.enabled = false\nactions.snipe = { target = 'enemy', steps = ['fire'], require = 'clip > 0' }";
    let report = battle(&setup(sniper), 60);
    assert_eq!(report.action("shoot").unwrap().starts, 0);
    assert!(report.action("snipe").unwrap().starts > 0 && report.fact("hits") > Some(0.0));

    let refusal = |layer| DEMO.start(&setup(layer)).err().unwrap().to_string();
    assert!(refusal("actions.fuss.steps = ['fire']").contains("no behaviour can perform `fuss`"));
    assert!(refusal("targets.spot.fields.hidden = [0, 1]").contains("hidden.lazy"));
}
