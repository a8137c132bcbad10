//! `--write` and `-o`.

use super::Arguments;
use crate::failure::Failure;
use crate::text::relative;
use appetite::internals::{FileKind, Value, mix, resolve};
use appetite_tune::{BrainFile, Edit, layer};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Finds out before the search whether its result could be saved.
pub fn check(arguments: &Arguments, file: &BrainFile) -> Result<(), Failure> {
    if arguments.write {
        file.check_writable()?;
    }
    if let Some(output) = &arguments.output {
        check_layer(output, file).map_err(Failure::cannot("write", output))?;
    }
    Ok(())
}

/// Returns the file that was written, if any.
pub fn save(
    arguments: &Arguments,
    file: &BrainFile,
    edits: &[Edit],
) -> Result<Option<PathBuf>, Failure> {
    if let Some(output) = &arguments.output {
        file.check_unchanged()?;
        write_layer(output, file, edits).map_err(Failure::cannot("write", output))?;
        Ok(Some(output.clone()))
    } else if arguments.write && !edits.is_empty() {
        file.write(&file.edited(edits)?)?;
        Ok(Some(file.path().into()))
    } else {
        Ok(None)
    }
}

const HEADING: &str =
    "# Written by `appetite tune`, which replaces this file unless you edit it. Checksum: ";

const LAYER: FileKind = FileKind {
    name: "a layer from `appetite tune`",
    recognizes: |head| head.starts_with(HEADING.as_bytes()),
};

fn check_layer(path: &Path, file: &BrainFile) -> io::Result<()> {
    let destination = resolve(path)?;
    let mut sources = file.brain().files().iter();
    if sources.any(|source| resolve(source).is_ok_and(|it| it == destination)) {
        return Err(io::Error::other(
            "it is part of the brain: give another name, or use --write",
        ));
    }
    LAYER.check(path)?;
    let old = fs::read_to_string(path)
        .unwrap_or_default()
        .replace("\r\n", "\n");
    let body = old.split_once('\n').map_or("", |(_, body)| body);
    match old.is_empty() || old == with_heading(body) {
        true => Ok(()),
        false => Err(io::Error::other(
            "it has been edited since it was written, so it is kept: give another name, or tune that file with --write",
        )),
    }
}

fn write_layer(path: &Path, file: &BrainFile, edits: &[Edit]) -> io::Result<()> {
    check_layer(path, file)?;
    let include = Value::Text(relative(file.path(), &path.with_file_name(""))?);
    // A name is not inherited, and a game or a scenario may know the brain by it.
    let name = Value::Text(file.brain().name().into());
    let body = format!("include = {include}\nname = {name}\n{}", layer(edits));
    LAYER.write(path, with_heading(&body).as_bytes())
}

fn with_heading(body: &str) -> String {
    let checksum = body.bytes().fold(0, |sum, byte| mix(sum ^ u64::from(byte)));
    format!("{HEADING}{:08x}\n{body}", checksum as u32)
}
