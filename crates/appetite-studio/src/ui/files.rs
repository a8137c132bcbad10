//! Opening, saving and closing, with the questions that they raise.

use super::dialog::{self, Answer, Dialog, PathField};
use super::theme::{BAD, GOOD, WARNING};
use crate::session::Session;
use crate::source::Source;
use crate::task::Workers;
use crate::workspace::{Workspace, create, file_name};
use appetite_sandbox::Scenario;
use egui::{Color32, Context, Ui, ViewportCommand};
use std::path::{self, Path, PathBuf};

/// An action to fall back on. The empty section keeps what is declared later above the actions.
const NEW_BRAIN: &str = "[inputs]\n\n[actions.idle]\nweight = 0.05\n";

#[derive(Default)]
pub struct Files {
    /// The studio's last message to the user.
    pub notice: Option<(Color32, String)>,
    /// Whether a brain has been made since the window last took note.
    pub has_made_brain: bool,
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

    /// Suggests a name that is free, beside the edited brain.
    pub fn ask_for_new_brain(&mut self, session: &Session) {
        let document = session.draft.map(|it| session.workspace.document_of(it));
        let beside = document
            .filter(|it| it.is_on_disk)
            .map(|it| it.path.clone());
        let path = free_path(&beside.unwrap_or_default(), "brain");
        self.dialog = Some(Dialog::NewBrain(PathField::new(path)));
    }

    /// Writes a scenario beside the edited brain, and opens it.
    pub fn make_world(&mut self, session: &mut Session) {
        self.notice = Some(match new_world(session) {
            Ok(name) => (
                GOOD,
                format!(
                    "Wrote {name} beside the brain. Its text is under Expectations > What must happen in the world."
                ),
            ),
            Err(failure) => (BAD, failure),
        });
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
            let is_in = |draft: usize| workspace.drafts[draft].documents.contains(document);
            session.draft.is_some_and(is_in) || session.scenario_document() == Some(*document)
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
            && let Dialog::Open(field) | Dialog::NewBrain(field) | Dialog::SaveInto(_, field) =
                &mut dialog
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
            Answer::NewBrain(mut path) => {
                if path.file_name().is_none() || path.is_dir() {
                    return Err("Name a file, such as guard.toml.".into());
                } else if path
                    .extension()
                    .is_none_or(|it| !it.eq_ignore_ascii_case("toml"))
                {
                    path.add_extension("toml");
                }
                create(&path, NEW_BRAIN.as_bytes())?;
                session.close_run();
                session.open(Source::Brain(path));
                self.has_made_brain = true;
            }
            Answer::SaveInto(document, folder) => {
                let is_copy = session.workspace.documents[document].is_on_disk;
                session.workspace.save_into(document, &folder)?;
                if !is_copy {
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
        let field = PathField::new(folder);
        self.dialog = Some(Dialog::SaveInto(document, field));
    }
}

/// Returns the name of the scenario's file.
fn new_world(session: &mut Session) -> Result<String, String> {
    let draft = session.draft.ok_or("Open a brain first.")?;
    let document = session.workspace.document_of(draft);
    let brain = session.workspace.drafts[draft].valid_brain();
    let brain = brain.ok_or("Mend the brain's errors first.")?;
    if !document.is_on_disk {
        return Err("Save the brain to a folder first, with File > Save a copy.".into());
    }
    let path = free_path(&document.path, "scenario");
    create(&path, Scenario::draft(brain, &document.name()).as_bytes())?;
    let name = file_name(&path.to_string_lossy()).into();
    session.open(Source::Scenario(path));
    Ok(name)
}

/// Such as `brain-2.toml`, in the folder of a file.
fn free_path(beside: &Path, stem: &str) -> PathBuf {
    let paths = (1..).map(|count| match count {
        1 => beside.with_file_name(format!("{stem}.toml")),
        _ => beside.with_file_name(format!("{stem}-{count}.toml")),
    });
    let mut paths = paths.filter(|path| path.symlink_metadata().is_err());
    path::absolute(paths.next().unwrap_or_default()).unwrap_or_default()
}
