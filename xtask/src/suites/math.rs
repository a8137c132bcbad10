//! The tests that try every `f32`, which `cargo test` ignores because they take minutes.

use super::Suite;
use anyhow::{Result, ensure};
use std::thread;
use xshell::{Shell, cmd};

pub const SUITE: Suite = Suite {
    name: "math",
    about: "the library's own `exp` and `ln`, at every f32",
    packages: &[],
    paths: &[
        "crates/appetite/src/expr/operators.rs",
        "crates/appetite/src/lanes",
        "crates/appetite-analysis/src/bounds",
    ],
    tools: &[],
    run: |_| {
        thread::scope(|scope| {
            let other = scope.spawn(|| run_ignored("exp2_fraction_is_close_everywhere"));
            run_ignored("exp_and_ln_hardly_turn_back")?;
            other.join().expect("running a test does not panic")
        })
    },
};

/// Uses the programs that `cargo test` builds: optimizing further would not change a bit.
fn run_ignored(test: &str) -> Result<()> {
    let sh = Shell::new()?;
    let cargo = cmd!(sh, "cargo test --locked --lib -- --ignored {test}");
    eprintln!("$ {cargo}");
    let printed = cargo.ignore_status().read()?;
    // Cargo also succeeds when no test has the name.
    let has_passed = printed.contains(&format!("::{test} ... ok"));
    ensure!(has_passed, "{test} failed, or is gone:\n{printed}");
    eprintln!("test {test} ... ok");
    Ok(())
}
