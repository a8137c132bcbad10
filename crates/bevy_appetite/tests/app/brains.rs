//! Brains as files that Bevy loads and watches.

use crate::log::Log;
use crate::*;
use bevy_asset::io::Reader;
use bevy_asset::processor::{AssetProcessor, FileTransactionLogFactory};
use bevy_asset::{AssetLoader, LoadContext};
use bevy_reflect::TypePath;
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

/// Loads from `imported`, which Bevy's processor, if it is on, fills from `assets`.
fn processed_assets(folder: &TempDir, has_processor: bool) -> AssetPlugin {
    let path = |name| folder.path().join(name).to_str().unwrap().into();
    AssetPlugin {
        mode: AssetMode::Processed,
        file_path: path("assets"),
        processed_file_path: path("imported"),
        use_asset_processor_override: Some(has_processor),
        watch_for_changes_override: Some(has_processor),
        ..Default::default()
    }
}

/// By default the processor's log would be written beside the crate.
fn keep_log_in(folder: &TempDir, app: &App) {
    let file_path = folder.path().join("log");
    let log = Box::new(FileTransactionLogFactory { file_path });
    let processor = app.world().resource::<AssetProcessor>();
    processor.data().set_log_factory(log).unwrap();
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
        [
            count("unknown key `wieght`"),
            count("the old brain runs on")
        ],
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

#[test]
fn a_brain_is_mended_when_its_missing_include_is_written_or_moved_there() {
    let log = Log::of_all_tests();
    let folder = TempDir::new().unwrap();
    write(&folder, "owl.toml", "include = 'night.toml'");
    write(&folder, "misnamed/hunt.toml", "[actions.hunt]");
    let mut app = game_in(&folder);
    let brain = load(&app, "owl.toml");
    forager(&mut app, &brain);
    wait(&mut app, |_, _| log.count("owl.toml:1") > 0);
    assert_eq!(String::from_iter((0..20).map(|_| update(&mut app))), "");
    assert_eq!(log.count("owl.toml:1"), 1);

    write(&folder, "night.toml", "include = 'prey/hunt.toml'");
    wait(&mut app, |_, _| log.count("night.toml:1") > 0);
    fs::rename(folder.path().join("misnamed"), folder.path().join("prey")).unwrap();
    assert_eq!(news(&mut app), "start hunt");
}

#[test]
fn brains_that_include_each_other_are_reported_and_can_be_mended() {
    let log = Log::of_all_tests();
    let folder = TempDir::new().unwrap();
    write(&folder, "hen.toml", "include = 'egg.toml'");
    write(&folder, "egg.toml", "[actions.hatch]");
    let mut app = game_in(&folder);
    let [hen, egg] = ["hen.toml", "egg.toml"].map(|path| load(&app, path));
    forager(&mut app, &hen);
    assert_eq!(news(&mut app), "start hatch");

    write(&folder, "egg.toml", "include = 'hen.toml'");
    wait(&mut app, |_, _| {
        log.count("hen.toml:1") > 0 && log.count("egg.toml:1") > 0
    });
    for action in ["cluck", "roost"] {
        write(&folder, "hen.toml", format!("[actions.{action}]"));
        wait(&mut app, |app, _| {
            let asset = app.world().resource::<Assets<BrainAsset>>().get(&egg);
            asset
                .unwrap()
                .brain()
                .is_ok_and(|it| it.action(action).is_some())
        });
    }
}

#[test]
fn plain_toml_brains_and_includes_are_processed_and_shipped() {
    let log = Log::of_all_tests();
    let folder = TempDir::new().unwrap();
    write(&folder, "assets/ai/fox.toml", "include = 'den.toml'");
    write(&folder, "assets/ai/den.toml", "[actions.dig]");
    write(&folder, "assets/ai/volume.toml", "music = 3");
    write(&folder, "assets/ai/hare.toml", "actions.hop.height = 1");
    let mut app = game_with(AppetitePlugin::default(), processed_assets(&folder, true));
    keep_log_in(&folder, &app);
    let all = app.world().resource::<AssetServer>().load_folder("ai");
    let brain = load(&app, "ai/fox.toml");
    forager(&mut app, &brain);
    assert_eq!(news(&mut app), "start dig");
    wait(&mut app, |app, _| {
        let server = app.world().resource::<AssetServer>();
        server.is_loaded_with_dependencies(&all)
    });

    // Only an agent shows which of these two was meant to be a brain.
    let hare = load(&app, "ai/hare.toml");
    forager(&mut app, &hare);
    update(&mut app);
    update(&mut app);
    let reports = ["volume.toml:1", "hare.toml:1"].map(|place| log.count(place));
    assert_eq!(reports, [0, 1]);

    let mut shipped = game_with(AppetitePlugin::default(), processed_assets(&folder, false));
    let brain = load(&shipped, "ai/fox.toml");
    forager(&mut shipped, &brain);
    assert_eq!(news(&mut shipped), "start dig");
}

#[derive(Asset, TypePath, Default)]
struct Settings;

impl AssetLoader for Settings {
    type Asset = Self;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<Self> {
        Ok(Self)
    }

    fn extensions(&self) -> &[&str] {
        &["toml"]
    }
}

#[test]
fn a_games_own_loader_keeps_plain_toml_whichever_is_added_first() {
    for is_first in [true, false] {
        let folder = TempDir::new().unwrap();
        write(&folder, "assets/settings.toml", "music = 3");
        let mut app = App::new();
        let assets = processed_assets(&folder, true);
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets))
            .init_resource::<Story>()
            .init_asset::<Settings>();
        keep_log_in(&folder, &app);
        match is_first {
            true => app
                .init_asset_loader::<Settings>()
                .add_plugins(AppetitePlugin::default()),
            false => app
                .add_plugins(AppetitePlugin::default())
                .init_asset_loader::<Settings>(),
        };
        let server = app.world().resource::<AssetServer>().clone();
        let settings = server.load::<Settings>("settings.toml");
        wait(&mut app, |_, _| !server.load_state(&settings).is_loading());
        assert!(server.is_loaded(&settings));
    }
}
