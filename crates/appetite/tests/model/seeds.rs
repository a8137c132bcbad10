//! Which seeds a random test tries. The tests of other crates include this file.

use std::ops::Range;

/// `APPETITE_SEEDS` is one seed, or a range such as `1000..5000`.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("APPETITE_SEEDS") else {
        return usual;
    };
    let number = |text: &str| text.parse::<u64>().expect("APPETITE_SEEDS is N or N..M");
    match text.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(&text)..number(&text) + 1,
    }
}
