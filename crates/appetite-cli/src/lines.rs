//! Cuts a stream into lines of text, as editors and shells really write them.
//!
//! It never waits for more than the end of a line, since the writer may be waiting for the answer.

use appetite::internals::Encoding;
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
    pub text: Result<String, String>,
    /// Whether a line end follows it, and not just the end of the stream.
    pub is_ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(2).read_to_end(&mut head)?;
        let encoding = Encoding::detect(&head).map_err(|error| {
            io::Error::other(format!("{error}: save it as UTF-8, one command a line"))
        })?;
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
        let mut bytes = Vec::new();
        let mut length = 0;
        let is_ended = loop {
            let end = bytes.len();
            let unit = self.read_unit(&mut bytes)?;
            let after_return = std::mem::replace(&mut self.after_return, unit == Some(RETURN));
            match unit {
                None if bytes.is_empty() => return Ok(None),
                None => break false,
                Some(FEED) if after_return => bytes.truncate(end),
                Some(FEED | RETURN) => {
                    bytes.truncate(end);
                    break true;
                }
                Some(_) if length > LONGEST_LINE => bytes.truncate(end),
                Some(_) => length += 1,
            }
        };
        self.number += 1;
        let number = self.number;
        let text = match length > LONGEST_LINE {
            true => Err("is over 32 MiB long: write one command a line".into()),
            false => self.decode(&bytes),
        };
        Ok(Some(Line {
            number,
            text,
            is_ended,
        }))
    }

    /// Appends the bytes of the next code unit, and gives its value. `None` if the stream ends first.
    fn read_unit(&mut self, line: &mut Vec<u8>) -> io::Result<Option<u16>> {
        let mut next = || {
            Ok::<_, io::Error>(
                self.bytes
                    .next()
                    .transpose()?
                    .inspect(|&byte| line.push(byte)),
            )
        };
        let Some(first) = next()? else {
            return Ok(None);
        };
        Ok(match self.encoding {
            Encoding::Utf8 => Some(first.into()),
            Encoding::Utf16(join) => next()?.map(|second| join([first, second])),
        })
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, String> {
        let is_comment = |text: &str| text.trim_start_matches('\u{feff}').trim().starts_with('#');
        self.encoding
            .decode(bytes)
            .or_else(|error| match error.partial {
                // A guess at a bad byte could change a name. In a comment a guess does no harm, and an answer would.
                Some((text, _)) if is_comment(&text) => Ok(text),
                _ => Err(format!("{}: save the script as UTF-8", error.fault)),
            })
    }
}
