//! The Godot tables of the manual's page on performance.

use super::engine::{import, program, template};
use super::{PROJECT, addon};
use crate::dist::Library;
use crate::files::{copy, empty};
use crate::paths::{root, target};
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

const BRAINS: [&str; 2] = [
    "benchmarks/brains/flat.toml",
    "engines/godot/demo/villager/villager.toml",
];

const SETTINGS: &str = r#"config_version=5
[application]
run/main_scene="res://bench/frames/bench.tscn"
"#;

const PRESET: &str = r#"[preset.0]
name="Bench"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter="*.toml"
exclude_filter=""
export_path=""
[preset.0.options]
binary_format/architecture="x86_64"
"#;

/// Measures a release build of the extension in the editor's program, and in an exported game if there is a template.
pub fn run(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --locked --release -p appetite-godot").run()?;
    let folder = target("godot/bench");
    let project = folder.join("engines/godot");
    empty(sh, &folder)?;
    // The benchmark of deciding finds its brains by their paths in the repository.
    for part in BRAINS {
        copy(sh, root().join(part), &folder.join(part), &[])?;
    }
    for part in ["addons", "bench"] {
        let source = root().join(PROJECT).join(part);
        copy(sh, source, &project.join(part), &["bin"])?;
    }
    addon::install_library(sh, &Library::local("appetite-godot", "release")?, &project)?;
    sh.write_file(project.join("project.godot"), SETTINGS)?;
    import(sh, &project)?;

    let _dir = sh.push_dir(&project);
    let godot = program();
    cmd!(sh, "{godot} --headless --fixed-fps 60").run()?;
    match template() {
        Some(template) => play_export(sh, &folder.join("bench.x86_64"), &template)?,
        None => eprintln!("Skipped the exported game: $GODOT_TEMPLATE names no release template."),
    }
    Ok(cmd!(sh, "{godot} --headless --script bench/deciding/bench.gd").run()?)
}

fn play_export(sh: &Shell, game: &Path, template: &str) -> Result<()> {
    let preset = format!("{PRESET}custom_template/release={template:?}\n");
    sh.write_file("export_presets.cfg", preset)?;
    let godot = program();
    cmd!(
        sh,
        "{godot} --headless --quiet --export-release Bench {game}"
    )
    .run()?;
    Ok(cmd!(sh, "{game} --headless --fixed-fps 60").run()?)
}
