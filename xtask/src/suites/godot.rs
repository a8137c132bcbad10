//! The Godot addon: its style and types, its tests in headless Godot, and its zip in a new game.

use super::{Suite, build_default_members};
use crate::dist::Library;
use crate::files::{copy, empty};
use crate::godot::engine::{self, FEATURES, godot, import};
use crate::godot::{PROJECT, addon};
use crate::paths::{root, target};
use crate::tools::{self, PYTHON};
use anyhow::Result;
use std::fs;
use std::path::Path;
use xshell::{Shell, cmd};

pub const SUITE: Suite = Suite {
    name: "godot",
    about: "the Godot addon; needs Python 3, and Godot 4.5 or later as `godot` or in $GODOT; exports a game with $GODOT_TEMPLATE",
    packages: &["appetite-cli", "appetite-godot"],
    paths: &["docs/engines/godot*.md", PROJECT, "engines/scripts"],
    tools: &["godot"],
    run: test,
};

const GDTOOLKIT: &str = "4.5.0";

fn test(sh: &Shell) -> Result<()> {
    let project = root().join(PROJECT);
    lint(sh, &project)?;
    build_default_members(sh)?;
    cmd!(sh, "cargo build --locked --package appetite-godot").run()?;
    addon::install_library(sh, &library()?, &project)?;
    import(sh, &project)?;
    let check = "--script tests/check_types.gd";
    godot(sh, &project, check, Some(" scripts checked"))?;
    let test = "--fixed-fps 60 --script tests/run.gd";
    godot(sh, &project, test, Some(" 0 failed"))?;
    // The project's settings give physics a thread of its own under this feature.
    let threaded = sh.push_env(FEATURES, "threaded_physics");
    let test = format!("{test} -- test_ready_sensors");
    godot(sh, &project, &test, Some(" 0 failed"))?;
    drop(threaded);
    play_from_zip(sh, &project)
}

fn library() -> Result<Library> {
    Library::local("appetite-godot", "debug")
}

fn lint(sh: &Shell, project: &Path) -> Result<()> {
    let bin = if cfg!(windows) { "Scripts" } else { "bin" };
    let venv = tools::once(sh, "gdtoolkit", GDTOOLKIT, |venv| {
        cmd!(sh, "{PYTHON} -m venv --clear {venv}").run()?;
        Ok(cmd!(sh, "{venv}/{bin}/pip install -q gdtoolkit=={GDTOOLKIT}").run()?)
    })?;
    let _dir = sh.push_dir(project);
    cmd!(sh, "{venv}/{bin}/gdlint .").run()?;
    Ok(cmd!(sh, "{venv}/{bin}/gdformat --check .").run()?)
}

/// Unpacks the zip into a small game, plays the game, exports it, and plays the export.
fn play_from_zip(sh: &Shell, project: &Path) -> Result<()> {
    let folder = target("godot/shipping");
    let zip = folder.join("addon.zip");
    let game = folder.join("game");
    empty(sh, &folder)?;
    addon::pack(sh, &[library()?], &zip)?;
    copy(sh, project.join("tests/game"), &game, &[".gdignore"])?;
    // Under its true name, the editor would warn of a project within a project.
    fs::rename(game.join("project.ini"), game.join("project.godot"))?;
    cmd!(sh, "{PYTHON} -m zipfile --extract {zip} {game}").run()?;
    import(sh, &game)?;
    godot(sh, &game, "--quit-after 600", Some("the project works"))?;

    let export = sh.create_dir(folder.join("export"))?;
    match engine::template() {
        Some(template) => play_export(sh, &game, &export, &template),
        None => {
            eprintln!(
                "Skipped the exported game: $GODOT_TEMPLATE names no release template. Only its pack is played."
            );
            play_pack(sh, &game, &export)
        }
    }
}

/// Exports a release, and plays it with the project out of its reach.
fn play_export(sh: &Shell, game: &Path, export: &Path, template: &str) -> Result<()> {
    let presets = game.join("export_presets.cfg");
    let options = sh.read_file(&presets)?;
    sh.write_file(
        presets,
        format!("{options}custom_template/release={template:?}\n"),
    )?;
    godot(
        sh,
        game,
        "--export-release Game ../export/game.x86_64",
        None,
    )?;
    sh.remove_path(game)?;
    let program = export.join("game.x86_64");
    engine::run(
        sh,
        &program,
        export,
        "--quit-after 600",
        Some("the release works"),
    )
}

/// Has the editor's program play the game's pack. A pack holds no libraries, so ours is put beside it.
fn play_pack(sh: &Shell, game: &Path, export: &Path) -> Result<()> {
    addon::install_library(sh, &library()?, export)?;
    godot(sh, game, "--export-pack Game ../export/game.pck", None)?;
    let play = "--main-pack game.pck --quit-after 600";
    godot(sh, export, play, Some("the pack works"))
}
