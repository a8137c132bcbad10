//! Turns the curves of a Godot or Unity file into a `[curves]` table.
//!
//! An engine's reader finds the curves as they were drawn. Each is then named, fitted to what a
//! brain can hold, and written.

mod drawn;
mod file;
mod fit;
mod godot;
mod names;
mod piece;
mod scalar;
mod thin;
mod unity;
mod write;

use appetite::internals::{Section, Shape, Written};
use drawn::{Drawn, Found};

use fit::{Fitted, Overflow};
use std::io::Read;
use std::path::Path;

/// How far an imported curve may be from the engine's without a warning.
const ACCURACY: f64 = 2e-3;
const MOST_CURVES: usize = Section::CURVES.most;
const CHOOSE_FEWER: &str = "import only some of them, by a part of their names (`--only`)";

/// The curves of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// Their names, in the file's order.
    pub curves: Vec<String>,
    /// A `[curves]` table, for a brain to hold or include.
    pub toml: String,
    /// Where the table differs from the file, by line.
    pub warnings: Vec<ImportWarning>,
}

/// Something that a brain will not do as the engine did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportWarning {
    /// What sort it is, such as `clamped`. Unlike the message, this is stable.
    pub code: &'static str,
    /// What differs.
    pub message: String,
    /// The name of the imported curve that it is about, if any.
    pub curve: Option<String>,
    /// In the engine's file, counted from 1.
    pub line: usize,
}

/// Why a file gave no curves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
#[non_exhaustive]
pub struct ImportError {
    /// What is wrong, and what to do.
    pub message: String,
    /// Counted from 1, unless the whole file is at fault.
    pub line: Option<usize>,
}

/// Imports those curves of a Godot or Unity file whose names contain `only`: with `""`, all.
///
/// The contents tell the engine. `path` is not opened: it names curves that have no other name.
///
/// - `range` is a Godot curve's domain, widened to any point outside it, or runs from a Unity
///   curve's first key to its last. A Unity position, rotation or scale gives a curve for each
///   axis. Godot's `Curve2D`, `Curve3D` and animation tracks are not read.
/// - Slopes are taken as stored. A segment with weights is fitted with more keys, and a curve with
///   over 256 is thinned. Straight lines are written as `points`.
/// - A curve with one key is that constant, and one with none is 0.
/// - Two keys at one time make a jump, which is lost at the very start of the range. A slope of +∞
///   holds the left key's value, and otherwise one of −∞ takes the right key's.
/// - A curve is named in `snake_case` after its own name, or else its field, its object or its
///   file. A field such as `curve` does not count. Where fields repeat, the object's name comes
///   first, and then a number. A name that a brain would refuse gets the word `curve`.
///
/// A file may have 64 MiB, 100,000 curves, 500,000 Godot nodes and resources, and Unity fields
/// nested 128 deep. What is imported may have 1,024 curves, 4 MiB, and 200,000 keys before
/// thinning.
///
/// On 86 curves from 16 files of open-source projects, at 23 places each, the largest difference
/// was 0.0003, from Godot 4.6.3 and from Unity's documented arithmetic.
///
/// ```
/// let file = "[gd_resource type=\"Curve\" format=3]
///             [resource]
///             _data = [Vector2(0, 0), 0.0, 0.0, 0, 0, Vector2(1, 1), 2.0, 0.0, 0, 0]";
/// let import = appetite_analysis::import("Hunger.tres", file.as_bytes(), "")?;
/// assert_eq!(import.curves, ["hunger"]);
/// assert!(import.toml.contains("keys = [[0, 0, 0, 0], [1, 1, 2, 0]]"));
/// # Ok::<(), appetite_analysis::ImportError>(())
/// ```
pub fn import(
    path: impl AsRef<Path>,
    contents: impl Read,
    only: &str,
) -> Result<Import, ImportError> {
    convert(path.as_ref(), contents, only, Overflow::Clamp)
}

