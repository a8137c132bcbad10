//! The addon as it ships: a zip to unpack in a project's folder.

use super::{project, scratch};
use crate::files::{copy, empty};
use crate::shell::{cargo, python, root, run, target};
use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::Path;

/// Where the addon lies in any project.
const FOLDER: &str = "addons/appetite";

/// Makes the zip for this system.
pub fn dist() -> Result<(), String> {
    run(cargo("build --locked --release --package appetite-godot")?)?;
    let zip = target()?.join(format!("dist/appetite-godot-{OS}-{ARCH}.zip"));
    pack("release", &zip)?;
    println!("{}", zip.display());
    Ok(())
}

/// Puts the library that Cargo built for `profile` where `project` loads it from.
pub fn install_library(profile: &str, project: &Path) -> Result<(), String> {
    let name = format!("{DLL_PREFIX}appetite_godot{DLL_SUFFIX}");
    let built = target()?.join(profile).join(&name);
    copy(&built, &project.join(FOLDER).join("bin").join(name), &[])
}

pub fn pack(profile: &str, zip: &Path) -> Result<(), String> {
    let contents = scratch()?.join("zip");
    let addon = contents.join(FOLDER);
    empty(&contents)?;
    copy(&project()?.join(FOLDER), &addon, &["bin"])?;
    install_library(profile, &contents)?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        copy(&root()?.join(licence), &addon.join(licence), &[])?;
    }
    let packed = contents.join("addon.zip");
    zipfile("--create", &packed, &contents.join("addons"))?;
    copy(&packed, zip, &[])
}

pub fn unpack(zip: &Path, project: &Path) -> Result<(), String> {
    zipfile("--extract", zip, project)
}

/// Python's, which is the same on every system.
fn zipfile(verb: &str, zip: &Path, folder: &Path) -> Result<(), String> {
    let mut python = python();
    python.args(["-m", "zipfile", verb]).args([zip, folder]);
    run(python)
}
