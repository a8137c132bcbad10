//! Release builds of libraries and programs, for each system.

use super::{Os, System, inspect};
use crate::files::copy;
use crate::paths::target;
use crate::toolchains;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// Where the files in a package come from.
#[derive(PartialEq)]
pub enum Source {
    /// The Rust and the linker on the PATH, for this system alone.
    Native,
    /// Our own toolchains, for every system.
    Cross,
    /// The same for Linux, and for the others this folder, into which their `dist/libraries` were copied.
    Merge(PathBuf),
}

pub struct Builder<'a> {
    sh: &'a Shell,
    source: Source,
    /// Those that are built here.
    pub systems: Vec<&'static System>,
}

/// A shared library.
pub struct Library {
    pub system: &'static System,
    pub path: PathBuf,
}

impl Library {
    /// As a plain `cargo build` for this profile leaves it.
    pub fn local(package: &str, profile: &str) -> Result<Self> {
        let system = System::host()?;
        let path = target(profile).join(system.shared_library(package));
        Ok(Self { system, path })
    }
}

impl<'a> Builder<'a> {
    pub(super) fn new(sh: &'a Shell, source: Source) -> Result<Self> {
        let systems = match source {
            Source::Native => vec![System::host()?],
            Source::Cross => System::ALL.into(),
            Source::Merge(_) => vec![&System::LINUX, &System::LINUX_ARM],
        };
        Ok(Self {
            sh,
            source,
            systems,
        })
    }

    /// The package's shared library for each system, whether built or merged.
    pub fn libraries(&self, package: &str) -> Result<Vec<Library>> {
        let mut libraries = Vec::new();
        for system in System::ALL {
            let name = system.shared_library(package);
            let path = target("dist/libraries").join(system.name).join(&name);
            if self.systems.contains(&system) {
                self.build(system, package, &path)?;
            } else if let Source::Merge(folder) = &self.source {
                copy(self.sh, folder.join(system.name).join(name), &path, &[])?;
            } else {
                continue;
            }
            if self.source != Source::Native {
                inspect::library(self.sh, system, package, &path)?;
            }
            libraries.push(Library { system, path });
        }
        Ok(libraries)
    }

    pub fn program(&self, system: &System, package: &str, to: &Path) -> Result<()> {
        self.build(system, package, to)?;
        match self.source {
            Source::Native => Ok(()),
            _ => inspect::dependencies(self.sh, system, to),
        }
    }

    /// Builds the package, and copies to `to` the file of that name.
    pub fn build(&self, system: &System, package: &str, to: &Path) -> Result<()> {
        let name = to.file_name().context("a build makes a file")?;
        // Players then need no redistributable. A static library must use the C runtime of the
        // program that it joins, which in Unreal is the DLL.
        let has_static_runtime = System::HAS_MSVC && name != "appetite_c.lib";
        // Build scripts get the flags and the linker of this machine's own target. In a folder
        // that is shared with other settings, each build would undo the last.
        let folder = target("release-builds").join(match system {
            _ if has_static_runtime => "static-runtime",
            _ if system == System::host()? => "host",
            _ => "cross",
        });
        let mut files = Vec::new();
        for triple in system.triples {
            let mut cargo = self
                .cargo(triple, package)?
                .env("CARGO_TARGET_DIR", &folder);
            if has_static_runtime {
                cargo = cargo.env("RUSTFLAGS", "-Ctarget-feature=+crt-static");
            }
            if system.os == Os::Mac && matches!(package, "appetite-c" | "appetite-godot") {
                // A program looks for a library by its install name, which would be the path of its build.
                let library = system.shared_library(package);
                let option = format!("-Clink-arg=@rpath/{library}");
                cargo = cargo.args(["--lib", "--", "-Clink-arg=-install_name", &option]);
            }
            cargo.run()?;
            files.push(folder.join(triple).join("release").join(name));
        }
        copy(self.sh, &files[0], to, &[])?;
        if files.len() > 1 {
            let lipo = match self.source {
                Source::Native => "lipo".into(),
                _ => toolchains::llvm(self.sh)?.join("llvm-lipo"),
            };
            cmd!(self.sh, "{lipo} -create {files...} -output {to}").run()?;
        }
        Ok(())
    }

    /// The compiler that has the standard library of every system that is built.
    pub fn rustc(&self) -> Result<PathBuf> {
        match self.source {
            Source::Native => Ok("rustc".into()),
            _ => Ok(toolchains::oldest_rust(self.sh)?.join("rustc")),
        }
    }

    fn cargo(&self, triple: &str, package: &str) -> Result<Cmd<'a>> {
        let sh = self.sh;
        let arguments = format!("rustc --locked --release --package {package} --target {triple}");
        let on_path = || sh.cmd("cargo").args(arguments.split(' '));
        if self.source == Source::Native {
            return Ok(on_path());
        }
        let cargo = match package {
            // The oldest Rust is too old for the studio's toolkit.
            "appetite-studio" => on_path(),
            _ => toolchains::oldest_cargo(sh, &arguments)?,
        };
        toolchains::link_for(sh, cargo, triple)
    }
}
