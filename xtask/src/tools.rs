//! The programs that xtask runs, and installing them into the cache on demand.

use crate::paths::cache;
use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub fn git<'a>(sh: &'a Shell, arguments: &str) -> Cmd<'a> {
    // In a Git hook, these variables would lead every command to the hook's repository.
    let git = sh.cmd("git").args(arguments.split(' ')).quiet();
    let variables = ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"];
    variables.iter().fold(git, Cmd::env_remove)
}

/// What the program prints for `--version`, or nothing if the program is missing.
pub fn version(sh: &Shell, program: impl AsRef<Path>) -> String {
    let version = sh.cmd(program).arg("--version").ignore_stderr().read();
    version.unwrap_or_default()
}

/// The cache's folder of this name. `install` fills it, unless it has done so for this version.
pub fn once(
    sh: &Shell,
    name: &str,
    version: &str,
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let _lock = lock(sh, name)?;
    let folder = cache(name);
    let installed = folder.join(".installed");
    if !sh.read_file(&installed).is_ok_and(|it| it == version) {
        sh.remove_path(&folder)?;
        install(&folder).with_context(|| format!("cannot install {name}"))?;
        sh.write_file(installed, version)?;
    }
    Ok(folder)
}

/// The cache's folder of this name, with these packages of conda-forge's in it.
pub fn conda(sh: &Shell, name: &str, packages: &str) -> Result<PathBuf> {
    once(sh, name, packages, |folder| {
        let create = cmd!(sh, "micromamba create --yes --quiet --channel conda-forge");
        let create = create.arg("--prefix").arg(folder);
        Ok(create.args(packages.split(' ')).run()?)
    })
}

/// Keeps other clones out of the cache's folder of this name, until the file is dropped.
pub fn lock(sh: &Shell, name: &str) -> Result<File> {
    let path = sh.create_dir(cache(""))?.join(format!("{name}.lock"));
    let lock = File::create(&path).and_then(|file| file.lock().map(|()| file));
    lock.with_context(|| format!("cannot lock {}", path.display()))
}
