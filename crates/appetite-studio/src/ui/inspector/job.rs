//! The part of an action's page that makes it a job: its steps, exit, needs and partner.

use super::form::{Form, with_rows_below};
use super::typing::Typing;
use crate::ui::theme::card;
use crate::ui::widgets;
use crate::workspace::child;
use appetite::internals::{Table, Value};
use egui::{CollapsingHeader, Ui};

/// The keys of an action that have their rows here.
pub const KEYS: [&str; 6] = ["steps", "exit", "needs", "partner", "invited", "consumes"];

pub fn show(ui: &mut Ui, form: &mut Form, action: &[String]) {
    let is_at_fault = KEYS
        .iter()
        .any(|key| form.has_diagnostics(&child(action, key)));
    CollapsingHeader::new("Steps, needs and partner")
        .open(is_at_fault.then_some(true))
        .show_unindented(ui, |ui| {
            steps(ui, form, action);
            exit(ui, form, action, "none");
            form.rows(ui, action, &["partner", "invited", "consumes"]);
            needs(ui, form, action);
        });
}

fn steps(ui: &mut Ui, form: &mut Form, action: &[String]) {
    let steps = child(action, "steps");
    with_rows_below(form, &steps, |form| form.rows(ui, action, &["steps"]));

    let items = form.written.get(&steps).and_then(Value::as_list);
    for place in 0..items.unwrap_or_default().len() {
        let at = child(&steps, place);
        let name = form.text(&at).or(form.text(&child(&at, "name")));
        CollapsingHeader::new(format!("Step {}: {}", place + 1, name.unwrap_or_default()))
            .id_salt(&at)
            .open(form.has_diagnostics(&at).then_some(true))
            .show(ui, |ui| {
                form.rows(ui, &at, &["seconds", "timeout"]);
                let labels = form.keys(&child(action, "needs"));
                form.choice(ui, &child(&at, "to"), "the action's target", &labels);
                exit(ui, form, &at, "the action's, or false");
                form.other_rows(ui, &at, &["name"]);
                form.diagnostics(ui, &at);
            });
    }
}

/// The `exit` of an action or a step: its name, and once it has one, its times.
fn exit(ui: &mut Ui, form: &mut Form, owner: &[String], hint: &str) {
    let at = child(owner, "exit");
    let is_table = matches!(form.written.get(&at), Some(Value::Table(_)));
    if is_table {
        form.row(ui, &at, |form, ui| {
            let width = ui.available_width() - 30.0;
            form.field(ui, &child(&at, "name"), Typing::Name, "", width);
            form.remove_button(ui, &at, "the exit step");
        });
    } else {
        form.typed(ui, &at, Typing::Expression, hint);
    }
    if is_table || form.text(&at).is_some() {
        ui.indent(&at, |ui| form.other_rows(ui, &at, &["name"]));
    }
}

fn needs(ui: &mut Ui, form: &mut Form, action: &[String]) {
    let needs = child(action, "needs");
    let labels = form.keys(&needs);
    for label in &labels {
        let at = child(&needs, label);
        card().show(ui, |ui| {
            form.title(ui, &at, "need");
            form.choice(ui, &child(&at, "kind"), label, &form.keys(&["targets"]));
            form.typed(
                ui,
                &child(&at, "within"),
                Typing::Expression,
                "as in its kind",
            );
            form.typed(
                ui,
                &child(&at, "when"),
                Typing::Expression,
                "must hold of each pick",
            );
            form.other_rows(ui, &at, &[]);
            form.diagnostics(ui, &at);
        });
    }
    let mut kinds = form.keys(&["targets"]);
    kinds.retain(|kind| !labels.contains(kind));
    ui.menu_button("Add a need", |ui| {
        if kinds.is_empty() {
            widgets::hint(ui, "There is no further kind of target.");
        }
        for kind in kinds {
            if ui
                .button(&kind)
                .accessible_name(format!("Need {kind}"))
                .clicked()
            {
                form.set(&child(&needs, kind), Value::Table(Table::default()));
            }
        }
    });
}
