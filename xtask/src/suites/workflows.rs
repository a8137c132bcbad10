//! The GitHub workflows and the shell scripts. They are linted, and not run.

use super::Suite;
use crate::tools;
use anyhow::Result;
use xshell::{Shell, cmd};

pub const SUITE: Suite = Suite {
    name: "workflows",
    about: "lints the GitHub workflows and the shell scripts; needs micromamba",
    packages: &[],
    paths: &[".ci", ".github", "fuzz/run"],
    tools: &[],
    run: test,
};

const SCRIPTS: &[&str] = &[
    ".ci/run",
    "fuzz/run",
    "xtask/tools/install-godot",
    "xtask/tools/install-godot-template",
];

fn test(sh: &Shell) -> Result<()> {
    let bin = tools::conda(sh, "linters", "actionlint shellcheck")?.join("bin");
    cmd!(sh, "{bin}/actionlint -shellcheck {bin}/shellcheck").run()?;
    Ok(cmd!(sh, "{bin}/shellcheck {SCRIPTS...}").run()?)
}
