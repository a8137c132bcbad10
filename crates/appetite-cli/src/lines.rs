//! Cuts a stream into lines of text, as editors and shells really write them.
//!
//! It never waits for more than the end of a line, since the writer may be waiting for the answer.

use std::io::{self, BufReader, Bytes, Chain, Cursor, Read};

/// In code units. It leaves room for the largest brain as escaped `text`.
const LONGEST_LINE: usize = 32 << 20;

pub struct Lines<R> {
    bytes: Bytes<BufReader<Chain<Cursor<Vec<u8>>, R>>>,
    encoding: Encoding,
    number: u64,
    after_return: bool,
}

pub struct Line {
    /// Counted from 1.
    pub number: u64,
    /// An error completes the sentence "this line …", and needs no escaping in JSON.
    pub text: Result<String, &'static str>,
    /// Whether a line end follows it, and not just the end of the stream.
    pub is_ended: bool,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(2).read_to_end(&mut head)?;
        // A script begins with a byte order mark or with ASCII, so two bytes tell.
        let encoding = match head[..] {
            [b'P', b'K'] | [0x1F, 0x8B] | [0, 0] => {
                let message = "it is not plain text: save it as UTF-8, one command a line";
                return Err(io::Error::other(message));
            }
            [0xFF, 0xFE] | [_, 0] => Encoding::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF] | [0, _] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Utf8,
        };
        Ok(Self {
            bytes: BufReader::new(Cursor::new(head).chain(source)).bytes(),
            encoding,
            number: 0,
            after_return: false,
        })
    }

    /// The next line, which may end in LF, CRLF, CR or the end of the stream.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        const FEED: u16 = b'\n' as u16;
        const RETURN: u16 = b'\r' as u16;
        let mut units = Vec::new();
        let is_ended = loop {
            let unit = self.unit()?;
            let after_return = std::mem::replace(&mut self.after_return, unit == Some(RETURN));
            match unit {
                None if units.is_empty() => return Ok(None),
                Some(FEED) if after_return => {}
                None | Some(FEED | RETURN) => break unit.is_some(),
                Some(_) if units.len() > LONGEST_LINE => {}
                Some(unit) => units.push(unit),
            }
        };
        self.number += 1;
        let number = self.number;
        let text = self.decode(&units);
        Ok(Some(Line {
            number,
            text,
            is_ended,
        }))
    }

    fn unit(&mut self) -> io::Result<Option<u16>> {
        const HALF_A_CHARACTER: u16 = 0xD800;
        let Some(first) = self.bytes.next().transpose()? else {
            return Ok(None);
        };
        Ok(Some(match self.encoding {
            Encoding::Utf8 => first.into(),
            Encoding::Utf16(join) => {
                let second = self.bytes.next().transpose()?;
                second.map_or(HALF_A_CHARACTER, |second| join([first, second]))
            }
        }))
    }

    fn decode(&self, units: &[u16]) -> Result<String, &'static str> {
        let (text, flaw) = match self.encoding {
            _ if units.len() > LONGEST_LINE => {
                return Err("is over 32 MiB long: write one command a line");
            }
            _ if units.contains(&0) => return Err("is binary or UTF-32: save the script as UTF-8"),
            Encoding::Utf8 => {
                let bytes: Vec<_> = units.iter().map(|&unit| unit as u8).collect();
                match String::from_utf8(bytes) {
                    Ok(text) => return Ok(text),
                    Err(error) => (
                        String::from_utf8_lossy(error.as_bytes()).into_owned(),
                        "has a character that is not UTF-8: save the script as UTF-8",
                    ),
                }
            }
            Encoding::Utf16(_) => match String::from_utf16(units) {
                Ok(text) => return Ok(text),
                Err(_) => (String::from_utf16_lossy(units), "is damaged UTF-16"),
            },
        };
        // A guess at a bad byte could change a name. In a comment it does no harm, and an answer would.
        let is_comment = text.trim_start_matches('\u{feff}').trim().starts_with('#');
        if is_comment { Ok(text) } else { Err(flaw) }
    }
}
