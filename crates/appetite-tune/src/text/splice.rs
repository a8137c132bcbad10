//! Changes one value in the text of a TOML file, and leaves every other line as it is.
//!
//! `toml_edit` could write the whole file, but it regroups dotted keys, which brains are full of.
//! So `toml_edit` only finds the statements, and edits within one value.

use super::layout::{Statement, statements};
use appetite::internals::{Keys, Table};
use std::ops::Range;
use toml_edit::{InlineTable, Value};

/// What to do at a path. Values are spelled in TOML.
#[derive(Clone, Copy)]
pub enum Splice<'a> {
    Set(&'a str),
    /// Inserts into a list, before the item that has the path now.
    Insert(&'a str),
    Remove,
}

/// The changed text. `None` if the file's layout leaves no room for the change.
pub fn splice(text: &str, path: &[String], splice: Splice) -> Option<String> {
    let all = statements(text)?;
    let holder = all.iter().find_map(|statement| {
        let rest = path.strip_prefix(&statement.path[..])?;
        Some((statement.value.clone()?, rest))
    });
    let changed = match (holder, splice) {
        (Some((span, [])), Splice::Set(value)) => replace(text, span, value),
        (Some((span, rest @ [_, ..])), _) => {
            let mut value = text[span.clone()].parse().ok()?;
            within(&mut value, rest, splice)?;
            replace(text, span, &value.to_string())
        }
        (_, Splice::Remove) => remove(text, &all, path),
        (_, Splice::Set(value) | Splice::Insert(value)) => {
            let text = remove(text, &all, path);
            add(&text, &statements(&text)?, path, value)?
        }
    };
    statements(&changed).map(|_| changed)
}

/// Whether the file itself has something at this path.
pub fn has(text: &str, path: &[String]) -> bool {
    splice(text, path, Splice::Remove).is_some_and(|without| without != text)
}

/// A comment that was lined up with others stays in its column.
fn replace(text: &str, span: Range<usize>, value: &str) -> String {
    let old = &text[span.clone()];
    let after = &text[span.end..];
    let rest = after.trim_start_matches(' ');
    let mut gap = after.len() - rest.len();
    if rest.starts_with('#') && gap > 1 && !old.contains('\n') {
        gap = ((gap + old.chars().count()).saturating_sub(value.chars().count())).max(2);
    }
    format!("{}{value}{:gap$}{rest}", &text[..span.start], "")
}

fn within(holder: &mut Value, path: &[String], splice: Splice) -> Option<()> {
    let (name, rest) = path.split_first()?;
    let is_one_line = !holder.to_string().contains('\n');
    let inner = match holder {
        Value::Array(items) => items.get_mut(name.parse().ok()?),
        Value::InlineTable(table) => table.get_mut(name),
        _ => return None,
    };
    match (inner, rest, splice) {
        (Some(inner), [_, ..], _) => return within(inner, rest, splice),
        (None, _, Splice::Remove) => return Some(()),
        (Some(inner), [], Splice::Set(value)) => {
            let decor = inner.decor().clone();
            *inner = value.parse().ok()?;
            *inner.decor_mut() = decor;
            return Some(());
        }
        _ => {}
    }
    match (&mut *holder, splice) {
        (Value::Array(items), Splice::Remove) => drop(items.remove(name.parse().ok()?)),
        (Value::InlineTable(table), Splice::Remove) => drop(table.remove(name)),
        (Value::Array(items), Splice::Set(value) | Splice::Insert(value)) => {
            let index = name.parse().ok().filter(|&index| index <= items.len())?;
            items.insert(index, value.parse::<Value>().ok()?);
        }
        (Value::InlineTable(table), Splice::Set(value) | Splice::Insert(value)) => {
            let nest = |inner, name: &String| InlineTable::from_iter([(name, inner)]).into();
            table.insert(
                name,
                rest.iter().rev().fold(value.parse::<Value>().ok()?, nest),
            );
        }
        _ => {}
    }
    match holder {
        Value::Array(items) if is_one_line => items.fmt(),
        Value::InlineTable(table) if is_one_line => table.fmt(),
        _ => {}
    }
    Some(())
}

/// Removes the comments between a table's statements too. Comments above the table may cover more, and stay.
fn remove(text: &str, all: &[Statement], path: &[String]) -> String {
    let is_gone = |statement: &Statement| statement.path.starts_with(path);
    let mut text = text.to_owned();
    for run in all.chunk_by(|a, b| is_gone(a) && is_gone(b)).rev() {
        if let [first, .., last] | [first @ last] = run
            && is_gone(first)
        {
            let Range { mut start, end } = first.lines.start..last.lines.end;
            if text[..start].ends_with("\n\n")
                && text[end..].chars().next().is_none_or(|it| it == '\n')
            {
                start -= 1;
            }
            text.replace_range(start..end, "");
        }
    }
    text
}

/// A new key goes after its most closely related key, or else in a new section where a designer would put it.
fn add(text: &str, all: &[Statement], path: &[String], value: &str) -> Option<String> {
    let dotted =
        |keys: &[String]| Vec::from_iter(keys.iter().map(|name| Table::key(name))).join(".");
    let shared = |statement: &Statement| {
        let pairs = statement.path.iter().zip(path);
        pairs.take_while(|(a, b)| a == b).count()
    };
    if let [name] = path {
        // A key of the top level must come before every section.
        let is_plain = |it: &&Statement| it.depth == 0 && it.value.is_some() && it.path.len() == 1;
        let end = all
            .iter()
            .take_while(is_plain)
            .last()
            .map_or(0, |it| it.lines.end);
        return Some(insert(
            text,
            end,
            &format!("{} = {value}\n", Table::key(name)),
        ));
    }
    let depth = match path.first()?.as_str() {
        "actions" | "targets" | "expect" => 2.min(path.len() - 1),
        _ => 1,
    };
    let has_sections = all.iter().any(|it| it.depth >= depth && shared(it) > 0);
    let kin = all
        .iter()
        .filter(|it| it.depth <= shared(it) && it.depth < path.len());
    let kin = kin.max_by_key(|&it| shared(it));
    if let Some(kin) = kin.filter(|&it| shared(it) >= depth || shared(it) > 0 && !has_sections) {
        let line = &text[kin.lines.clone()];
        let indent = &line[..line.len() - line.trim_start().len()];
        let line = format!("{indent}{} = {value}\n", dotted(&path[kin.depth..]));
        return Some(insert(text, kin.lines.end, &line));
    }

    let rank = |name: &String| Keys::at(&[])?.position(name);
    let before = (all.iter().rposition(|it| shared(it) > 0)).or_else(|| {
        all.iter()
            .rposition(|it| rank(&it.path[0]) < rank(&path[0]))
    });
    let section = before.and_then(|before| {
        let rest = all[before + 1..].iter().take_while(|it| it.value.is_some());
        rest.last().or(all.get(before))
    });
    let (header, name) = (dotted(&path[..depth]), dotted(&path[depth..]));
    let lines = format!("\n[{header}]\n{name} = {value}\n");
    Some(insert(
        text,
        section.map_or(text.len(), |it| it.lines.end),
        &lines,
    ))
}

pub fn insert(text: &str, at: usize, lines: &str) -> String {
    match &text[..at] {
        "" => format!("{}{text}", lines.trim_start()),
        before if before.ends_with('\n') => format!("{before}{lines}{}", &text[at..]),
        before => format!("{before}\n{lines}"),
    }
}
