//! How a scenario plays timed steps, exits, needs, parties and orders.

use crate::{assert_near, doing, input, load, run_until};
use appetite::{Brain, Reason};
use appetite_sandbox::{Report, Scenario, Setup, Simulation};

/// Starts a world whose agents stand in the middle of a map.
fn start(agents: u32, scenario: &str, brain: &str) -> Simulation {
    let scenario = format!(
        "map = [40, 40]
         agents.all = {{ brain = 'brain.toml', count = {agents}, at = [0, 0] }}
         {scenario}"
    );
    let scenario = load(&[("scenario.toml", &*scenario), ("brain.toml", brain)]);
    scenario.unwrap().start(&Setup::default()).unwrap()
}

fn ends(report: &Report, action: &str) -> Vec<(Reason, u64)> {
    Vec::from_iter(report.action(action).unwrap().ends.clone())
}

/// The x of each target of a kind.
fn places(simulation: &Simulation, kind: &str) -> Vec<f32> {
    let crowd = simulation.crowd();
    let x = |id| crowd.target(kind, id).unwrap().unwrap().position().unwrap()[0];
    crowd.targets(kind).unwrap().into_iter().map(x).collect()
}

fn field(simulation: &Simulation, kind: &str, id: u64, name: &str) -> f32 {
    let target = simulation.crowd().target(kind, id).unwrap().unwrap();
    target.field(name).unwrap().unwrap()
}

#[test]
fn a_step_that_the_brain_times_pays_only_if_it_runs_out() {
    for (keys, pay) in [
        ("steps = [{ name = 'work', seconds = 2 }]", 1.0),
        (
            "steps = [{ name = 'work', seconds = 0 }, { name = 'rest', seconds = 1 }]",
            1.0,
        ),
        ("steps = [{ name = 'work', meet = true }]", 1.0),
        (
            "steps = [{ name = 'work', seconds = 2, exit = { name = 'rest', seconds = 1 } }]",
            1.0,
        ),
        (
            "steps = [{ name = 'work', seconds = 2 }], until = 'elapsed >= 1'",
            0.0,
        ),
        ("steps = [{ name = 'work', seconds = 2 }], timeout = 2", 0.0),
        (
            "steps = [{ name = 'rest', seconds = 2 }], timeout = 1, exit = { name = 'work', seconds = 1 }",
            1.0,
        ),
        (
            "steps = [{ name = 'rest', seconds = 1 }], exit = { name = 'work', timeout = 1 }",
            0.0,
        ),
    ] {
        let brain =
            format!("inputs.pay = [0, 9]\nactions.job = {{ cooldown = 99, retry = 99, {keys} }}");
        let mut simulation = start(1, "steps.work.on_finish.pay = 1", &brain);
        let report = run_until(&mut simulation, 5.0);
        assert_eq!(ends(&report, "job").len(), 1, "{keys}");
        assert_eq!(input(&simulation, 0, "pay"), pay, "{keys}");
    }
}

const HAULER: &str = "
    targets = { crate = {}, shelf.fields.stock = [0, 2] }
    [actions.haul]
    target = 'crate'
    needs.shelf.when = 'shelf.stock < 2'
    retry = 99
    steps = ['fetch', { name = 'carry', to = 'shelf', detached = true }]
";
const HAULING: &str = "
    steps.fetch = { walk = 1, picks_up = 'target' }
    steps.carry = { walk = 1, uses_up = 'target', on_finish.shelf.stock = 1 }
    places.crate.at = [-2, 0]
";

#[test]
fn a_crate_is_carried_to_the_pick_and_used_up_there() {
    let mut simulation = start(1, &format!("{HAULING}places.shelf.at = [3, 0]"), HAULER);
    run_until(&mut simulation, 6.9);
    assert!(places(&simulation, "crate").is_empty());
    assert_eq!(field(&simulation, "shelf", 1, "stock"), 0.0);
    let report = run_until(&mut simulation, 20.0);
    assert_eq!(ends(&report, "haul"), [(Reason::Done, 1)]);
    assert_eq!(field(&simulation, "shelf", 1, "stock"), 1.0);
}

#[test]
fn a_blocked_way_fails_and_the_load_is_put_down_and_taken_elsewhere() {
    let shelves = "places.shelf = { at = [3, 0], blocked_until = 60 }
                   places.far = { kind = 'shelf', at = [9, 0] }";
    let mut simulation = start(1, &format!("{HAULING}{shelves}"), HAULER);
    run_until(&mut simulation, 7.1);
    assert_eq!(places(&simulation, "crate"), [3.0]);
    let report = run_until(&mut simulation, 20.0);
    assert_eq!(
        ends(&report, "haul"),
        [(Reason::Done, 1), (Reason::Failed, 1)]
    );
    assert_eq!(field(&simulation, "shelf", 2, "stock"), 1.0);
}

#[test]
fn of_two_who_reach_for_one_thing_only_the_first_gets_it() {
    let mut simulation = start(2, &format!("{HAULING}places.shelf.at = [3, 0]"), HAULER);
    let report = run_until(&mut simulation, 20.0);
    assert_eq!(
        ends(&report, "haul"),
        [(Reason::Done, 1), (Reason::Failed, 1)]
    );
    assert_eq!(field(&simulation, "shelf", 1, "stock"), 1.0);
}

