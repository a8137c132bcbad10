//! Every key and every string of a TOML file, each time that it is written.
//!
//! A parsed table will not do, since it has a dotted key or a header's key only once.

use crate::workspace::{Path, child};
use appetite::internals::{Table, Value};
use std::collections::HashMap;
use std::ops::Range;
use toml_parser::Source;
use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, parse_document};

pub struct Token {
    /// A key's path ends with the key itself.
    pub path: Path,
    pub is_key: bool,
    /// Without quotes and escapes.
    pub text: String,
    pub span: Range<usize>,
}

/// The tokens in file order. The text must be TOML.
pub fn tokens(text: &str) -> Vec<Token> {
    let source = Source::new(text);
    let mut events = Vec::<Event>::new();
    parse_document(&source.lex().into_vec(), &mut events, &mut ());
    let mut position = Position::default();
    let mut found = Vec::new();
    for event in events {
        let is_key = event.kind() == EventKind::SimpleKey;
        let mut text = String::new();
        let is_token = match (event.kind(), source.get(event)) {
            (EventKind::SimpleKey, Some(raw)) => {
                raw.decode_key(&mut text, &mut ());
                position.path.push(text.clone());
                true
            }
            (EventKind::Scalar, Some(raw)) => {
                raw.decode_scalar(&mut text, &mut ()) == ScalarKind::String
            }
            _ => false,
        };
        found.extend(is_token.then(|| Token {
            path: position.path.clone(),
            is_key,
            text,
            span: event.span().start()..event.span().end(),
        }));
        position.pass(event.kind());
    }
    found
}

impl Token {
    /// How to write another text in this token's place, in the same quotes if they can hold it.
    pub fn respelled(&self, file: &str, text: &str) -> String {
        let written = &file[self.span.clone()];
        let is_plain = |it: char| {
            !matches!(it, '"' | '\'' | '\\') && (!it.is_control() || self.text.contains(it))
        };
        if self.is_key {
            Table::key(text).to_string()
        } else if !written.contains('\\') && text.chars().all(is_plain) {
            written.replacen(&self.text, text, 1)
        } else {
            Value::Text(text.into()).to_string()
        }
    }
}

/// Where in the file's tree the next event stands.
#[derive(Default)]
struct Position {
    path: Path,
    section: Path,
    /// The inline tables and lists that are open. A list has the index of its next item.
    open: Vec<(Path, Option<usize>)>,
    /// The index of the latest table of each `[[list]]`.
    latest: HashMap<Path, usize>,
}

impl Position {
    fn pass(&mut self, event: EventKind) {
        match event {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => return self.path.clear(),
            EventKind::KeySep => {
                let index = self.latest.get(&self.path).map(usize::to_string);
                return self.path.extend(index);
            }
            EventKind::StdTableClose => self.section = self.path.clone(),
            EventKind::ArrayTableClose => {
                let index = self.latest.entry(self.path.clone());
                self.section = child(&self.path, index.and_modify(|it| *it += 1).or_default());
            }
            EventKind::InlineTableOpen => self.open.push((self.path.clone(), None)),
            EventKind::ArrayOpen => self.open.push((self.path.clone(), Some(0))),
            EventKind::InlineTableClose | EventKind::ArrayClose | EventKind::Scalar => {
                if event != EventKind::Scalar {
                    self.open.pop();
                }
                if let Some((_, Some(index))) = self.open.last_mut() {
                    *index += 1;
                }
            }
            _ => return,
        }
        self.path = match self.open.last() {
            Some((list, Some(index))) => child(list, index),
            Some((table, None)) => table.clone(),
            None => self.section.clone(),
        };
    }
}
