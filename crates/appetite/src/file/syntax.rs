//! From text to a tree, with advice on the usual slips in TOML.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::error::Code;
use super::limits;
use super::report::Report;
use super::tree::{Entry, Item, Place, Table, Value};

/// The tree of one source. Text with broken syntax has none: what the parser recovers from it
/// would give mistakes that are not there.
pub(super) fn parse(source: u32, report: &Report) -> Option<Table> {
    let reader = Reader { source, report };
    let text = &report.sources.texts[source as usize].text;
    if let Some(span) = too_deep(text) {
        return reader.refuse_depth(span);
    }
    let (root, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        return reader.table(root.get_ref(), 0);
    }
    reader.report_errors(text, &errors);
    None
}

/// The parser limits brackets and dotted keys each on their own. Together they can still make a
/// tree so deep that dropping it overflows the stack, so this looks before it is built.
fn too_deep(text: &str) -> Option<Range<usize>> {
    let mut open: Vec<(TokenKind, usize)> = Vec::new();
    let (mut dots, mut dots_in_key) = (0, 0);
    for token in toml_parser::Source::new(text).lex() {
        let closer = match token.kind() {
            TokenKind::LeftSquareBracket => TokenKind::RightSquareBracket,
            TokenKind::LeftCurlyBracket => TokenKind::RightCurlyBracket,
            other => {
                match other {
                    TokenKind::Dot => dots += 1,
                    TokenKind::Equals => dots_in_key = dots,
                    TokenKind::Comma | TokenKind::Newline => dots = 0,
                    _ => drop(open.pop_if(|(closer, _)| *closer == other)),
                }
                continue;
            }
        };
        let depth = open.last().map_or(0, |(_, depth)| *depth) + dots_in_key + 1;
        if depth > limits::NESTING {
            return Some(token.span().start()..token.span().end());
        }
        open.push((closer, depth));
        (dots, dots_in_key) = (0, 0);
    }
    None
}

struct Reader<'a> {
    source: u32,
    report: &'a Report,
}

impl Reader<'_> {
    fn table(&self, table: &DeTable, depth: usize) -> Option<Table> {
        let entries = table.iter().map(|(key, value)| {
            Some(Entry {
                key: key.get_ref().to_string(),
                place: Place::new(self.source, key.span()),
                item: self.item(value, depth + 1)?,
            })
        });
        let mut entries: Vec<_> = entries.collect::<Option<_>>()?;
        entries.sort_by_key(first_mention);
        Some(Table(entries))
    }

    fn item(&self, item: &Spanned<DeValue>, depth: usize) -> Option<Item> {
        if depth > limits::NESTING {
            return self.refuse_depth(item.span());
        }
        let place = Place::new(self.source, item.span());
        let value = match item.get_ref() {
            DeValue::Boolean(value) => Some(Value::Bool(*value)),
            DeValue::String(text) => Some(Value::Text(text.to_string())),
            DeValue::Datetime(moment) => Some(Value::Datetime(moment.to_string())),
            DeValue::Float(float) => float.as_str().parse().ok().map(Value::Float),
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
                .ok()
                .map(Value::Integer),
            DeValue::Table(table) => Some(Value::Table(self.table(table, depth)?)),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.item(item, depth + 1));
                Some(Value::List(items.collect::<Option<_>>()?))
            }
        };
        if value.is_none() {
            let help = "write a very large number with an exponent, as in 1e20";
            let message = "TOML cannot hold this number";
            self.report.add(Code::Syntax, place, message, help);
        }
        value.map(|value| Item { value, place })
    }

    fn refuse_depth<T>(&self, span: Range<usize>) -> Option<T> {
        let message = format!("tables and lists may be at most {} deep", limits::NESTING);
        let help = "look for brackets that are never closed";
        let place = Place::new(self.source, span);
        self.report.add(Code::Limit, place, message, help);
        None
    }

    /// One for each line, and none after a line that leaves the parser lost.
    fn report_errors(&self, text: &str, errors: &[toml::de::Error]) {
        let span = |error: &toml::de::Error| error.span().unwrap_or(0..0);
        let mut errors: Vec<_> = errors.iter().collect();
        errors.sort_by_key(|error| span(error).start);
        let mut next_line = 0;
        for error in errors {
            let start = text.floor_char_boundary(span(error).start);
            if start < next_line {
                continue;
            }
            let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
            let line = text[line_start..].split('\n').next().unwrap_or("");
            next_line = line_start + line.len() + 1;

            let (message, help) = advice(error.message(), line.trim_start_matches([' ', '\t']));
            let place = Place::new(self.source, span(error));
            self.report.add(Code::Syntax, place, message, help);
            if self.report.is_full() || !is_balanced(&text[..line_start]) || !is_balanced(line) {
                break;
            }
        }
    }
}

