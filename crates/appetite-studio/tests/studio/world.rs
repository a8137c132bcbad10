use crate::user::User;
use appetite_sandbox::Demo;

const BRAIN: &str =
    "inputs.tired = [0, 1]\nactions.rest.consider.tired = 'rising'\nactions.wander.weight = 0.5\n";
const SCENARIO: &str = "noun = 'cat'
map = [20, 20]
agents.cat = { brain = 'cat.toml', count = 2, at = [[-5, 5], [-5, 5]] }
steps = { rest = {}, wander = { wander = 1 } }
";

fn paused_village() -> User {
    let mut user = User::new(&[], &[]);
    user.click("Pause");
    user.click("Restart");
    user
}

fn steps(user: &mut User, count: usize) {
    (0..count).for_each(|_| user.click("Step"));
}

fn seconds(user: &User) -> f32 {
    user.sees("Time 0:")["Time 0:".len()..].parse().unwrap()
}

#[test]
fn it_opens_on_the_running_village_and_obeys_the_transport() {
    let mut user = User::new(&[], &[]);
    user.sees("The village");
    user.wait(1.0);
    assert!(seconds(&user) >= 1.0);
    user.click("Pause");
    let paused = seconds(&user);
    user.wait(1.0);
    assert_eq!(seconds(&user), paused);
    steps(&mut user, 2);
    assert!((seconds(&user) - paused - 0.2).abs() < 1e-3);

    user.click("Speed");
    user.click("5×");
    user.click("Play");
    user.wait(1.0);
    assert!(
        (4.5..6.5).contains(&(seconds(&user) - paused)),
        "{}",
        seconds(&user)
    );
}

#[test]
fn the_seed_decides_the_run() {
    let mut user = paused_village();
    let first = user.number("hunger");
    user.enter("Seed", "7");
    assert_ne!(user.number("hunger"), first);
    user.enter("Seed", "0");
    assert_eq!(user.number("hunger"), first);
    user.enter("Agents", "500");
    user.sees("work 4");
}

#[test]
fn explanations_call_a_target_what_the_map_calls_it() {
    let mut user = paused_village();
    user.enter("Value of hunger", "100");
    steps(&mut user, 3);
    for view in ["World", "Timeline"] {
        user.click(view);
        user.sees("eat (bakery)");
        user.sees("bakery: ");
        user.sees_no("(food ");
    }
}

#[test]
fn a_selected_agent_takes_new_inputs() {
    let mut user = paused_village();
    user.click("villager 3: work");
    user.sees("Villager 3");
    user.enter("Value of hunger", "100");
    assert_eq!(user.ranking()[0], "eat");
    steps(&mut user, 3);
    user.sees("villager 3: eat");
    user.sees_no("You are holding");

    // The world works this one out anew on each tick.
    user.enter("Value of threat", "0.9");
    steps(&mut user, 3);
    user.sees("villager 3: flee");
    user.click("Let go of threat");
    steps(&mut user, 1);
    assert!(user.number("threat") < 0.9);
}

#[test]
fn a_value_can_be_typed_while_the_world_changes_it() {
    let mut user = User::new(&[], &[]);
    user.enter("Value of fatigue", "77.00000000");
    assert!((user.number("fatigue") - 77.0).abs() < 1.0);
}

#[test]
fn the_threat_can_be_dragged_at_an_agent() {
    let mut user = paused_village();
    user.drag(
        user.rect("wolf").center(),
        user.rect("villager 0: work").center(),
    );
    assert!(user.number("threat") > 0.9);
    steps(&mut user, 3);
    user.sees("villager 0: flee");
}

#[test]
fn an_edit_acts_at_once_and_outlasts_a_restart() {
    let mut user = paused_village();
    user.click("Edit idle");
    user.enter("idle.weight", "2");
    steps(&mut user, 1);
    user.sees("idle 8");
    user.click("Restart");
    user.sees("idle 8");

    user.enter("New action", "dance");
    user.enter("dance.weight", "5");
    steps(&mut user, 1);
    user.sees("dance 8");
}

#[test]
fn an_edit_that_the_world_cannot_serve_is_explained() {
    let mut user = User::new(&[], &["household"]);
    user.click("Pause");
    user.click(&format!("Edit {}", user.ranking()[0]));
    user.enter("New action", "fly");
    user.sees("since the world has no step `fly`");
    user.click("Remove the action fly");
    user.sees_no("the world has no step");
}

#[test]
fn another_brain_can_take_over() {
    let mut user = paused_village();
    user.enter("Value of hunger", "40");
    user.enter("Value of money", "10");
    assert_eq!(user.ranking()[0], "work");
    user.click("Brain to edit");
    user.click("grazer.toml");
    user.click("Try it in the place of villager");
    assert_eq!(user.ranking()[0], "eat");
}

#[test]
fn every_demo_runs_in_every_view_and_takes_an_edit() {
    let mut user = User::new(&[], &[]);
    for demo in Demo::ALL {
        user.click("Demos");
        user.click(demo.name());
        user.wait(0.5);
        user.click("Pause");
        let action = user.ranking().remove(0);
        user.click(&format!("Edit {action}"));
        user.enter(&format!("{action}.weight"), "0");
        user.sees(&format!("{action} scores 0.000"));
        user.click("Play");
        for view in ["Timeline", "Brain", "World"] {
            user.click(view);
            user.wait(0.2);
            assert!(user.ranking().contains(&action));
        }
        user.sees_no("has stopped");
        user.sees_no("parts from");
    }
}

#[test]
fn a_scenario_follows_its_files_and_waits_while_they_are_broken() {
    let broken = BRAIN.replace("rising", "risin");
    let files = [
        ("scenario.toml", SCENARIO.as_bytes()),
        ("cat.toml", broken.as_bytes()),
    ];
    let mut user = User::new(&files, &["scenario.toml"]);
    user.sees("The world cannot start");
    user.sees("cat.toml, line 2");
    user.write("cat.toml", BRAIN);
    user.sees("wander 2");
    user.write("scenario.toml", SCENARIO.replace("count = 2", "count = 3"));
    user.sees("wander 3");
    user.write("scenario.toml", SCENARIO.replace("count", "cuont"));
    user.sees("scenario.toml, line 3");
    user.sees("wander 3");
}

#[test]
fn a_restart_begins_with_the_edited_defaults() {
    let files = [
        ("scenario.toml", SCENARIO.as_bytes()),
        ("cat.toml", BRAIN.as_bytes()),
    ];
    let mut user = User::new(&files, &["scenario.toml"]);
    user.click("Edit");
    user.click("Inputs");
    user.enter("tired.default", "0.75");
    assert_eq!(user.number("tired"), 0.0);
    user.click("Restart");
    assert_eq!(user.number("tired"), 0.75);
}

#[test]
fn a_choice_that_rests_on_a_cooldown_is_expected_with_it() {
    let brain = BRAIN.replace(
        "weight = 0.5",
        "weight = 0.5\nactions.rest.cooldown = 60\nactions.rest.until = 'elapsed > 0.1'",
    );
    let files = [
        ("scenario.toml", SCENARIO.as_bytes()),
        ("cat.toml", brain.as_bytes()),
    ];
    let mut user = User::new(&files, &["scenario.toml"]);
    user.enter("Value of tired", "1");
    user.wait(1.0);
    user.sees("its cooldown of 60 s has");
    user.click("Expect this");
    user.sees("chooses wander: proved");
    user.click("Save");
    assert!(user.read("cat.toml").contains("since"));
}
