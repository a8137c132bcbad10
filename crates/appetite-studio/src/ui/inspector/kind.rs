//! The inspector's page for a kind of target: its limits, how it is sensed, its grid and its fields.

use super::form::{Form, with_rows_below};
use super::typing::{self, Typing};
use super::variable;
use crate::ui::widgets;
use crate::workspace::{child, number, path};
use appetite::internals::{Table, Value};
use egui::{RichText, Sides, Ui};

/// How far agents see when `sight` is first ticked.
const FIRST_RANGE: f32 = 20.0;

/// How far agents look for a new kind, which gives its `distance` a range.
const FIRST_WITHIN: f32 = 20.0;

pub fn page(ui: &mut Ui, form: &mut Form, open: &mut Option<String>) {
    widgets::hint(
        ui,
        "The kinds of thing that actions aim at. An action with a target is scored once for each thing of that kind.",
    );
    let section = path(&["targets"]);
    form.chips(ui, "targets", "Kind", open);
    let added = form.add_entry(ui, &section, "kind");
    form.own_diagnostics(ui, &section);
    if let Some(name) = open {
        let at = child(&section, &name);
        ui.separator();
        let title = |ui: &mut Ui| widgets::line(ui, RichText::new(&*name).heading());
        Sides::new()
            .shrink_left()
            .show(ui, title, |ui| form.entry_buttons(ui, &at, "kind"));
        form.own_diagnostics(ui, &at);
        show(ui, form, &at);
    }
    if let Some(name) = added {
        form.set(&path(&["targets", &name, "within"]), number(FIRST_WITHIN));
        *open = Some(name);
    }
}

fn show(ui: &mut Ui, form: &mut Form, at: &[String]) {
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
    widgets::section(ui, "Fields");
    widgets::hint(
        ui,
        "The numbers that each one carries, besides its distance.",
    );
    if let Some(name) = form.add_entry(ui, &fields, "field") {
        form.set(&child(&fields, name), Value::list([0.0, 1.0].map(number)));
    }
    for field in form.keys(&fields) {
        variable::show(ui, form, &child(&fields, field), "field");
    }
    form.diagnostics(ui, at);
}

fn sight(ui: &mut Ui, form: &mut Form, at: &[String]) {
    let has_sight = matches!(form.written.get(at), Some(Value::Table(_)));
    with_rows_below(form, at, |form| {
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
        })
    });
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
