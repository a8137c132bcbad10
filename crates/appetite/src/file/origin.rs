//! Finds and fetches files, on disk or in a game's own pack.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Report;

/// Stands for the path of text that has no file.
pub(super) const NO_FILE: &str = "<text>";

/// Gives the bytes at a path, or says why it cannot.
pub(super) type Resolver<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

/// Where included files come from.
pub(crate) enum Includes<'a> {
    Refused,
    /// Holds the folder in which to look for the includes of text that has no file.
    Disk(&'a Path),
    Packed(Resolver<'a>),
}

impl Includes<'_> {
    /// The path that `include` means when the file `from` names it.
    pub(super) fn locate(&self, from: &Path, include: &str) -> Option<PathBuf> {
        // A brain that was written on Windows must load everywhere.
        let include = include.replace('\\', "/");
        match self {
            Self::Refused => None,
            Self::Disk(folder) if from == Path::new(NO_FILE) => Some(folder.join(include)),
            Self::Disk(_) => Some(from.parent()?.join(include)),
            Self::Packed(_) => Some(join_packed(&from.to_string_lossy(), &include).into()),
        }
    }

    /// The same for every spelling of one file's path.
    pub(super) fn identity(&self, path: &Path) -> PathBuf {
        match self {
            Self::Disk(_) => fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()),
            _ => path.to_owned(),
        }
    }

    /// A file's bytes. A file on disk is read no further than one byte past `most`.
    pub(super) fn fetch(&mut self, path: &Path, most: usize) -> Result<Vec<u8>, String> {
        match self {
            Self::Packed(resolve) => resolve(&path.to_string_lossy()),
            _ => read_file(path, most).map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => "there is no such file".to_owned(),
                _ => error.to_string(),
            }),
        }
    }

    /// The file that a system which ignores letter case would find at a missing path.
    pub(super) fn in_other_case(&self, path: &Path) -> Option<PathBuf> {
        if !matches!(self, Self::Disk(_)) || path.exists() {
            return None;
        }
        let mut found = PathBuf::new();
        for part in path {
            if found.join(part).exists() {
                found.push(part);
                continue;
            }
            let wanted = part.to_str()?.to_lowercase();
            let names = names_in(&found)?.into_iter();
            found.push(names.filter(|name| name.to_lowercase() == wanted).min()?);
        }
        Some(found)
    }

    /// The name of a file next to a missing one that may have been meant.
    pub(super) fn similar_file(&self, path: &Path, report: &Report) -> Option<String> {
        if !matches!(self, Self::Disk(_)) || path.exists() {
            return None;
        }
        let names = names_in(path.parent()?)?;
        let mut stems = Vec::from_iter(names.iter().filter_map(|name| name.strip_suffix(".toml")));
        stems.sort_unstable();
        let stem = report.nearest(path.file_stem()?.to_str()?, stems.into_iter())?;
        Some(format!("{stem}.toml"))
    }
}

/// The names of the first thousand files in a folder.
fn names_in(folder: &Path) -> Option<Vec<String>> {
    let files = fs::read_dir(Path::new(".").join(folder)).ok()?.flatten();
    Some(
        files
            .take(1000)
            .filter_map(|file| file.file_name().into_string().ok())
            .collect(),
    )
}

fn read_file(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    // The file's type is checked before opening, since opening a pipe can wait for ever.
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a directory"));
    } else if !metadata.is_file() {
        return Err(io::Error::other("it is a pipe or a device, not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?
        .take(most as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Works on text and not on a `Path`, to keep a prefix such as `res://` and to give `/` everywhere.
pub(super) fn join_packed(from: &str, include: &str) -> String {
    let is_absolute = include.starts_with('/') || include.contains("://");
    let whole = match from.rfind(['/', '\\']) {
        Some(end) if !is_absolute => format!("{}/{include}", &from[..end]),
        _ => include.to_owned(),
    };
    let root = whole.find("://").map(|scheme| scheme + 3);
    let (root, rest) = whole.split_at(root.unwrap_or(whole.starts_with('/').into()));
    let mut parts = Vec::new();
    for part in rest.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.pop_if(|last| *last != "..").is_some() => {}
            _ => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}
