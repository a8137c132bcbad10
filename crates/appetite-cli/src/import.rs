//! `appetite import`: the curves of a Godot or Unity file, as a `[curves]` table.

use crate::failure::Failure;
use crate::text::{self, WARNING};
use appetite_analysis::{Import, ImportError, ImportWarning};
use serde_json::{Value, json};
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite import guard.tscn > curves.toml", "then put `include = \"curves.toml\"` in a brain"),
    ("appetite import Guard.prefab --only fear", "just the curves with `fear` in their names"),
    ("appetite import speed.tres --rescale", "keep the shape of a curve whose values leave 0..1"),
]))]
pub struct Arguments {
    /// A Godot resource or scene, or a Unity asset, prefab, scene, clip or preset library
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// Import only the curves whose names contain this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Fit each curve whose values leave 0..1 into it, in place of clamping
    #[arg(long)]
    rescale: bool,
    /// Print the names, the table and the warnings as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn import(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let name = arguments.file.display().to_string();
    let file = File::open(&arguments.file).map_err(Failure::cannot("read", &arguments.file))?;
    let only = arguments.only.as_deref().unwrap_or("");
    let import = match arguments.rescale {
        true => appetite_analysis::import_rescaled(&arguments.file, file, only),
        false => appetite_analysis::import(&arguments.file, file, only),
    };
    let import = import.map_err(|ImportError { message, line, .. }| match line {
        Some(line) => Failure::Input(format!("{name}:{line}: {message}")),
        None => Failure::Input(format!("{name}: {message}")),
    })?;
    match arguments.json {
        true => writeln!(out, "{}", to_json(&import, &name))?,
        false => out.write_all(import.toml.as_bytes())?,
    }
    out.flush()?;
    for ImportWarning { message, line, .. } in &import.warnings {
        let text = text::printable(&format!("{name}:{line}: {message}"));
        writeln!(anstream::stderr(), "{WARNING}warning:{WARNING:#} {text}")?;
    }
    Ok(())
}

fn to_json(import: &Import, file: &str) -> Value {
    let warnings = import.warnings.iter().map(|warning| {
        json!({
            "code": warning.code,
            "message": warning.message,
            "file": file,
            "line": warning.line,
            "curve": warning.curve,
        })
    });
    json!({
        "curves": import.curves,
        "toml": import.toml,
        "warnings": Value::from_iter(warnings),
    })
}
