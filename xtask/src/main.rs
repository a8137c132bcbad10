//! The project's own chores. `cargo xtask ci` runs every check, the quickest first.

use std::env;
use std::process::{Command, ExitCode};

/// The arguments of each call to Cargo.
const CHECKS: &[&str] = &[
    "fmt --all --check",
    "clippy --locked --workspace --all-targets -- --deny warnings",
    "clippy --locked --package appetite --no-default-features -- --deny warnings",
    "doc --locked --workspace --no-deps",
    // Just as the README gives it.
    "test",
];

fn main() -> ExitCode {
    if !env::args_os().skip(1).eq(["ci"]) {
        eprintln!("usage: cargo xtask ci");
        return ExitCode::from(2);
    }
    match CHECKS.iter().try_for_each(|arguments| cargo(arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn cargo(arguments: &str) -> Result<(), String> {
    // Read at run time: a path compiled in would go stale when a cached build serves another clone.
    let variable = |name| env::var(name).map_err(|_| "run this as `cargo xtask ci`");
    eprintln!("\n$ cargo {arguments}");
    let status = Command::new(variable("CARGO")?)
        .args(arguments.split(' '))
        .current_dir(variable("CARGO_MANIFEST_DIR")? + "/..")
        .env("RUSTDOCFLAGS", "--deny warnings")
        .status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("`cargo {arguments}` failed")),
        Err(cause) => Err(format!("cannot run Cargo: {cause}")),
    }
}
