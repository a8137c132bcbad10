//! The project's own chores: `cargo xtask ci` and `cargo xtask bench`.

use std::env;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

const USAGE: &str = "usage: cargo xtask ci
       cargo xtask bench [--bevy] [goals|peers|widths|features|growth|saves]...";

/// The arguments of each call to Cargo, the quickest first.
const CHECKS: &[&str] = &[
    "fmt --all --check",
    "fmt --manifest-path benchmarks/peers/Cargo.toml --check",
    "clippy --locked --workspace --all-targets -- --deny warnings",
    "clippy --locked --package appetite --no-default-features -- --deny warnings",
    "clippy --locked --manifest-path benchmarks/peers/Cargo.toml -- --deny warnings",
    "doc --locked --workspace --no-deps",
    // Just as the README gives it.
    "test",
];

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let outcome = match arguments.split_first() {
        Some((chore, [])) if chore == "ci" => {
            CHECKS.iter().try_for_each(|check| run(cargo(check)?))
        }
        Some((chore, tables)) if chore == "bench" => bench(tables),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome
        .inspect_err(|message| eprintln!("error: {message}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Builds everything first, so that nothing is building while anything is measured.
fn bench(arguments: &[String]) -> Result<(), String> {
    let target = root()?.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let mut peers = cargo("build --locked --release --manifest-path benchmarks/peers/Cargo.toml")?;
    peers.arg("--target-dir").arg(target.join("peers"));
    if arguments.iter().any(|argument| argument == "--bevy") {
        peers.args(["--features", "big-brain,observed"]);
    }
    run(peers)?;
    let mut ours =
        cargo("build --locked --release --package appetite-cli --package appetite-benchmarks")?;
    ours.arg("--target-dir").arg(&target);
    run(ours)?;

    let mut benchmarks = Command::new(target.join("release/benchmarks"));
    benchmarks
        .current_dir(root()?)
        .args([
            target.join("release/appetite"),
            target.join("peers/release/peers"),
        ])
        .args(arguments);
    run(benchmarks)
}

fn cargo(arguments: &str) -> Result<Command, String> {
    eprintln!("\n$ cargo {arguments}");
    let mut command = Command::new(variable("CARGO")?);
    command
        .args(arguments.split(' '))
        .current_dir(root()?)
        .env("RUSTDOCFLAGS", "--deny warnings");
    Ok(command)
}

fn run(mut command: Command) -> Result<(), String> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("the last step failed with {status}")),
        Err(cause) => Err(format!(
            "cannot run {}: {cause}",
            command.get_program().display()
        )),
    }
}

fn root() -> Result<PathBuf, String> {
    Ok(PathBuf::from(variable("CARGO_MANIFEST_DIR")?).join(".."))
}

/// Read at run time: a path compiled in would go stale when a cached build serves another clone.
fn variable(name: &str) -> Result<String, String> {
    env::var(name).map_err(|_| "run this as `cargo xtask`".into())
}
