//! `appetite new`: a brain to start from.

use crate::failure::Failure;
use crate::text::{self, BOLD};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

const STARTER: &str = include_str!("../brains/starter.toml");

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite new", "write brain.toml here"),
    ("appetite new ai/guard", "make the folder ai/guard, and write it there"),
]))]
pub struct Arguments {
    /// The folder to write brain.toml in, made if need be [default: this one]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn new(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let folder = arguments.folder.as_deref().unwrap_or(Path::new(""));
    let path = folder.join("brain.toml");
    let shown = path.display();
    fs::create_dir_all(folder).map_err(|cause| {
        let folder = folder.display();
        Failure::Input(format!("cannot make the folder {folder}: {cause}"))
    })?;
    let written = File::create_new(&path).and_then(|mut file| file.write_all(STARTER.as_bytes()));
    written.map_err(|cause| {
        Failure::Input(match cause.kind() {
            ErrorKind::AlreadyExists => format!(
                "{shown} is there already, and was left as it is: \
                 move it, or name another folder, as in `appetite new guard`"
            ),
            _ => format!("cannot write {shown}: {cause}"),
        })
    })?;

    let shown = text::printable(&shown.to_string());
    let quote = if shown.contains(' ') { "\"" } else { "" };
    writeln!(out, "Wrote {BOLD}{shown}{BOLD:#}. Read it, and then try:\n")?;
    let flags = "--set hunger=80 --set threat=0.3";
    Ok(writeln!(
        out,
        "  appetite decide {quote}{shown}{quote} {flags}"
    )?)
}
