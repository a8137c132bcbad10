//! What all commands share, and the small ones.

use crate::{Folder, PROGRAM, Said, assert_has};
use std::process::Command;

#[test]
fn a_mistake_gets_its_status_and_a_way_to_mend_it() {
    let folder = Folder::new();
    folder.write("typo.toml", "[actions.eat]\nwieght = 2");
    let inputs: String = (0..1000).map(|n| format!("x{n} = [0, 1]\n")).collect();
    folder.write("wide.toml", format!("[actions.idle]\n[inputs]\n{inputs}"));
    #[rustfmt::skip]
    let mistakes = [
        ("decid", 2, "decide"),
        ("decide none.toml", 1, "none.toml"),
        ("decide typo.toml", 1, "typo.toml:2:1"),
        ("decide forager.toml --set hunger", 2, "such as `hunger=80`"),
        ("decide forager.toml --set hunger=0,5", 2, "such as 0.5"),
        ("decide forager.toml --set a=1,b=2", 2, "its own flag"),
        ("decide forager.toml --set Hunger=1", 1, "did you mean `hunger`?"),
        ("decide forager.toml --target food", 2, "such as `food:7`"),
        ("decide forager.toml --target food:apple", 2, "not an id"),
        ("decide forager.toml --target food:1,distance=-1", 1, "0 or more"),
        ("decide forager.toml --running eat", 1, "--running eat:ID"),
        ("decide forager.toml --running eat:3", 1, "--target food:3"),
        ("run", 2, "appetite run village"),
        ("run vilage", 2, "village"),
        ("run village --seconds nan", 2, "from 0.001"),
        ("run village --seconds 1e300", 2, "to 1_000_000"),
        ("run village --agents -3", 2, "from 1 to"),
        ("bench forager.toml --agents 0", 2, "from 1 to"),
        ("bench forager.toml --targets 99999999999999999999", 2, "to 10_000_000"),
        ("bench wide.toml --agents 10000000", 2, "lower --agents"),
        ("bench forager.toml --simd mmx", 2, "pick from scalar"),
        ("script none.jsonl", 1, "cannot read none.jsonl"),
        ("new forager.toml", 1, "cannot make the folder"),
    ];
    for (arguments, status, advice) in mistakes {
        let said = folder.run(arguments, status);
        assert_has(&said.errors, advice);
        assert_eq!(said.out, "", "{arguments}");
    }
}

#[test]
fn schema_and_completions_are_printed() {
    let folder = Folder::new();
    assert_eq!(folder.run("schema", 0).out, appetite::Brain::SCHEMA);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(
            &folder.run(&format!("completions {shell}"), 0).out,
            "dithers",
        );
    }
}

#[test]
fn every_help_page_has_examples() {
    let folder = Folder::new();
    for command in [
        "",
        "new",
        "decide",
        "tune",
        "curve",
        "run",
        "script",
        "bench",
        "schema",
        "completions",
    ] {
        let help = folder.run(&format!("{command} --help"), 0).out;
        let (_, examples) = help.split_once("Examples:").unwrap();
        assert_has(examples, &format!("appetite {command}"));
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    folder.write("tick.jsonl", r#"{"do": "tick", "dt": 1}"#);
    for arguments in [
        "--help",
        "schema",
        "completions bash",
        "decide forager.toml",
        "run village --seconds 1",
        "script tick.jsonl",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(PROGRAM);
        command.current_dir(&folder.0).args(arguments.split(' '));
        let output = command.stdout(writer).output().unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
        assert!(output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn color_is_for_terminals_and_control_characters_for_nobody() {
    const CLEAR: &str = "\u{1b}[2J";
    let folder = Folder::new();
    folder.write(
        "odd.toml",
        "name = \"\\u001b[2J\"\n[actions.\"\\u001b[2J\"]",
    );
    assert!(!folder.run("decide odd.toml", 0).out.contains('\u{1b}'));
    for (arguments, status) in [
        ("decide odd.toml".into(), 0),
        ("bench odd.toml --agents 1".into(), 0),
        (format!("decide odd.toml --running x{CLEAR}"), 1),
        (format!("decide odd.toml --set x={CLEAR}"), 2),
        (format!("script {CLEAR}"), 1),
    ] {
        let said = Said::by(
            folder.command(&arguments).env("CLICOLOR_FORCE", "1"),
            status,
        );
        let text = said.out + &said.errors;
        assert_has(&text, "\u{1b}[0m");
        assert!(!text.contains(CLEAR), "{text:?}");
    }
}
