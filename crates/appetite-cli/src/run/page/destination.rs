//! Where a page goes. An older file there is replaced only by a whole new one.

use crate::failure::Failure;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Destination(PathBuf);

impl Destination {
    /// Finds out now what would otherwise fail after the whole run, and leaves nothing behind.
    pub fn check(path: &Path) -> Result<Self, Failure> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != "html" && ending != "htm" {
            // Or a slip could overwrite a brain, and a browser would not open the page anyway.
            return Err(Failure::Usage(format!(
                "the report is a web page: give it a name that ends in .html, not `{}`",
                path.display()
            )));
        }
        let destination = Self(path.into());
        let outcome = destination.try_out();
        outcome.map_err(|cause| destination.unwritable(&cause))?;
        Ok(destination)
    }

    pub fn write(&self, html: &str) -> Result<(), Failure> {
        let outcome = self.with_draft(|mut file, draft, page| {
            file.write_all(html.as_bytes())?;
            drop(file);
            fs::rename(draft, page)
        });
        outcome.map_err(|cause| self.unwritable(&cause))
    }

    fn try_out(&self) -> io::Result<()> {
        match fs::metadata(&self.0) {
            Ok(older) if older.is_file() => drop(File::options().append(true).open(&self.0)?),
            Ok(_) => return Err(io::Error::other("it is not a plain file")),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
            Err(_) if self.0.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(io::Error::other("it names a folder"));
            }
            Err(_) => {}
        }
        self.with_draft(|_, _, _| Ok(()))
    }

    /// Lends a new file beside the page, with its path and the page's, and then removes it.
    fn with_draft(
        &self,
        work: impl FnOnce(File, &Path, &Path) -> io::Result<()>,
    ) -> io::Result<()> {
        // A link stays a link, to the new page.
        let page = fs::canonicalize(&self.0).unwrap_or_else(|_| self.0.clone());
        let draft = page.with_file_name(format!(".appetite-{}.draft", std::process::id()));
        let outcome = work(File::create_new(&draft)?, &draft, &page);
        let _ = fs::remove_file(draft);
        outcome
    }

    fn unwritable(&self, cause: &io::Error) -> Failure {
        let path = self.0.display();
        Failure::Input(format!("cannot write the report {path}: {cause}"))
    }
}
