//! An edit to a brain, and how it changes the text of the brain's own file.

use super::layout::statements;
use super::splice::{self, Splice, splice};
use appetite::internals::{Table, Value, Written};

/// Keys from the top of the file. An item of a list goes by its number.
pub type Path = Vec<String>;

/// The path with these keys.
pub fn path(keys: &[&str]) -> Path {
    keys.iter().map(|&key| key.into()).collect()
}

/// The path of a key or an item within another path.
pub fn child(path: &[String], key: impl ToString) -> Path {
    [path, &[key.to_string()]].concat()
}

/// The shortest decimal that reads back as this number.
pub fn number(value: f32) -> Value {
    Value::Float(value.to_string().parse().unwrap_or_default())
}

/// One change to a brain's own file.
#[derive(Clone, Debug)]
pub enum Change {
    /// Overrides a value that is inherited.
    Set(Path, Value),
    /// Inserts into a list, before the item that has the path now.
    Insert(Path, Value),
    /// Removes an inherited value too, where the format has a way to say so.
    Remove(Path),
    /// Adds an expectation after the others.
    Expect(Table),
    /// The whole file.
    Text(String),
}

/// Merges a text with its includes.
pub type Merge<'a> = &'a mut dyn FnMut(&str) -> Option<Written>;

impl Change {
    /// Empty for a change that has none.
    pub fn path(&self) -> &[String] {
        match self {
            Self::Set(path, _) | Self::Insert(path, _) | Self::Remove(path) => path,
            Self::Expect(_) | Self::Text(_) => &[],
        }
    }

    /// The changed text. `None` if the file's layout leaves no room for the change.
    pub fn apply(&self, text: &str, merge: Merge) -> Option<String> {
        let mut adopted = || adopt(text, self.path(), &merge(text)?);
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Expect(table) => expect(text, table, &merge(text)?),
            Self::Set(path, value) => splice(&adopted()?, path, Splice::Set(&value.to_string())),
            Self::Insert(path, value) => {
                splice(&adopted()?, path, Splice::Insert(&value.to_string()))
            }
            Self::Remove(path) => remove(&adopted()?, path, merge),
        }
    }
}

/// The entry around a path, if a file can only replace that entry whole.
fn entry(path: &[String]) -> Option<&[String]> {
    let length = match &Vec::from_iter(path.iter().map(String::as_str))[..] {
        ["actions", _, "consider", ..] | ["targets", _, "fields", ..] => 4,
        ["actions", _, "steps" | "exit", ..] => 3,
        ["inputs" | "curves", ..] => 2,
        _ => return None,
    };
    (path.len() > length).then(|| &path[..length])
}

/// Copies that entry into the file itself, in a form that has room for the path.
fn adopt(text: &str, path: &[String], written: &Written) -> Option<String> {
    let mut text = text.to_owned();
    let Some(entry) = entry(path) else {
        return Some(text);
    };
    // A step is within an entry and has a short form too, and so has its exit.
    for (holder, key) in (entry.len()..path.len()).map(|length| (&path[..length], &path[length])) {
        let Some(value) = written.get(holder) else {
            break;
        };
        let is_item = key.parse::<usize>().is_ok();
        let full = match value {
            Value::Text(_) if matches!(&*path[0], "inputs" | "targets") => "{ flag = true }".into(),
            Value::Text(_) if path[2] == "consider" => format!("{{ curve = {value} }}"),
            Value::Text(_) => format!("{{ name = {value} }}"),
            Value::List(_) if !is_item => format!("{{ range = {value} }}"),
            _ if holder == entry && written.inherited_from(entry).is_some() => value.to_string(),
            _ => continue,
        };
        text = splice(&text, holder, Splice::Set(&full))?;
    }
    Some(text)
}

fn remove(text: &str, path: &[String], merge: Merge) -> Option<String> {
    let mut text = splice(text, path, Splice::Remove)?;
    // A table that was written only as dotted keys must not vanish with its last key.
    let is_gone = match (entry(path), path) {
        (Some(entry), _) => (!splice::has(&text, entry)).then_some(entry),
        (_, [_, _, key, rest @ ..]) => {
            let is_in_need = key == "needs" && rest.len() > 1;
            let table = &path[..if is_in_need { 4 } else { 2 }];
            merge(&text)?.get(table).is_none().then_some(table)
        }
        _ => None,
    };
    if let Some(table) = is_gone {
        text = splice(&text, table, Splice::Set("{}"))?;
    }
    // Once an expectation is gone, its path may lead to an inherited expectation, which must stay.
    if entry(path).is_none()
        && path[0] != "expect"
        && merge(&text)?.inherited_from(path).is_some()
        && let Some(unset) = splice(&text, path, Splice::Set("false"))
        && merge(&unset)?.get(path).is_none()
    {
        text = unset;
    }
    Some(text)
}

fn expect(text: &str, table: &Table, written: &Written) -> Option<String> {
    let is_inline = statements(text)?.iter().any(|it| it.path == ["expect"]);
    if is_inline {
        let path = child(&path(&["expect"]), written.own_expectations());
        let value = Value::Table(table.clone());
        return splice(text, &path, Splice::Insert(&value.to_string()));
    }
    let entries = table.0.iter();
    let lines = entries.map(|it| format!("{} = {}\n", Table::key(&it.key), it.item.value));
    let section = format!("\n[[expect]]\n{}", String::from_iter(lines));
    Some(splice::insert(text, text.len(), &section))
}

#[cfg(test)]
mod tests;