/// Like [`import`], but a curve that leaves 0..1 keeps its shape: its lowest value becomes 0, and its highest 1.
pub fn import_rescaled(
    path: impl AsRef<Path>,
    contents: impl Read,
    only: &str,
) -> Result<Import, ImportError> {
    convert(path.as_ref(), contents, only, Overflow::Rescale)
}

fn convert(
    path: &Path,
    contents: impl Read,
    only: &str,
    overflow: Overflow,
) -> Result<Import, ImportError> {
    let found = file::read(path, contents)?;
    let stem = path.file_stem().unwrap_or_default();
    let names = names::assign(&found.curves, &stem.to_string_lossy());
    let chosen = choose(&found, names, only)?;

    let mut toml = String::from("[curves]\n");
    let mut warnings = found.left_out.clone();
    let mut effort = fit::EFFORT;
    for (name, drawn) in &chosen {
        let fitted = fit::fit(drawn, overflow, &mut effort)?;
        toml += &write::curve(name, &fitted);
        warnings.extend(differences(name, drawn, &fitted));
    }
    if toml.len() > Written::MOST_BYTES {
        let size = Written::MOST_BYTES >> 20;
        let message = format!("these curves take more than a brain's {size} MiB: {CHOOSE_FEWER}");
        return Err(ImportError::new(message));
    }
    warnings.sort_by_key(|warning| warning.line);
    Ok(Import {
        curves: chosen.into_iter().map(|(name, _)| name).collect(),
        toml,
        warnings,
    })
}

fn choose<'a>(
    found: &'a Found,
    names: Vec<String>,
    only: &str,
) -> Result<Vec<(String, &'a Drawn)>, ImportError> {
    let Some(first) = names.first().cloned() else {
        return Err(match found.left_out.first() {
            Some(ImportWarning { line, message, .. }) => {
                ImportError::at(*line, format!("this file has no curves: {message}"))
            }
            None => ImportError::new("this file has no curves"),
        });
    };
    let part = names::words(only);
    let named = names.into_iter().zip(&found.curves);
    let chosen = Vec::from_iter(named.filter(|(name, _)| name.contains(&part)));
    match chosen.len() {
        0 => Err(ImportError::new(format!(
            "no curve has `{part}` in its name: the first is called `{first}`"
        ))),
        1..=MOST_CURVES => Ok(chosen),
        count => Err(ImportError::new(format!(
            "there are {count} curves, such as `{}`, and a brain holds {MOST_CURVES}: {CHOOSE_FEWER}",
            chosen[0].0
        ))),
    }
}

fn differences(name: &str, drawn: &Drawn, fitted: &Fitted) -> Vec<ImportWarning> {
    let mut warnings = Vec::new();
    let mut warn = |code, message: &str| {
        warnings.push(ImportWarning {
            code,
            message: format!("`{name}` {message}"),
            curve: Some(name.to_owned()),
            line: drawn.line,
        });
    };
    let [lowest, highest] = fitted.extremes.map(write::rounded);
    let values = format!("has values from {lowest} to {highest}");
    if fitted.is_rescaled {
        warn("rescaled", &format!("{values}, which become 0 to 1"));
    } else if fit::can_rescale(fitted.extremes) {
        let offer = "To keep its shape, rescale it (`--rescale`)";
        let message = format!("{values}, which are clamped to 0..1. {offer}");
        warn("clamped", &message);
    } else if fit::overflows(fitted.extremes) {
        let message = format!("is always {lowest}, which is clamped to 0..1");
        warn("clamped", &message);
    }
    if fitted.error > ACCURACY {
        let error = write::rounded(fitted.error.min(1.0));
        let most = Shape::MOST_ENTRIES;
        let message = format!("needs more than {most} keys, and is off by up to {error}");
        warn("approximate", &message);
    }
    for (code, message) in &drawn.remarks {
        warn(code, message);
    }
    warnings
}

impl ImportError {
    fn new(message: impl Into<String>) -> Self {
        let message = message.into();
        let line = None;
        Self { message, line }
    }

    fn at(line: usize, message: impl Into<String>) -> Self {
        let message = message.into();
        let line = Some(line);
        Self { message, line }
    }
}
