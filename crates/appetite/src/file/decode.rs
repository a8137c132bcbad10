//! From the bytes of a file to its text.

/// Why some bytes are not text.
pub struct Undecodable {
    pub message: &'static str,
    /// The text as well as it can be read, and where it first goes wrong.
    pub partial: Option<(String, usize)>,
}

/// The text, with no byte order mark and with `\n` for `\r\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return refuse("this file is UTF-32"),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            return refuse("this file looks like UTF-16 with no byte order mark");
        }
        [b'P', b'K', 3, 4, ..] | [0x1F, 0x8B, ..] => {
            return refuse("this file is an archive or an office document, not plain text");
        }
        _ => utf8(bytes)?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

fn utf8(bytes: &[u8]) -> Result<String, Undecodable> {
    match str::from_utf8(bytes) {
        Ok(text) => Ok(text.to_owned()),
        Err(_) if bytes.contains(&0) => refuse("this file is binary, not UTF-8 text"),
        Err(error) => Err(Undecodable {
            message: "this character is not UTF-8: the file may be in an encoding such as \
                      Windows-1252 or Shift JIS",
            partial: Some((String::from_utf8_lossy(bytes).into(), error.valid_up_to())),
        }),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (pairs, odd) = bytes.as_chunks();
    match char::decode_utf16(pairs.iter().copied().map(unit)).collect() {
        Ok(text) if odd.is_empty() => Ok(text),
        _ => refuse("this file starts as UTF-16, but is damaged or cut short"),
    }
}

fn refuse(message: &'static str) -> Result<String, Undecodable> {
    let partial = None;
    Err(Undecodable { message, partial })
}
