//! Opening, saving and closing, with the questions that they raise.

use super::dialog::{self, Answer, Dialog, PathField};
use super::theme::{BAD, GOOD, WARNING};
use crate::session::Session;
use crate::source::Source;
use crate::task::Workers;
use crate::workspace::Workspace;
use egui::{Color32, Context, Ui, ViewportCommand};
use std::path::{self, PathBuf};

#[derive(Default)]
pub struct Files {
    /// The studio's last message to the user.
    pub notice: Option<(Color32, String)>,
    dialog: Option<Dialog>,
    closing: Closing,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Closing {
    #[default]
    No,
    OnceSaved,
    Anyway,
}

impl Files {
    /// Brains are opened last, so that each can take its role in the world.
    pub fn open_all(&mut self, session: &mut Session, names: &[PathBuf]) {
        let mut sources = Vec::from_iter(names.iter().map(|name| Source::find(name)));
        sources.sort_by_key(|source| matches!(source, Ok(Source::Brain(_))));
        for source in sources {
            match source {
                Ok(source) => session.open(source),
                Err(error) => self.notice = Some((BAD, error)),
            }
        }
    }

    pub fn ask_to_open(&mut self) {
        self.dialog = Some(Dialog::Open(PathField::default()));
    }

    pub fn ask_to_copy(&mut self, session: &Session) {
        if let Some(draft) = session.draft {
            self.ask_for_folder(&session.workspace, session.workspace.drafts[draft].document);
        }
    }

    /// Saves the files that have paths, and asks for a folder for the edited brain, or on closing for every file.
    pub fn save(&mut self, session: &mut Session) {
        self.notice = session.workspace.save().err().map(|failure| (BAD, failure));
        let workspace = &session.workspace;
        let is_edited = |document: &usize| {
            session
                .draft
                .is_some_and(|draft| workspace.drafts[draft].documents.contains(document))
        };
        let without_file = (0..workspace.documents.len()).filter(|&it| {
            workspace.documents[it].is_unsaved() && !workspace.documents[it].is_on_disk
        });
        match without_file.max_by_key(is_edited) {
            Some(document) if is_edited(&document) || self.closing == Closing::OnceSaved => {
                self.ask_for_folder(workspace, document)
            }
            Some(document) => {
                let name = workspace.documents[document].name();
                self.notice.get_or_insert((WARNING, format!("{name} has changes, but no file yet. Pick it at the top, to save or revert it.")));
            }
            None if workspace.unsaved().next().is_some() => self.closing = Closing::No,
            None => {}
        }
    }

    pub fn guard_closing(&mut self, context: &Context, workspace: &Workspace) {
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && self.closing != Closing::Anyway && workspace.unsaved().next().is_some() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.dialog = Some(Dialog::Close);
        }
    }

    /// Says whether a question is on show.
    pub fn show_dialog(&mut self, ui: &Ui, session: &mut Session, workers: &Workers) -> bool {
        if dialog::resolve_conflict(ui, &mut session.workspace) {
            return true;
        }
        let Some(mut dialog) = self.dialog.take() else {
            return false;
        };
        let Some(answer) = dialog.show(ui, &session.workspace, workers) else {
            self.dialog = Some(dialog);
            return true;
        };
        if let Err(error) = self.take(answer, session)
            && let Dialog::Open(field) | Dialog::SaveInto(_, field) = &mut dialog
        {
            field.error = Some(error);
            self.dialog = Some(dialog);
        }
        let is_saved = session.workspace.unsaved().next().is_none();
        if self.closing == Closing::Anyway || self.closing == Closing::OnceSaved && is_saved {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        true
    }

    fn take(&mut self, answer: Answer, session: &mut Session) -> Result<(), String> {
        match answer {
            Answer::Open(path) => session.open(Source::find(&path)?),
            Answer::SaveInto(document, folder) => {
                let is_copy = session.workspace.documents[document].is_on_disk;
                session.workspace.save_into(document, &folder)?;
                if !is_copy {
                    session.follow_saved_demo(&folder);
                    self.save(session);
                }
                self.notice
                    .get_or_insert((GOOD, format!("Saved in {}.", folder.display())));
            }
            Answer::Save => {
                self.closing = Closing::OnceSaved;
                self.save(session);
            }
            Answer::Discard => self.closing = Closing::Anyway,
            Answer::Cancel => self.closing = Closing::No,
        }
        Ok(())
    }

    fn ask_for_folder(&mut self, workspace: &Workspace, document: usize) {
        let home = workspace.documents[document].path.parent();
        let home = home.and_then(|it| it.file_stem());
        // A demo's own name would open the demo, and not the folder.
        let name = format!("my-{}", home.unwrap_or("brains".as_ref()).display());
        let folder = path::absolute(name).unwrap_or_default();
        let field = PathField::new(folder.to_string_lossy().into());
        self.dialog = Some(Dialog::SaveInto(document, field));
    }
}
