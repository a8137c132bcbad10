//! Adds advice to the TOML parser's errors, and leaves out those that only follow from an earlier one.

use std::ops::Range;

use toml::de::{DeTable, Error};
use toml_parser::decoder::Encoding;
use toml_parser::lexer::TokenKind;
use toml_parser::parser::{Event, EventKind, parse_document};
use toml_parser::{ParseError, Source};

use super::{Code, Place, Report};

pub(crate) const CURLY_QUOTES: [char; 5] = ['“', '”', '‘', '’', '„'];

/// How far past the first error others are looked for. Going on to the end of a large file of junk would take a gigabyte.
const REACH: usize = 32 << 10;

/// What is wrong where an error points. The parser's errors have no kinds, only messages that may change.
#[derive(Clone, Copy)]
enum Fault<'a> {
    /// A key that is sound by itself, so its table already has it.
    RepeatedKey,
    UnquotedKey,
    /// With the value's text.
    UnquotedValue(&'a str),
    Escape,
    Other,
}

/// Reports one error for each line, and none after a line that leaves the parser lost.
pub(super) fn report(first: Error, source: u32, report: &Report) {
    let text = &report.sources.texts[source as usize].text;
    let add =
        |span, (message, help)| report.add(Code::Syntax, Place::new(source, span), message, help);
    let mut checked = 0;
    let never_closed = unclosed(text);
    let horizon = span(&first).start + REACH;
    // Cut well past the horizon, since the cut makes errors of its own.
    let near = &text[..text.floor_char_boundary(horizon + REACH)];
    let (_, mut errors) = DeTable::parse_recoverable(near);
    errors.retain(|error| span(error).start < horizon);
    errors.push(first);
    errors.sort_by_key(|error| span(error).start);
    let parsed = Parsed::new(near);
    for error in &errors {
        let start = text.floor_char_boundary(span(error).start);
        if start < checked {
            continue;
        }
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        // The parser notices only lines later, where nothing is wrong.
        if let Some(opener) = never_closed.clone().filter(|it| it.start < line_start) {
            return add(
                opener,
                ("this is never closed", "add the closing bracket or quotes"),
            );
        }
        let line = text[line_start..].split('\n').next().unwrap_or("");
        let fault = parsed.fault_at(span(error));
        let trimmed = line.trim_start_matches([' ', '\t']);
        add(span(error), advice(error.message(), fault, trimmed));

        let line_end = line_start + line.len();
        let is_in_brackets = unclosed(&text[checked..line_start])
            .or(unclosed(line))
            .is_some();
        // Under a broken header, keys land in the wrong table and can clash there.
        if is_in_brackets || trimmed.starts_with('[') || report.is_full() {
            return;
        }
        checked = line_end + 1;
    }
}

/// The keys and values of a text, and where its grammar is broken.
struct Parsed<'a> {
    source: Source<'a>,
    events: Vec<Event>,
    grammar_errors: Vec<ParseError>,
}

impl<'a> Parsed<'a> {
    fn new(text: &'a str) -> Self {
        let source = Source::new(text);
        let mut events = Vec::new();
        let mut grammar_errors = Vec::new();
        parse_document(&source.lex().into_vec(), &mut events, &mut grammar_errors);
        events.retain(|event: &Event| {
            matches!(event.kind(), EventKind::SimpleKey | EventKind::Scalar)
        });
        Self {
            source,
            events,
            grammar_errors,
        }
    }

    fn fault_at(&self, error: Range<usize>) -> Fault<'a> {
        let range = |span: toml_parser::Span| span.start()..span.end();
        let mut grammar_errors = self
            .grammar_errors
            .iter()
            .filter_map(ParseError::unexpected);
        let covers =
            |event: &&Event| (event.span().start()..=event.span().end()).contains(&error.start);
        let event = self.events.iter().rfind(covers);
        let Some((event, raw)) = event.and_then(|event| Some((event, self.source.get(event)?)))
        else {
            return Fault::Other;
        };
        let is_key = event.kind() == EventKind::SimpleKey;
        let mut decoding_error = None::<ParseError>;
        match is_key {
            true => raw.decode_key(&mut (), &mut decoding_error),
            false => _ = raw.decode_scalar(&mut (), &mut decoding_error),
        }
        match (event.encoding(), decoding_error) {
            _ if grammar_errors.any(|span| range(span) == error) || raw.is_empty() => Fault::Other,
            (_, None) if is_key && range(event.span()) == error => Fault::RepeatedKey,
            (None, Some(_)) if is_key => Fault::UnquotedKey,
            (None, Some(_)) => Fault::UnquotedValue(raw.as_str()),
            (Some(Encoding::BasicString | Encoding::MlBasicString), Some(_))
                if raw.as_str().contains('\\') =>
            {
                Fault::Escape
            }
            _ => Fault::Other,
        }
    }
}

