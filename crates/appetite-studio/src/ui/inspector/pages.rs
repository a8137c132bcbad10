//! The inspector's pages for what is not one action's: inputs and settings.

use super::form::Form;
use super::typing::Typing;
use super::{kind, variable};
use crate::ui::widgets;
use crate::workspace::{number, path};
use appetite::internals::Value;
use egui::Ui;

pub fn inputs(ui: &mut Ui, form: &mut Form) {
    widgets::hint(
        ui,
        "What the game tells the brain, each with its usual range.",
    );
    if let Some(name) = form.add_entry(ui, "inputs", "input") {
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
    for name in form.keys(&["constants"]) {
        let at = path(&["constants", &name]);
        form.row(ui, &at, |form, ui| {
            form.field(ui, &at, Typing::Number, "", ui.available_width() - 30.0);
            form.remove_button(ui, &at, &format!("the constant {name}"));
        });
    }
    if let Some(name) = form.add_entry(ui, "constants", "constant") {
        form.set(&path(&["constants", &name]), number(1.0));
    }
    for (place, name) in form.keys(&["groups"]).iter().enumerate() {
        if place == 0 {
            widgets::section(ui, "Groups that are on at first");
        }
        form.flag(ui, &path(&["groups", name]), true);
    }
    for kind in form.keys(&["targets"]) {
        widgets::section(ui, &format!("Targets: {kind}"));
        kind::show(ui, form, &path(&["targets", &kind]));
    }
}
