//! The panel in which a scenario is edited: one of its expectations, or its text.

use super::form::Form;
use super::region::removable;
use super::typing::{Typing, typed};
use super::{expectations, text};
use crate::trial::Trial;
use crate::ui::request::Request;
use crate::ui::theme::panel;
use crate::ui::{overview, widgets};
use crate::workspace::{Change, Document, child, number, parse_toml, path};
use appetite::internals::{Table, Value};
use appetite_sandbox::Scenario;
use egui::{Panel, ScrollArea, Ui};

#[derive(Default)]
pub struct ScenarioEditor {
    /// The place of the expectation that is open. One past the end opens the last.
    pub expectation: usize,
    shows_text: bool,
}

impl ScenarioEditor {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        trial: &Trial,
        requests: &mut Vec<Request>,
    ) {
        let side = Panel::right("scenario")
            .resizable(false)
            .exact_size(super::width(ui));
        side.frame(panel()).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_text, false, "Expect");
                ui.selectable_value(&mut self.shows_text, true, "Text");
                widgets::line(ui, egui::RichText::new(document.name()).weak());
            });
            ui.separator();
            let written = document.text.as_deref().and_then(parse_toml);
            let Some(written) = written.filter(|_| !self.shows_text) else {
                self.shows_text = true;
                let change = text::show(ui, document, &trial.errors, "Text of the scenario");
                return requests.extend(change.map(Request::ChangeScenario));
            };
            let mut form = Form::new(&written, document.name(), &trial.errors);
            let page = ScrollArea::vertical()
                .id_salt("scenario")
                .auto_shrink(false);
            page.show(ui, |ui| self.page(ui, &mut form, trial.scenario.as_ref()));
            requests.extend(
                (!form.changes.is_empty()).then_some(Request::ChangeOutcomes(form.changes)),
            );
        });
    }

    fn page(&mut self, ui: &mut Ui, form: &mut Form, scenario: Option<&Scenario>) {
        let usual = scenario.map_or(String::new(), |it| it.length().as_secs().to_string());
        form.typed(
            ui,
            &path(&["seconds"]),
            Typing::Number,
            &format!("{usual}, the length of a run"),
        );
        ui.separator();
        let names = overview::names(form.written);
        if expectations::pick(ui, &names, &mut self.expectation) {
            let mut table = Table::default();
            table.set("name", Value::Text("nobody dithers".into()));
            table.set("starts_per_minute", Value::list([0.0, 20.0].map(number)));
            form.changes.push(Change::Expect(table));
            return self.expectation = names.len();
        }
        let Some(name) = names.get(self.expectation) else {
            return widgets::hint(
                ui,
                "This scenario expects nothing yet. “Expect…” beside an action adds an expectation on its share of the time.",
            );
        };
        let at = child(&path(&["expect"]), self.expectation);
        let name_path = child(&at, "name");
        form.row(ui, &name_path, |form, ui| {
            form.field(
                ui,
                &name_path,
                Typing::Name,
                "",
                ui.available_width() - 30.0,
            );
            form.remove_button(ui, &at, &format!("the expectation {name}"));
        });
        let (agents, kinds) = (child(&at, "agents"), form.keys(&["agents"]));
        if kinds.len() > 1 {
            form.row(ui, &agents, |form, ui| {
                form.several(ui, &agents, &kinds, false)
            });
        }
        form.typed(
            ui,
            &child(&at, "passes"),
            Typing::Number,
            "0.9 of the seeds",
        );
        figures(ui, form, &at, scenario);
        form.diagnostics(ui, &at);
    }
}

fn figures(ui: &mut Ui, form: &mut Form, at: &[String], scenario: Option<&Scenario>) {
    let brains = scenario.map_or(Vec::new(), Scenario::brains);
    let actions = brains
        .iter()
        .flat_map(|it| it.actions())
        .map(|it| it.name())
        .chain(["nothing"]);
    let actions = Vec::from_iter(actions.map(|name| (name.to_owned(), [0.0, 1.0])));
    let inputs = brains
        .iter()
        .flat_map(|it| it.inputs())
        .filter(|it| it.values().len() == 0);
    let inputs = inputs.map(|it| (it.name().to_owned(), it.range().into_inner().into()));
    let counters = form
        .keys(&["counters"])
        .into_iter()
        .map(|name| (name, [1.0, f32::INFINITY]));
    for (key, title, verb, mut offers) in [
        (
            "share",
            "Shares of the time, from 0 to 1",
            "Add an action",
            actions,
        ),
        (
            "input",
            "Inputs that stay within a range",
            "Add an input",
            inputs.collect(),
        ),
        (
            "counter",
            "Counters at the end",
            "Add a counter",
            counters.collect(),
        ),
    ] {
        let at = child(at, key);
        let mut listed = form.keys(&at);
        if offers.is_empty() && listed.is_empty() {
            continue;
        }
        widgets::section(ui, title);
        for name in &listed {
            let at = child(&at, name);
            removable(ui, form, &at, |form, ui| ends(ui, form, &at));
        }
        offers.retain(|(name, _)| {
            !listed.contains(name) && {
                listed.push(name.clone());
                true
            }
        });
        if let Some((name, range)) =
            widgets::menu(ui, verb, offers.into_iter().map(|it| (it.0.clone(), it)))
        {
            form.set(&child(&at, name), Value::list(range.map(number)));
        }
    }
    widgets::section(ui, "Starts a minute, for the average agent");
    let starts = child(at, "starts_per_minute");
    if form.written.get(&starts).is_some() {
        removable(ui, form, &starts, |form, ui| ends(ui, form, &starts));
    } else if ui.button("Add a limit").clicked() {
        form.set(&starts, Value::list([0.0, 20.0].map(number)));
    }
}

/// The two ends of a range. `inf` leaves one open.
fn ends(ui: &mut Ui, form: &mut Form, at: &[String]) {
    let Some(mut ends) = form.ends(at).filter(|ends| ends[0].as_text().is_none()) else {
        return form.field(ui, at, Typing::Toml, "", ui.available_width());
    };
    let parse = |text: &str| {
        text.trim()
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|it: &f64| !it.is_nan())
    };
    let width = (ui.available_width() - 24.0) / 2.0;
    for (end, word) in ["from", "to"].into_iter().enumerate() {
        if end == 1 {
            ui.weak("to");
        }
        let text = typed(
            ui,
            &child(at, word),
            ends[end].to_string(),
            "",
            width,
            |it| parse(it).is_some(),
        );
        if let Some(value) = text.as_deref().and_then(parse) {
            ends[end] = Value::Float(value);
            form.set(at, Value::list(ends.clone()));
        }
    }
}
