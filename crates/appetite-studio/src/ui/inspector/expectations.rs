//! The inspector's page of expectations: the brain's own, inherited and waived ones.

use super::form::Form;

use super::typing::Typing;
use crate::analyses::Findings;
use crate::ui::theme::{BAD, GOOD, WARNING, WEAK, card};
use crate::ui::widgets;
use crate::workspace::{child, file_name, path};
use appetite::internals::Value;
use appetite_analysis::{Case, Proof, Verdict};
use egui::{Button, Color32, RichText, Sides, Ui};

/// Gives the counterexample that the user wants to see.
pub fn show(ui: &mut Ui, form: &mut Form, findings: &Findings) -> Option<Case> {
    widgets::hint(
        ui,
        "What this brain must choose, proved again after every edit. “Expect this” adds one. Write [low, high] for a value to cover a range.",
    );
    let all = form.written.get(&["expect"]).and_then(Value::as_list);
    let count = all.unwrap_or_default().len();
    let own = form.written.own_expectations();
    let mut shown = None;
    // The brain's own expectations come first, newest on top.
    for place in (0..own).rev().chain(own..count) {
        if place == own {
            widgets::section(ui, "Inherited");
        }
        let proof = findings
            .proofs
            .get(place)
            .filter(|_| findings.proofs.len() == count);
        card().show(ui, |ui| {
            if let Some(case) = expectation(ui, form, place, proof, findings.is_pending) {
                shown = Some(case);
            }
        });
    }
    waived(ui, form);
    shown
}

fn expectation(
    ui: &mut Ui,
    form: &mut Form,
    place: usize,
    proof: Option<&Proof>,
    is_pending: bool,
) -> Option<Case> {
    let at = child(&path(&["expect"]), place);
    let source = form.written.inherited_from(&at);
    let written_name = form.text(&child(&at, "name")).map(str::to_owned);
    let name = (written_name.clone())
        .or(proof.map(|proof| proof.name.clone()))
        .unwrap_or(format!("expectation {}", place + 1));
    let verdict = proof.map(|proof| &proof.verdict);
    let (word, color) = match verdict {
        _ if is_pending => ("checking", WEAK),
        Some(Verdict::Proved) => ("proved", GOOD),
        Some(Verdict::Fails { .. }) => ("fails", BAD),
        Some(Verdict::Undecided { .. }) => ("undecided", WARNING),
        None => ("unchecked", WEAK),
    };
    Sides::new().shrink_left().show(
        ui,
        |ui| title(ui, &name, word, color),
        |ui| match source {
            Some(_) => waive_button(ui, form, written_name),
            None => form.remove_button(ui, &at, &format!("the expectation {name}")),
        },
    );
    let shown = verdict.and_then(|verdict| details(ui, verdict));
    match source {
        Some(source) => widgets::hint(
            ui,
            format!(
                "It comes from {}, and can be changed there.",
                file_name(source)
            ),
        ),
        None => keys(ui, form, &at),
    }
    form.diagnostics(ui, &at);
    shown
}

fn title(ui: &mut Ui, name: &str, word: &str, color: Color32) {
    widgets::name(&widgets::badge(ui, word, color), format!("{name}: {word}"));
    widgets::line(ui, RichText::new(name).size(14.5));
}

/// Gives the counterexample, if the user asks to see it.
fn details(ui: &mut Ui, verdict: &Verdict) -> Option<Case> {
    let mut shown = None;
    match verdict {
        Verdict::Fails { case, choice, .. } => widgets::banner(ui, BAD, |ui| {
            let choice = choice.as_deref().unwrap_or("nothing");
            ui.colored_label(
                BAD,
                format!("There is a situation in which it can choose {choice}."),
            );
            shown = ui.button("Show me").clicked().then(|| case.clone());
        }),
        Verdict::Undecided { narrow, .. } if !narrow.is_empty() => {
            let advice = format!("To have it decided, narrow {}.", narrow.join(", "));
            widgets::notice(ui, WARNING, &advice);
        }
        _ => {}
    }
    shown
}

fn keys(ui: &mut Ui, form: &mut Form, at: &[String]) {
    form.rows(ui, at, &["name"]);
    for given in form.keys(&child(at, "given")) {
        form.typed(ui, &child(&child(at, "given"), given), Typing::Toml, "");
    }
    form.rows(ui, at, &["where"]);
    for key in ["running", "choose", "never"].map(|key| child(at, key)) {
        match form.written.get(&key) {
            Some(Value::List(_)) => form.typed(ui, &key, Typing::Toml, ""),
            _ => form.choice(ui, &key, "not given", &form.keys(&["actions"])),
        }
    }
    form.other_rows(ui, at, &["given"]);
}

fn waive_button(ui: &mut Ui, form: &mut Form, name: Option<String>) {
    let button = ui
        .add_enabled(name.is_some(), Button::new("Waive"))
        .on_hover_text("This brain is meant to differ, and need not meet it.")
        .on_disabled_hover_text("It can be waived once it has a name, in its own file.");
    if let Some(name) = name
        && button.accessible_name(format!("Waive {name}")).clicked()
    {
        let mut names = waivers(form);
        names.push(name);
        set_waivers(form, names);
    }
}

fn waived(ui: &mut Ui, form: &mut Form) {
    let names = waivers(form);
    if !names.is_empty() {
        widgets::section(ui, "Waived");
    }
    for name in &names {
        let restore = |ui: &mut Ui| {
            let button = ui
                .button("Restore")
                .accessible_name(format!("Restore {name}"));
            if button.clicked() {
                set_waivers(
                    form,
                    names.iter().filter(|it| *it != name).cloned().collect(),
                );
            }
        };
        card().show(ui, |ui| {
            Sides::new()
                .shrink_left()
                .show(ui, |ui| title(ui, name, "waived", WEAK), restore);
        });
    }
}

/// The names in the brain's own `waive`.
fn waivers(form: &Form) -> Vec<String> {
    form.names(&path(&["waive"]))
}

fn set_waivers(form: &mut Form, names: Vec<String>) {
    let at = path(&["waive"]);
    match names.is_empty() {
        true => form.remove(&at),
        false => form.set(&at, Value::list(names.into_iter().map(Value::Text))),
    }
}
