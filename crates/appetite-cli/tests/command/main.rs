//! The command, as a person or a program runs it.

mod bench;
mod checks;
mod curve;
mod decide;
mod describe;
mod diff;
mod import;
mod manual;
mod map;
mod moments;
mod new;
mod outcomes;
mod overwriting;
mod replay;
mod report;
mod run;
mod scenario;
mod script;
mod senses;
mod tune;
mod tune_scenario;
mod usage;
mod values;

use assert_cmd::Command;
use serde_json::Value;
use std::fs;
use std::time::Duration;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_appetite");

/// Only so that a command that hangs fails its test.
const PATIENCE: Duration = Duration::from_secs(120);

const FORAGER: &str = r#"
    inputs.hunger = [0, 100]
    targets.food = { fields.quality = [0, 5], within = 20 }
    groups.awake = true

    [actions.eat]
    target = "food"
    groups = ["awake"]
    consider.hunger = "rising"
    consider.distance = "falling"
    consider.tasty = { input = "target.quality" }

    [actions.idle]
    weight = 0.1
"#;

/// A folder to run the command in, which starts with `forager.toml`.
struct Folder(TempDir);

/// What a command wrote.
struct Said {
    out: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("forager.toml", FORAGER);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).timeout(PATIENCE);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs the command, and checks its exit status.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Said {
        Said::by(&mut self.command(arguments), status)
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), 0).out).unwrap()
    }
}

impl Said {
    #[track_caller]
    fn by(command: &mut Command, status: i32) -> Self {
        let finished = command.assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
        Self {
            out: text(&finished.get_output().stdout),
            errors: text(&finished.get_output().stderr),
        }
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
