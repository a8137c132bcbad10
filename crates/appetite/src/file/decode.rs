//! From bytes to text, by one rule for brains, scenarios, scripts and imports.
//!
//! The standard library decodes. A crate such as `encoding_rs` would put tables for other
//! encodings into every game, and the cause of a refusal would still have to be found here.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    /// With the function that joins two bytes in this byte order.
    Utf16(fn([u8; 2]) -> u16),
}

/// Why some bytes are not text. This displays as a sentence about the file, or about the line at fault.
pub struct Undecodable {
    /// Completes "this file …" or "this line …", and needs no escaping in JSON.
    pub fault: &'static str,
    /// The text as well as it can be read, and where it first goes wrong.
    pub partial: Option<(String, usize)>,
}

impl Encoding {
    /// A whole file's text, with no byte order mark and with `\n` for `\r\n`.
    pub fn decode_file(bytes: &[u8]) -> Result<String, Undecodable> {
        let text = Self::detect(bytes)?.decode(bytes)?;
        Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }

    /// Two bytes are enough, since our files begin with a byte order mark or with ASCII.
    pub fn detect(start: &[u8]) -> Result<Self, Undecodable> {
        match start {
            [b'P', b'K'] | [b'P', b'K', 3, ..] | [0x1F, 0x8B, ..] => Err(ARCHIVE),
            [0, 0, ..] => Err(BINARY),
            [0xFF, 0xFE, ..] | [_, 0, ..] => Ok(Self::Utf16(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] | [0, _, ..] => Ok(Self::Utf16(u16::from_be_bytes)),
            _ => Ok(Self::Utf8),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Result<String, Undecodable> {
        let (text, fault) = match self {
            Self::Utf8 => match str::from_utf8(bytes) {
                Ok(text) => (text.to_owned(), None),
                Err(_) => (String::from_utf8_lossy(bytes).into(), Some(NOT_UTF8)),
            },
            Self::Utf16(join) => {
                let (pairs, odd_byte) = bytes.as_chunks();
                let units = Vec::from_iter(pairs.iter().copied().map(join));
                let is_damaged = String::from_utf16(&units).is_err() || !odd_byte.is_empty();
                (
                    String::from_utf16_lossy(&units),
                    is_damaged.then_some(BAD_UTF16),
                )
            }
        };
        match fault {
            _ if text.contains('\0') => Err(BINARY),
            Some(fault) => {
                let start = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(text.len());
                let partial = Some((text, start));
                Err(Undecodable { fault, partial })
            }
            None => Ok(text),
        }
    }
}

const NOT_UTF8: &str =
    "has a character that is not UTF-8, perhaps in an encoding such as Windows-1252 or Shift JIS";
const BAD_UTF16: &str = "is UTF-16 that is damaged or cut short";
const ARCHIVE: Undecodable = Undecodable {
    fault: "is an archive or an office document, not plain text",
    partial: None,
};
const BINARY: Undecodable = Undecodable {
    fault: "is binary or UTF-32, not UTF-8 text",
    partial: None,
};

impl fmt::Display for Undecodable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = self.partial.as_ref().map_or("file", |_| "line");
        write!(formatter, "this {subject} {}", self.fault)
    }
}
