//! Reads a file that is not a brain, with the same encodings, limits and messages.

use std::path::Path;

use super::origin::Includes;
use super::report::Sources;
use super::{BrainError, Code, Report, Table, Written, check, include, limits};
use crate::keys::Format;

impl Format {
    /// Gives what `reader` makes of a file on disk, unless it reports a mistake.
    pub fn load<T>(
        self,
        path: &Path,
        reader: impl FnOnce(&Table, &Report) -> Option<T>,
    ) -> Result<T, BrainError> {
        let mut report = Report::new(self, Sources::default());
        report.sources.files.push(path.to_owned());
        let mut disk = Includes::Disk(Path::new(""));
        let name = path.to_string_lossy();
        match disk.fetch(path, Written::MOST_BYTES) {
            Ok(bytes) if bytes.len() <= Written::MOST_BYTES => {
                return read(&name, &bytes, report, reader);
            }
            Ok(_) => {
                let message = format!("a {} may be at most {} MiB", self.noun, limits::MEBIBYTES);
                let help = format!("check that this is a {} file", self.noun);
                report.add_to_file(Code::Limit, &name, &message, &help);
            }
            Err(cause) => include::report_unreadable(&disk, path, None, &cause, &report),
        }
        finish(report, None)
    }

    /// Like `load`, for text that is built in.
    pub fn parse<T>(
        self,
        name: &str,
        text: &str,
        reader: impl FnOnce(&Table, &Report) -> Option<T>,
    ) -> Result<T, BrainError> {
        let report = Report::new(self, Sources::default());
        read(name, text.as_bytes(), report, reader)
    }
}

fn read<T>(
    name: &str,
    bytes: &[u8],
    mut report: Report,
    reader: impl FnOnce(&Table, &Report) -> Option<T>,
) -> Result<T, BrainError> {
    let value = include::parse(name, bytes, &mut report)
        .take_if(|root| !check::is_too_new(root, &report))
        .and_then(|root| reader(&root, &report));
    finish(report, value)
}

fn finish<T>(report: Report, value: Option<T>) -> Result<T, BrainError> {
    report.finish()?;
    Ok(value.expect("whatever gives up reports why"))
}
