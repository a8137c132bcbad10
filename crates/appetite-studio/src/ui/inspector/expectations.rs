//! The inspector's page for one expectation, and the list of those that the brain waives.

use super::form::Form;
use super::{Subject, region};
use crate::tuning::Goal;
use crate::ui::expectations_view::tune_button;
use crate::ui::overview::{self, rivals};
use crate::ui::request::Request;
use crate::ui::theme::{BAD, WARNING, WEAK, card};
use crate::ui::widgets;
use crate::workspace::{child, file_name, number, path};
use appetite::internals::{Definition, Value};
use appetite_analysis::{Proof, Verdict};
use egui::{Button, CollapsingHeader, ComboBox, RichText, Sides, Ui};

/// The share that a new entry of `sometimes` asks for.
const FIRST_SHARE: f32 = 0.05;

/// `open` is the place of the expectation that is on show.
pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    subject: &Subject,
    open: &mut usize,
    requests: &mut Vec<Request>,
) {
    let names = overview::names(form.written);
    if pick(ui, &names, open) {
        requests.push(Request::AddExpectation);
    }
    ui.separator();
    match names.get(*open) {
        Some(name) => expectation(ui, form, subject, (*open, name), requests),
        None => widgets::hint(
            ui,
            "An expectation says what this brain must choose over a region of situations, and is proved again after every edit. “Expect this” and “Should have chosen…” make one from the situation on show.",
        ),
    }
    waived(ui, form);
}

/// A list of the expectations' names. Says whether the user wants a new one.
pub fn pick(ui: &mut Ui, names: &[String], open: &mut usize) -> bool {
    *open = names.len().saturating_sub(1).min(*open);
    let shown = ui.horizontal(|ui| {
        let text = names.get(*open).map_or("none yet", String::as_str);
        let width = ui.available_width() - 56.0;
        let list = ComboBox::from_id_salt("expectation")
            .selected_text(text)
            .width(width)
            .height(480.0);
        let list = ui.allocate_ui(egui::vec2(width, 22.0), |ui| {
            list.truncate().show_ui(ui, |ui| {
                for (place, name) in names.iter().enumerate() {
                    ui.selectable_value(open, place, name);
                }
            })
        });
        list.inner.response.accessible_name("Expectation to edit");
        ui.button("New")
            .accessible_name("New expectation")
            .clicked()
    });
    shown.inner
}

fn expectation(
    ui: &mut Ui,
    form: &mut Form,
    subject: &Subject,
    (place, name): (usize, &str),
    requests: &mut Vec<Request>,
) {
    let at = child(&path(&["expect"]), place);
    let source = form.written.inherited_from(&at);
    let written_name = form.text(&child(&at, "name")).map(str::to_owned);
    let proof = subject.findings.proof(place, form.written);
    let (word, color) = overview::verdict(proof, subject.findings.is_pending);
    Sides::new().shrink_left().height(24.0).show(
        ui,
        |ui| widgets::expectation_title(ui, name, word, color),
        |ui| {
            match source {
                Some(_) => waive_button(ui, form, written_name),
                None => form.remove_button(ui, &at, &format!("the expectation {name}")),
            }
            let fails = proof.is_some_and(|it| !it.is_proved());
            if fails && !subject.has_tune_button && tune_button(ui, true) {
                requests.push(Request::Tune(Goal::Brain(subject.draft)));
            }
        },
    );
    let brain = subject.session.workspace.drafts[subject.draft]
        .brain
        .as_ref();
    match source {
        Some(source) => widgets::hint(
            ui,
            format!(
                "It comes from {}, and can be changed there.",
                file_name(source)
            ),
        ),
        None => keys(ui, form, &at, brain.map(Definition::of)),
    }
    form.diagnostics(ui, &at);
    // The details come last, so that no slider moves under the pointer when the verdict changes.
    if let Some(proof) = proof {
        ui.add_space(4.0);
        details(ui, proof, subject, requests);
    }
}

fn details(ui: &mut Ui, proof: &Proof, subject: &Subject, requests: &mut Vec<Request>) {
    for share in &proof.shares {
        widgets::hint(ui, share.to_string());
    }
    match &proof.verdict {
        Verdict::Fails { rivals: found, .. } => widgets::banner(ui, BAD, |ui| {
            if !found.is_empty() {
                ui.colored_label(BAD, "It can choose these instead. Click one to see where.");
            }
            let shown = ui.horizontal_wrapped(|ui| rivals(ui, proof, subject.palette, usize::MAX));
            requests.extend(shown.inner.map(|case| Request::Study(subject.draft, case)));
        }),
        Verdict::Undecided { narrow, .. } if !narrow.is_empty() => {
            let advice = format!("To have it decided, narrow {}.", narrow.join(", "));
            widgets::notice(ui, WARNING, &advice);
        }
        _ => {}
    }
}

fn keys(ui: &mut Ui, form: &mut Form, at: &[String], brain: Option<&Definition>) {
    let options = options(form, at);
    form.rows(ui, at, &["name"]);
    widgets::section(ui, "When");
    region::show(ui, form, &child(at, "given"), brain);
    form.rows(ui, at, &["where"]);
    form.choice(ui, &child(at, "running"), "nothing", &options);

    widgets::section(ui, "Then");
    for key in ["choose", "never"].map(|key| child(at, key)) {
        form.row(ui, &key, |form, ui| form.several(ui, &key, &options, false));
    }
    sometimes(ui, form, &child(at, "sometimes"), &options);
    let elsewhere = ["given", "sometimes"];
    let is_rare =
        |key: &String| !elsewhere.contains(&&**key) && !form.shown.contains(&child(at, key));
    let is_used = form.keys(at).iter().any(is_rare);
    CollapsingHeader::new("The agent's past")
        .id_salt(at)
        .open(is_used.then_some(true))
        .show_unindented(ui, |ui| form.other_rows(ui, at, &elsewhere));
}

/// Each action, and after it, the action on each target that the expectation has a name for.
fn options(form: &Form, at: &[String]) -> Vec<String> {
    let with_targets = |action: String| {
        let kind = form.text(&path(&["actions", &action, "target"]));
        let kind = kind.map(|kind| child(&child(at, "given"), kind));
        let targets = kind.map_or(Vec::new(), |kind| region::named_targets(form, &kind));
        let on_targets = Vec::from_iter(targets.iter().map(|it| format!("{action}:{it}")));
        [action].into_iter().chain(on_targets)
    };
    form.keys(&["actions"])
        .into_iter()
        .flat_map(with_targets)
        .collect()
}

fn sometimes(ui: &mut Ui, form: &mut Form, at: &[String], options: &[String]) {
    let given = form.keys(at);
    form.shown.insert(at.into());
    ui.horizontal(|ui| {
        widgets::cell(
            ui,
            super::form::LABEL,
            RichText::new("sometimes").color(WEAK),
        )
        .on_hover_text("An action must win in at least a share of the region, from 0 to 1.");
        let offers = options.iter().filter(|it| !given.contains(it));
        if let Some(option) = widgets::menu(ui, "Add an action", offers.map(|it| (it.clone(), it)))
        {
            form.set(&child(at, option), number(FIRST_SHARE));
        }
    });
    for option in given {
        let at = child(at, &option);
        region::removable(ui, form, &at, |form, ui| {
            form.field(
                ui,
                &at,
                super::typing::Typing::Number,
                "a share",
                ui.available_width(),
            )
        });
    }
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
            Sides::new().shrink_left().show(
                ui,
                |ui| widgets::expectation_title(ui, name, "waived", WEAK),
                restore,
            );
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
