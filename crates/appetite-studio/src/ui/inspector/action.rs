//! The inspector's page for one action.

use super::curve::{self, CurveEditor};
use super::declared::default_of;
use super::form::Form;
use super::typing::Typing;
use super::{job, presets};
use crate::scene::best_options;
use crate::ui::request::Focus;
use crate::ui::theme::{GROUND, Palette, WEAK, card};
use crate::ui::widgets;
use crate::workspace::{child, number, path};
use appetite::internals::{Action, Definition, Shape, Table, Value};
use appetite::{Brain, Explanation};
use egui::{Button, CollapsingHeader, RichText, Sides, Ui};

pub struct ActionPage<'a, 'b> {
    pub form: &'a mut Form<'b>,
    pub focus: &'a mut Focus,
    /// `None` while the brain has errors.
    pub brain: Option<&'a Brain>,
    /// The brain's scores in the situation on show.
    pub explanation: Option<Explanation>,
    pub palette: &'a Palette,
}

impl<'a> ActionPage<'a, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        self.form
            .chips(ui, "actions", "Action", &mut self.focus.action);
        let added = self.form.add_entry(ui, &path(&["actions"]), "action");
        self.form.own_diagnostics(ui, &path(&["actions"]));
        if let Some(name) = self.focus.action.clone() {
            ui.separator();
            self.action(ui, &name);
        }
        if let Some(name) = added {
            self.form
                .set(&path(&["actions", &name, "weight"]), number(0.1));
            *self.focus = Focus::action(&name);
        }
    }

    fn action(&mut self, ui: &mut Ui, name: &str) {
        let at = path(&["actions", name]);
        let key = |key: &str| child(&at, key);
        let checked = self.brain.and_then(|brain| {
            Definition::of(brain)
                .actions
                .iter()
                .find(|it| it.name == name)
        });
        let title = |ui: &mut Ui| {
            widgets::swatch(ui, self.palette.color(Some(name)));
            widgets::line(ui, RichText::new(name).heading());
        };
        Sides::new()
            .shrink_left()
            .show(ui, title, |ui| self.form.entry_buttons(ui, &at, "action"));
        self.form.own_diagnostics(ui, &at);
        self.form.slider(ui, &at, "weight", 0.0..=2.0);
        self.form.rows(ui, &at, &["priority"]);
        if !self.form.keys(&["targets"]).is_empty() {
            self.form.rows(ui, &at, &["target"]);
        }

        widgets::section(ui, "Considerations");
        let labels = self.form.keys(&key("consider"));
        if labels.is_empty() {
            widgets::hint(ui, "With none, the score is the weight.");
        }
        if !self
            .focus
            .consideration
            .as_ref()
            .is_some_and(|label| labels.contains(label))
        {
            self.focus.consideration = labels.first().cloned();
        }
        for label in labels {
            let frame = card().inner_margin(egui::Margin::symmetric(8, 4));
            frame.show(ui, |ui| {
                self.consideration(ui, &child(&key("consider"), &label), checked)
            });
        }
        ui.menu_button("Add a consideration", |ui| {
            self.offer_considerations(ui, &at, checked)
        });

        widgets::section(ui, "Conditions");
        self.form.rows(ui, &at, &["when", "require", "until"]);
        ui.add_space(4.0);
        job::show(ui, self.form, &at);
        let must_open = self.form.has_diagnostics(&at).then_some(true);
        CollapsingHeader::new("Timing and targets")
            .open(must_open)
            .show_unindented(ui, |ui| {
                settings(ui, self.form, &at, checked);
            });
        keep(ui, self.form, &at);
        self.form.diagnostics(ui, &at);
    }

    fn consideration(&mut self, ui: &mut Ui, at: &[String], action: Option<&Action>) {
        let name = &at[1];
        let label = &at[3];
        let is_open = self.focus.consideration.as_ref() == Some(label);
        let place = action.and_then(|action| {
            action
                .considerations
                .iter()
                .position(|it| it.label == *label)
        });
        let checked = action
            .zip(place)
            .map(|(action, place)| &action.considerations[place]);
        let title = |ui: &mut Ui| {
            let title = Button::new(RichText::new(label).size(14.5))
                .frame(false)
                .truncate();
            let title = ui.add(
                title
                    .min_size(egui::vec2(ui.available_width(), 22.0))
                    .right_text(""),
            );
            title
                .accessible_name(format!("Consideration {label}"))
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked()
        };
        let buttons = |ui: &mut Ui| {
            self.form.entry_buttons(ui, at, "consideration");
            if is_open {
                ui.menu_button("Shape…", |ui| presets::menu(ui, self.form, at));
            }
        };
        if Sides::new().shrink_left().show(ui, title, buttons).0 {
            self.focus.consideration = Some(label.clone());
        }
        if is_open {
            match self.brain.zip(checked) {
                Some((brain, consideration)) => {
                    let best = self
                        .explanation
                        .iter()
                        .flat_map(best_options)
                        .find(|it| it.action == *name);
                    let seen = best
                        .zip(place)
                        .and_then(|(best, place)| best.considerations.get(place));
                    let color = self.palette.color(Some(name));
                    CurveEditor {
                        brain,
                        consideration,
                        at,
                        seen,
                        color,
                    }
                    .show(ui, self.form);
                }
                None => placeholder(ui),
            }
            let form = &mut *self.form;
            let range = child(at, "range");
            let shape_path = curve::shape_path(form, at);
            curve::parameters(ui, form, &shape_path);
            form.typed(ui, &child(at, "input"), Typing::Expression, label);
            let usual = checked.map_or([0.0, 1.0], |it| [it.range.low, it.range.high]);
            form.row(ui, &range, |form, ui| form.pair(ui, &range, usual));
            form.slider(ui, at, "floor", 0.0..=1.0);
            form.other_rows(ui, at, &Shape::KEYS);
        }
        self.form.diagnostics(ui, at);
    }

    fn offer_considerations(&mut self, ui: &mut Ui, action: &[String], checked: Option<&Action>) {
        let form = &mut *self.form;
        let table = |keys: &[(&str, Value)]| {
            let mut table = Table::default();
            keys.iter()
                .for_each(|(key, value)| table.set(key, value.clone()));
            Value::Table(table)
        };
        let rising = || Value::Text("rising".into());
        let mut offers = Vec::from_iter(
            numbers(form, &path(&["inputs"]))
                .into_iter()
                .map(|input| (input, rising())),
        );
        if let Some(kind) = form.text(&child(action, "target")) {
            let near = match checked.and_then(|action| action.within) {
                Some(_) => Value::Text("falling".into()),
                None => table(&[("range", Value::list([20.0, 0.0].map(number)))]),
            };
            offers.push(("distance".into(), near));
            for field in numbers(form, &path(&["targets", kind, "fields"])) {
                offers.push((
                    field.clone(),
                    table(&[("input", Value::Text(format!("target.{field}")))]),
                ));
            }
        }
        let at = child(action, "consider");
        let taken = form.keys(&child(action, "consider"));
        offers.retain(|(label, _)| !taken.contains(label));
        let own = (1..)
            .map(|count| format!("expression_{count}"))
            .find(|label| !taken.contains(label));
        let own = own.map(|label| (label, table(&[("input", number(1.0))])));
        egui::ScrollArea::vertical().show(ui, |ui| {
            let named = offers.into_iter().map(|offer| (offer.0.clone(), offer));
            for (text, (label, value)) in named.chain(own.map(|own| ("An expression".into(), own)))
            {
                if ui
                    .button(&text)
                    .accessible_name(format!("Consider {text}"))
                    .clicked()
                {
                    form.set(&child(&at, &label), value);
                    self.focus.consideration = Some(label);
                }
            }
        });
    }
}

