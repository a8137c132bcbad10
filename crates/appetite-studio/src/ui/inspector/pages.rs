//! The inspector's pages for what is not one action's: inputs and settings.

use super::form::Form;
use super::typing::Typing;
use super::variable;
use crate::ui::widgets;
use crate::workspace::{number, path};
use appetite::internals::Value;
use egui::{Align, Layout, Ui};

/// The room that a pencil and a cross take.
const BUTTONS: f32 = 52.0;

pub fn inputs(ui: &mut Ui, form: &mut Form) {
    widgets::hint(
        ui,
        "What the game tells the brain, each with its usual range.",
    );
    if let Some(name) = form.add_entry(ui, &path(&["inputs"]), "input") {
        form.set(
            &path(&["inputs", &name]),
            Value::list([0.0, 1.0].map(number)),
        );
    }
    for name in form.keys(&["inputs"]) {
        variable::show(ui, form, &path(&["inputs", &name]), "input");
    }
    form.diagnostics(ui, &path(&["inputs"]));
}

pub fn settings(ui: &mut Ui, form: &mut Form) {
    widgets::section(ui, "How it decides");
    let decide = path(&["decide"]);
    form.slider(ui, &decide, "commitment", 1.0..=3.0);
    form.slider(ui, &decide, "threshold", 0.0..=1.0);
    form.slider(ui, &decide, "variety", 0.0..=1.0);
    form.rows(ui, &decide, &["top", "combine"]);
    form.slider(ui, &decide, "interval", 0.0..=2.0);
    form.slider(ui, &decide, "retry", 0.0..=10.0);
    form.other_rows(ui, &decide, &[]);

    widgets::section(ui, "Constants");
    entries(ui, form, "constants", "constant", |form, ui, at| {
        form.field(ui, at, Typing::Number, "", ui.available_width() - BUTTONS)
    });
    if let Some(name) = form.add_entry(ui, &path(&["constants"]), "constant") {
        form.set(&path(&["constants", &name]), number(1.0));
    }
    widgets::section(ui, "Groups");
    entries(ui, form, "groups", "group", |form, ui, at| {
        form.checkbox(ui, at, true, "on at first")
    });
    if let Some(name) = form.add_entry(ui, &path(&["groups"]), "group") {
        form.set(&path(&["groups", &name]), Value::Bool(true));
    }
    if !form.keys(&["curves"]).is_empty() {
        widgets::section(ui, "Named curves");
    }
    entries(ui, form, "curves", "curve", |form, ui, at| {
        form.field(ui, at, Typing::Toml, "", ui.available_width() - BUTTONS)
    });
}

/// A row for each entry of a section, which ends in its buttons.
fn entries(
    ui: &mut Ui,
    form: &mut Form,
    section: &str,
    noun: &str,
    value: fn(&mut Form, &mut Ui, &[String]),
) {
    for name in form.keys(&[section]) {
        let at = path(&[section, &name]);
        form.row(ui, &at, |form, ui| {
            value(form, ui, &at);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                form.entry_buttons(ui, &at, noun)
            });
        });
    }
}
