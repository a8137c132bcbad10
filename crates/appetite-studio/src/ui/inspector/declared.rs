//! Rows that follow from how the library declares a key, so that a new key shows up unasked.

use super::form::Form;
use super::typing::Typing;
use crate::workspace::child;
use appetite::internals::reader::Keys;
use appetite::internals::syntax::{BRAIN, COMBINES, Key, Type};
use egui::Ui;
use std::ops::RangeInclusive;

fn keys_at(path: &[String]) -> Option<Keys> {
    let root = Type::Table(&BRAIN);
    (path.iter().try_fold(root, |table, key| table.child(key)))?.keys()
}

fn declaration(path: &[String]) -> Option<&'static Key> {
    let (key, table) = path.split_last()?;
    keys_at(table)?.get(key)
}

/// Empty for a name that the designer chose.
pub fn help(path: &[String]) -> &'static str {
    declaration(path).map_or("", Key::help)
}

pub fn default_of<T: std::str::FromStr + Default>(path: &[String]) -> T {
    let default = declaration(path).and_then(|key| key.default?.parse().ok());
    default.unwrap_or_default()
}

/// What an empty field says.
fn hint(key: &Key) -> &'static str {
    match (key.name, key.value) {
        ("when", _) => "must hold to start",
        ("require", _) => "must hold all along",
        ("until", _) => "ends it, once it holds",
        ("where", _) => "such as a < b",
        ("steps", _) => r#"["walk", "use"]"#,
        ("groups", _) => r#"["combat"]"#,
        (_, Type::FlagOrSeconds) => "true, or seconds",
        (_, Type::Seconds | Type::PositiveSeconds) => "seconds",
        (_, Type::Count(_) | Type::Positive) if key.can_unset => "no limit",
        _ => key.default.unwrap_or("none"),
    }
}

impl Form<'_> {
    pub fn slider(&mut self, ui: &mut Ui, path: &[String], range: RangeInclusive<f32>) {
        self.amount(ui, path, default_of(path), range);
    }

    /// A row for each of these keys of a table.
    pub fn rows(&mut self, ui: &mut Ui, table: &[String], keys: &[&str]) {
        let declared = keys_at(table);
        for key in keys.iter().filter_map(|key| declared?.get(key)) {
            self.declared_row(ui, &child(table, key.name), key);
        }
    }

    /// A row for each key of a table that has had none, unless it is `left_out`.
    pub fn other_rows(&mut self, ui: &mut Ui, table: &[String], left_out: &[&str]) {
        for key in keys_at(table).into_iter().flat_map(Keys::iter) {
            let path = child(table, key.name);
            if !left_out.contains(&key.name) && !self.shown.contains(&path) {
                self.declared_row(ui, &path, key);
            }
        }
    }

    fn declared_row(&mut self, ui: &mut Ui, path: &[String], key: &Key) {
        use Type::*;
        let typing = match key.value {
            Meta => return,
            Flag => return self.flag(ui, path, default_of(path)),
            Combine => {
                let usual = match key.default {
                    Some(name) => format!("the usual: {}", name.trim_matches('"')),
                    None => "as under Settings".into(),
                };
                return self.choice(ui, path, &usual, &COMBINES.map(|(name, _)| name));
            }
            Reference(referent) => {
                return self.choice(ui, path, "none", &self.keys(&[referent.section()]));
            }
            Text | Name => Typing::Name,
            Number | Positive | AtLeast(_) | Between(..) | Count(_) | Seconds | PositiveSeconds
            | FlagOrSeconds | Expression => Typing::Expression,
            Range | Points(_) | References(_) | Table(_) | InlineTable(_) | Named(..) | Map(_)
            | List(_) | ShortList(..) | OneOrMore(_) | AnyOf(_) => Typing::Toml,
        };
        self.typed(ui, path, typing, hint(key));
    }
}
