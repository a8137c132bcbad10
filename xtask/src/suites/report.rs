//! The page that `appetite run --report` writes: its types, its style, and what it does in a browser.

use super::{Suite, appetite_program, build_default_members};
use crate::files::copy;
use crate::paths::{cache, root};
use crate::tools;
use anyhow::Result;
use xshell::{Shell, cmd};

pub const SUITE: Suite = Suite {
    name: "report",
    about: "the page of `appetite run --report`; needs Node.js 18.18 or later, npm and Chromium",
    packages: &["appetite-cli"],
    paths: &["crates/appetite-cross/node"],
    tools: &["chromium", "node"],
    run: |sh| run_script(sh, "test"),
};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Makes the manual's picture of the page again.
pub fn picture(sh: &Shell) -> Result<()> {
    run_script(sh, "picture")
}

/// Runs a script of package.json on a copy of the page and its tests. The copy lies in the cache,
/// since Node.js finds packages only beside the code.
fn run_script(sh: &Shell, script: &str) -> Result<()> {
    build_default_members(sh)?;
    let _lock = tools::lock(sh, "report")?;
    let folder = sh.create_dir(cache("report"))?;
    for old in sh.read_dir(&folder)? {
        if !old.ends_with("node_modules") {
            sh.remove_path(old)?;
        }
    }
    let tests = "crates/appetite-cli/tests/page";
    copy(sh, tests, &folder, &["node_modules"])?;
    copy(sh, "crates/appetite-cli/page", &folder.join("page"), &[])?;
    // The only other JavaScript is linted along with the page.
    copy(sh, "crates/appetite-cross/node", &folder.join("cross"), &[])?;

    let _dir = sh.push_dir(folder);
    let wanted = sh.read_file("package-lock.json")?;
    let installed = "node_modules/.installed";
    if !sh.read_file(installed).is_ok_and(|lock| lock == wanted) {
        cmd!(sh, "{NPM} ci --ignore-scripts --no-audit --no-fund").run()?;
        sh.write_file(installed, wanted)?;
    }
    cmd!(sh, "{NPM} run {script}")
        .env("APPETITE", appetite_program())
        .env("APPETITE_PICTURES", root().join("docs/pictures"))
        .run()?;
    Ok(())
}
