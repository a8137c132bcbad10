//! Records to a file.

use crate::Crowd;
use crate::output::FileKind;
use std::fs::File;
use std::io;
use std::path::Path;

/// The first line of every recording.
pub(super) const HEADING: &str =
    "# A recording of an Appetite crowd. To rerun it: appetite replay FILE\n";

const RECORDING: FileKind = FileKind {
    name: "an Appetite recording",
    recognizes: is_recording,
};

impl Crowd {
    /// Like [`start_recording`](Self::start_recording), to a file, a pipe or a device.
    ///
    /// It replaces only an empty file or an older recording. Any other file is refused with
    /// [`AlreadyExists`](io::ErrorKind::AlreadyExists). After a refusal, an earlier recording goes on.
    pub fn start_recording_to(&mut self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        let mut options = File::options();
        let file = options
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        let is_plain = file.metadata().is_ok_and(|metadata| metadata.is_file());
        if is_plain {
            RECORDING.may_replace(path)?;
            // An earlier recording may be to the same file, and must be over before the file is emptied.
            _ = self.stop_recording();
            file.set_len(0)?;
        }
        self.start_recording(file);
        Ok(())
    }
}

/// A script that somebody wrote may borrow the heading, but has no use for `restore`.
fn is_recording(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    let mut lines = head.trim_start_matches('\u{feff}').lines();
    lines.next() == Some(HEADING.trim_end())
        && lines
            .next()
            .is_none_or(|line| line.starts_with(r#"{"do": "restore""#))
}
