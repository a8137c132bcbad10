//! The Bevy plugin. It needs only Rust, but Bevy takes minutes to build.

use super::{Suite, guide};
use xshell::cmd;

pub const SUITE: Suite = Suite {
    name: "bevy",
    about: "the Bevy plugin, on a headless app; needs Rust 1.95 or later",
    packages: &["bevy_appetite"],
    paths: &["docs/engines/bevy.md", "engines/scripts"],
    tools: &[],
    run: |sh| {
        guide::check(sh, "docs/engines/bevy.md", &["rust", "toml"], GUIDE_CODE)?;
        // The tests take seconds, and optimizing Bevy takes minutes.
        let _quick = sh.push_env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
        let _small = sh.push_env("CARGO_PROFILE_DEV_DEBUG", "false");
        cmd!(sh, "cargo test --locked -p bevy_appetite").run()?;
        Ok(cmd!(sh, "cargo run --locked -p bevy_appetite --example thirsty").run()?)
    },
};

const GUIDE_CODE: &[&str] = &[
    "crates/bevy_appetite/assets/thirsty.brain.toml",
    "crates/bevy_appetite/examples/thirsty.rs",
    "crates/bevy_appetite/tests/app/guide.rs",
];
