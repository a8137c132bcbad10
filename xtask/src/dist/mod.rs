//! `cargo xtask dist`: the packages that users download.

mod build;
pub mod inspect;
mod programs;
mod system;

pub use build::{Builder, Library};
pub use system::{Os, System};

use crate::{c, godot, suites, usage};
use anyhow::{Result, bail};
use build::Source;
use xshell::Shell;

type Package = (&'static str, fn(&Shell, &Builder) -> Result<()>);

/// With no name, `dist` makes them all.
const PACKAGES: &[Package] = &[
    ("godot", godot::addon::dist),
    ("c", c::package::dist),
    ("dotnet", suites::dotnet::dist),
    ("programs", programs::dist),
];

pub fn run(sh: &Shell, arguments: &[&str]) -> Result<()> {
    let can_cross_compile = System::host()? == &System::LINUX;
    let (source, names) = match arguments {
        ["--native", names @ ..] => (Source::Native, names),
        ["--merge", ..] if !can_cross_compile => bail!("--merge needs Linux on x86-64"),
        ["--merge", folder, names @ ..] => (Source::Merge(sh.current_dir().join(folder)), names),
        names if can_cross_compile => (Source::Cross, names),
        names => (Source::Native, names),
    };
    let is_known = |name: &str| PACKAGES.iter().any(|(known, _)| name == *known);
    if let Some(name) = names.iter().find(|name| !is_known(name)) {
        bail!("there is no package `{name}`\n\n{}", usage());
    }
    let builder = Builder::new(sh, source)?;
    PACKAGES
        .iter()
        .filter(|(name, _)| names.is_empty() || names.contains(name))
        .try_for_each(|(_, make)| make(sh, &builder))
}
