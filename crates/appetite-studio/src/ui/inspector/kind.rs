//! The rows of a kind of target: its limits, how it is sensed, its grid and its fields.

use super::form::Form;
use super::typing::{self, Typing};
use super::variable;
use crate::workspace::{child, number};
use appetite::internals::{Table, Value};
use egui::Ui;

/// How far agents see when `sight` is first ticked.
const FIRST_RANGE: f32 = 20.0;

pub fn show(ui: &mut Ui, form: &mut Form, at: &[String]) {
    let has = |form: &Form, key| {
        let value = form.written.get(&child(at, key));
        value.is_some_and(|it| !matches!(it, Value::Bool(false)))
    };
    form.rows(ui, at, &["within", "nearest", "capacity", "agents"]);
    sight(ui, form, &child(at, "sight"));
    let forget = if has(form, "sight") {
        "5 seconds"
    } else {
        "never"
    };
    form.typed(ui, &child(at, "forget"), Typing::Expression, forget);
    if has(form, "sight") || has(form, "forget") || has(form, "hearing") {
        form.rows(ui, at, &["hearing"]);
    }
    form.typed(
        ui,
        &child(at, "grid"),
        Typing::Expression,
        "none, or a spacing",
    );
    if has(form, "grid") || has(form, "plane") {
        form.rows(ui, at, &["plane"]);
    }
    form.other_rows(ui, at, &["fields", "hearing", "plane"]);
    let fields = child(at, "fields");
    for field in form.keys(&fields) {
        variable::show(ui, form, &child(&fields, field), "field");
    }
    form.diagnostics(ui, at);
}

fn sight(ui: &mut Ui, form: &mut Form, at: &[String]) {
    let has_sight = matches!(form.written.get(at), Some(Value::Table(_)));
    // The errors of the table's keys belong under their own rows, which this row would otherwise take.
    let is_within = |path: &[String]| path.starts_with(at) && path.len() > at.len();
    let within = Vec::from_iter(form.diagnostics.extract_if(.., |it| is_within(&it.path)));
    form.row(ui, at, |form, ui| {
        let mut is_on = has_sight;
        let checkbox = ui.checkbox(&mut is_on, "knows only what it senses");
        match (checkbox.accessible_name(typing::name(at)).changed(), is_on) {
            (false, _) => {}
            (true, false) => form.remove(at),
            (true, true) => {
                let mut table = Table::default();
                table.set("range", number(FIRST_RANGE));
                form.set(at, Value::Table(table));
            }
        }
    });
    form.diagnostics.extend(within);
    if has_sight {
        ui.indent(at, |ui| {
            form.rows(ui, at, &["range", "angle", "near"]);
            form.typed(
                ui,
                &child(at, "when"),
                Typing::Expression,
                "must hold to be seen",
            );
            form.other_rows(ui, at, &[]);
        });
    }
}
