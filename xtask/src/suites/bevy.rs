//! The Bevy plugin. It needs only Rust, but Bevy takes minutes to build.

use super::Suite;
use crate::shell::{cargo, root, run};
use std::fs;

pub const SUITE: Suite = Suite {
    name: "bevy",
    about: "the Bevy plugin, on a headless app; needs Rust 1.95 or later",
    run: || {
        check_guide()?;
        run(cargo("test --locked --package bevy_appetite")?)?;
        run(cargo(
            "run --locked --package bevy_appetite --example thirsty",
        )?)
    },
};

/// The guide's code must stand, word for word, in files that are built and run.
fn check_guide() -> Result<(), String> {
    let read = |path: &str| {
        fs::read_to_string(root()?.join(path))
            .map_err(|cause| format!("cannot read {path}: {cause}"))
    };
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let mut tested = String::new();
    for file in [
        "assets/thirsty.toml",
        "examples/thirsty.rs",
        "tests/app/guide.rs",
    ] {
        tested += &words(&read(&format!("crates/bevy_appetite/{file}"))?);
    }
    let guide = read("docs/bevy.md")?;
    let blocks = guide.split("```").filter_map(|block| {
        block
            .strip_prefix("rust")
            .or_else(|| block.strip_prefix("toml"))
    });
    let mut pieces = blocks.flat_map(|block| block.split("\n\n"));
    match pieces.find(|piece| !tested.contains(&words(piece))) {
        Some(piece) => Err(format!("no test runs this part of docs/bevy.md:\n{piece}")),
        None => Ok(()),
    }
}