/// The checkbox of `meta.keep`.
fn keep(ui: &mut Ui, form: &mut Form, action: &[String]) {
    let meta = child(action, "meta");
    let keep = child(&meta, "keep");
    let mut is_kept = matches!(form.written.get(&keep), Some(Value::Bool(true)));
    if !ui
        .checkbox(&mut is_kept, "Tune must leave this action alone")
        .changed()
    {
        return;
    }
    let mut table = form
        .written
        .get(&meta)
        .and_then(Value::as_table)
        .cloned()
        .unwrap_or_default();
    match (form.written.inherited_from(&meta), is_kept) {
        // A layer replaces `meta` whole.
        (Some(_), _) => {
            table.set("keep", Value::Bool(is_kept));
            form.set(&meta, Value::Table(table));
        }
        (None, true) => form.set(&keep, Value::Bool(true)),
        (None, false) => form.remove(if table.0.len() == 1 { &meta } else { &keep }),
    }
}

/// The inputs or fields of a table that a curve can read, which one with named values is not.
fn numbers(form: &Form, table: &[String]) -> Vec<String> {
    let mut names = form.keys(table);
    names.retain(|name| form.names(&child(&child(table, name), "values")).is_empty());
    names
}

/// Takes up a curve's height, so that the fields below do not move while a mistake is being typed.
fn placeholder(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(
        egui::vec2(ui.available_width(), curve::HEIGHT),
        egui::Sense::hover(),
    );
    ui.painter().rect_filled(rect, 5, GROUND);
    let text = "The curve shows when there are no errors.";
    widgets::paint_text(
        ui.painter(),
        rect.center(),
        egui::Align2::CENTER_CENTER,
        text,
        WEAK,
        rect.width(),
    );
}

fn settings(ui: &mut Ui, form: &mut Form, at: &[String], checked: Option<&Action>) {
    let mut inherited_slider = |key, value: Option<f32>, range| {
        let usual = value.unwrap_or_else(|| default_of(&path(&["decide", key])));
        form.amount(ui, &child(at, key), usual, range);
    };
    inherited_slider("commitment", checked.map(|it| it.commitment), 1.0..=3.0);
    inherited_slider("threshold", checked.map(|it| it.threshold), 0.0..=1.0);
    form.rows(
        ui,
        at,
        &["combine", "hold", "cooldown", "timeout", "grace", "retry"],
    );
    if form.written.get(&child(at, "target")).is_some() {
        let within = child(at, "within");
        form.typed(ui, &within, Typing::Expression, "a distance");
        let nearest = child(at, "nearest");
        form.typed(ui, &nearest, Typing::Expression, "how many to consider");
        form.rows(ui, at, &["claim"]);
    }
    form.rows(ui, at, &["groups", "locked"]);
    let elsewhere = [&["consider", "within", "nearest", "claim"], &job::KEYS[..]];
    form.other_rows(ui, at, &elsewhere.concat());
}
