//! The rows of the inspector. Each shows one key as it is written, with the errors and warnings that stand at it.

use super::declared::help;
use super::typing::{Typing, name, parse, parse_number, typed};
use crate::ui::theme::{TEXT, WEAK};
use crate::ui::widgets;
use crate::workspace::{Change, Diagnostic, Path, file_name, number};
use appetite::internals::{Value, Written};
use egui::{ComboBox, Id, RichText, Slider, SliderClamping, Ui};
use std::collections::HashSet;
use std::ops::RangeInclusive;

pub const LABEL: f32 = 100.0;
const NUMBER: f32 = 50.0;

pub struct Form<'a> {
    pub written: &'a Written,
    /// The name of the brain's own file.
    pub file: String,
    /// The diagnostics that no row has shown yet.
    pub diagnostics: Vec<&'a Diagnostic>,
    pub changes: Vec<Change>,
    /// The declaration that the user wants to rename.
    pub renaming: Option<Path>,
    /// The keys that have had a row or a checkbox in this frame.
    pub shown: HashSet<Path>,
}

impl<'a> Form<'a> {
    pub fn new(written: &'a Written, file: String, diagnostics: &'a [Diagnostic]) -> Self {
        Self {
            written,
            file,
            diagnostics: diagnostics.iter().collect(),
            changes: Vec::new(),
            renaming: None,
            shown: HashSet::new(),
        }
    }

    pub fn set(&mut self, path: &[String], value: Value) {
        self.changes.push(Change::Set(path.into(), value));
    }

    pub fn remove(&mut self, path: &[String]) {
        self.changes.push(Change::Remove(path.into()));
    }

    pub fn keys(&self, path: &[impl AsRef<str>]) -> Vec<String> {
        match self.written.get(path) {
            Some(Value::Table(table)) => table.0.iter().map(|entry| entry.key.clone()).collect(),
            _ => Vec::new(),
        }
    }

    pub fn text(&self, path: &[String]) -> Option<&str> {
        self.written.get(path)?.as_text()
    }

    /// The texts of a list, or the one that stands without brackets.
    pub fn names(&self, path: &[String]) -> Vec<String> {
        let values = match self.written.get(path) {
            Some(Value::List(items)) => items.iter().map(|item| &item.value).collect(),
            one => Vec::from_iter(one),
        };
        let names = values.into_iter().filter_map(Value::as_text);
        names.map(String::from).collect()
    }

    /// The items of a list of two.
    pub fn ends(&self, path: &[String]) -> Option<[Value; 2]> {
        match self.written.get(path)?.as_list()? {
            [from, to] => Some([from.value.clone(), to.value.clone()]),
            _ => None,
        }
    }

    pub fn has_diagnostics(&self, path: &[String]) -> bool {
        self.diagnostics
            .iter()
            .any(|diagnostic| diagnostic.path.starts_with(path))
    }

    /// Shows the diagnostics on a key and on all keys below it.
    pub fn diagnostics(&mut self, ui: &mut Ui, path: &[String]) {
        let here = self
            .diagnostics
            .extract_if(.., |diagnostic| diagnostic.path.starts_with(path));
        widgets::diagnostics(ui, here);
    }

    /// Shows only the diagnostics on the key itself.
    pub fn own_diagnostics(&mut self, ui: &mut Ui, path: &[String]) {
        let here = self
            .diagnostics
            .extract_if(.., |diagnostic| diagnostic.path == path);
        widgets::diagnostics(ui, here);
    }

    /// A key's name, and then `contents`.
    pub fn row(&mut self, ui: &mut Ui, path: &[String], contents: impl FnOnce(&mut Self, &mut Ui)) {
        self.shown.insert(path.into());
        ui.scope_builder(
            egui::UiBuilder::new().scope_id(Id::unique(("row", path))),
            |ui| {
                ui.horizontal(|ui| {
                    let key = path.last().map_or("", String::as_str);
                    let is_written = self.written.get(path).is_some();
                    let source = self.written.inherited_from(path);
                    let mut label = RichText::new(key).color(if is_written { TEXT } else { WEAK });
                    let mut tip = help(path).to_owned();
                    if let Some(source) = source {
                        label = label.italics();
                        tip += &format!(
                            "\n\nIt comes from {}. A change is written to {}.",
                            file_name(source),
                            self.file
                        );
                    }
                    let label = widgets::cell(ui, LABEL, label);
                    if !tip.is_empty() {
                        label.on_hover_text(tip.trim());
                    }
                    contents(self, ui);
                });
            },
        );
        self.diagnostics(ui, path);
    }

    pub fn typed(&mut self, ui: &mut Ui, path: &[String], typing: Typing, hint: &str) {
        self.row(ui, path, |form, ui| {
            form.field(ui, path, typing, hint, ui.available_width())
        });
    }

