//! `--report`: a run as one page of HTML that needs nothing else. Its sources are in `page/`.
//!
//! `cargo xtask test report` checks its types, lints it and drives it in Chromium, and `cargo xtask
//! picture` makes the manual's pictures of it again. Both need Node.js 18.18 or later, npm, and
//! Chromium on the `PATH` or in `CHROMIUM`.

mod data;
mod file;
mod interner;
mod omissions;
#[cfg(test)]
mod tests;

pub use file::{check_path, write};

use appetite::Crowd;
use appetite_sandbox::{Film, Report};

/// The largest that a page can be.
const BYTES: usize = 10_000_000;

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/page/", $name))
    };
}

/// Each module comes after the modules that it imports.
const MODULES: [&str; 13] = [
    source!("format.js"),
    source!("dom.js"),
    source!("run.js"),
    source!("player.js"),
    source!("keys.js"),
    source!("senses.js"),
    source!("map.js"),
    source!("tiles.js"),
    source!("replay.js"),
    source!("agent.js"),
    source!("lanes.js"),
    source!("summary.js"),
    source!("main.js"),
];

/// Thins the film until the page fits. All else on the page has a limit of its own, in `data`.
pub fn html(mut film: Film, report: &Report, crowd: &Crowd, seed: u64) -> String {
    loop {
        let html = assemble(&data::json(&film, report, crowd, seed));
        if html.len() <= BYTES || !film.thin() {
            return html;
        }
    }
}

fn assemble(json: &str) -> String {
    // A browser imports nothing from `file://`, so the modules become one.
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script = Vec::from_iter(lines.filter(|line| !line.starts_with("import "))).join("\n");
    // The data goes in last, so that no name is taken for a placeholder, and has no `<` to end its element.
    source!("index.html")
        .replace("/* style */", source!("style.css"))
        .replace("/* script */", &script)
        .replace("/* data */", &json.replace('<', "\\u003c"))
}
