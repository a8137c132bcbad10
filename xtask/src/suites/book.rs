//! The manual as a site, and its links.

use super::Suite;
use crate::paths::target;
use crate::tools::{conda, git, version};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use xshell::{Shell, cmd};

pub const SUITE: Suite = Suite {
    name: "book",
    about: "the manual's site, and the links of every page; needs mdBook and lychee, or micromamba",
    packages: &[],
    paths: &["."],
    tools: &["lychee", "mdbook"],
    run: test,
};

/// Builds the site, and prints where it opens.
pub fn build(sh: &Shell) -> Result<()> {
    let mdbook = sh.cmd(program(sh, "mdbook", "0.5")?);
    mdbook
        .args(["build", "--dest-dir"])
        .arg(target("book"))
        .run()?;
    println!("{}", target("book/index.html").display());
    Ok(())
}

fn test(sh: &Shell) -> Result<()> {
    build(sh)?;
    let files = git(sh, "ls-files --cached --others --exclude-standard *.md").read()?;
    let mut pages = Vec::from_iter(files.lines().map(PathBuf::from));
    // Both forms are checked, since a link that leaves `docs` works only in the Markdown.
    let in_book = files.lines().filter_map(|it| it.strip_prefix("docs/"));
    for page in in_book.filter(|it| *it != "SUMMARY.md") {
        let built = target("book")
            .join(page.replace("README", "index"))
            .with_extension("html");
        ensure!(built.exists(), "docs/SUMMARY.md does not list {page}");
        pages.push(built);
    }
    let lychee = program(sh, "lychee", "0")?;
    Ok(cmd!(
        sh,
        "{lychee} --offline --include-fragments --no-progress {pages...}"
    )
    .quiet()
    .run()?)
}

/// From the PATH, or else conda-forge's.
fn program(sh: &Shell, name: &str, release: &str) -> Result<PathBuf> {
    match version(sh, name).is_empty() {
        true => Ok(conda(sh, name, &format!("{name}={release}"))?
            .join("bin")
            .join(name)),
        false => Ok(name.into()),
    }
}
