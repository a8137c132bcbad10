//! What Appetite's SVG pictures share.

use std::fmt::{self, Write};

/// The color of text.
pub const INK: &str = "#22262c";
/// The color of axes and notes.
pub const FAINT: &str = "#646b75";

const STYLE: &str = r#"font-family="system-ui, sans-serif" font-size="13""#;

/// Opens a picture. It has a white ground of its own, so that it reads on a dark page too.
pub fn begin(svg: &mut String, [width, height]: [f64; 2], title: &str) -> fmt::Result {
    let title = Text(title);
    writeln!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" {STYLE} fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>"##
    )
}

/// Whether [`begin`] wrote these bytes, with a title that starts so. A drawing program would not keep both lines as they are.
pub fn is_titled(head: &[u8], start: &str) -> bool {
    let head = String::from_utf8_lossy(head);
    let mut lines = head.lines();
    let style = format!(r#" {STYLE} fill="{INK}">"#);
    let title = format!("<title>{start}");
    lines.next().is_some_and(|root| root.ends_with(&style))
        && lines.next().is_some_and(|line| line.starts_with(&title))
}

/// About how wide a text is. The reader's font is not known.
pub fn text_width(text: &str) -> f64 {
    let text_width = |character: char| if character < '\u{1100}' { 7.5 } else { 14.0 };
    text.chars().map(text_width).sum()
}

/// Cuts a name that would not fit.
pub fn clipped(name: &str) -> String {
    match name.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

/// Breaks a note into lines, at its spaces.
pub fn wrapped(note: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in note.split(' ') {
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(word) < width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Displays as text whatever it holds: markup, what XML forbids, and what would reorder its neighbors.
pub struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => formatter.write_str("&amp;"),
            '<' => formatter.write_str("&lt;"),
            '>' => formatter.write_str("&gt;"),
            '\0'..='\u{1f}'
            | '\u{7f}'..='\u{9f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{fffe}'..='\u{ffff}' => write!(formatter, "{}", character.escape_default()),
            _ => formatter.write_char(character),
        })
    }
}