fn span(error: &Error) -> Range<usize> {
    error.span().unwrap_or(0..0)
}

/// The first bracket or triple quote that nothing closes.
fn unclosed(text: &str) -> Option<Range<usize>> {
    let mut open = Vec::new();
    for token in Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::LeftSquareBracket => open.push((TokenKind::RightSquareBracket, span)),
            TokenKind::LeftCurlyBracket => open.push((TokenKind::RightCurlyBracket, span)),
            TokenKind::MlBasicString | TokenKind::MlLiteralString => {
                let (quotes, rest) = text[span.clone()].split_at(3);
                if !rest.ends_with(quotes) {
                    return Some(span.start..span.start + 3);
                }
            }
            other => drop(open.pop_if(|(closer, _)| *closer == other)),
        }
    }
    open.into_iter().next().map(|(_, span)| span)
}

/// A message and a help for an error on this line. `complaint` is the parser's message.
fn advice<'a>(complaint: &'a str, fault: Fault, line: &str) -> (&'a str, &'static str) {
    let code = line.split('#').next().unwrap_or("").trim_end_matches(' ');
    let values = || code.split('=').skip(1).map(str::trim_start);
    let is_merge_mark = ["<<<<<<<", "=======", ">>>>>>>"]
        .iter()
        .any(|it| line.starts_with(it));

    if let Fault::RepeatedKey = fault {
        let help = "remove one of the two, or put all of a table's keys in one place";
        ("this key or table is already defined", help)
    } else if line.contains('\r') {
        let help = "save the file with LF or CRLF line endings";
        ("a line ends in a carriage return alone", help)
    } else if code.contains(is_invisible) {
        let help = "type the spaces on this line again: it may have been pasted from a web page";
        ("this line holds a no-break or invisible space", help)
    } else if code.contains(CURLY_QUOTES) {
        ("curly quotes do not make text", "use straight ones: \"")
    } else if values().any(has_decimal_comma) {
        let help = "write decimals with a point, as in 0.5, and thousands with nothing";
        ("a number cannot hold a comma", help)
    } else if is_merge_mark {
        ("this is the mark of a merge conflict", "finish the merge")
    } else if line.starts_with("```") {
        ("this is a Markdown code fence", "remove the line")
    } else if line.starts_with([';', '/']) || code.contains(" //") {
        (complaint, "a comment starts with `#`")
    } else if !code.contains('=') && (code.contains(':') || code.starts_with('{')) {
        (
            complaint,
            "the file must be TOML, not JSON or YAML: write `key = value`",
        )
    } else if code.ends_with('=') {
        (
            "this key has no value",
            "put one after the `=`, on the same line",
        )
    } else if let Fault::UnquotedValue(value) = fault {
        advice_for_value(complaint, value)
    } else if matches!(fault, Fault::UnquotedKey) || code.starts_with('[') && code.ends_with(']') {
        (
            complaint,
            "put a name in quotes unless it has only A to Z, digits, `_` and `-`",
        )
    } else if let Fault::Escape = fault {
        (
            complaint,
            "write paths with `/`, or put the text in 'single quotes'",
        )
    } else {
        (
            complaint,
            "a line is `key = value` or `[table]`, with its quotes and brackets closed",
        )
    }
}

fn advice_for_value<'a>(complaint: &'a str, value: &str) -> (&'a str, &'static str) {
    let number_help = "write numbers as in -0.5, with no unit and with commas between; \
                       put an expression in quotes";
    let digits = value.trim_start_matches(['-', '+']);
    if ["true", "false", "yes", "no", "on", "off"].contains(&&*value.to_lowercase()) {
        ("this is not a boolean", "write `true` or `false`")
    } else if digits.starts_with(is_digit) && digits.replace('_', "").parse::<f64>().is_ok() {
        // TOML forbids this spelling of a number, as in `05`, and the parser says why.
        (complaint, number_help)
    } else if value.starts_with(starts_number) {
        ("this is not a number", number_help)
    } else {
        let help = "put names, paths and expressions in quotes, as in `key = \"text\"`";
        ("this is neither a number nor text in quotes", help)
    }
}

fn has_decimal_comma(value: &str) -> bool {
    let unsigned = value.trim_start_matches('-');
    let rest = unsigned.trim_start_matches(is_digit).strip_prefix(',');
    unsigned.starts_with(is_digit) && rest.is_some_and(|rest| rest.starts_with(is_digit))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

fn starts_number(character: char) -> bool {
    is_digit(character) || matches!(character, '-' | '−' | '.')
}

pub(crate) fn is_invisible(character: char) -> bool {
    character.is_whitespace() && !character.is_ascii()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{feff}')
}
