//! Walls, rays, sounds and grids in a scenario.

use crate::{doing, input, load, run_until};
use appetite::{Brain, Reason};
use appetite_sandbox::{Scenario, Setup, Simulation};

const WATCHER: &str = "
    [targets.prey]
    agents = true
    fields = { in_view = { lazy = true }, size = [0, 9] }
    sight = { range = 20, angle = 90, when = 'target.in_view' }
    forget = 30
    [actions.follow]
    target = 'prey'
    steps = ['follow', 'stand']
";

const PREY: &str = "
    inputs.size = [0, 9]
    targets.den = {}
    actions.run = { target = 'den', steps = ['run', 'stand'] }
";

fn start(scenario: &str, brain: &str) -> Simulation {
    let scenario = format!("map = [40, 40]\n{scenario}");
    let files = [
        ("world.toml", &*scenario),
        ("brain.toml", brain),
        ("prey.toml", PREY),
    ];
    let scenario = load(&files).unwrap_or_else(|error| panic!("{error}"));
    scenario.start(&Setup::default()).unwrap()
}

/// Agent 0 watches from the middle, while agent 1 runs behind a wall.
fn hunt(watcher: &str, more: &str) -> Simulation {
    let scenario = format!(
        "agents.watcher = {{ brain = 'brain.toml', at = [0, 0], {watcher} }}
         agents.prey = {{ brain = 'prey.toml', at = [10, 0], kind = 'prey', shows = 'size', inputs.size.start = 7 }}
         places.den.at = [10, 15]
         walls.screen = {{ x = 8, y = [2, 20] }}
         rays.in_view = 'line_of_sight'
         steps.stand = {{}}
         steps.follow.walk = 1
         steps.run.walk = 10
         {more}"
    );
    start(&scenario, WATCHER)
}

fn position(simulation: &Simulation, agent: u64) -> [f32; 2] {
    let [x, y, _] = simulation.crowd().agent(agent).unwrap().position();
    [x, y]
}

#[test]
fn an_agent_walks_to_where_it_last_saw_its_target() {
    let mut world = hunt("count = 1", "");
    run_until(&mut world, 3.0);
    let watcher = world.crowd().agent(0).unwrap();
    let prey = watcher.target("prey", 1).unwrap().unwrap();
    let [x, y, _] = prey.position().unwrap();
    assert!(x == 10.0 && y < 3.0 && !prey.memory().unwrap().seen, "{y}");
    assert_eq!(prey.field("size"), Ok(Some(7.0)));
    assert_eq!(world.crowd().targets("prey").unwrap(), [1.into()]);
    run_until(&mut world, 12.0);
    assert_eq!(position(&world, 0), [x, y]);
}

#[test]
fn what_is_behind_an_agent_is_only_heard() {
    let mut world = hunt("facing = [-1, 0]", "");
    run_until(&mut world, 5.0);
    assert_eq!(doing(&world, 0), None);

    let steps = "steps.run.emit = { kind = 'prey', radius = 30, every = 0.1, fields.size = 2 }";
    let mut world = hunt("facing = [-1, 0]", steps);
    let report = run_until(&mut world, 30.0);
    assert_eq!(position(&world, 0), [10.0, 15.0]);
    assert_eq!(report.action("follow").unwrap().starts, 1);
    assert!(world.crowd().agent(0).unwrap().facing().unwrap()[1] > 0.9);
}

#[test]
fn a_step_tells_those_in_earshot() {
    let mut world = hunt(
        "count = 1",
        "steps.follow.tell = 6
         agents.near = { brain = 'brain.toml', at = [-5, 0], facing = [-1, 0] }
         agents.far = { brain = 'brain.toml', at = [-15, 0], facing = [-1, 0] }",
    );
    run_until(&mut world, 2.0);
    assert_eq!(
        [2, 3].map(|agent| doing(&world, agent)),
        [Some("follow"), None]
    );
}

#[test]
fn a_sound_is_not_taken_for_a_place() {
    let brain = "targets = { bed = {}, bang.forget = 20 }
                 actions.check = { target = 'bang', consumes = true }";
    let mut world = start(
        "agents.cat = { brain = 'brain.toml', at = [0, 0] }
         places.bed = { at = [-9, 0], blocked_until = 99 }
         sounds.bang = { at = [3, 4], radius = 10, every = 10 }
         steps.check.walk = 5",
        brain,
    );
    let report = run_until(&mut world, 29.0);
    assert_eq!(position(&world, 0), [3.0, 4.0]);
    assert_eq!(
        report.action("check").unwrap().ends,
        [(Reason::Done, 3)].into()
    );
}

