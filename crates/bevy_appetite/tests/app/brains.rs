//! Brains as files that Bevy loads and watches.

use crate::log::Log;
use crate::*;
use std::fs;
use tempfile::TempDir;

fn game_in(folder: &TempDir) -> App {
    let file_path = folder.path().to_str().unwrap().into();
    game_with(
        AppetitePlugin::default(),
        AssetPlugin {
            file_path,
            watch_for_changes_override: Some(true),
            ..Default::default()
        },
    )
}

fn write(folder: &TempDir, file: &str, text: impl AsRef<[u8]>) {
    let path = folder.path().join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn load(app: &App, path: &'static str) -> Handle<BrainAsset> {
    app.world().resource::<AssetServer>().load(path)
}

/// Gives all that was heard meanwhile. The limit is only so that a test fails, and does not hang.
fn wait(app: &mut App, is_over: impl Fn(&App, &str) -> bool) -> String {
    let mut story = String::new();
    for _ in 0..6_000 {
        story += &update(app);
        if is_over(app, &story) {
            return story;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened: {story}")
}

fn news(app: &mut App) -> String {
    wait(app, |_, story| !story.is_empty())
}

#[test]
fn an_agent_and_a_target_wait_for_the_brain_and_an_edited_include_is_reloaded() {
    let folder = TempDir::new().unwrap();
    write(&folder, "base.toml", FORAGER);
    write(&folder, "ai/cook.toml", "include = '../base.toml'");
    let mut app = game_in(&folder);
    food(&mut app, 1.0);
    let agent = forager(&mut app, &Handle::default());
    assert_eq!(update(&mut app), "");
    app.world_mut().get_mut::<Agent>(agent).unwrap().brain = load(&app, "ai/cook.toml");
    assert_eq!(news(&mut app), "start walk");
    write(
        &folder,
        "base.toml",
        FORAGER.replace("weight = 0.1", "weight = 9"),
    );
    assert_eq!(news(&mut app), "end eat outscored, start idle");
}

#[test]
fn a_broken_brain_is_reported_once_and_the_old_one_runs_on() {
    let log = Log::of_all_tests();
    let folder = TempDir::new().unwrap();
    let count = |part| log.count(part);

    write(&folder, "part.toml", "actions.nap.wieght = 1");
    write(&folder, "cat.toml", "include = 'part.toml'");
    let mut app = game_in(&folder);
    let brain = load(&app, "cat.toml");
    let [first, _] = [0; 2].map(|_| forager(&mut app, &brain));
    wait(&mut app, |_, _| count("part.toml:1:13") > 0);
    assert_eq!(String::from_iter((0..5).map(|_| update(&mut app))), "");

    write(&folder, "part.toml", "[actions.nap]");
    assert_eq!(news(&mut app), "start nap, start nap");
    write(&folder, "part.toml", "[actions.nap");
    assert_eq!(
        wait(&mut app, |_, _| count("the old brain runs on") > 0),
        ""
    );
    assert!(app.world().get::<Running>(first).is_some());
    assert_eq!(
        [count("agents wait"), count("the old brain runs on")],
        [1, 1]
    );
}

#[test]
fn two_files_of_one_name_are_two_brains_and_an_agent_can_swap() {
    let folder = TempDir::new().unwrap();
    write(&folder, "cat/brain.toml", "[actions.purr]");
    write(&folder, "dog/brain.toml", "[actions.bark]");
    let mut app = game_in(&folder);
    let [cat, dog] = ["cat/brain.toml", "dog/brain.toml"].map(|path| load(&app, path));
    let agent = forager(&mut app, &cat);
    assert_eq!(news(&mut app), "start purr");
    app.world_mut().entity_mut(agent).insert(Agent::new(dog));
    assert_eq!(news(&mut app), "end purr reloaded, start bark");
}

#[test]
fn a_brain_and_its_include_may_be_saved_as_windows_does() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let folder = TempDir::new().unwrap();
        let part = "\u{feff}# Café\r\n[actions.nap]\r\nsteps = ['yawn']\r\n";
        write(&folder, "part.toml", encode(part));
        write(
            &folder,
            "cat.toml",
            encode("\u{feff}include = 'part.toml'\r\n"),
        );
        let mut app = game_in(&folder);
        let brain = load(&app, "cat.toml");
        forager(&mut app, &brain);
        assert_eq!(news(&mut app), "start yawn");
    }
}

#[test]
fn brains_of_one_name_are_numbered_and_a_dropped_number_is_used_again() {
    let mut app = game();
    let add = |app: &mut App, name: &str, action: &str| {
        let handle = brain(app, &format!("name = '{name}'\n[actions.{action}]"));
        update(app);
        handle
    };
    let _third = add(&mut app, "cat 3", "purr");
    let _first = add(&mut app, "cat", "nap");
    let second = add(&mut app, "cat", "hunt");
    let _fourth = add(&mut app, "cat", "climb");
    drop(second);
    update(&mut app);
    let _second = add(&mut app, "cat", "hiss");
    let appetite = appetite(&mut app);
    let action = |name| {
        appetite
            .crowd()
            .brain(name)
            .unwrap()
            .actions()
            .next()
            .unwrap()
            .name()
    };
    assert_eq!(
        ["cat", "cat 2", "cat 3", "cat 4"].map(action),
        ["nap", "hiss", "purr", "climb"]
    );
}
