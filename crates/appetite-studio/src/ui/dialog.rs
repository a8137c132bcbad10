//! The questions that the studio has to ask.

use super::theme::BAD;
use super::widgets;
use crate::task::{Task, Workers};
use crate::workspace::{Workspace, file_name};
use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, Key, Modal, Response, TextEdit, Ui};
use std::ops::Range;
use std::path::PathBuf;

pub enum Dialog {
    Open(PathField),
    NewBrain(PathField),
    /// Asks for a folder for this document and its group.
    SaveInto(usize, PathField),
    Close,
}

pub enum Answer {
    Open(PathBuf),
    NewBrain(PathBuf),
    SaveInto(usize, PathBuf),
    Save,
    Discard,
    Cancel,
}

#[derive(Default)]
pub struct PathField {
    text: String,
    /// Why the last try failed.
    pub error: Option<String>,
    browsing: Task<Option<PathBuf>>,
}

impl PathField {
    pub fn new(path: PathBuf) -> Self {
        Self {
            text: path.to_string_lossy().into(),
            ..Self::default()
        }
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        workers: &Workers,
        verb: &str,
        browse: fn() -> Option<PathBuf>,
        answer: impl FnOnce(PathBuf) -> Answer,
    ) -> Option<Answer> {
        if let Some(Ok(Some(path))) = self.browsing.finish() {
            self.text = path.to_string_lossy().into();
        }
        let mut is_entered = false;
        ui.horizontal(|ui| {
            let field =
                TextEdit::singleline(&mut self.text).desired_width(ui.available_width() - 92.0);
            let field = ui.add(field).accessible_name("Path");
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                let name = file_name(&self.text);
                let start = self.text.chars().count() - name.chars().count();
                let stem = name.trim_end_matches(".toml");
                focus(ui, &field, start..start + stem.chars().count());
            }
            if ui
                .add_enabled(!self.browsing.is_running(), Button::new("Browse…"))
                .clicked()
            {
                self.browsing.start(workers, browse);
            }
        });
        if let Some(error) = &self.error {
            widgets::notice(ui, BAD, error);
        }
        // Windows copies a path with quotes around it.
        let path = PathBuf::from(self.text.trim().trim_matches('"'));
        match buttons(ui, &[verb, "Cancel"]) {
            Some(1) => Some(Answer::Cancel),
            pressed => (is_entered || pressed.is_some()).then(|| answer(path)),
        }
    }
}

impl Dialog {
    pub fn show(&mut self, ui: &Ui, workspace: &Workspace, workers: &Workers) -> Option<Answer> {
        let shown = modal(ui, |ui| match self {
            Self::Open(field) => {
                ui.heading("Open a file");
                widgets::hint(
                    ui,
                    "A brain, a scenario, or a game's recording. You can also drop one on the window.",
                );
                let browse = || rfd::FileDialog::new().pick_file();
                field.show(ui, workers, "Open", browse, Answer::Open)
            }
            Self::NewBrain(field) => {
                ui.heading("A new brain");
                widgets::hint(
                    ui,
                    "Name its file. It starts with one action to fall back on, idle.",
                );
                let browse = || {
                    rfd::FileDialog::new()
                        .set_file_name("brain.toml")
                        .save_file()
                };
                field.show(ui, workers, "Create", browse, Answer::NewBrain)
            }
            Self::SaveInto(document, field) => {
                ui.heading("Save to a folder");
                let name = workspace.documents[*document].name();
                widgets::hint(
                    ui,
                    match workspace.documents[*document].is_on_disk {
                        true => format!(
                            "This writes a copy of {name} and all that it includes, with your changes. No file is overwritten."
                        ),
                        false => format!(
                            "{name} has no file yet. It is written with the files that it came with, and you go on with those. No file is overwritten."
                        ),
                    },
                );
                let browse = || rfd::FileDialog::new().pick_folder();
                let answer = |folder| Answer::SaveInto(*document, folder);
                field.show(ui, workers, "Save there", browse, answer)
            }
            Self::Close => {
                ui.heading("Save before closing?");
                let names = Vec::from_iter(workspace.unsaved().map(|document| document.name()));
                ui.label(format!(
                    "There are unsaved changes in {}.",
                    names.join(", ")
                ));
                let pressed = buttons(ui, &["Save and close", "Close without saving", "Cancel"])?;
                [Answer::Save, Answer::Discard, Answer::Cancel]
                    .into_iter()
                    .nth(pressed)
            }
        });
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then_some(Answer::Cancel))
    }
}

/// Asks which text to keep of a file that has changed both here and on disk. False if no file has.
pub fn resolve_conflict(ui: &Ui, workspace: &mut Workspace) -> bool {
    let Some(document) = workspace.documents.iter().position(|it| it.has_conflict) else {
        return false;
    };
    let shown = modal(ui, |ui| {
        ui.heading("The file has changed");
        ui.label(format!(
            "Another program has changed {}, and you have unsaved changes to it here.",
            workspace.documents[document].name()
        ));
        widgets::hint(
            ui,
            "If you take the file, Undo brings your changes back. If you keep yours, saving overwrites the file.",
        );
        buttons(ui, &["Take the file", "Keep my changes"])
    });
    if let Some(pressed) = shown.inner {
        workspace.resolve(document, pressed == 0);
    }
    true
}

/// Gives a field the focus, with these letters selected so that typing replaces them.
pub fn focus(ui: &Ui, field: &Response, letters: Range<usize>) {
    let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    let [from, to] = [letters.start, letters.end].map(CCursor::new);
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(from, to)));
    state.store(ui.ctx(), field.id);
    field.request_focus();
}

pub fn modal<R>(ui: &Ui, contents: impl FnOnce(&mut Ui) -> R) -> egui::ModalResponse<R> {
    let frame = egui::Frame::popup(ui.style())
        .inner_margin(20)
        .corner_radius(8);
    Modal::new(Id::unique("dialog"))
        .frame(frame)
        .show(ui.ctx(), |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            contents(ui)
        })
}

/// Returns the index of the button that was clicked. The first button is the default.
pub fn buttons(ui: &mut Ui, texts: &[&str]) -> Option<usize> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        for (index, text) in texts.iter().enumerate() {
            if ui.add(Button::new(*text).selected(index == 0)).clicked() {
                clicked = Some(index);
            }
        }
    });
    clicked
}
