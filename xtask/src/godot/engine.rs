//! Running headless Godot, whose exit code says little: it exits with 0 after most errors, and hangs after some.

use super::scratch;
use crate::files::{blame, write};
use crate::shell::target;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

const TIME_LIMIT: Duration = Duration::from_secs(300);

/// Does what the editor does when it opens `project`.
pub fn import(project: &Path) -> Result<(), String> {
    // Godot aborts at the end of an import in which it discovered an extension.
    let extensions = project.join(".godot/extension_list.cfg");
    write(&extensions, "res://addons/appetite/appetite.gdextension\n")?;
    godot(project, "--import", None)
}

/// Fails unless Godot ends in time, prints no stray error, and prints a line that ends with `closing`.
pub fn godot(folder: &Path, arguments: &str, closing: Option<&str>) -> Result<(), String> {
    eprintln!("\n$ godot --headless {arguments}");
    let scratch = scratch()?;
    let program = env::var_os("GODOT").unwrap_or("godot".into());
    let log = scratch.join("godot.log");
    write(&log, "")?;
    let output = || File::options().append(true).open(&log).map_err(blame(&log));
    let appetite = target()?.join(format!("debug/appetite{}", env::consts::EXE_SUFFIX));
    let child = Command::new(program)
        .arg("--headless")
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("APPETITE", appetite)
        // The developer's own editor settings and saves stay out of it.
        .env("XDG_CONFIG_HOME", scratch.join("config"))
        .env("XDG_DATA_HOME", scratch.join("data"))
        .stdin(Stdio::null())
        .stdout(output()?)
        .stderr(output()?)
        .spawn()
        .map_err(|cause| format!("cannot run Godot; set GODOT to its path: {cause}"))?;
    let status = wait(child).map_err(|cause| format!("cannot wait for Godot: {cause}"))?;

    let printed = fs::read(&log).map_err(blame(&log))?;
    let printed = String::from_utf8_lossy(&printed);
    let verdict = match status {
        None => Err(format!("Godot did not end in {TIME_LIMIT:?}")),
        Some(status) if !status.success() => Err(format!("Godot failed with {status}")),
        Some(_) => judge(&printed, closing),
    };
    match verdict {
        Ok(Some(closing)) => eprintln!("{closing}"),
        Ok(None) => {}
        Err(_) => eprintln!("{}", without_passed_tests(&printed).join("\n")),
    }
    verdict.map(drop)
}

/// `None` if it had to be killed.
fn wait(mut child: Child) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < TIME_LIMIT {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(50));
    }
    child.kill()?;
    child.wait().map(|_| None)
}

/// Returns the closing line, if one is wanted.
fn judge<'a>(printed: &'a str, closing: Option<&str>) -> Result<Option<&'a str>, String> {
    let lines = without_passed_tests(printed);
    let is_stray = |line: &&&str| line.contains("ERROR:") || line.contains("leaked");
    if let Some(line) = lines.iter().find(is_stray) {
        return Err(format!("Godot printed: {line}"));
    }
    let find = |closing| {
        let line = lines.iter().copied().find(|line| line.ends_with(closing));
        line.ok_or(format!("Godot printed no line that ends with `{closing}`"))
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