/// `[a.b]` may come before `[a]`, and then the parser keeps only the later `a`.
fn first_mention(entry: &Entry) -> u32 {
    let inner = match &entry.item.value {
        Value::Table(table) => table.0.first().map(first_mention),
        _ => None,
    };
    inner.unwrap_or(u32::MAX).min(entry.place.start)
}

fn is_balanced(text: &str) -> bool {
    let change = |token: toml_parser::lexer::Token| match token.kind() {
        TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => 1,
        TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => -1,
        _ => 0,
    };
    toml_parser::Source::new(text)
        .lex()
        .map(change)
        .sum::<i32>()
        == 0
}

/// A message and a help for the parser's complaint about this line.
fn advice<'a>(complaint: &'a str, line: &str) -> (&'a str, &'static str) {
    let code = line.split('#').next().unwrap_or("");
    let values = || code.split('=').skip(1).map(str::trim_start);
    let is_digit = |character: char| character.is_ascii_digit();
    let has_comma = |value: &str| {
        let unsigned = value.trim_start_matches('-');
        let rest = unsigned.trim_start_matches(is_digit).strip_prefix(',');
        unsigned.starts_with(is_digit) && rest.is_some_and(|rest| rest.starts_with(is_digit))
    };
    let is_boolean = |value: &str| {
        let word = value.split([' ', ',', '}']).next().unwrap_or("");
        let words = ["True", "TRUE", "False", "FALSE", "yes", "no", "on", "off"];
        words.contains(&word)
    };
    let is_invisible = |character: char| {
        character.is_whitespace() && !character.is_ascii()
            || matches!(character, '\u{200b}'..='\u{200f}' | '\u{feff}')
    };

    if complaint.starts_with("duplicate key") {
        let help = "remove one of the two, or put all of a table's keys in one place";
        ("this key or table is already defined", help)
    } else if line.contains('\r') {
        let help = "save the file with LF or CRLF line endings";
        ("a line ends in a carriage return alone", help)
    } else if code.contains(is_invisible) {
        let help = "type the spaces on this line again: it may have been pasted from a web page";
        ("this line holds a no-break or invisible space", help)
    } else if code.contains(['“', '”', '‘', '’', '„']) {
        ("curly quotes do not make text", "use straight ones: \"")
    } else if values().any(has_comma) {
        let help = "write decimals with a point, as in 0.5, and thousands with nothing";
        ("a number cannot hold a comma", help)
    } else if values().any(is_boolean) {
        ("this is not a boolean", "write `true` or `false`")
    } else if ["<<<<<<<", "=======", ">>>>>>>"]
        .iter()
        .any(|mark| line.starts_with(mark))
    {
        ("this is the mark of a merge conflict", "finish the merge")
    } else if line.starts_with([';', '/']) || code.contains(" //") {
        (complaint, "a comment starts with `#`")
    } else if !code.contains('=') && (code.contains(':') || code.starts_with('{')) {
        (
            complaint,
            "a brain is TOML, not JSON or YAML: write `key = value`",
        )
    } else if complaint.contains("unquoted key") {
        (
            complaint,
            "put a key in quotes unless it has only A to Z, digits, `_` and `-`",
        )
    } else if complaint.contains("escape") {
        (
            complaint,
            "write paths with `/`, or put the text in 'single quotes'",
        )
    } else if complaint.contains("must be quoted") {
        let help = "put names and expressions in quotes, as in `when = \"hunger > 50\"`";
        ("this is neither a number nor text in quotes", help)
    } else if values().any(|value| value.starts_with(|first| is_digit(first) || first == '.')) {
        (
            complaint,
            "write a number as in 0.5, with no unit; put an expression in quotes",
        )
    } else {
        (
            complaint,
            "a line is `key = value` or `[table]`, with its quotes and brackets closed",
        )
    }
}
