//! The card of an input or a field, whose rows depend on its kind of value.

use super::declared::default_of;
use super::form::Form;
use super::typing::{self, Typing};
use crate::ui::theme::card;
use crate::workspace::{child, number};
use appetite::internals::{Keys, Table, Value};
use egui::{ComboBox, Ui};

/// The keys that only a measure has, besides `over`.
const MEASURE: [&str; 5] = ["within", "where", "sum", "min", "max"];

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
        for key in ["lazy", "shared", "over"]
            .into_iter()
            .chain(MEASURE)
            .chain(["meta"])
        {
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
                let has = |key| form.written.get(&child(at, key)).is_some();
                let usual = match has("over") {
                    true if has("min") => "highest",
                    true if !has("max") => "0",
                    _ => "lowest",
                };
                let range = child(at, "range");
                form.row(ui, &range, |form, ui| {
                    form.pair(ui, if is_short { at } else { &range }, [0.0, 1.0])
                });
                form.row(ui, &default, |form, ui| {
                    form.field(ui, &default, Typing::Expression, usual, 52.0);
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
                ui.menu_button("Rename a value", |ui| {
                    let values = child(at, "values");
                    for name in form.names(&values) {
                        if ui.button(&name).clicked() {
                            form.renaming = Some(child(&values, name));
                        }
                    }
                });
            }
        }
        measure(ui, form, at);
        let left_out = [&["range", "flag", "whole", "values"][..], &MEASURE].concat();
        form.other_rows(ui, at, &left_out);
        form.diagnostics(ui, at);
    });
}

/// The row `over`, and the rows that go with it while any of them is written.
fn measure(ui: &mut Ui, form: &mut Form, at: &[String]) {
    let (over, kinds) = (child(at, "over"), form.keys(&["targets"]));
    let is_written = |form: &Form, key| form.written.get(&child(at, key)).is_some();
    if !kinds.is_empty() || is_written(form, "over") {
        form.choice(ui, &over, "none: the game sets it", &kinds);
    }
    form.shown.insert(over);
    if is_written(form, "over") || MEASURE.iter().any(|key| is_written(form, key)) {
        let sum = if is_written(form, "min") || is_written(form, "max") {
            "none"
        } else {
            "1, which counts them"
        };
        let hints = ["as in its kind", "which of them count", sum, "none", "none"];
        ui.indent(at, |ui| {
            for (key, hint) in MEASURE.into_iter().zip(hints) {
                form.typed(ui, &child(at, key), Typing::Expression, hint);
            }
        });
    }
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
