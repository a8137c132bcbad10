//! `appetite script`: JSON Lines in, JSON Lines out.

use crate::failure::Failure;
use crate::lines::Lines;
use crate::text;
use appetite::script::Player;
use serde_json::Value;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = format!("{SAMPLE}\n\n{}", text::examples(&[
    ("appetite script day.jsonl", "play a file"),
    ("my-game | appetite script -", "answer another program, a line at a time"),
])))]
pub struct Arguments {
    /// The script, or - for standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// Changes nothing: the answers are always JSON
    #[arg(long, hide = true)]
    json: bool,
}

const SAMPLE: &str = r#"A script has one command a line, and each gets one line in answer:
  {"do": "brain", "file": "brain.toml"}
  {"do": "spawn", "agent": 1, "inputs": {"hunger": 80}}
  {"do": "tick", "dt": 0.1}
  {"do": "explain", "agent": 1}"#;

pub fn script(Arguments { file, .. }: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let unreadable = Failure::cannot("read", file);
    let source: Box<dyn Read> = match file.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(file).map_err(unreadable)?),
    };
    let mut lines = Lines::new(source).map_err(unreadable)?;
    let mut player = Player::new(file.parent().unwrap_or(Path::new("")));
    let mut refused = 0;
    let mut first_refusal = None;

    while let Some(line) = lines.read().map_err(unreadable)? {
        let refusals = player.refusals();
        let answer = match &line.text {
            Ok(text) => player.play(text),
            Err(flaw) => Some(format!(r#"{{"error": "this line {flaw}"}}"#)),
        };
        let Some(answer) = answer else { continue };
        if line.text.is_err() || player.refusals() > refusals {
            refused += 1;
            first_refusal.get_or_insert_with(|| (line.number, cause(&answer)));
        }
        writeln!(out, "{answer}")?;
        out.flush()?;
    }
    // One message at the end, since a message for each refusal could fill a pipe that the caller never reads.
    match (refused, first_refusal) {
        (_, None) => Ok(()),
        (1, Some((line, cause))) => Err(format!("line {line} was refused: {cause}")),
        (_, Some((line, cause))) => Err(format!(
            "{refused} commands were refused, the first on line {line}: {cause}"
        )),
    }
    .map_err(Failure::Input)
}

/// The first line of an answer's error. Later refusals often only follow from it.
fn cause(answer: &str) -> String {
    let answer: Value = serde_json::from_str(answer).unwrap_or_default();
    let message = answer["error"].as_str().unwrap_or_default();
    message.lines().next().unwrap_or_default().into()
}
