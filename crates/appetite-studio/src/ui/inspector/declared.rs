//! Rows that follow from how the library declares a key, so that a new key shows up unasked.

use super::form::Form;
use super::typing::Typing;
use crate::workspace::child;
use appetite::internals::{Keys, Type};
use egui::Ui;
use std::ops::RangeInclusive;

/// Empty for a name that the designer chose.
pub fn help(path: &[String]) -> &'static str {
    let key = path
        .split_last()
        .and_then(|(key, table)| Keys::at(table)?.get(key));
    key.map_or("", |key| key.help())
}

pub fn default_of<T: std::str::FromStr + Default>(path: &[String]) -> T {
    let default = |(key, table): (&String, _)| Keys::at(table)?.get(key)?.default?.parse().ok();
    path.split_last().and_then(default).unwrap_or_default()
}

impl Form<'_> {
    pub fn slider(&mut self, ui: &mut Ui, at: &[String], key: &str, range: RangeInclusive<f32>) {
        let path = &child(at, key);
        self.amount(ui, path, default_of(path), range);
    }

    /// A row for each of these keys of a table.
    pub fn rows(&mut self, ui: &mut Ui, table: &[String], keys: &[&str]) {
        for key in keys {
            self.declared_row(ui, table, key);
        }
    }

    /// A row for each key of a table that has had none, unless it is `left_out`.
    pub fn other_rows(&mut self, ui: &mut Ui, table: &[String], left_out: &[&str]) {
        for key in Keys::at(table).into_iter().flat_map(Keys::names) {
            if !left_out.contains(&key) && !self.shown.contains(&child(table, key)) {
                self.declared_row(ui, table, key);
            }
        }
    }

    fn declared_row(&mut self, ui: &mut Ui, table: &[String], name: &str) {
        use Type::*;
        let Some(key) = Keys::at(table).and_then(|keys| keys.get(name)) else {
            return;
        };
        let path = &child(table, name);
        let typing = match key.value {
            Meta => return,
            Flag => return self.flag(ui, path, default_of(path)),
            Combine => {
                let usual = match key.default {
                    Some(name) => format!("the usual: {}", name.trim_matches('"')),
                    None => "as under Settings".into(),
                };
                return self.choice(ui, path, &usual, &Type::combines());
            }
            Reference(referent) => {
                return self.choice(ui, path, "none", &self.keys(&[referent.section()]));
            }
            References(referent) => {
                let options = self.keys(&[referent.section()]);
                return self.row(ui, path, |form, ui| form.several(ui, path, &options, true));
            }
            Word(words) => {
                let usual = key.default.map_or("none", |word| word.trim_matches('"'));
                return self.choice(ui, path, &format!("the usual: {usual}"), words);
            }
            Text | Name => Typing::Name,
            Number | Positive | AtLeast(_) | Between(..) | Count(_) | Seconds | Time
            | PositiveTime | FlagOrSeconds | Expression => Typing::Expression,
            Range | Points(_) | Table(_) | InlineTable(_) | Named(..) | Map(_) | List(_)
            | ShortList(..) | OneOrMore(_) | AnyOf(_) => Typing::Toml,
        };
        let when_empty = match (name, key.value) {
            ("when", _) => "must hold to start",
            ("require", _) => "must hold all along",
            ("until", _) => "ends it, once it holds",
            ("where", _) => "such as a < b",
            ("steps", _) => r#"["walk", "use"]"#,
            ("partner" | "action", _) => "an action of the guest's",
            (_, FlagOrSeconds) => "true, or seconds",
            (_, Seconds | Time | PositiveTime) => "seconds",
            (_, Count(_) | Positive) if key.can_unset => "no limit",
            _ => key.default.unwrap_or("none"),
        };
        self.typed(ui, path, typing, when_empty);
    }
}
