//! The manual shows what the command really prints.

use crate::Folder;
use appetite::Brain;
use std::fs;

/// Follows a page from top to bottom. A block whose first line is a comment such as `# guard.toml`
/// is saved under that name, and each command in a `console` block must print what stands below it.
fn follow(page: &str, folder: Folder) -> Folder {
    let markdown = fs::read_to_string(format!("../../{page}")).unwrap();
    let mut commands = 0;
    for block in markdown
        .replace("\r\n", "\n")
        .split("```")
        .skip(1)
        .step_by(2)
    {
        let (language, text) = block.split_once('\n').unwrap();
        let name = text.lines().next().and_then(|line| line.strip_prefix("# "));
        match (language, name) {
            ("toml" | "jsonl", Some(name)) => folder.write(name, text),
            ("console", _) => {
                for exchange in text.split("$ appetite ").skip(1) {
                    let (arguments, shown) = exchange.split_once('\n').unwrap();
                    let status = shown.contains("\n  fails ").into();
                    let out = folder.run(arguments, status).out;
                    assert!(out == shown, "{page}: `{arguments}` now prints:\n{out}");
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    assert!(commands > 0, "{page} shows no command");
    folder
}

#[test]
fn the_references_show_real_output() {
    follow("docs/command.md", Folder::new());
    follow("docs/debugging.md", Folder::new());
    follow("docs/checking.md", Folder::new());
    follow("docs/maps-and-diffs.md", Folder::new());
    follow("docs/scripts.md", Folder::new());
    follow("docs/recording.md", crate::replay::with_recording());
}

#[test]
fn the_tutorial_leads_to_the_brain_that_its_program_is_tested_with() {
    let written = follow("docs/tutorial.md", Folder::new()).read("brain.toml");
    assert_eq!(Brain::parse(&written), Brain::load("../../docs/brain.toml"));
}
