//! The parts of a form that pick, add, rename and remove what has a name of the designer's.

use super::form::Form;
use super::typing;
use crate::ui::theme::WARNING;
use crate::ui::widgets::{self, Icon};
use crate::workspace::{child, file_name, path};
use appetite::internals::Value;
use egui::{Button, ComboBox, Id, Key, PopupCloseBehavior, RichText, Sides, TextEdit, Ui};

impl Form<'_> {
    /// A button for each entry of a section. `open` becomes the one that is clicked, or else the first if it is none of them.
    pub fn chips(&self, ui: &mut Ui, section: &str, noun: &str, open: &mut Option<String>) {
        let names = self.keys(&[section]);
        if open.as_ref().is_none_or(|open| !names.contains(open)) {
            *open = names.first().cloned();
        }
        if names.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
            for name in names {
                let color = match self.has_diagnostics(&path(&[section, &name])) {
                    true => WARNING,
                    false => ui.visuals().text_color(),
                };
                let chip = Button::selectable(
                    open.as_ref() == Some(&name),
                    RichText::new(&name).color(color),
                );
                if ui
                    .add(chip)
                    .accessible_name(format!("{noun} {name}"))
                    .clicked()
                {
                    *open = Some(name);
                }
            }
        });
    }

    /// A list with a checkbox for each name. One name alone is written without brackets, unless it `needs_list`.
    pub fn several(&mut self, ui: &mut Ui, path: &[String], options: &[String], needs_list: bool) {
        let mut chosen = self.names(path);
        let text = match self.written.get(path) {
            None => "not given".into(),
            Some(_) if chosen.is_empty() => "nothing".into(),
            Some(_) => chosen.join(", "),
        };
        let unknown = chosen.iter().filter(|it| !options.contains(it));
        let options = Vec::from_iter(unknown.chain(options).cloned());
        let list = ComboBox::from_id_salt(path)
            .selected_text(text)
            .width(ui.available_width())
            .height(420.0);
        let list = list
            .truncate()
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let list = list.show_ui(ui, |ui| {
            for option in options {
                let mut is_on = chosen.contains(&option);
                let name = format!("{option} in {}", typing::name(path));
                if ui
                    .checkbox(&mut is_on, &option)
                    .accessible_name(name)
                    .changed()
                {
                    chosen.retain(|it| *it != option);
                    chosen.extend(is_on.then_some(option));
                    match &chosen[..] {
                        [] => self.remove(path),
                        [only] if !needs_list => self.set(path, Value::Text(only.clone())),
                        all => self.set(path, Value::list(all.iter().cloned().map(Value::Text))),
                    }
                }
            }
        });
        list.response.accessible_name(typing::name(path));
    }

    /// The cross and the pencil of an entry, for a layout from right to left.
    pub fn entry_buttons(&mut self, ui: &mut Ui, path: &[String], noun: &str) {
        let noun = format!("the {noun} {}", path.last().map_or("", String::as_str));
        ui.spacing_mut().item_spacing.x = 0.0;
        self.remove_button(ui, path, &noun);
        if widgets::icon_button(ui, Icon::Pencil, &format!("Rename {noun}")).clicked() {
            self.renaming = Some(path.into());
        }
    }

    /// An entry's name, and its buttons.
    pub fn title(&mut self, ui: &mut Ui, path: &[String], noun: &str) {
        let name = path.last().map_or("", String::as_str);
        let title = |ui: &mut Ui| widgets::line(ui, RichText::new(name).size(14.5));
        Sides::new()
            .shrink_left()
            .show(ui, title, |ui| self.entry_buttons(ui, path, noun));
    }

    /// A cross that removes an entry. Of inherited entries, only the parts of an action can be removed.
    pub fn remove_button(&mut self, ui: &mut Ui, path: &[String], noun: &str) {
        let source = self
            .written
            .inherited_from(path)
            .filter(|_| path[0] != "actions" || path.len() <= 2);
        let name = format!("Remove {noun}");
        let cross = ui.add_enabled_ui(source.is_none(), |ui| {
            widgets::icon_button(ui, Icon::Cross, &name)
        });
        let tip = format!(
            "It comes from {}, so it can be removed only there.",
            file_name(source.unwrap_or_default())
        );
        if cross.inner.on_disabled_hover_text(tip).clicked() {
            self.remove(path);
        }
    }

    /// Asks for the name of a new entry of a section.
    pub fn add_entry(&self, ui: &mut Ui, section: &[String], noun: &str) -> Option<String> {
        let id = Id::unique(("new", section));
        let mut text: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        let is_taken = self.written.get(&child(section, text.trim())).is_some();
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut text)
                .id(id)
                .hint_text(format!("Name of a new {noun}"));
            let field = ui
                .add(field.desired_width(ui.available_width() - 52.0))
                .accessible_name(format!("New {noun}"));
            let is_fine = !is_taken && !text.trim().is_empty();
            let add = ui
                .add_enabled(is_fine, Button::new("Add"))
                .accessible_name(format!("Add the {noun}"));
            add.clicked()
                || is_fine && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        });
        if is_taken {
            widgets::hint(ui, "That name is taken.");
        }
        if row.inner {
            return Some(text.trim().into());
        }
        ui.data_mut(|data| data.insert_temp(id, text));
        None
    }
}