#[test]
fn fields_drift_and_what_is_used_up_respawns_afresh() {
    let mut simulation = start(
        1,
        "places.bush = { at = [1, 0], per_second.berries = 1, respawn = 5 }
         steps.pick = { uses_up = 'target', on_finish.target.berries = -9 }
         counters.berries = { step = 'pick', field = 'berries' }",
        "targets.bush.fields.berries = [0, 3]
         [actions.forage]
         target = 'bush'
         when = 'target.berries >= 3'
         steps = [{ name = 'pick', seconds = 1 }]",
    );
    run_until(&mut simulation, 2.1);
    assert_near(field(&simulation, "bush", 0, "berries"), 2.0);
    let report = run_until(&mut simulation, 8.5);
    assert_eq!(report.fact("berries"), Some(3.0));
    assert!(places(&simulation, "bush").is_empty());
    run_until(&mut simulation, 10.0);
    assert!(field(&simulation, "bush", 0, "berries") < 1.5);
}

#[test]
fn a_guest_waits_for_its_leader_and_the_work_counts_once() {
    let mut simulation = start(
        2,
        "places.beam.at = [4, 0]
         steps = { run.walk = 4, plod.walk = 1, heave.uses_up = 'target' }
         counters.lifted = { step = 'heave', finished = true }",
        "targets = { beam.capacity = 2, mate.agents = true }
         [actions.lift]
         target = 'beam'
         needs.mate.action = 'help'
         steps = ['plod', { name = 'wait', meet = true }, { name = 'heave', seconds = 2 }]
         [actions.help]
         target = 'beam'
         invited = true
         steps = ['run', { name = 'wait', meet = true }, { name = 'heave', detached = true }]",
    );
    assert_eq!(run_until(&mut simulation, 5.9).fact("lifted"), Some(0.0));
    let report = run_until(&mut simulation, 9.0);
    assert_eq!(report.fact("lifted"), Some(1.0));
    assert_eq!(ends(&report, "help"), [(Reason::Done, 1)]);
}

const DIGGER: &str = "
    inputs.alarm = [0, 10]
    targets.rock = {}
    actions.dig = { target = 'rock', invited = true, steps = [{ name = 'dig', seconds = 2 }] }
    actions.hide = { priority = 2, when = 'alarm > 2 and alarm < 4', until = 'alarm >= 4' }
";
const DIGGING: &str = "
    inputs.alarm.per_second = 1
    steps = { dig.uses_up = 'target', hide = {} }
    places = { rock.count = 3, ore = { kind = 'rock', at = [7, 0] } }
";

#[test]
fn orders_are_done_in_turn_and_give_way_only_if_they_have_a_priority() {
    for (priority, at_three) in [("", "dig"), (", priority = 1", "hide")] {
        let order = format!("orders.dig = {{ place = 'rock', times = 9, after = 1{priority} }}");
        let mut simulation = start(1, &format!("{DIGGING}{order}"), DIGGER);
        assert_eq!(run_until(&mut simulation, 1.0).starts(), 0);
        run_until(&mut simulation, 2.9);
        assert_eq!(doing(&simulation, 0), Some(at_three));
        run_until(&mut simulation, 15.0);
        assert_eq!(places(&simulation, "rock"), [7.0]);
    }
}

#[test]
fn an_order_whose_target_is_gone_is_reported_as_dropped() {
    let order = "orders.dig = { place = 'ore', every = 1.5, queue = true }";
    let report = run_until(&mut start(1, &format!("{DIGGING}{order}"), DIGGER), 9.0);
    assert_eq!(ends(&report, "dig"), [(Reason::Done, 1)]);
    assert_eq!(report.action("dig").unwrap().dropped, 1);
}

#[test]
fn a_full_list_takes_no_more_orders() {
    let scenario = "steps.stand = {}\norders.stand = { times = 200, every = 1, queue = true }";
    let mut simulation = start(1, scenario, "actions.stand = {}");
    run_until(&mut simulation, 3.0);
    assert_eq!(simulation.crowd().agent(0).unwrap().orders().len(), 256);
}

#[test]
fn a_draft_runs_any_brain() {
    let odd = r#"
        inputs.vast = [-1e38, 1e38]
        targets."a \"b\"\u007f".fields.tiny = [1e-30, 2e-30]
        actions."x.y" = { target = "a \"b\"\u007f", steps = ["go on", "stay"], exit = "leave" }
        actions.many = { needs.pile = { kind = "a \"b\"\u007f", count = 20 }, cooldown = 30, weight = 2 }
        actions.told = { invited = true, steps = ["go on", { name = "stay", seconds = 1 }] }
    "#;
    for text in [odd, HAULER, DIGGER] {
        let draft = Scenario::draft(&Brain::parse(text).unwrap(), "it's.toml");
        let scenario = load(&[("scenario.toml", &*draft), ("it's.toml", text)]);
        let scenario = scenario.unwrap_or_else(|error| panic!("{error}"));
        let report = run_until(&mut scenario.start(&Setup::default()).unwrap(), 120.0);
        for action in &report.actions {
            assert!(
                action.ends.contains_key(&Reason::Done),
                "{action:?}\n{draft}"
            );
        }
    }
}

#[test]
fn a_whole_input_drifts_in_whole_steps() {
    let brain = "inputs.potions = { range = [0, 5], whole = true }\nactions.idle = {}";
    let mut simulation = start(
        1,
        "inputs.potions.per_second = 0.1\nsteps.idle.seconds = 1",
        brain,
    );
    for (seconds, potions) in [(4.0, 0.0), (7.0, 1.0), (22.0, 2.0)] {
        run_until(&mut simulation, seconds);
        assert_eq!(crate::input(&simulation, 0, "potions"), potions);
    }
}
