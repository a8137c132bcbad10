//! `appetite script`.

use crate::{Folder, PATIENCE, PROGRAM, assert_has};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;

const SCRIPT: &str = r#"{"do": "brain", "text": "[actions.'café 🍰']"}

# Déjà vu.
{"do": "spawn", "agent": 1}
{"do": "tick", "dt": 0.1}
"#;

fn utf16(text: &str, split: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(split).collect()
}

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    let folder = Folder::new();
    folder.write("plain", SCRIPT);
    let answers = folder.run("script plain", 0).out;
    assert_eq!(answers.lines().count(), 3);
    assert_has(&answers, r#""action": "café 🍰""#);

    let windows = format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n"));
    for (name, bytes) in [
        ("unended", SCRIPT.trim_end().into()),
        ("returns", SCRIPT.replace('\n', "\r").into()),
        ("marked", windows.clone().into()),
        ("little", utf16(&windows, u16::to_le_bytes)),
        ("big", utf16(&windows, u16::to_be_bytes)),
        ("unmarked", utf16(SCRIPT, u16::to_le_bytes)),
        (
            "latin-comment",
            [b"# caf\xE9\n", SCRIPT.as_bytes()].concat(),
        ),
    ] {
        folder.write(name, bytes);
        assert_eq!(
            folder.run(&format!("script {name}"), 0).out,
            answers,
            "{name}"
        );
    }
}

#[test]
fn a_bad_line_is_answered_and_the_script_goes_on() {
    let folder = Folder::new();
    let bad =
        b"\r\n{\"do\": \"brain\", \"text\": \"[actions.'caf\xE9']\"}\r\n{\"do\": \"tik\"}\r\n";
    folder.write("bad", [bad, SCRIPT.as_bytes()].concat());
    let said = folder.run("script bad", 1);
    let answers: Vec<_> = said.out.lines().collect();
    assert_has(
        answers[0],
        r#"{"error": "this line has a character that is not UTF-8"#,
    );
    assert_has(answers[1], "did you mean `tick`?");
    assert_has(answers[4], r#""event": "start""#);
    assert_has(
        &said.errors,
        "2 commands were refused, the first on line 2: this line has",
    );
}

#[test]
fn paths_are_relative_to_the_script() {
    let folder = Folder::new();
    folder.write(
        "deep/script",
        r#"{"do": "brain", "file": "../forager.toml"}"#,
    );
    assert_eq!(
        folder.run("script deep/script", 0).out,
        "{\"events\": []}\n"
    );
}

#[test]
fn each_answer_comes_before_the_next_command_is_sent() {
    let folder = Folder::new();
    let mut child = Command::new(PROGRAM)
        .args(["script", "-"])
        .current_dir(&folder.0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut commands = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
    for (command, answer) in [
        (r#"{"do": "brain", "file": "forager.toml"}"#, "events"),
        (r#"{"do": "spawn", "agent": 1}"#, "events"),
        (r#"{"do": "tick", "dt": 0.1}"#, "idle"),
    ] {
        writeln!(commands, "{command}").unwrap();
        assert_has(&answers.recv_timeout(PATIENCE).unwrap(), answer);
    }
    drop(commands);
    assert!(child.wait().unwrap().success());
}
