//! Numbers and quoted text, which both engines write in much the same way.

use super::ImportError;
use appetite::internals::{flushed, quoted};

/// A slope, which may be infinite. It may even be NaN, where no segment uses it.
pub fn slope(text: &str, line: usize) -> Result<f32, ImportError> {
    match text {
        // Godot's spelling, then those of Unity on Windows, past and present.
        "inf_neg" | "-1.#INF" | "-∞" => Ok(f32::NEG_INFINITY),
        "1.#INF" | "∞" => Ok(f32::INFINITY),
        _ => text.parse().map_err(|_| expected("a number", text, line)),
    }
}

/// One that a brain would count as 0 is 0, or two of them would make an empty range.
pub fn number(text: &str, line: usize) -> Result<f32, ImportError> {
    match slope(text, line)? {
        number if number.is_finite() => Ok(flushed(number)),
        _ => Err(expected("a finite number", text, line)),
    }
}

pub fn expected(wanted: &str, found: &str, line: usize) -> ImportError {
    let found = match found {
        "" => "nothing".to_owned(),
        _ => quoted(found),
    };
    ImportError::at(line, format!("expected {wanted}, but found {found}"))
}

/// The length of the quoted text that this starts with, quotes included, if it is ever closed.
pub fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    loop {
        match (bytes[0], &bytes.get(at..)?) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
            (quote, [next, ..]) if *next == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// What stands between double quotes, as far as a name needs it. Other text is left as it is.
pub fn unquoted(text: &str) -> String {
    let Some(inside) = text.strip_prefix('"') else {
        return text.to_owned();
    };
    let mut characters = inside.strip_suffix('"').unwrap_or(inside).chars();
    let mut plain = String::new();
    while let Some(character) = characters.next() {
        if character != '\\' {
            plain.push(character);
            continue;
        }
        let length = match characters.next() {
            Some('x') => 2,
            Some('u') => 4,
            Some('U') => 8,
            _ => 0,
        };
        let code = u32::from_str_radix(&String::from_iter(characters.by_ref().take(length)), 16);
        plain.push(code.ok().and_then(char::from_u32).unwrap_or(' '));
    }
    plain
}
