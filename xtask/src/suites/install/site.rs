//! A folder like a new user's: a fresh clone with nothing beside it, and no tools but Rust.

use crate::files::{copy, empty};
use crate::shell::{cache, git, root, run};
use crate::{oldest_rust, tools};
use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What Rust itself needs of the system.
const LINKER: [&str; 2] = ["cc", "ld"];

pub struct Site {
    folder: PathBuf,
    /// Outlives the site, so that dependencies are built once.
    builds: PathBuf,
    _lock: File,
}

impl Site {
    /// It is always in one place, or Cargo would keep a build of our crates for each.
    pub fn open() -> Result<Self, String> {
        let site = Self {
            _lock: tools::lock("install")?,
            folder: cache()?.join("install/site"),
            builds: cache()?.join("install/builds"),
        };
        empty(&site.folder)?;
        site.make_origin()?;
        git(&site.folder, "clone --quiet origin clone")?;
        site.link_tools()?;
        Ok(site)
    }

    pub fn path(&self, within: &str) -> PathBuf {
        self.folder.join(within)
    }

    pub fn cargo(&self, arguments: &str) -> Result<Command, String> {
        eprintln!("\n$ cargo {arguments}");
        let mut cargo = oldest_rust::cargo(arguments)?;
        cargo
            .current_dir(&self.folder)
            .env("PATH", self.path("tools"))
            .env("CARGO_TARGET_DIR", &self.builds);
        Ok(cargo)
    }

    /// For builds that only have to show that no file is missing.
    pub fn quick_cargo(&self, arguments: &str) -> Result<Command, String> {
        let mut cargo = self.cargo(arguments)?;
        cargo
            .env("CARGO_TARGET_DIR", self.quick_builds())
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
            .env("CARGO_PROFILE_DEV_DEBUG", "false");
        Ok(cargo)
    }

    pub fn quick_builds(&self) -> PathBuf {
        self.builds.join("quick")
    }

    pub fn village(&self, appetite: &Path) -> Command {
        eprintln!("\n$ appetite run village");
        let mut command = Command::new(appetite);
        command.args(["run", "village"]).current_dir(&self.folder);
        command.env_clear();
        command
    }

    /// A repository of the tracked files as they are now, committed or not.
    fn make_origin(&self) -> Result<(), String> {
        let root = root()?;
        let origin = self.path("origin");
        for file in git(&root, "ls-files -z")?.split_terminator('\0') {
            copy(&root.join(file), &origin.join(file), &[])?;
        }
        git(&origin, "init --quiet")?;
        git(&origin, "add --all --force")?;
        let author = "-c user.name=xtask -c user.email=xtask@localhost -c commit.gpgsign=false";
        git(&origin, &format!("{author} commit --quiet --message=Copy")).map(drop)
    }

    fn link_tools(&self) -> Result<(), String> {
        let tools = self.path("tools");
        let rust = oldest_rust::programs()?;
        empty(&tools)?;
        let mut link = Command::new("ln");
        link.arg("-s");
        link.args(["cargo", "rustc", "rustdoc"].map(|name| rust.join(name)));
        let path = env::var_os("PATH").unwrap_or_default();
        for name in LINKER {
            let mut places = env::split_paths(&path).map(|folder| folder.join(name));
            let program = places.find(|place| place.is_file());
            link.arg(program.ok_or(format!("there is no `{name}` on the PATH"))?);
        }
        link.arg(&tools);
        run(link)
    }
}
