use crate::GUARD;
use crate::user::User;
use egui::{Key, Modifiers};

#[test]
fn a_brain_and_its_world_are_made_from_nothing() {
    let mut user = User::new(&[("taken.toml", b"# mine")], &[]);
    user.press(Modifiers::COMMAND, Key::N);
    user.enter("Path", &user.path("taken.toml").to_string_lossy());
    user.sees("is there already");
    assert_eq!(user.read("taken.toml"), "# mine");
    user.enter("Path", &user.path("guard").to_string_lossy());
    assert_eq!(user.ranking(), ["idle"]);

    user.click("Targets");
    user.enter("New kind", "thief");
    user.enter("New field", "loot");
    user.enter("thief.fields.loot.to", "50");
    user.click("Actions");
    user.enter("New action", "chase");
    user.enter("chase.weight", "1");
    user.click("chase.target");
    user.click("thief");
    user.click("Add a consideration");
    user.click("Consider loot");
    user.enter("Value of thief.loot", "25");
    user.sees("chase scores 0.500");
    assert_eq!(
        user.saved(),
        r#"[inputs]

[targets.thief]
within = 20
fields.loot = [0, 50]

[actions.idle]
weight = 0.05

[actions.chase]
weight = 1
target = "thief"
consider.loot = { input = "target.loot" }
"#
    );

    user.click("File");
    user.click("New world for this brain");
    assert!(user.read("scenario.toml").contains("guard.toml"));
    user.sees("Time 0:00");
}

#[test]
fn a_rename_keeps_the_situation_and_refuses_a_name_that_is_taken() {
    let mut user = User::with_brain(GUARD);
    user.enter("Value of health", "80");
    user.click("Inputs");
    user.click("Rename the input health");
    user.enter("New name", "threat");
    user.sees("`threat` has a meaning already, in line 5 of guard.toml");
    user.enter("New name", "hit_points");
    assert_eq!(user.number("hit_points"), 80.0);
    assert_eq!(user.saved(), GUARD.replace("health", "hit_points"));
}

#[test]
fn a_rename_reaches_the_layers_and_scenarios_in_the_folder_as_one_step() {
    let layer = "include = 'guard.toml'\r\nactions.flee.weight = 3\r\n";
    let scenario =
        "agents.guard.brain = 'coward.toml'\nsteps = { fight = {}, flee = {}, patrol = {} }\n";
    let files = [
        ("guard.toml", GUARD),
        ("coward.toml", layer),
        ("scenario.toml", scenario),
    ];
    let stranger = ("other.toml", "[actions.flee]\n");
    let bytes = Vec::from_iter(
        files
            .iter()
            .chain([&stranger])
            .map(|it| (it.0, it.1.as_bytes())),
    );
    let mut user = User::new(&bytes, &["guard.toml"]);
    user.click("Action flee");
    user.click("Rename the action flee");
    user.enter("New name", "run");
    user.sees("run.weight");
    user.click("Save");
    for (name, text) in files {
        assert_eq!(user.read(name), text.replace("flee", "run"));
    }
    assert_eq!(user.read(stranger.0), stranger.1);
    user.click("Undo");
    user.click("Save");
    for (name, text) in files {
        assert_eq!(user.read(name), text);
    }
}

#[test]
fn the_running_village_follows_a_rename() {
    let mut user = User::new(&[], &[]);
    user.click("Edit");
    user.click("Inputs");
    user.click("Rename the input hunger");
    user.enter("New name", "appetite");
    let before = user.number("appetite");
    user.wait(2.0);
    assert!(user.number("appetite") > before);
    user.sees_no("no brain has");
}

#[test]
fn a_group_is_added_and_joined() {
    let mut user = User::with_brain(GUARD);
    user.click("Settings");
    user.enter("New group", "brave");
    user.click("Actions");
    user.click("Timing and targets");
    user.wait(0.3);
    user.click("fight.groups");
    user.click("brave in fight.groups");
    user.press(Modifiers::NONE, Key::Escape);
    let saved = user.saved();
    assert!(
        saved.contains("[groups]\nbrave = true\n") && saved.contains("groups = [\"brave\"]"),
        "{saved}"
    );
}