#[test]
fn cover_is_found_on_the_floor_and_behind_a_wall() {
    let brain = "
        inputs.safe = { lazy = true }
        targets.tower = {}
        [targets.spot]
        grid = 1
        within = 9
        fields.hidden = { lazy = true }
        fields.gap = { range = [0, 99], over = 'tower', min = 'distance' }
        [actions.hide]
        target = 'spot'
        when = 'target.hidden'
        until = 'safe and running and distance == 0'
        consider.gap = { input = 'target.gap' }
    ";
    let mut world = start(
        "agents.cat = { brain = 'brain.toml', at = [14, 3] }
         places.tower.at = [0, 0]
         walls = { screen = { x = 16, y = [-1, 1] }, block = { x = [19, 20], y = [-3, 3] } }
         rays = { hidden.hidden_from = 'tower', safe.hidden_from = 'tower' }
         steps.hide.walk = 3",
        brain,
    );
    let report = run_until(&mut world, 5.0);
    assert_eq!(position(&world, 0), [18.0, -1.0]);
    assert!(report.actions[0].ends.keys().eq([&Reason::Done]));
}

#[test]
fn a_walk_with_no_way_fails() {
    for (target, wall) in [("den", "[2, 3]"), ("spot", "[0.5, 20]")] {
        let brain = format!(
            "targets = {{ den = {{}}, spot = {{ grid = 10, within = 10 }} }}
             actions.go = {{ target = '{target}', claim = false, when = 'ahead > 0.9 and distance > 1', retry = 9 }}"
        );
        let scenario = format!(
            "agents.cat = {{ brain = 'brain.toml', at = [0, 0] }}
             places.den.at = [10, 0]
             walls.across = {{ x = {wall}, y = [-20, 20] }}
             steps.go.walk = 3"
        );
        let mut world = start(&scenario, &brain);
        let report = run_until(&mut world, 5.0);
        assert_eq!(report.actions[0].ends, [(Reason::Failed, 1)].into());
        assert_eq!(position(&world, 0), [0.0, 0.0]);
    }
}

#[test]
fn named_values_are_given_by_name() {
    let brain = "
        inputs.mood.values = ['calm', 'wary', 'angry']
        targets.door.fields.state.values = ['open', 'shut', 'locked']
        actions.kick = { target = 'door', when = 'mood.wary and not target.state.open' }
    ";
    let mut world = start(
        "agents.cat = { brain = 'brain.toml', inputs.mood.start = 'wary' }
         places.door.fields.state = ['shut', 'locked']
         steps.kick = { seconds = 1, on_finish = { mood = 'angry', target.state = 'open' } }",
        brain,
    );
    let report = run_until(&mut world, 3.0);
    assert_eq!(input(&world, 0, "mood"), 2.0);
    let door = world.crowd().target("door", 0).unwrap().unwrap();
    assert_eq!(door.field_name("state"), Ok(Some("open")));
    assert_eq!(report.inputs[0].values, ["calm", "wary", "angry"]);
}

#[test]
fn a_draft_runs_a_brain_with_senses() {
    let text = "
        inputs.threat = { range = [0, 5], over = 'intruder' }
        inputs.mood.values = ['calm', 'wary']
        [targets]
        intruder = { fields.in_view = { lazy = true }, sight = { range = 9, angle = 90, when = 'target.in_view' } }
        noise = { forget = 20, fields.loud = [0, 1] }
        spot = { grid = 2, within = 8, fields.hidden = { lazy = true }, fields.gap = { range = [0, 9], over = 'intruder', min = 'distance' } }
        [actions]
        patrol.weight = 0.1
        attack = { target = 'intruder', when = 'seen', steps = ['run', 'hit'], cooldown = 20 }
        listen = { target = 'noise', steps = ['run', 'look'], consumes = true }
        hide = { target = 'spot', when = 'threat > 0 and target.hidden', steps = ['run', 'duck'], cooldown = 20 }
    ";
    let draft = Scenario::draft(&Brain::parse(text).unwrap(), "guard.toml");
    assert!(
        draft.contains("hidden = { hidden_from = \"intruder\" }"),
        "{draft}"
    );
    assert!(draft.contains("in_view = \"line_of_sight\""), "{draft}");
    let scenario = load(&[("scenario.toml", &*draft), ("guard.toml", text)]);
    let scenario = scenario.unwrap_or_else(|error| panic!("{error}"));
    let report = run_until(&mut scenario.start(&Setup::default()).unwrap(), 120.0);
    for action in &report.actions {
        assert!(
            action.ends.contains_key(&Reason::Done),
            "{action:?}\n{draft}"
        );
    }
}
