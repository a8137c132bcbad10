//! From a file's bytes to text with plain line endings, and back.

use appetite::internals::{Encoding, Written};

/// The text of a file, or why it has none.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > Written::MOST_BYTES {
        return Err(format!("it is over {} MiB", Written::MOST_BYTES >> 20));
    }
    Encoding::decode_file(bytes).map_err(|flaw| {
        let subject = flaw.partial.map_or("this file".into(), |(text, start)| {
            format!("line {}", 1 + text[..start].matches('\n').count())
        });
        format!("{subject} {}. Save it as plain text in UTF-8", flaw.fault)
    })
}

/// The bytes of a text, in the encoding and the commonest line ending of the `old` file.
pub fn encode(text: &str, old: &[u8]) -> Vec<u8> {
    let count = |ending: &[u8]| old.windows(ending.len()).filter(|it| *it == ending).count();
    let text = match 2 * (count(b"\r\n") + count(b"\r\0\n")) > count(b"\n") {
        true => text.replace('\n', "\r\n"),
        false => text.into(),
    };
    let units = || [0xFEFF].into_iter().chain(text.encode_utf16());
    match old {
        [0xFF, 0xFE, ..] | [_, 0, ..] => units().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] | [0, _, ..] => units().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => format!("\u{feff}{text}").into_bytes(),
        _ => text.into_bytes(),
    }
}
