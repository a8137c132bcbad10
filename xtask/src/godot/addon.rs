//! The addon as it ships: a zip to unpack in a project's folder.

use super::PROJECT;
use crate::dist::{Builder, Library};
use crate::files::{add_licences, copy, empty};
use crate::paths::{root, target};
use crate::tools::PYTHON;
use anyhow::{Context, Result};
use std::path::Path;
use xshell::{Shell, cmd};

/// Where the addon lies in any project.
const FOLDER: &str = "addons/appetite";

pub fn dist(sh: &Shell, builder: &Builder) -> Result<()> {
    let zip = target("dist/appetite-godot.zip");
    pack(sh, &builder.libraries("appetite-godot")?, &zip)?;
    println!("{}", zip.display());
    Ok(())
}

/// Puts the library where the `.gdextension` file has `project` load it from.
pub fn install_library(sh: &Shell, library: &Library, project: &Path) -> Result<()> {
    let extension = sh.read_file(
        root()
            .join(PROJECT)
            .join(FOLDER)
            .join("appetite.gdextension"),
    )?;
    let key = library.system.godot;
    let mut settings = extension.lines().filter_map(|line| line.split_once(" = "));
    let (_, path) = settings
        .find(|(it, _)| *it == key)
        .with_context(|| format!("the extension has no `{key}`"))?;
    let path = project.join(FOLDER).join(path.trim_matches('"'));
    copy(sh, &library.path, &path, &[])
}

pub fn pack(sh: &Shell, libraries: &[Library], zip: &Path) -> Result<()> {
    let contents = target("godot/zip");
    let addon = contents.join(FOLDER);
    empty(sh, &contents)?;
    copy(sh, format!("{PROJECT}/{FOLDER}"), &addon, &["bin"])?;
    for library in libraries {
        install_library(sh, library, &contents)?;
    }
    add_licences(sh, &addon)?;
    // Python's zip tool is the same on every system.
    Ok(cmd!(sh, "{PYTHON} -m zipfile --create {zip} {contents}/addons").run()?)
}
