//! Every brain that the manual shows must load.

use std::collections::HashMap;
use std::fs;

use appetite::Brain;

/// A block that starts with a comment such as `# guard.toml` can be included by later ones.
#[test]
fn every_brain_in_the_manual_loads() {
    for page in ["brain-file", "curves", "expressions"] {
        let path = format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let markdown = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let mut files = HashMap::new();
        for block in markdown.split("```toml\n").skip(1) {
            let (text, _) = block.split_once("```").unwrap();
            Brain::parse_with(page, text, |path| {
                files.get(path).ok_or("it is not shown above")
            })
            .unwrap();
            files.insert(text.lines().next().unwrap().trim_start_matches("# "), text);
        }
        assert!(!files.is_empty(), "{page} shows no brain");
    }
}
