//! Reads a file and all that it includes.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::inherit::Inheritance;
use super::merge::CaseClash;
use super::origin::{Includes, NO_FILE, join_packed};
use super::{
    BrainError, Code, Encoding, Place, Report, Table, Written, check, limits, merge, quoted, syntax,
};
use crate::keys;

pub(super) struct Loader<'a> {
    includes: Includes<'a>,
    report: Report,
    /// The tree of each file, lowest layer first.
    layers: Vec<Table>,
    inheritance: Inheritance,
    case_clashes: Vec<CaseClash>,
    /// The files being read, outermost first, each with its identity.
    chain: Vec<(PathBuf, PathBuf)>,
    seen: HashSet<PathBuf>,
    included: usize,
    bytes_left: usize,
    past_limit: bool,
}

impl<'a> Loader<'a> {
    pub fn new(includes: Includes<'a>, base: Option<&Written>) -> Self {
        let Written {
            sources,
            mut root,
            inheritance,
            case_clashes,
        } = base.cloned().unwrap_or_default();
        // These waivers have been applied already.
        root.remove("waive");
        let seen = sources.files.iter().map(|file| includes.identity(file));
        Self {
            seen: seen.collect(),
            includes,
            report: Report::new(keys::FORMAT, sources),
            layers: Vec::from_iter(base.and(Some(root))),
            inheritance,
            case_clashes,
            chain: Vec::new(),
            included: 0,
            bytes_left: Written::MOST_BYTES,
            past_limit: false,
        }
    }

    pub fn read_text(&mut self, text: &str) {
        self.read(Path::new(NO_FILE), PathBuf::new(), text.as_bytes());
    }

    pub fn read_packed(&mut self, path: &str, bytes: &[u8]) {
        self.report.sources.files.push(path.into());
        self.read(Path::new(path), join_packed("", path).into(), bytes);
    }

    /// Reads a file that has not been read yet. `named_at` is the include that names the file.
    pub fn open(&mut self, path: &Path, named_at: Option<Place>) {
        let identity = self.includes.identity(path);
        if let Some(place) = named_at
            && !self.may_include(&identity, place)
        {
            return;
        }
        self.report.sources.files.push(path.to_owned());
        match self.includes.fetch(path, self.bytes_left) {
            Ok(bytes) => self.read(path, identity, &bytes),
            Err(cause) => report_unreadable(&self.includes, path, named_at, &cause, &self.report),
        }
    }

    /// The merged document. `stem` is its name if no file gives one.
    pub fn finish(mut self, stem: Option<&OsStr>) -> Result<Written, BrainError> {
        // A waiver cannot be judged while a file that may have its expectation is unread.
        let report = Report::new(keys::FORMAT, self.report.finish()?);
        self.inheritance.gather(&mut self.layers, &report);
        let sources = report.finish()?;
        for layer in self.layers.iter_mut().rev().skip(1) {
            layer.remove("name");
        }
        let document = Written {
            sources,
            root: merge::merge(self.layers, &mut self.case_clashes),
            inheritance: self.inheritance,
            case_clashes: self.case_clashes,
        };
        if document.root.get("name").is_some() {
            return Ok(document);
        }
        Ok(document.with_name(&stem.map_or("brain".into(), OsStr::to_string_lossy)))
    }

    fn read(&mut self, path: &Path, identity: PathBuf, bytes: &[u8]) {
        let Some(mut table) = self.parse(&path.to_string_lossy(), bytes) else {
            return;
        };
        self.chain.push((path.to_owned(), identity));
        for (include, place) in check::take_header(&mut table, &self.report) {
            if self.past_limit || self.report.is_full() {
                break;
            }
            let Some(included) = self.includes.locate(path, &include) else {
                let message = "text that has no file cannot include one";
                let help = "load it with `Brain::load`, or with `Brain::parse_with` and a resolver";
                self.report.add(Code::Include, place, message, help);
                break;
            };
            self.open(&included, Some(place));
        }
        self.chain.pop();
        self.layers.push(table);
    }

    fn parse(&mut self, name: &str, bytes: &[u8]) -> Option<Table> {
        let Some(bytes_left) = self.bytes_left.checked_sub(bytes.len()) else {
            let most = limits::MEBIBYTES;
            let message = format!("a brain may be at most {most} MiB, with its includes");
            let help = "check that this is a brain file, and keep bulky data out of `meta`";
            self.report.add_to_file(Code::Limit, name, &message, help);
            self.past_limit = true;
            return None;
        };
        self.bytes_left = bytes_left;
        parse(name, bytes, &mut self.report)
    }

    /// Whether an include is new, in no cycle, and within the limits.
    fn may_include(&mut self, identity: &Path, place: Place) -> bool {
        if let Some(first) = self.chain.iter().position(|(_, open)| open == identity) {
            let cycle = self.chain[first..].iter().chain([&self.chain[first]]);
            let names: Vec<_> = cycle.map(|(path, _)| path.to_string_lossy()).collect();
            let message = format!("the includes make a cycle: {}", names.join(" → "));
            let help = "move what these files share into one that includes none of them";
            self.report.add(Code::IncludeCycle, place, message, help);
            return false;
        }
        if !self.seen.insert(identity.to_owned()) {
            return false;
        }
        self.included += 1;
        let message = if self.chain.len() > limits::INCLUDE_DEPTH {
            format!("includes may be at most {} deep", limits::INCLUDE_DEPTH)
        } else if self.included > limits::INCLUDES {
            format!("a brain may have at most {} includes", limits::INCLUDES)
        } else {
            return true;
        };
        self.report
            .add(Code::Limit, place, message, "join some of the files");
        self.past_limit = true;
        false
    }
}

/// The tree of one file, which becomes a source of the report.
pub(super) fn parse(name: &str, bytes: &[u8], report: &mut Report) -> Option<Table> {
    match Encoding::decode_file(bytes) {
        Ok(text) => syntax::parse(report.add_source(name, text), report),
        Err(error) => {
            let message = error.to_string();
            let help = "save the file as plain text in UTF-8";
            if let Some((text, start)) = error.partial {
                let place = Place::new(report.add_source(name, text), start..start + 1);
                report.add(Code::Encoding, place, message, help);
            } else {
                report.add_to_file(Code::Encoding, name, &message, help);
            }
            None
        }
    }
}

pub(super) fn report_unreadable(
    includes: &Includes,
    path: &Path,
    named_at: Option<Place>,
    cause: &str,
    report: &Report,
) {
    let name = path.to_string_lossy();
    let message = format!("cannot read `{name}`: {cause}");
    let help = if name.contains(char::is_control) {
        "in \"double quotes\", a backslash and a letter make another character: write paths with `/`".into()
    } else if let Some(found) = includes.in_other_case(path) {
        let found = found.display();
        format!("did you mean `{found}`? Letter case counts here, though not on every system")
    } else if let Some(similar) = includes.similar_file(path, report) {
        format!("did you mean {}?", quoted(&similar))
    } else if named_at.is_some() {
        "an include is a path, relative to the file that names it, and letter case counts".into()
    } else if name.contains('\\') && !cfg!(windows) {
        "write paths with `/`: on this system, a backslash does not part folders".into()
    } else {
        format!("give the path of a {} file", report.format.noun)
    };
    match named_at {
        Some(place) => report.add(Code::Include, place, message, help),
        None => report.add_to_file(Code::Unreadable, &name, &message, &help),
    }
}
