//! Holds the code in a page of the manual to files that a suite builds and runs.

use anyhow::{Result, bail};
use xshell::Shell;

/// Each paragraph of the page's code in these languages must stand, word for word, in one of the files.
pub fn check(sh: &Shell, page: &str, languages: &[&str], files: &[&str]) -> Result<()> {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let mut tested = String::new();
    for file in files {
        tested += &words(&sh.read_file(file)?);
    }
    let guide = sh.read_file(page)?;
    let blocks = guide.split("```").filter_map(|block| {
        let (language, code) = block.split_once('\n')?;
        languages.contains(&language.trim()).then_some(code)
    });
    let mut pieces = blocks.flat_map(|block| block.split("\n\n"));
    match pieces.find(|piece| !tested.contains(&words(piece))) {
        Some(piece) => bail!("no test runs this part of {page}:\n{piece}"),
        None => Ok(()),
    }
}
