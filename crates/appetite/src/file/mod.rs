//! From TOML to a [`Definition`], and back.
//!
//! Each file is decoded and parsed into a tree. The trees of a file and its includes are merged
//! into one [`Written`], and only that is checked.
#![allow(
    missing_docs,
    reason = "`internals` shares these tools, but not with the public"
)]

pub(crate) mod check;
mod decode;
mod error;
mod include;
mod inherit;
pub(crate) mod limits;
pub(crate) mod merge;
#[cfg(feature = "internals")]
pub(crate) mod non_brain;
mod origin;
mod report;
mod suggest;
mod syntax;
pub(crate) mod syntax_errors;
#[cfg(test)]
mod tests;
mod tree;
pub(crate) mod write;
#[cfg(feature = "internals")]
mod written;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use check::typed::COMBINES;
pub use decode::Encoding;
pub use error::{BrainError, Code, Mistake};
pub(crate) use origin::Includes;
pub use report::Report;
pub use suggest::{listed, nearest, quoted};
pub use tree::{Entry, Item, Place, Table, Value};
#[cfg(feature = "internals")]
pub use written::ListedExpectation;

use crate::definition::Definition;
use crate::keys;
use include::Loader;
use inherit::Inheritance;
use merge::CaseClash;
use origin::Resolver;
use report::Sources;

/// A brain as it was written, with its includes merged in. Every key knows its file and line.
#[derive(Clone, Default)]
pub struct Written {
    sources: Sources,
    root: Table,
    inheritance: Inheritance,
    /// The names that differ from an included one only by letter case.
    pub case_clashes: Vec<CaseClash>,
}

/// The inherited expectations that make no sense in a brain, by their places in its list.
/// Each has its first mistake.
///
/// They do not stop the brain from loading, since no choice depends on them.
pub(crate) type BrokenExpectations = BTreeMap<usize, Mistake>;

impl Written {
    /// The size of a file together with all that it includes.
    pub const MOST_BYTES: usize = limits::MEBIBYTES << 20;

    /// A file's bytes, cut off just past a brain's size limit, or why the file cannot be read.
    pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
        Includes::Disk(Path::new("")).fetch(path, Self::MOST_BYTES)
    }

    pub(crate) fn load(path: &Path) -> Result<Self, BrainError> {
        let mut loader = Loader::new(Includes::Disk(Path::new("")), None);
        loader.open(path, None);
        loader.finish(path.file_stem())
    }

    /// Reads as `Brain::parse_with` does. It fails only if some file is unreadable or is not TOML.
    pub fn unpack(path: &str, bytes: &[u8], resolver: Resolver) -> Result<Self, BrainError> {
        let mut loader = Loader::new(Includes::Packed(resolver), None);
        loader.read_packed(path, bytes);
        loader.finish(Path::new(path).file_stem())
    }

    /// Reads text that has no file, and lays it over `base` if there is one.
    pub(crate) fn parse(
        text: &str,
        includes: Includes,
        base: Option<&Self>,
    ) -> Result<Self, BrainError> {
        let mut loader = Loader::new(includes, base);
        loader.read_text(text);
        loader.finish(None)
    }

    pub(crate) fn with_name(mut self, name: &str) -> Self {
        self.root.set("name", Value::Text(name.to_owned()));
        self
    }

    pub(crate) fn check(&self) -> Result<(Definition, BrokenExpectations), BrainError> {
        let report = Report::new(keys::FORMAT, self.sources.clone());
        check::refuse_scenario(&self.root, &report);
        let report = Report::new(keys::FORMAT, report.finish()?);
        let checked = check::brain(&self.root, self.inheritance.count, &report);
        report.finish().map(|_| checked)
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.sources.files
    }

    /// The brain as one file, with no includes and so no `waive`.
    pub(crate) fn to_toml(&self, broken: &BrokenExpectations) -> String {
        let sound = self.expectations().iter().enumerate();
        let sound = sound.filter(|(place, _)| !broken.contains_key(place));
        let mut root = self.root.clone();
        root.set(
            "expect",
            Value::list(sound.map(|(_, item)| item.value.clone())),
        );
        write::document(&root, &["waive"])
    }

    /// The brain as one file, with only the keys that a choice may depend on.
    pub(crate) fn rules_to_toml(&self) -> String {
        write::document(&self.root, &["name", "waive", "expect"])
    }

    /// The brain's own expectations, and then the inherited ones.
    fn expectations(&self) -> &[Item] {
        let entry = self.root.get("expect");
        entry.and_then(|it| it.item.value.as_list()).unwrap_or(&[])
    }
}
