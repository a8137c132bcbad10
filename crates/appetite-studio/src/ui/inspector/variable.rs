//! The card of an input or a field, whose rows depend on its kind of value.

use super::declared::default_of;
use super::form::Form;
use super::typing::{self, Typing};
use crate::ui::theme::card;
use crate::workspace::{child, number};
use appetite::internals::{Keys, Table, Value};
use egui::{ComboBox, Ui};

#[derive(Clone, Copy, PartialEq)]
enum ValueKind {
    Number,
    Whole,
    Flag,
    Named,
}

impl ValueKind {
    const ALL: [Self; 4] = [Self::Number, Self::Whole, Self::Flag, Self::Named];

    fn of(form: &Form, at: &[String]) -> Self {
        let is_set = |key| matches!(form.written.get(&child(at, key)), Some(Value::Bool(true)));
        if form.written.get(&child(at, "values")).is_some() {
            Self::Named
        } else if form.text(at).is_some() || is_set("flag") {
            Self::Flag
        } else if is_set("whole") {
            Self::Whole
        } else {
            Self::Number
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Number => "any number",
            Self::Whole => "a whole number",
            Self::Flag => "a flag",
            Self::Named => "one of some names",
        }
    }

    /// The declaration at a path, made over into this kind. What would conflict with that is left out.
    fn declaration(self, form: &Form, at: &[String]) -> Value {
        let written = |key| form.written.get(&child(at, key)).cloned();
        let mut table = Table::default();
        match self {
            Self::Number | Self::Whole => {
                let range = form.ends(at).or(form.ends(&child(at, "range")));
                table.set(
                    "range",
                    Value::list(range.unwrap_or([0.0, 1.0].map(number))),
                );
                if self == Self::Whole {
                    table.set("whole", Value::Bool(true));
                }
                if let Some(default @ (Value::Integer(_) | Value::Float(_))) = written("default") {
                    table.set("default", default);
                }
            }
            Self::Flag => table.set("flag", Value::Bool(true)),
            Self::Named => {
                let names = ["first", "second"].map(|name| Value::Text(name.into()));
                table.set("values", Value::list(names));
            }
        }
        for key in ["lazy", "shared", "meta"] {
            if let Some(value) = written(key) {
                table.set(key, value);
            }
        }
        Value::Table(table)
    }
}

/// `noun` is `input` or `field`.
pub fn show(ui: &mut Ui, form: &mut Form, at: &[String], noun: &str) {
    card().show(ui, |ui| {
        form.title(ui, at, noun);
        let kind = ValueKind::of(form, at);
        choose_kind(ui, form, at, kind);
        let default = child(at, "default");
        match kind {
            ValueKind::Number | ValueKind::Whole => {
                let is_short = matches!(form.written.get(at), Some(Value::List(_)));
                let range = child(at, "range");
                form.row(ui, &range, |form, ui| {
                    form.pair(ui, if is_short { at } else { &range }, [0.0, 1.0])
                });
                form.row(ui, &default, |form, ui| {
                    form.field(ui, &default, Typing::Expression, "lowest", 52.0);
                    checkboxes(ui, form, at);
                });
            }
            ValueKind::Flag => form.row(ui, &default, |form, ui| {
                form.checkbox(ui, &default, false, "true");
                checkboxes(ui, form, at);
            }),
            ValueKind::Named => {
                form.rows(ui, at, &["values"]);
                form.choice(ui, &default, "the first", &form.names(&child(at, "values")));
            }
        }
        form.other_rows(ui, at, &["range", "flag", "whole", "values"]);
        form.diagnostics(ui, at);
    });
}

fn choose_kind(ui: &mut Ui, form: &mut Form, at: &[String], now: ValueKind) {
    let row = child(at, "holds");
    form.row(ui, &row, |form, ui| {
        let list = ComboBox::from_id_salt(&row).selected_text(now.title());
        let list = list.width(ui.available_width()).show_ui(ui, |ui| {
            for kind in ValueKind::ALL {
                if ui.selectable_label(kind == now, kind.title()).clicked() && kind != now {
                    form.set(at, kind.declaration(form, at));
                }
            }
        });
        list.response.accessible_name(typing::name(&row));
    });
}

fn checkboxes(ui: &mut Ui, form: &mut Form, at: &[String]) {
    let is_known = |key: &&str| Keys::at(at).is_some_and(|keys| keys.contains(key));
    for key in ["lazy", "shared"].into_iter().filter(is_known) {
        let flag = child(at, key);
        form.checkbox(ui, &flag, default_of(&flag), key);
    }
}
