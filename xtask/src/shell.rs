//! Running other programs, and the folders that they run in.

use std::env;
use std::path::PathBuf;
use std::process::Command;

pub fn cargo(arguments: &str) -> Result<Command, String> {
    eprintln!("\n$ cargo {arguments}");
    let mut command = Command::new(variable("CARGO")?);
    command
        .args(arguments.split(' '))
        .current_dir(root()?)
        .env("RUSTDOCFLAGS", "--deny warnings");
    Ok(command)
}

pub fn python() -> Command {
    Command::new(if cfg!(windows) { "python" } else { "python3" })
}

pub fn run(mut command: Command) -> Result<(), String> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("the last step failed with {status}")),
        Err(cause) => Err(format!(
            "cannot run {}: {cause}",
            command.get_program().display()
        )),
    }
}

pub fn root() -> Result<PathBuf, String> {
    // Godot is confused by a folder with `..` in it.
    let mut folder = PathBuf::from(variable("CARGO_MANIFEST_DIR")?);
    folder.pop();
    Ok(folder)
}

/// Where Cargo builds.
pub fn target() -> Result<PathBuf, String> {
    Ok(root()?.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into())))
}

/// For what a suite installs. It lies outside the clone, and serves every clone.
pub fn cache() -> Result<PathBuf, String> {
    let folder = |name| env::var_os(name).map(PathBuf::from);
    let caches = folder("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let caches = caches.ok_or("set XDG_CACHE_HOME to a folder for the suites' tools")?;
    Ok(caches.join("appetite-suites"))
}

/// Read at run time: a path compiled in would go stale when a cached build serves another clone.
fn variable(name: &str) -> Result<String, String> {
    env::var(name).map_err(|_| "run this as `cargo xtask`".into())
}
