//! The Godot addon: its style and types, its tests in headless Godot, and its zip in a new game.

use super::Suite;
use crate::files::{blame, copy, empty};
use crate::godot::engine::{godot, import};
use crate::godot::{addon, project, scratch};
use crate::shell::{cargo, python, run};
use crate::tools;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const SUITE: Suite = Suite {
    name: "godot",
    about: "the Godot addon; needs Python 3, and Godot 4.5 or later as `godot` or in $GODOT",
    run: test,
};

const GDTOOLKIT: &str = "4.5.0";

fn test() -> Result<(), String> {
    let project = project()?;
    lint(&project)?;
    // One at a time, or Cargo would merge their features and build Godot's bindings a second time.
    run(cargo("build --locked --package appetite-cli")?)?;
    run(cargo("build --locked --package appetite-godot")?)?;
    addon::install_library("debug", &project)?;
    import(&project)?;
    let check = "--script tests/check_types.gd";
    let test = "--script tests/run.gd";
    godot(&project, check, Some(" scripts checked"))?;
    godot(
        &project,
        &format!("--fixed-fps 60 {test}"),
        Some(" 0 failed"),
    )?;
    ship(&project)
}

fn lint(project: &Path) -> Result<(), String> {
    let programs = gdtoolkit()?;
    for (program, arguments) in [("gdlint", "."), ("gdformat", "--check .")] {
        eprintln!("\n$ {program} {arguments}");
        let mut command = Command::new(programs.join(program));
        command.args(arguments.split(' ')).current_dir(project);
        run(command)?;
    }
    Ok(())
}

/// Installs gdtoolkit once, and returns the folder of its programs.
fn gdtoolkit() -> Result<PathBuf, String> {
    let programs = if cfg!(windows) { "Scripts" } else { "bin" };
    let folder = tools::once(&format!("gdtoolkit-{GDTOOLKIT}"), |folder| {
        let mut venv = python();
        venv.args(["-m", "venv", "--clear"]).arg(folder);
        run(venv)?;
        let mut pip = Command::new(folder.join(programs).join("pip"));
        pip.args(["install", "--quiet", &format!("gdtoolkit=={GDTOOLKIT}")]);
        run(pip)
    })?;
    Ok(folder.join(programs))
}

/// Unpacks the zip into a small game, plays that, exports it, and plays the export.
fn ship(project: &Path) -> Result<(), String> {
    let folder = scratch()?.join("shipping");
    let (zip, game) = (folder.join("addon.zip"), folder.join("game"));
    empty(&folder)?;
    addon::pack("debug", &zip)?;
    copy(&project.join("tests/game"), &game, &[".gdignore"])?;
    // Under its true name, the editor would warn of a project within a project.
    fs::rename(game.join("project.ini"), game.join("project.godot")).map_err(blame(&game))?;
    addon::unpack(&zip, &game)?;
    import(&game)?;
    godot(&game, "--quit-after 600", Some("the project works"))?;

    // A pack holds no libraries: a whole export, which needs Godot's templates, puts them beside it.
    let export = folder.join("export");
    addon::install_library("debug", &export)?;
    godot(&game, "--export-pack Game ../export/game.pck", None)?;
    let play = "--main-pack game.pck --quit-after 600";
    godot(&export, play, Some("the export works"))
}
