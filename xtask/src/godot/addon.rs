//! The addon as it ships: a zip to unpack in a project's folder.

use super::PROJECT;
use crate::c::shared_library;
use crate::files::{add_licences, copy, empty};
use crate::paths::target;
use crate::tools::PYTHON;
use anyhow::Result;
use std::env::consts::{ARCH, OS};
use std::path::Path;
use xshell::{Shell, cmd};

/// Where the addon lies in any project.
const FOLDER: &str = "addons/appetite";

/// Makes the zip for this system.
pub fn dist(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --locked --release -p appetite-godot").run()?;
    let folder = sh.create_dir(target("dist"))?;
    let zip = folder.join(format!("appetite-godot-{OS}-{ARCH}.zip"));
    pack(sh, "release", &zip)?;
    println!("{}", zip.display());
    Ok(())
}

/// Puts the library that Cargo built for `profile` where `project` loads it from.
pub fn install_library(sh: &Shell, profile: &str, project: &Path) -> Result<()> {
    let name = shared_library("appetite_godot");
    let built = target(profile).join(&name);
    copy(sh, built, &project.join(FOLDER).join("bin").join(name), &[])
}

pub fn pack(sh: &Shell, profile: &str, zip: &Path) -> Result<()> {
    let contents = target("godot/zip");
    let addon = contents.join(FOLDER);
    empty(sh, &contents)?;
    copy(sh, format!("{PROJECT}/{FOLDER}"), &addon, &["bin"])?;
    install_library(sh, profile, &contents)?;
    add_licences(sh, &addon)?;
    // Python's zip tool is the same on every system.
    Ok(cmd!(sh, "{PYTHON} -m zipfile --create {zip} {contents}/addons").run()?)
}
