//! `appetite run --report`. `cargo xtask test report` tests what the page does in a browser.

use crate::{Folder, assert_has};
use appetite_sandbox::Demo;

#[test]
fn filming_changes_neither_the_report_nor_the_recording() {
    let folder = Folder::new();
    for demo in Demo::ALL.map(Demo::name) {
        let run = |flags| folder.json(&format!("run {demo} --seconds 10 {flags}"));
        let filmed = run("--record filmed.jsonl --report page.html");
        assert_eq!(run("--record plain.jsonl"), filmed, "{demo}");
        assert!(
            folder.read("plain.jsonl") == folder.read("filmed.jsonl"),
            "{demo}"
        );
    }
}

#[test]
fn a_page_is_the_same_each_time() {
    let folder = Folder::new();
    let said = folder.run("run village --seconds 10 --report a.html", 0);
    assert_has(&said.out, "Open a.html");
    folder.run("run village --seconds 10 --report b.html", 0);
    assert!(folder.read("a.html") == folder.read("b.html"));
}
