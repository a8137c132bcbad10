//! Asks for a new name, and says what it would change before it does.

use super::dialog::{buttons, focus, modal};
use super::theme::BAD;
use super::{widgets, words};
use crate::workspace::{Path, Renamed, Workspace};
use egui::{Key, TextEdit, Ui};

pub struct RenameDialog {
    draft: usize,
    /// Where the thing is declared, under its old name.
    pub path: Path,
    text: String,
    /// What the text would change. `None` while it is empty, or the old name.
    plan: Option<Result<Vec<Renamed>, String>>,
}

impl RenameDialog {
    pub fn new(draft: usize, path: Path) -> Self {
        Self {
            text: path.last().cloned().unwrap_or_default(),
            plan: None,
            draft,
            path,
        }
    }

    pub fn name(&self) -> &str {
        self.text.trim()
    }

    /// Once the user has answered, says whether the name was changed.
    pub fn show(&mut self, ui: &Ui, workspace: &mut Workspace) -> Option<bool> {
        let shown = modal(ui, |ui| {
            ui.heading(format!("Rename {}", self.path.last()?));
            let field = TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("New name");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                focus(ui, &field, 0..self.text.chars().count());
            }
            if field.changed() {
                self.plan(workspace);
            }
            self.preview(ui, workspace);
            buttons(ui, &["Rename", "Cancel"]).or(is_entered.then_some(0))
        });
        if shown.should_close() || shown.inner == Some(1) {
            return Some(false);
        }
        shown.inner?;
        // A file may have changed while the dialog was open.
        self.plan(workspace);
        match self.plan.take_if(|plan| plan.is_ok()) {
            Some(plan) => workspace.apply_rename(plan.ok()?),
            None => return self.plan.is_none().then_some(false),
        }
        Some(true)
    }

    fn plan(&mut self, workspace: &mut Workspace) {
        let name = self.name();
        let is_new = !name.is_empty() && self.path.last().is_some_and(|old| old != name);
        self.plan = is_new.then(|| workspace.plan_rename(self.draft, &self.path, name));
    }

    fn preview(&self, ui: &mut Ui, workspace: &Workspace) {
        match &self.plan {
            Some(Err(refusal)) => widgets::notice(ui, BAD, refusal),
            Some(Ok(files)) => {
                let file = |it: &Renamed| {
                    let name = workspace.documents[it.document].name();
                    format!("{} in {name}", words::counted(it.count, "place"))
                };
                let files = Vec::from_iter(files.iter().map(file));
                ui.label(format!("This changes {}.", files.join(", ")));
            }
            None => drop(ui.label("Every use of the name will follow.")),
        }
        widgets::hint(
            ui,
            "Layers and scenarios follow too, if they are open or in the same folder. Your game's code, its saves and its recordings keep the old name.",
        );
    }
}
