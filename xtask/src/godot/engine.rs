//! Running headless Godot, whose exit code says little: it exits with 0 after most errors, and hangs after some.

use crate::paths::target;
use crate::suites::appetite_program;
use anyhow::{Context, Result, anyhow, bail};
use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;
use xshell::Shell;

/// Feature tags, which pick among a project's settings.
pub const FEATURES: &str = "GODOT_EDITOR_CUSTOM_FEATURES";
const TIME_LIMIT: Duration = Duration::from_secs(300);

pub fn program() -> OsString {
    env::var_os("GODOT").unwrap_or("godot".into())
}

/// Godot's release export template for Linux, if there is one.
pub fn template() -> Option<String> {
    env::var("GODOT_TEMPLATE").ok().filter(|it| !it.is_empty())
}

/// Does what the editor does when it opens `project`.
pub fn import(sh: &Shell, project: &Path) -> Result<()> {
    // Godot aborts at the end of an import in which it discovered an extension.
    let extensions = project.join(".godot/extension_list.cfg");
    sh.write_file(extensions, "res://addons/appetite/appetite.gdextension\n")?;
    godot(sh, project, "--import", None)
}

/// Runs the editor's program, as [`run`] does.
pub fn godot(sh: &Shell, folder: &Path, arguments: &str, closing: Option<&str>) -> Result<()> {
    run(sh, program().as_ref(), folder, arguments, closing)
}

/// Fails unless Godot or an exported game ends in time, prints no stray error, and prints a line that ends with `closing`.
pub fn run(
    sh: &Shell,
    program: &Path,
    folder: &Path,
    arguments: &str,
    closing: Option<&str>,
) -> Result<()> {
    eprintln!("$ {} --headless {arguments}", program.display());
    let log = sh.create_dir(target("godot"))?.join("godot.log");
    let output = File::create(&log)?;
    // xshell has no time limit.
    let mut child = Command::new(program)
        .arg("--headless")
        .args(arguments.split(' '))
        .current_dir(folder)
        .envs(sh.var_os(FEATURES).map(|features| (FEATURES, features)))
        .env("APPETITE", appetite_program())
        // The developer's own editor settings and saves are left alone.
        .env("XDG_CONFIG_HOME", target("godot/config"))
        .env("XDG_DATA_HOME", target("godot/data"))
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(output)
        .spawn()
        .context("cannot run Godot; set GODOT to its path")?;
    let status = child.wait_timeout(TIME_LIMIT)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }

    let printed = sh.read_binary_file(log)?;
    let printed = String::from_utf8_lossy(&printed);
    let verdict = match status {
        None => Err(anyhow!("Godot did not end in {TIME_LIMIT:?}")),
        Some(status) if !status.success() => Err(anyhow!("Godot failed with {status}")),
        Some(_) => judge(&printed, closing),
    };
    match verdict {
        Ok(Some(closing)) => eprintln!("{closing}"),
        Ok(None) => {}
        Err(_) => eprintln!("{}", without_passed_tests(&printed).join("\n")),
    }
    verdict.map(drop)
}

/// Returns the closing line, if one is wanted.
fn judge<'a>(printed: &'a str, closing: Option<&str>) -> Result<Option<&'a str>> {
    let lines = without_passed_tests(printed);
    let is_stray = |line: &&&str| line.contains("ERROR:") || line.contains("leaked");
    if let Some(line) = lines.iter().find(is_stray) {
        bail!("Godot printed: {line}");
    }
    let find = |closing| {
        let line = lines.iter().copied().find(|line| line.ends_with(closing));
        line.context(format!("Godot printed no line that ends with `{closing}`"))
    };
    closing.map(find).transpose()
}

/// A test that passed has expected every error between its `RUN` and its `PASS`.
fn without_passed_tests(printed: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut test_start = None;
    for line in printed.lines() {
        if line.starts_with("RUN ") {
            test_start = Some(lines.len());
        }
        lines.push(line);
        if let Some(start) = test_start.take_if(|_| line.starts_with("PASS ")) {
            lines.truncate(start);
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::judge;

    #[test]
    fn only_a_test_that_passes_may_print_an_error() {
        let passes = |printed| judge(printed, Some("end")).is_ok();
        assert!(passes("RUN a\nERROR: expected\nPASS a\nthe end"));
        assert!(!passes("RUN a\nPASS a"));
        assert!(!passes("SCRIPT ERROR: early\nRUN a\nPASS a\nthe end"));
        assert!(!passes("RUN a\nERROR: a\nFAIL a\nRUN b\nPASS b\nthe end"));
        assert!(!passes(
            "the end\nWARNING: ObjectDB instances leaked at exit"
        ));
    }
}
