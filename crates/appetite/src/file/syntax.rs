//! From text to a tree.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::{Code, Entry, Item, Place, Report, Table, Value, limits, syntax_errors};

/// The tree of one source. Text with broken syntax gives `None`, since what the parser recovers
/// would give mistakes that are not there.
pub(super) fn parse(source: u32, report: &Report) -> Option<Table> {
    let reader = Reader { source, report };
    let text = &report.sources.texts[source as usize].text;
    if let Some(span) = too_deep(text) {
        return reader.refuse_depth(span);
    }
    match DeTable::parse(text) {
        Ok(root) => reader.table(root.get_ref(), 0),
        Err(first) => {
            syntax_errors::report(first, source, report);
            None
        }
    }
}

/// The parser limits brackets and dotted keys each on their own. Together they can still make a
/// tree so deep that dropping it overflows the stack, so the depth is checked on the tokens.
fn too_deep(text: &str) -> Option<Range<usize>> {
    let mut open: Vec<(TokenKind, usize)> = Vec::new();
    let mut dots = 0;
    let mut dots_in_key = 0;
    for token in toml_parser::Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        let closer = match token.kind() {
            TokenKind::LeftSquareBracket => TokenKind::RightSquareBracket,
            TokenKind::LeftCurlyBracket => TokenKind::RightCurlyBracket,
            other => {
                match other {
                    TokenKind::Dot if dots == limits::NESTING => return Some(span),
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
            return Some(span);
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
}

/// `[a.b]` may come before `[a]`, and then the parser keeps only the later `a`.
fn first_mention(entry: &Entry) -> u32 {
    let inner = match &entry.item.value {
        Value::Table(table) => table.0.first().map(first_mention),
        _ => None,
    };
    inner.unwrap_or(u32::MAX).min(entry.place.start)
}
