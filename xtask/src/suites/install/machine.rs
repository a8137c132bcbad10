//! A folder like a new user's: a fresh clone with nothing beside it, and no tools but Rust.

use crate::files::{copy, empty};
use crate::paths::cache;
use crate::toolchains;
use crate::tools::{self, git};
use anyhow::{Context, Result};
use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// What Rust itself needs of the system.
const LINKER: [&str; 2] = ["cc", "ld"];

/// Always in the same folder, so that Cargo can reuse the last run's work.
pub struct FreshMachine<'a> {
    sh: &'a Shell,
    _lock: File,
}

impl<'a> FreshMachine<'a> {
    pub fn prepare(sh: &'a Shell) -> Result<Self> {
        let _lock = tools::lock(sh, "install")?;
        let machine = Self { sh, _lock };
        empty(sh, &machine.path(""))?;
        machine.make_clone()?;
        machine.link_tools()?;
        Ok(machine)
    }

    pub fn path(&self, within: &str) -> PathBuf {
        cache("install/site").join(within)
    }

    /// Builds are kept between runs, so that dependencies are built once.
    pub fn builds(&self, within: &str) -> PathBuf {
        cache("install/builds").join(within)
    }

    /// Builds without optimizing, which is enough to show that no file or feature is missing.
    /// The `cross` suite runs this compiler's optimized code.
    pub fn cargo(&self, arguments: &str) -> Result<Cmd<'a>> {
        Ok(toolchains::oldest_cargo(self.sh, arguments)?
            .env("PATH", self.path("tools"))
            .env("CARGO_TARGET_DIR", self.builds("quick"))
            .env("CARGO_INCREMENTAL", "1")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"))
    }

    pub fn village(&self, appetite: &Path) -> Cmd<'a> {
        cmd!(self.sh, "{appetite} run village").env_clear()
    }

    /// Commits the tracked files as they are now to a new repository, and clones that.
    fn make_clone(&self) -> Result<()> {
        let sh = self.sh;
        let origin = self.path("origin");
        for file in git(sh, "ls-files -z").read()?.split_terminator('\0') {
            copy(sh, file, &origin.join(file), &[])?;
        }
        let _dir = sh.push_dir(origin);
        git(sh, "init --quiet").run()?;
        git(sh, "add --all --force").run()?;
        let author = "-c user.name=xtask -c user.email=xtask@localhost -c commit.gpgsign=false";
        git(sh, &format!("{author} commit --quiet --message=Copy")).run()?;
        Ok(git(sh, "clone --quiet . ../clone").run()?)
    }

    fn link_tools(&self) -> Result<()> {
        let rust = toolchains::oldest_rust(self.sh)?;
        let mut programs = Vec::from(["cargo", "rustc", "rustdoc"].map(|name| rust.join(name)));
        let path = env::var_os("PATH").unwrap_or_default();
        for name in LINKER {
            let mut places = env::split_paths(&path).map(|folder| folder.join(name));
            let program = places.find(|place| place.is_file());
            programs.push(program.context(format!("there is no `{name}` on the PATH"))?);
        }
        let tools = self.sh.create_dir(self.path("tools"))?;
        Ok(cmd!(self.sh, "ln -s {programs...} {tools}").quiet().run()?)
    }
}
