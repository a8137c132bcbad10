//! Files as editors save them.

use appetite::{Brain, BrainError};

use crate::only_mistake;

const TEXT: &str = "inputs.'größe' = {}\n[actions.grow]\nwhen = '''größe\n< 1'''\n";

fn load(bytes: impl AsRef<[u8]>) -> Result<Brain, BrainError> {
    Brain::parse_with("brain.toml", bytes, |_| Ok::<_, String>(""))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn utf8_and_utf16_load_alike() {
    let check = |bytes: &[u8]| assert_eq!(load(bytes).unwrap(), load(TEXT).unwrap());
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    check(windows.as_bytes());
    check(&utf16(&windows, u16::to_le_bytes));
    check(&utf16(&windows, u16::to_be_bytes));
    check(&utf16(TEXT, u16::to_le_bytes));
    check(&utf16(TEXT, u16::to_be_bytes));
}

#[test]
fn other_encodings_are_named() {
    let check = |bytes: &[u8], words| only_mistake(load(bytes), "encoding", words);
    check(b"\xFF\xFE\0\0a\0\0\0", "UTF-32");
    check(b"\xFF\xFEa\0b", "cut short");
    check(b"PK\x03\x04", "archive");
    check(b"\x89PNG\0\0", "binary");
    let latin = check(b"[actions.a]\n# gr\xF6\xDFe", "Windows-1252");
    assert_eq!((latin.line(), latin.column()), (Some(2), Some(5)));
}
