//! The YAML that Unity writes.
//!
//! Parsers of the standard refuse much of it: `stripped` in a header, a tag that is declared for
//! only the first object, a quote that closes at the start of a line, the same key twice.

use crate::import::ImportError;
use crate::import::scalar::{expected, quoted_length};

const DEEPEST: usize = 128;
/// The key of an object's header, whose value is the rest of that line.
const OBJECT: &str = "---";
/// The key of an item in a list.
pub const ITEM: &str = "-";

/// A key with its value, or with all that is indented under it.
#[derive(Default)]
pub struct Node<'a> {
    pub line: usize,
    pub key: &'a str,
    /// The value as it is written, with any quotes or braces.
    pub value: &'a str,
    pub children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub fn child(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key)
    }

    /// The entries of a value such as `{x: 0, y: 1}`. Other values have none.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let inside = self
            .value
            .strip_prefix('{')
            .and_then(|it| it.strip_suffix('}'));
        let entries = inside.unwrap_or("").split(',');
        let pairs = entries.filter_map(|entry| entry.split_once(':'));
        pairs.map(|(key, value)| (key.trim(), value.trim()))
    }

    pub fn entry(&self, key: &str) -> Option<&'a str> {
        self.entries().find(|it| it.0 == key).map(|it| it.1)
    }
}

pub fn objects(text: &str) -> Result<Vec<Node<'_>>, ImportError> {
    let mut reader = Reader {
        rest: text,
        line: 1,
        column: 0,
    };
    let mut objects = Vec::new();
    while reader.skip_blanks() {
        let line = reader.line;
        let mut value = "";
        if reader.is_at_header() {
            value = reader.advance(reader.line_length());
        }
        let children = reader.block(0, true, 0)?;
        objects.push(Node {
            line,
            key: OBJECT,
            value,
            children,
        });
    }
    Ok(objects)
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
    column: usize,
}

impl<'a> Reader<'a> {
    /// The nodes from column `indent` on. A list may stand one column short, level with its key.
    fn block(
        &mut self,
        indent: usize,
        under_key: bool,
        depth: usize,
    ) -> Result<Vec<Node<'a>>, ImportError> {
        let mut nodes = Vec::new();
        let mut level = None;
        while self.skip_blanks() && !self.is_at_header() {
            if self.column + usize::from(under_key && self.is_at_item()) < indent {
                break;
            } else if *level.get_or_insert(self.column) != self.column {
                let message = "this line is not indented like those before it";
                return Err(ImportError::at(self.line, message));
            } else if depth > DEEPEST {
                let message = format!("this is nested more than {DEEPEST} deep");
                return Err(ImportError::at(self.line, message));
            }
            nodes.push(self.node(depth)?);
        }
        Ok(nodes)
    }

    fn node(&mut self, depth: usize) -> Result<Node<'a>, ImportError> {
        let line = self.line;
        let indent = self.column + 1;
        let mut node = Node {
            line,
            ..Node::default()
        };
        node.key = match self.key_length() {
            _ if self.is_at_item() => ITEM,
            Some(length) => self.advance(length),
            None => {
                return Err(expected(
                    "`key: value`",
                    &self.rest[..self.line_length()],
                    line,
                ));
            }
        };
        self.advance(1);
        if !self.skip_blanks() {
            return Ok(node);
        }
        let is_beside_key = self.line == line && node.key != ITEM;
        let is_nested = self.is_at_item() || self.key_length().is_some();
        if is_beside_key || (self.column >= indent && !is_nested) {
            node.value = self.value(indent)?;
        } else {
            node.children = self.block(indent, node.key != ITEM, depth + 1)?;
        }
        Ok(node)
    }

    /// A long value is folded onto further lines, which are indented unless it is quoted.
    fn value(&mut self, indent: usize) -> Result<&'a str, ImportError> {
        if self.rest.starts_with(['"', '\'']) {
            let message = "a quote here is never closed: is the file cut short?";
            let length =
                quoted_length(self.rest).ok_or_else(|| ImportError::at(self.line, message))?;
            return Ok(self.advance(length));
        }
        let start = self.rest;
        loop {
            self.advance(self.line_length());
            let value = &start[..start.len() - self.rest.len()];
            if !self.skip_blanks() || self.column < indent {
                return Ok(value.trim_end());
            }
        }
    }

    /// The length of the key that stands here, up to its colon.
    fn key_length(&self) -> Option<usize> {
        let line = &self.rest[..self.line_length()];
        let is_end = |at: &usize| matches!(line.as_bytes().get(at + 1), None | Some(b' ' | b'\t'));
        let from = match line.chars().next()? {
            '{' | '[' => return None,
            '"' | '\'' => quoted_length(line)?,
            _ => 0,
        };
        line[from..]
            .match_indices(':')
            .map(|(at, _)| from + at)
            .find(is_end)
    }

    /// Old files write some maps as `? key` and `: value`, which nest as items do.
    fn is_at_item(&self) -> bool {
        matches!(
            self.rest.as_bytes(),
            [b'-' | b'?' | b':'] | [b'-' | b'?' | b':', b' ' | b'\n', ..]
        )
    }

    fn is_at_header(&self) -> bool {
        self.column == 0 && self.rest.starts_with(OBJECT)
    }

    /// Passes over spaces, comments and directives. False at the end of the file.
    fn skip_blanks(&mut self) -> bool {
        loop {
            self.advance(self.rest.len() - self.rest.trim_ascii_start().len());
            if self.column > 0 || !self.rest.starts_with(['#', '%']) {
                return !self.rest.is_empty();
            }
            self.advance(self.line_length());
        }
    }

    fn line_length(&self) -> usize {
        self.rest.find('\n').unwrap_or(self.rest.len())
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        for byte in taken.bytes() {
            (self.line, self.column) = match byte {
                b'\n' => (self.line + 1, 0),
                _ => (self.line, self.column + 1),
            };
        }
        taken
    }
}
