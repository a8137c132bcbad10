//! Godot's text format: `[headers]`, each followed by lines of `property = value`.

use crate::import::ImportError;
use crate::import::scalar::{expected, quoted_length};

const MOST_SECTIONS: usize = 500_000;

/// A header such as `[node name="Guard"]`, and its properties.
pub struct Section<'a> {
    pub header: Tokens<'a>,
    pub properties: Vec<(&'a str, Tokens<'a>)>,
}

/// A stretch of the file, which yields words, quoted texts and signs.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    rest: &'a str,
    /// Where the last token ended.
    pub line: usize,
}

pub fn sections(text: &str) -> Result<Vec<Section<'_>>, ImportError> {
    let mut sections = Vec::new();
    let mut file = Tokens {
        rest: text,
        line: 1,
    };
    while let Some(mut statement) = file.statement()? {
        let whole = statement;
        if sections.len() > MOST_SECTIONS {
            let message = format!(
                "there are more than {MOST_SECTIONS} nodes and resources: save the curves on their own"
            );
            return Err(ImportError::at(whole.line, message));
        }
        match (statement.next(), sections.last_mut()) {
            (Some("["), _) => sections.push(Section {
                header: statement,
                properties: Vec::new(),
            }),
            (Some(name), Some(section)) if statement.any(|token| token == "=") => {
                section.properties.push((name, statement));
            }
            _ => return Err(expected("`property = value`", whole.rest, whole.line)),
        }
    }
    Ok(sections)
}

impl<'a> Section<'a> {
    /// Such as `node` or `sub_resource`.
    pub fn kind(&self) -> &'a str {
        { self.header }.next().unwrap_or("")
    }

    /// The value of one of the header's attributes, with its quotes.
    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        let mut pairs = self
            .header
            .zip(self.header.skip(1))
            .zip(self.header.skip(2));
        pairs.find_map(|(before, value)| (before == (name, "=")).then_some(value))
    }

    /// If a property is set twice, the last value counts.
    pub fn property(&self, name: &str) -> Option<Tokens<'a>> {
        let found = self.properties.iter().rfind(|(known, _)| *known == name);
        found.map(|(_, value)| *value)
    }
}

impl<'a> Tokens<'a> {
    /// Passes over the next token if it is this one.
    pub fn accept(&mut self, token: &str) -> bool {
        let mut ahead = *self;
        let is_there = ahead.next() == Some(token);
        if is_there {
            *self = ahead;
        }
        is_there
    }

    pub fn expect(&mut self, token: &str) -> Result<(), ImportError> {
        match self.next().unwrap_or("") {
            found if found == token => Ok(()),
            found => Err(expected(&format!("`{token}`"), found, self.line)),
        }
    }

    /// Takes a header or a property: up to the first line end outside quotes and brackets.
    fn statement(&mut self) -> Result<Option<Self>, ImportError> {
        self.skip_blanks();
        let start = *self;
        let mut depth = 0_usize;
        let refuse = |what| Err(ImportError::at(start.line, what));
        while let Some(token) = self.next() {
            match token {
                "[" | "(" | "{" => depth += 1,
                "]" | ")" | "}" if depth == 0 => return refuse("a bracket here closes nothing"),
                "]" | ")" | "}" => depth -= 1,
                "\"" => return refuse("a quote here is never closed: is the file cut short?"),
                _ => {}
            }
            let rest = &start.rest[..start.rest.len() - self.rest.len()];
            let line = self.line;
            self.skip_blanks();
            if depth == 0 && (self.line > line || self.rest.is_empty()) {
                return Ok(Some(Self { rest, ..start }));
            }
        }
        match depth {
            0 => Ok(None),
            _ => refuse("a bracket here is never closed: is the file cut short?"),
        }
    }

    fn skip_blanks(&mut self) {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            if !self.rest.starts_with(';') {
                return;
            }
            self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|byte| *byte == b'\n').count();
        taken
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        let is_sign = |it| matches!(it, '[' | ']' | '(' | ')' | '{' | '}' | ',' | '=');
        let ends_word = |it: char| is_sign(it) || it == '"' || it == ';' || it.is_whitespace();
        let length = match self.rest.chars().next()? {
            '"' => quoted_length(self.rest).unwrap_or(1),
            first if is_sign(first) => 1,
            _ => self.rest.find(ends_word).unwrap_or(self.rest.len()),
        };
        Some(self.advance(length))
    }
}