    /// A slider while the value is a number, beside a field that takes an expression too.
    pub fn amount(&mut self, ui: &mut Ui, path: &[String], usual: f32, range: RangeInclusive<f32>) {
        self.row(ui, path, |form, ui| {
            let value = match form.written.get(path) {
                None => Some(usual),
                Some(&Value::Float(value)) => Some(value as f32),
                Some(&Value::Integer(value)) => Some(value as f32),
                Some(_) => None,
            };
            if let Some(mut value) = value.filter(|value| value.is_finite()) {
                ui.spacing_mut().slider_width = (ui.available_width() - NUMBER - 8.0).max(20.0);
                let is_wide = *range.start() > 0.0 && range.end() / range.start() > 50.0;
                let slider = Slider::new(&mut value, range)
                    .show_value(false)
                    .logarithmic(is_wide);
                let slider = ui.add(
                    slider
                        .clamping(SliderClamping::Never)
                        .max_decimals(3)
                        .trailing_fill(true),
                );
                if slider
                    .accessible_name(format!("Slider for {}", name(path)))
                    .changed()
                {
                    form.set(path, number(value));
                }
            }
            form.field(
                ui,
                path,
                Typing::Expression,
                &usual.to_string(),
                ui.available_width(),
            );
        });
    }

    pub fn flag(&mut self, ui: &mut Ui, path: &[String], usual: bool) {
        self.row(ui, path, |form, ui| form.checkbox(ui, path, usual, ""));
    }

    pub fn checkbox(&mut self, ui: &mut Ui, path: &[String], usual: bool, text: &str) {
        self.shown.insert(path.into());
        let mut is_on = match self.written.get(path) {
            Some(&Value::Bool(is_on)) => is_on,
            _ => usual,
        };
        if ui
            .checkbox(&mut is_on, text)
            .accessible_name(name(path))
            .on_hover_text(help(path))
            .changed()
        {
            self.set(path, Value::Bool(is_on));
        }
    }

    /// `usual` stands for leaving the key out.
    pub fn choice(
        &mut self,
        ui: &mut Ui,
        path: &[String],
        usual: &str,
        options: &[impl AsRef<str>],
    ) {
        self.row(ui, path, |form, ui| {
            let chosen = form.text(path).map(str::to_owned);
            let list =
                ComboBox::from_id_salt(path).selected_text(chosen.as_deref().unwrap_or(usual));
            let list = list
                .width(ui.available_width())
                .truncate()
                .show_ui(ui, |ui| {
                    if ui.selectable_label(chosen.is_none(), usual).clicked() {
                        form.remove(path);
                    }
                    for option in options.iter().map(AsRef::as_ref) {
                        if ui
                            .selectable_label(chosen.as_deref() == Some(option), option)
                            .clicked()
                        {
                            form.set(path, Value::Text(option.into()));
                        }
                    }
                });
            list.response.accessible_name(name(path));
        });
    }

    /// A field that changes the brain with each letter. Leaving it empty removes the key.
    pub fn field(&mut self, ui: &mut Ui, path: &[String], typing: Typing, hint: &str, width: f32) {
        let written = match self.written.get(path) {
            Some(Value::Text(text)) if typing != Typing::Toml => text.clone(),
            value => value.map_or(String::new(), |value| value.to_string()),
        };

        if let Some(text) = typed(ui, path, written, hint, width, |text| {
            parse(text, typing).is_some()
        }) {
            match parse(&text, typing) {
                _ if text.trim().is_empty() => self.remove(path),
                Some(value) => self.set(path, value),
                None => {}
            }
        }
    }

    /// Two fields, for a list of two numbers that is `usual` while it is not written.
    pub fn pair(&mut self, ui: &mut Ui, path: &[String], usual: [f32; 2]) {
        let mut ends = match self.ends(path) {
            Some(ends) => ends,
            None if self.written.get(path).is_none() => usual.map(number),
            None => return self.field(ui, path, Typing::Toml, "", ui.available_width()),
        };
        let width = (ui.available_width() - 28.0) / 2.0;
        for (end, word) in ["from", "to"].into_iter().enumerate() {
            if end == 1 {
                ui.weak("to");
            }
            let is_number = |text: &str| parse_number(text).is_some();
            let text = typed(
                ui,
                &[path, &[word.into()]].concat(),
                ends[end].to_string(),
                "",
                width,
                is_number,
            );
            if let Some(value) = text.as_deref().and_then(parse_number) {
                ends[end] = value;
                self.set(path, Value::list(ends.clone()));
            }
        }
    }
}

/// Keeps the errors of a table's keys from its own row, since they belong under theirs.
pub fn with_rows_below(form: &mut Form, at: &[String], row: impl FnOnce(&mut Form)) {
    let is_below = |path: &[String]| path.starts_with(at) && path.len() > at.len();
    let below = Vec::from_iter(form.diagnostics.extract_if(.., |it| is_below(&it.path)));
    row(form);
    form.diagnostics.extend(below);
}
