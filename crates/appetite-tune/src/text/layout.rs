//! Where each header and each key of a TOML file stands.

use std::ops::Range;
use toml_edit::{Document, Item, Table};

/// A header, or a key with its value.
pub struct Statement {
    /// The keys from the top of the file. An item of a list of tables is named by its index.
    pub path: Vec<String>,
    /// How many keys of the path belong to the section's header.
    pub depth: usize,
    /// `None` for a header.
    pub value: Option<Range<usize>>,
    /// The statement's whole lines, with the last line ending.
    pub lines: Range<usize>,
}

/// The statements in file order. `None` if the text is not TOML.
pub fn statements(text: &str) -> Option<Vec<Statement>> {
    let mut found = Vec::new();
    collect(
        text,
        Document::parse(text).ok()?.as_table(),
        &[],
        0,
        &mut found,
    );
    found.sort_by_key(|statement| statement.lines.start);
    Some(found)
}

fn collect(
    text: &str,
    table: &Table,
    path: &[String],
    mut depth: usize,
    found: &mut Vec<Statement>,
) {
    if let Some(span) = table
        .span()
        .filter(|_| !table.is_dotted() && !table.is_implicit())
        && !path.is_empty()
    {
        depth = path.len();
        found.push(Statement {
            path: path.into(),
            depth,
            value: None,
            lines: lines(text, span.start..span.start),
        });
    }
    for (key, item) in table {
        let path = [path, &[key.into()]].concat();
        match item {
            Item::Table(table) => collect(text, table, &path, depth, found),
            Item::ArrayOfTables(tables) => {
                for (number, table) in tables.iter().enumerate() {
                    let path = [&path[..], &[number.to_string()]].concat();
                    collect(text, table, &path, depth, found);
                }
            }
            _ => found.extend(item.span().map(|span| Statement {
                path,
                depth,
                lines: lines(text, span.clone()),
                value: Some(span),
            })),
        }
    }
}

fn lines(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    let end = text[span.end..].find('\n');
    start..end.map_or(text.len(), |end| span.end + end + 1)
}
