//! What appetite.h declares.

use anyhow::Result;
use std::collections::BTreeSet;
use xshell::Shell;

pub const HEADER: &str = "crates/appetite-c/include/appetite.h";

pub fn functions(sh: &Shell) -> Result<BTreeSet<String>> {
    let header = sh.read_file(HEADER)?;
    let calls = header.split([' ', '*']).filter_map(|it| it.split_once('('));
    let names = calls.map(|(name, _)| name);
    Ok(names
        .filter(|it| it.starts_with("appetite_"))
        .map(String::from)
        .collect())
}
