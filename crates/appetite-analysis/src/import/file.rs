//! From a file's bytes to its curves, by way of the reader for the engine that wrote it.

use super::drawn::Found;
use super::{ImportError, godot, unity};
use appetite::internals::Encoding;
use std::io::Read;
use std::path::Path;

const MEBIBYTES: usize = 64;

/// Finds the curves in the text of one engine.
type Reader = fn(&str) -> Result<Found, ImportError>;

pub fn read(path: &Path, contents: impl Read) -> Result<Found, ImportError> {
    let mut bytes = Vec::new();
    let most = MEBIBYTES << 20;
    (contents.take(most as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| ImportError::new(format!("cannot read this file: {cause}")))?;
    let refuse = |what: &str| ImportError::new(format!("{what}. {}", how_to_save(path, &bytes)));
    if bytes.len() > most {
        return Err(ImportError::new(format!(
            "this file is larger than {MEBIBYTES} MiB: save the curves in a resource or prefab of their own"
        )));
    }
    match Encoding::decode_file(&bytes).map(|text| text.replace('\r', "\n")) {
        Ok(text) if text.starts_with("version https://git-lfs") => Err(ImportError::new(
            "this is only Git LFS's pointer to the file: fetch it with `git lfs pull`",
        )),
        Ok(text) if text.trim().is_empty() => Err(refuse("this file is empty")),
        Ok(text) => match engine(&text) {
            Some(read) => read(&text),
            None => Err(refuse("this is not a Godot or Unity text file")),
        },
        Err(error) => Err(match &error.partial {
            Some((text, start)) if engine(text).is_some() => {
                let line = text[..*start].matches('\n').count() + 1;
                ImportError::at(line, format!("{error}. Save it as UTF-8"))
            }
            Some(_) => refuse("this is not a Godot or Unity text file"),
            None => refuse(&error.to_string()),
        }),
    }
}

fn engine(text: &str) -> Option<Reader> {
    let mut lines = text.lines().map(str::trim_start);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with([';', '#']))?;
    let starts = |headers: &[&str]| headers.iter().any(|header| first.starts_with(header));
    if starts(&["[gd_resource", "[gd_scene"]) {
        Some(godot::read)
    } else {
        starts(&["%YAML", "%TAG !u!", "--- !u!", "fileFormatVersion:"]).then_some(unity::read)
    }
}

fn how_to_save(path: &Path, bytes: &[u8]) -> String {
    const GODOT: &str = "To save it as text in Godot, choose Save As and end the name in .tres, \
                         or .tscn for a scene";
    const UNITY: &str = "To save it as text in Unity, set Edit > Project Settings > Editor > \
                         Asset Serialization to Force Text";
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match (bytes, extension.to_str().unwrap_or("")) {
        ([b'R', b'S', b'R' | b'C', b'C', ..], _) | (_, "res" | "scn" | "tres" | "tscn") => {
            GODOT.into()
        }
        (_, "asset" | "prefab" | "anim" | "curves" | "unity") => UNITY.into(),
        _ => format!("{GODOT}. {UNITY}"),
    }
}
