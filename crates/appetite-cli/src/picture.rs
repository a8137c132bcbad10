//! The `--output` of a command that draws.

use crate::failure::Failure;
use crate::text::printable;
use appetite::internals::FileKind;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Other names are refused, so that nobody gets SVG in a `.png`.
pub fn path(name: &str) -> Result<PathBuf, &'static str> {
    let is_svg = name.to_lowercase().ends_with(".svg");
    let advice = "the picture is an SVG, so give a name that ends in `.svg`";
    is_svg.then(|| name.into()).ok_or(advice)
}

/// Writes a picture, and says so.
pub fn write(kind: &FileKind, path: &Path, svg: &str, out: &mut dyn Write) -> Result<(), Failure> {
    let written = match fs::metadata(path) {
        // A pipe or a device has nothing to lose.
        Ok(stream) if !stream.is_file() => fs::write(path, svg),
        _ => kind.write(path, svg.as_bytes()),
    };
    written.map_err(Failure::cannot("write", path))?;
    let name = printable(&path.display().to_string());
    Ok(writeln!(out, "Wrote {name}.")?)
}
