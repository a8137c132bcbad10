//! What each key of a scenario does.

use crate::{assert_near, demo, extremes, input, load, run_until, setup};
use appetite::{Brain, Reason};
use appetite_sandbox::{Scenario, Setup, Shape, Simulation};
use std::collections::BTreeSet;
use std::time::Duration;

const ONE: &str = "agents.one.brain = 'brain.toml'\n";

fn scenario(scenario: &str, brain: &str) -> Scenario {
    load(&[("scenario.toml", scenario), ("brain.toml", brain)]).unwrap()
}

fn start(text: &str, brain: &str) -> Simulation {
    scenario(text, brain).start(&Setup::default()).unwrap()
}

fn position(simulation: &Simulation, agent: u64) -> [f32; 2] {
    let [x, y, _] = simulation.crowd().agent(agent).unwrap().position();
    [x, y]
}

#[test]
fn inputs_drift_within_their_ranges_and_a_clock_wraps() {
    let mut simulation = start(
        "agents.slow.brain = 'brain.toml'
         agents.fast = { brain = 'brain.toml', inputs.hunger.per_second = 50 }
         inputs.hunger = { start = 10, per_second = 2 }
         inputs.hour = { start = 22, per_second = 1, wrap = true }
         steps.idle = {}",
        "inputs.hunger = [0, 100]
         inputs.hour = { range = [0, 24], shared = true }
         inputs.mood = { default = 0.25 }
         actions.idle = {}",
    );
    // The crowd is told at the start of a tick, so it is one tick behind.
    run_until(&mut simulation, 5.1);
    assert_near(input(&simulation, 0, "hunger"), 20.0);
    assert_near(input(&simulation, 1, "hunger"), 100.0);
    assert_near(input(&simulation, 1, "hour"), 3.0);
    assert_near(input(&simulation, 0, "mood"), 0.25);
    assert_near(*extremes(&simulation.report(), "hunger").start(), 10.0);
}

#[test]
fn steps_take_time_and_change_inputs_and_counters_add_that_up() {
    let mut simulation = start(
        "map = [20, 20]
         tick = 0.5
         agents.one = { brain = 'brain.toml', at = [0, 0] }
         inputs.money.start = 3
         places.mine = { at = [6, 8], fields.richness = 3 }
         steps.walk = { walk = 2, on_start.money = -5 }
         steps.dig = { seconds = 2, per_second.ore = 1, on_finish.stock = 4, scaled_by = 'richness' }
         counters.digs.step = 'dig'
         counters.paid = { step = 'walk', input = 'money' }",
        "inputs = { money = [0, 9], ore = [0, 99], stock = { range = [0, 99], shared = true } }
         targets.mine.fields.richness = [0, 5]
         actions.dig = { target = 'mine', steps = ['walk', 'dig'], cooldown = 99 }",
    );
    run_until(&mut simulation, 3.0);
    assert_near(position(&simulation, 0)[1], 4.0);
    assert_near(input(&simulation, 0, "stock"), 0.0);
    let report = run_until(&mut simulation, 20.0);
    assert_eq!(position(&simulation, 0), [6.0, 8.0]);
    assert_eq!(report.actions[0].median, Some(Duration::from_secs(5 + 2)));
    assert_near(input(&simulation, 0, "ore"), 6.0);
    assert_near(input(&simulation, 0, "stock"), 12.0);
    assert_eq!(report.fact("digs"), Some(1.0));
    assert_eq!(report.fact("paid"), Some(3.0), "it had no more");
}

#[test]
fn a_step_that_is_cut_short_earns_nothing() {
    let mut simulation = start(
        &format!("{ONE}steps.dig = {{ seconds = 2, on_finish.ore = 1 }}"),
        "inputs.ore = [0, 9]\nactions.dig.timeout = 1",
    );
    let report = run_until(&mut simulation, 20.0);
    assert!(report.actions[0].ends[&Reason::Timeout] > 1);
    assert_eq!(extremes(&report, "ore"), 0.0..=0.0);
}

#[test]
fn places_are_scattered_and_never_over_booked() {
    let mut simulation = start(
        "map = [20, 20]
         agents.sleeper = { brain = 'brain.toml', count = 10 }
         places.bunk = { kind = 'bed', count = 3, capacity = 2, at = [[1, 5], -2] }
         steps.sleep = {}",
        "targets.bed = {}\nactions.sleep.target = 'bed'",
    );
    assert_eq!(run_until(&mut simulation, 5.0).starts(), 6);
    let mut spots = BTreeSet::new();
    for shape in simulation.world().shapes() {
        if let Shape::Place { name, at: [x, y] } = shape {
            assert!(name == "bunk" && (1.0..=5.0).contains(&x) && y == -2.0);
            spots.insert(x.to_bits());
        }
    }
    assert_eq!(spots.len(), 3);
}

#[test]
fn a_hazard_is_felt_marks_the_way_and_is_fled_as_far_as_the_edge() {
    let mut simulation = start(
        "map = [20, 20]
         agents.one = { brain = 'brain.toml', at = [2, 0] }
         places.well.at = [-9, 0]
         hazards.fire = { at = [0, 0], reach = 8, input = 'heat', field = 'danger' }
         hazards.ember = { at = [2, 1], reach = 1.25, input = 'heat' }
         steps.flee.flee = 4",
        "inputs.heat = [0, 100]\ntargets.well.fields.danger = [0, 5]\nactions.flee = {}",
    );
    simulation.step().unwrap();
    assert_near(input(&simulation, 0, "heat"), 75.0);
    let well = simulation
        .crowd()
        .agent(0)
        .unwrap()
        .target("well", 0)
        .unwrap();
    assert_eq!(well.unwrap().field("danger").unwrap(), Some(5.0));
    run_until(&mut simulation, 10.0);
    assert_eq!(position(&simulation, 0), [10.0, 0.0]);
    assert_eq!(input(&simulation, 0, "heat"), 0.0);
}

