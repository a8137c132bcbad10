//! The steps of making a package that xshell lacks.

use crate::dist::{Os, System};
use crate::tools::PYTHON;
use anyhow::{Context, Result};
use std::path::Path;
use xshell::{Shell, cmd};

pub const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Makes the folder, or empties it.
pub fn empty(sh: &Shell, folder: &Path) -> Result<()> {
    sh.remove_path(folder)?;
    sh.create_dir(folder)?;
    Ok(())
}

/// Copies a file or a whole folder, leaving out whatever has a name in `except`.
pub fn copy(sh: &Shell, from: impl AsRef<Path>, to: &Path, except: &[&str]) -> Result<()> {
    let from = sh.current_dir().join(from);
    if !from.is_dir() {
        // Writing over a library in place would crash an editor that has it loaded.
        sh.remove_path(to)?;
        sh.create_dir(to.parent().context("a copy needs a folder")?)?;
        return Ok(sh.copy_file(from, to)?);
    }
    for entry in sh.read_dir(from)? {
        let name = entry.file_name().unwrap_or_default();
        if !except.iter().any(|&unwanted| name == unwanted) {
            copy(sh, &entry, &to.join(name), except)?;
        }
    }
    Ok(())
}

pub fn add_licences(sh: &Shell, package: &Path) -> xshell::Result<()> {
    let add = |licence| sh.copy_file(licence, package.join(licence));
    LICENCES.into_iter().try_for_each(add)
}

/// Packs a folder into the system's usual kind of archive, beside it, and prints the archive's path.
pub fn archive(sh: &Shell, system: &System, folder: &Path) -> Result<()> {
    // Python's tools are the same on every system.
    let (tool, extension) = match system.os {
        Os::Windows => ("zipfile", "zip"),
        _ => ("tarfile", "tar.gz"),
    };
    let name = folder.file_name().unwrap_or_default();
    let _dir = sh.push_dir(folder.parent().unwrap_or(folder));
    cmd!(sh, "{PYTHON} -m {tool} --create {name}.{extension} {name}").run()?;
    println!("{}.{extension}", folder.display());
    Ok(())
}
