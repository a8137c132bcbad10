//! The studio, driven by its widgets. It needs no display, but its window toolkit takes minutes to build.

use super::Suite;
use xshell::cmd;

pub const SUITE: Suite = Suite {
    name: "studio",
    about: "the desktop app, by its widgets; needs Rust 1.95 or later",
    packages: &["appetite-studio"],
    paths: &[],
    tools: &[],
    run: |sh| Ok(cmd!(sh, "cargo test --locked --package appetite-studio").run()?),
};