#[test]
fn wanderers_cover_the_map() {
    let text = format!("map = [10, 10]\n{ONE}steps.roam.wander = 5");
    let mut simulation = start(&text, "actions.roam = {}");
    let quarters = (0..1000).map(|_| {
        simulation.step().unwrap();
        position(&simulation, 0).map(|axis| (axis > 0.0, axis.abs() <= 5.0))
    });
    assert_eq!(BTreeSet::from_iter(quarters).len(), 4);
}

#[test]
fn agents_can_walk_to_one_another() {
    let mut simulation = start(
        "map = [20, 20]
         agents.west = { brain = 'brain.toml', at = [-8, 0] }
         agents.east = { brain = 'brain.toml', at = [4, 0] }
         steps = { walk.walk = 1, talk = {} }",
        "targets.friend.agents = true
         actions.chat = { target = 'friend', steps = ['walk', 'talk'] }",
    );
    run_until(&mut simulation, 10.0);
    assert_eq!(position(&simulation, 0), position(&simulation, 1));
    assert!((position(&simulation, 0)[0] + 2.0).abs() < 0.2);
}

#[test]
fn another_number_of_agents_keeps_the_proportions_and_a_brain_replaces_its_namesake() {
    let farm = load(&[
        (
            "farm.toml",
            "agents.hen = { brain = 'hen.toml', count = 3 }
             agents.cow = { brain = 'cow.toml' }
             steps = { peck = {}, moo = {}, doze = {} }",
        ),
        ("hen.toml", "actions.peck = {}"),
        ("cow.toml", "actions.moo = {}"),
    ]);
    let starts = |agents, brains: &[&str]| {
        let brains = brains.iter().map(|it| it.parse().unwrap()).collect();
        let setup = Setup {
            seed: 0,
            agents,
            brains,
        };
        let report = run_until(&mut farm.as_ref().unwrap().start(&setup).unwrap(), 1.0);
        ["peck", "moo", "doze"].map(|name| report.action(name).map_or(0, |it| it.starts))
    };
    assert_eq!(starts(None, &[]), [3, 1, 0]);
    assert_eq!(starts(Some(1), &[]), [1, 0, 0]);
    assert_eq!(starts(Some(103), &[]), [77, 26, 0]);
    assert_eq!(
        starts(None, &["name = 'cow'\nactions.doze = {}"]),
        [3, 0, 1]
    );
    assert_eq!(starts(None, &["actions.doze = {}"]), [0, 0, 4]);
}

#[test]
fn a_brain_may_ignore_the_world_but_not_ask_for_more() {
    let start = |brain: &str| demo("village").start(&setup(0, &Brain::parse(brain).unwrap()));
    let sleeper = "targets.bed = {}\nactions.nap = { target = 'bed', steps = ['walk', 'sleep'] }";
    let mut simulation = start(sleeper).unwrap();
    run_until(&mut simulation, 10.0);
    assert_eq!(position(&simulation, 0), [0.0, 6.0]);

    for (brain, reason) in [
        ("actions.dance = {}", "needs a step `dance`"),
        ("actions.walk = {}", "the action `walk` has none"),
        (
            "targets.pub = {}\nactions.eat.target = 'pub'",
            "no place of the kind `pub`",
        ),
        ("targets.bed.agents = true\nactions.idle = {}", "are agents"),
        (
            "inputs.money.shared = true\nactions.idle = {}",
            "`money` is shared",
        ),
    ] {
        let refusal = start(brain).err().unwrap().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_world_too_large_for_memory_is_refused() {
    let crowded = scenario(
        "map = [9, 9]
         agents.one = { brain = 'brain.toml', count = 1_000_000 }
         places.well.count = 10_000
         hazards.fire = { reach = 1, field = 'danger' }
         steps.idle = {}",
        "targets.well.fields.danger = [0, 1]\nactions.idle = {}",
    );
    for (agents, reason) in [
        (None, "fewer agents or places"),
        (Some(u64::MAX), "at most"),
    ] {
        let refusal = crowded.start(&Setup {
            agents,
            ..Setup::default()
        });
        assert!(refusal.err().unwrap().to_string().contains(reason));
    }
}

#[test]
fn the_largest_and_smallest_numbers_stay_numbers() {
    let mut simulation = start(
        "map = [1e6, 1e-40]
         tick = 3600
         agents.one = { brain = 'brain.toml', count = 3 }
         inputs.x = { start = [-1e38, 1e38], per_second = 3e38, wrap = true }
         places.pit.fields.depth = [-3e38, 3e38]
         hazards.bolt = { speed = 1e6, reach = 1e-45, input = 'y', field = 'danger' }
         steps.run = { flee = 1e6, seconds = [0, 1e4], per_second.x = -3e38, scaled_by = 'depth' }
         counters.far = { step = 'run', input = 'x' }",
        "inputs = { x = [-1e38, 1e38], y = [-1e38, 1e38] }
         targets.pit.fields = { depth = [0, 1], danger = [0, 1] }
         actions.run.target = 'pit'",
    );
    let report = run_until(&mut simulation, 1e6);
    let [x, y] = position(&simulation, 0);
    let values = [x, y, input(&simulation, 0, "x"), input(&simulation, 0, "y")];
    assert!(values.iter().all(|value| value.is_finite()), "{values:?}");
    assert!(report.fact("far").unwrap().is_finite());
}
