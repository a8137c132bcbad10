//! The file that a page is written to.

use crate::failure::Failure;
use appetite::internals::{FileKind, resolve};

use std::path::Path;

const PAGE: FileKind = FileKind {
    name: "an Appetite report",
    recognizes: is_page,
};

/// Lines that every page has near its top. A title alone could be that of a game's own page.
const MARKS: [&str; 2] = [
    r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">"#,
    "<title>Appetite</title>",
];

/// Finds out now what would otherwise fail after the whole run, and changes nothing.
pub fn check_path(path: &Path, recording: Option<&Path>) -> Result<(), Failure> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "html" && ending != "htm" {
        return Err(Failure::Usage(format!(
            "the report is a web page: give it a name that ends in .html, not `{}`",
            path.display()
        )));
    }
    if recording.is_some_and(|recording| is_same_file(recording, path)) {
        return Err(Failure::Usage(format!(
            "--record and --report would both write {}: give each a file of its own",
            path.display()
        )));
    }
    PAGE.check(path)
        .map_err(Failure::cannot("write the report", path))
}

pub fn write(path: &Path, html: &str) -> Result<(), Failure> {
    let written = PAGE.write(path, html.as_bytes());
    written.map_err(Failure::cannot("write the report", path))
}

fn is_page(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    let has_line = |mark| head.lines().any(|line| line == mark);
    MARKS.into_iter().all(has_line)
}

/// Letter case is ignored, as Windows and macOS ignore it.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let spelling = |path| Some(resolve(path).ok()?.to_string_lossy().to_lowercase());
    spelling(one).is_some_and(|one| Some(one) == spelling(other))
}
