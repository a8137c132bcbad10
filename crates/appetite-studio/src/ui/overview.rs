//! Every expectation of a brain in one table, with its verdict.

use super::request::{Request, Shared};
use super::theme::{BAD, CARD, GOOD, Palette, TEXT, WARNING, WEAK};
use super::{widgets, words};
use crate::analyses::Findings;
use crate::workspace::{Draft, child, path};
use appetite::internals::{Table, Value, Written};
use appetite_analysis::{Case, Proof, Verdict};
use egui::{
    Align, Color32, Frame, Layout, Margin, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2,
};

const VERDICT: f32 = 72.0;
/// The other columns, and their shares of the width.
const COLUMNS: [(&str, f32); 4] = [
    ("Name", 0.25),
    ("When", 0.29),
    ("Then", 0.2),
    ("Chooses instead", 0.26),
];

#[derive(Default)]
pub struct Overview {
    hides_proved: bool,
}

impl Overview {
    /// `selected` is the place of the expectation that is open in the inspector.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        (index, draft): (usize, &Draft),
        findings: &Findings,
        selected: Option<usize>,
    ) {
        let Some(written) = &draft.written else {
            return widgets::diagnostics(ui, &draft.errors);
        };
        let names = names(written);
        if names.is_empty() {
            return widgets::hint(
                ui,
                "This brain expects nothing yet. In the Brain view, set up a situation and say what it should have chosen. Then Tune finds the numbers that make it so.",
            );
        }
        ui.checkbox(&mut self.hides_proved, "Hide those that are proved");
        let width = ui.available_width() - VERDICT - 64.0;
        let widths = COLUMNS.map(|(_, share)| share * width);
        row(ui, Color32::TRANSPARENT, |ui| {
            widgets::cell(ui, VERDICT, "");
            for ((title, _), width) in COLUMNS.into_iter().zip(widths) {
                widgets::cell(ui, width, RichText::new(title).color(WEAK).size(12.5));
            }
        });
        ScrollArea::vertical()
            .id_salt("overview")
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for (place, name) in names.iter().enumerate() {
                    let proof = findings.proof(place, written);
                    if self.hides_proved && proof.is_some_and(|it| it.is_proved()) {
                        continue;
                    }
                    let at = child(&path(&["expect"]), place);
                    let table = written
                        .get(&at)
                        .and_then(Value::as_table)
                        .cloned()
                        .unwrap_or_default();
                    let fill = match selected == Some(place) {
                        true => ui.visuals().selection.bg_fill.lerp_to_gamma(CARD, 0.45),
                        false => CARD,
                    };
                    let cells = |ui: &mut Ui| {
                        let (word, color) = verdict(proof, findings.is_pending);
                        column(ui, VERDICT, |ui| widgets::verdict(ui, name, word, color));
                        let mut title = RichText::new(name).color(TEXT);
                        if written.inherited_from(&at).is_some() {
                            title = title.italics();
                        }
                        widgets::cell(ui, widths[0], title);
                        widgets::cell(
                            ui,
                            widths[1],
                            RichText::new(when(&table)).color(WEAK).size(12.5),
                        );
                        widgets::cell(ui, widths[2], RichText::new(then(&table)).size(12.5));
                        column(ui, widths[3], |ui| {
                            rivals(ui, proof?, shared.palette, (widths[3] / 104.0) as usize)
                        })
                    };
                    let builder = UiBuilder::new().sense(Sense::click());
                    let shown = ui.scope_builder(builder, |ui| row(ui, fill, cells));
                    widgets::name(&shown.response, format!("Expectation {name}"));
                    shared.requests.extend(
                        shown
                            .response
                            .clicked()
                            .then(|| Request::Reveal(at.clone())),
                    );
                    if let Some(case) = shown.inner {
                        shared
                            .requests
                            .extend([Request::Reveal(at), Request::Study(index, case)]);
                    }
                }
            });
    }
}

/// The name of each expectation, own and inherited.
pub fn names(written: &Written) -> Vec<String> {
    let all = written.get(&["expect"]).and_then(Value::as_list);
    let name = |place: usize| {
        let name = written
            .get(&["expect", &place.to_string(), "name"])
            .and_then(Value::as_text);
        name.map_or(format!("expectation {}", place + 1), String::from)
    };
    (0..all.unwrap_or_default().len()).map(name).collect()
}

pub fn verdict(proof: Option<&Proof>, is_pending: bool) -> (&'static str, Color32) {
    match proof.map(|proof| &proof.verdict) {
        _ if is_pending => ("checking", WEAK),
        Some(Verdict::Proved) => ("proved", GOOD),
        Some(Verdict::Fails { .. }) => ("fails", BAD),
        Some(Verdict::Undecided { .. }) => ("undecided", WARNING),
        None => ("unchecked", WEAK),
    }
}

/// A button for each of the first `most` actions that break an expectation. Gives the situation that is asked for.
pub fn rivals(ui: &mut Ui, proof: &Proof, palette: &Palette, most: usize) -> Option<Case> {
    let Verdict::Fails { rivals, .. } = &proof.verdict else {
        return None;
    };
    let mut shown = None;
    for rival in rivals.iter().take(most) {
        let button =
            widgets::action_button(ui, palette.color(rival.choice.as_deref()), &rival.option);
        let button = button.accessible_name(format!("Show {} in {}", rival.option, proof.name));
        if button
            .on_hover_text("Shows a situation in which it is chosen")
            .clicked()
        {
            shown = Some(rival.case.clone());
        }
    }
    if let Some(rest @ [_, ..]) = rivals.get(most..) {
        let names = Vec::from_iter(rest.iter().map(|it| &*it.option));
        ui.weak(format!("+{}", rest.len()))
            .on_hover_text(names.join(", "));
    } else if let Some(share) = proof
        .shares
        .iter()
        .find(|it| rivals.is_empty() && !it.is_proved())
    {
        let text = format!(
            "{} wins in only {}",
            share.option,
            words::percent(share.estimate)
        );
        widgets::line(ui, RichText::new(text).size(12.5));
    }
    shown
}

fn row<R>(ui: &mut Ui, fill: Color32, cells: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(fill)
        .corner_radius(4)
        .inner_margin(Margin::symmetric(8, 2));
    frame.show(ui, |ui| ui.horizontal(cells).inner).inner
}

fn column<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.allocate_ui_with_layout(
        vec2(width, 22.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding = vec2(5.0, 1.0);
            contents(ui)
        },
    );
    shown.inner
}

/// An expectation's region, in few words.
fn when(expectation: &Table) -> String {
    let mut parts = Vec::new();
    for entry in &expectation.0 {
        match (&*entry.key, &entry.item.value) {
            ("name" | "choose" | "never" | "sometimes", _) => {}
            ("given", Value::Table(given)) => parts.extend(values(given)),
            ("where", value) => parts.push(spelled(value)),
            (key, value) => parts.push(format!("{key} {}", spelled(value))),
        }
    }
    parts
        .into_iter()
        .reduce(|all, part| format!("{all}, {part}"))
        .unwrap_or("always".into())
}

fn then(expectation: &Table) -> String {
    let part = |key| {
        Some(format!(
            "{key} {}",
            spelled(&expectation.get(key)?.item.value)
        ))
    };
    Vec::from_iter(
        ["choose", "never", "sometimes"]
            .into_iter()
            .filter_map(part),
    )
    .join("; ")
}

fn values(table: &Table) -> impl Iterator<Item = String> {
    table.0.iter().map(|entry| match &entry.item.value {
        Value::Bool(true) => entry.key.clone(),
        Value::Bool(false) => format!("no {}", entry.key),
        Value::Table(table) if table.0.is_empty() => entry.key.clone(),
        value @ (Value::Integer(_) | Value::Float(_)) => format!("{} = {value}", entry.key),
        value => format!("{} {}", entry.key, spelled(value)),
    })
}

fn spelled(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::Table(table) => format!("({})", Vec::from_iter(values(table)).join(", ")),
        Value::List(items) => {
            let is_range = items.iter().all(|it| it.value.as_text().is_none());
            let word = if is_range { " to " } else { ", " };
            let items = items.iter().map(|it| spelled(&it.value));
            items
                .reduce(|all, item| all + word + &item)
                .unwrap_or("nothing".into())
        }
        other => other.to_string(),
    }
}
