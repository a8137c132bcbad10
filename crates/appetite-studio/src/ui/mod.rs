//! The window: what goes where in it, and what the user's requests do.

mod agent;
mod bars;
mod brain_view;
mod camera;
mod dialog;
mod files;
mod inspector;
mod map;
mod markers;
mod overview;
mod playback;
mod plot;
mod range_slider;
mod ranking;
mod renaming;
mod request;
mod rows;
mod ruler;
mod run_view;
mod senses;
mod situation;
mod slider;
mod theme;
mod timeline;
mod welcome;
mod widgets;
mod winners;
mod words;

use crate::analyses::{Analyses, Findings};
use crate::expect::expectation;
use crate::session::Session;
use crate::task::Workers;
use crate::workspace::{Change, child, path};
use appetite::internals::{Table, Value};
use brain_view::BrainView;
use egui::{Context, Frame, Margin, Panel, Ui};
use files::Files;
use inspector::Inspector;
use overview::Overview;
use renaming::RenameDialog;
use request::{Focus, Request, Shared, View};
use run_view::RunView;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::time::Duration;
use theme::{BAD, PANEL, Palette, WARNING};

/// How often files are checked for changes.
const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// Typing that stops for this many seconds is one step to undo.
const PAUSE: f64 = 1.5;

/// The whole app, but for its window.
pub struct Studio {
    workers: Workers,
    session: Session,
    analyses: Analyses,
    view: View,
    /// The view of the last frame.
    last_view: View,
    run_view: RunView,
    brain_view: BrainView,
    overview: Overview,
    inspector: Inspector,
    files: Files,
    renaming: Option<RenameDialog>,
    palette: Palette,
    /// The [`Session::openings`] that the run's view and the palette belong to.
    opening: u64,
    next_poll: f64,
    /// When the user last asked for anything.
    last_request: f64,
}

impl Studio {
    /// Opens these demos and files, or with none, the village.
    pub fn new(context: &Context, names: &[PathBuf]) -> Self {
        theme::install(context);
        let mut session = Session::default();
        let mut files = Files::default();
        let village = [PathBuf::from("village")];
        files.open_all(
            &mut session,
            if names.is_empty() { &village } else { names },
        );
        if let Some(name) = session.role_for_draft().map(str::to_owned) {
            session.assign(&name);
        }
        Self {
            workers: Workers::new(context),
            view: View::for_session(&session),
            last_view: View::World,
            session,
            analyses: Analyses::default(),
            run_view: RunView::default(),
            brain_view: BrainView::default(),
            inspector: Inspector::default(),
            overview: Overview::default(),
            files,
            renaming: None,
            palette: Palette::default(),
            opening: 0,
            next_poll: 0.0,
            last_request: 0.0,
        }
    }

    /// Keeps the window open, and asks the user, when closing would lose unsaved changes.
    pub fn guard_closing(&mut self, context: &Context) {
        self.files.guard_closing(context, &self.session.workspace);
    }

    /// Waits for the work that is under way on other threads, and says whether there has been any.
    pub fn wait(&self) -> bool {
        self.workers.wait()
    }

    /// Draws one frame. On a panic, unsaved changes are first written to a temporary folder.
    pub fn show(&mut self, ui: &mut Ui) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.frame(ui))) {
            for path in self.session.workspace.rescue() {
                eprintln!("unsaved changes were written to {path:?}");
            }
            resume_unwind(panic);
        }
    }

    fn frame(&mut self, ui: &mut Ui) {
        self.update(ui.ctx());
        let mut requests = Vec::new();
        if !self.files.show_dialog(ui, &mut self.session, &self.workers) && !self.show_renaming(ui)
        {
            bars::shortcuts(ui, &mut self.session, &mut requests);
        }
        let findings = self.session.draft.map(|draft| {
            self.analyses
                .findings(&self.workers, draft, &self.session.workspace.drafts)
        });
        let bar = Frame::new()
            .fill(PANEL)
            .inner_margin(Margin::symmetric(12, 6));
        Panel::top("top").frame(bar).show(ui, |ui| {
            bars::top(ui, &mut self.session, &mut self.view, &mut requests)
        });
        Panel::bottom("bottom")
            .frame(bar.inner_margin(Margin::symmetric(12, 2)))
            .show(ui, |ui| {
                bars::bottom(ui, findings.as_ref(), &mut self.files.notice, &mut requests);
            });
        self.show_view(ui, &findings.unwrap_or_default(), &mut requests);

        let now = ui.input(|input| input.time);
        if !requests.is_empty() {
            self.last_request = now;
            ui.ctx().request_repaint();
        }
        for request in requests {
            self.carry_out(request);
        }
        let is_typing = ui.ctx().text_edit_focused() && now < self.last_request + PAUSE;
        if !is_typing && !ui.input(|input| input.pointer.any_down()) {
            self.session.workspace.undo.end_gesture();
        }
    }

    fn update(&mut self, context: &Context) {
        let (now, dt, dropped) = context.input(|input| {
            let dropped = input
                .raw
                .dropped_files
                .iter()
                .map(|file| file.path().to_owned());
            (input.time, input.stable_dt, Vec::from_iter(dropped))
        });
        self.files.open_all(&mut self.session, &dropped);
        let should_poll = now >= self.next_poll;
        if should_poll {
            self.next_poll = now + POLL_INTERVAL.as_secs_f64();
        }
        if std::mem::replace(&mut self.opening, self.session.openings) != self.opening {
            (self.run_view, self.palette) = Default::default();
            self.view = View::for_session(&self.session);
        }
        if std::mem::take(&mut self.session.has_new_brain) {
            match self.session.run {
                Some(_) => self.inspector.is_open = true,
                None => self.view = View::for_session(&self.session),
            }
        }
        if std::mem::take(&mut self.files.has_made_brain) {
            self.view = View::Brain;
            self.inspector.open(Focus::default());
        }
        let dt = Duration::from_secs_f32(dt.clamp(0.0, 0.25));
        self.session.update(
            &self.workers,
            dt,
            should_poll,
            self.view.shows_run().then_some(self.view == View::Timeline),
        );
        self.palette.update(&self.session.brains());
        match self.session.run.as_ref().is_some_and(|run| run.is_playing) && self.view.shows_run() {
            true => context.request_repaint(),
            false => context.request_repaint_after(POLL_INTERVAL),
        }
    }

    /// Says whether the dialog is on show.
    fn show_renaming(&mut self, ui: &Ui) -> bool {
        let Some(dialog) = &mut self.renaming else {
            return false;
        };
        if let Some(is_done) = dialog.show(ui, &mut self.session.workspace) {
            if is_done {
                self.inspector.follow_rename(&dialog.path, dialog.name());
                self.brain_view.follow_rename(&dialog.path, dialog.name());
            }
            self.renaming = None;
        }
        true
    }

    fn show_view(&mut self, ui: &mut Ui, findings: &Findings, requests: &mut Vec<Request>) {
        let is_brain_view = !self.view.shows_run();
        if std::mem::replace(&mut self.last_view, self.view) != self.view
            && self.view == View::Expectations
        {
            self.inspector.reveal(&path(&["expect"]));
        }
        let is_inspecting = is_brain_view || self.inspector.is_open;
        if let Some(draft) = self.session.draft.filter(|_| is_inspecting) {
            let case = match is_brain_view {
                true => self.brain_view.case(draft),
                false => self
                    .session
                    .decision_with(draft)
                    .map(|decision| &decision.case),
            };
            let subject = inspector::Subject {
                session: &self.session,
                draft,
                findings,
                case,
                palette: &self.palette,
            };
            self.inspector.show(ui, subject, !is_brain_view, requests);
        }
        let mut shared = Shared {
            palette: &self.palette,
            diagnostics: &findings.diagnostics,
            focus: self.inspector.focus().filter(|_| is_inspecting),
            requests,
        };
        match (self.view, self.session.draft) {
            (View::Brain, Some(draft)) => {
                let subject = (draft, &self.session.workspace.drafts[draft]);
                let selected = self.session.decision_with(draft);
                self.brain_view.show(
                    ui,
                    &mut shared,
                    subject,
                    selected,
                    (&mut self.analyses, &self.workers),
                );
            }
            (View::Expectations, Some(draft)) => {
                let subject = (draft, &self.session.workspace.drafts[draft]);
                let selected = self.inspector.expectation();
                theme::center(12).show(ui, |ui| {
                    self.overview
                        .show(ui, &mut shared, subject, findings, selected)
                });
            }
            (View::World | View::Timeline, _) if self.session.run.is_some() => {
                self.run_view.show(
                    ui,
                    &mut shared,
                    &mut self.session,
                    self.view == View::Timeline,
                );
            }
            _ => welcome::show(ui, &self.session.failure, shared.requests),
        }
    }

    fn carry_out(&mut self, request: Request) {
        let session = &mut self.session;
        match request {
            Request::AskToOpen => self.files.ask_to_open(),
            Request::AskToCopy => self.files.ask_to_copy(session),
            Request::AskForNewBrain => self.files.ask_for_new_brain(session),
            Request::AskToRename(path) => {
                self.renaming = session.draft.map(|draft| RenameDialog::new(draft, path))
            }
            Request::MakeWorld => self.files.make_world(session),
            Request::Open(source) => session.open(source),
            Request::Save => self.files.save(session),
            Request::Revert => {
                if let Some(draft) = session.draft {
                    session
                        .workspace
                        .resolve(session.workspace.drafts[draft].document, true);
                }
            }
            Request::Warn(warning) => self.files.notice = Some((WARNING, warning.into())),
            Request::Undo | Request::Redo => {
                let changed = session
                    .workspace
                    .undo_or_redo(matches!(request, Request::Undo));
                let shown = session.draft.filter(|draft| changed.contains(draft));
                session.draft = shown.or(changed.first().copied()).or(session.draft);
            }
            Request::Pick(draft) => (session.draft, self.inspector.is_open) = (Some(draft), true),
            Request::Edit(draft, focus) => {
                session.draft = Some(draft);
                self.inspector.open(focus);
            }
            Request::Reveal(path) => self.inspector.reveal(&path),
            Request::Overview => self.view = View::Expectations,
            Request::Change(changes) => {
                let edit = session
                    .draft
                    .map(|draft| (session.workspace.drafts[draft].document, changes));
                let refusal = session.workspace.edit(edit.as_slice()).err();
                self.files.notice = refusal.map(|refusal| (BAD, refusal));
            }
            Request::AddExpectation => {
                let mut table = Table::default();
                table.set("name", Value::Text("a new expectation".into()));
                self.add_expectation(table);
            }
            Request::Assign(name) => session.assign(&name),
            Request::Expect(draft, case) => {
                session.draft = Some(draft);
                match session.workspace.drafts[draft]
                    .valid_brain()
                    .map(|brain| expectation(brain, &case))
                {
                    Some(Some(table)) => self.add_expectation(table),
                    Some(None) => self.carry_out(Request::Warn("No expectation was added. It can have only one target of a kind, and the switches of groups, and with those alone the choice is another.")),
                    None => {
                        self.carry_out(Request::Warn("Mend the brain's errors first."))
                    }
                }
            }
            Request::Study(draft, case) => {
                (session.draft, self.view) = (Some(draft), View::Brain);
                self.brain_view.set(draft, case);
            }
        }
    }

    fn add_expectation(&mut self, table: Table) {
        let draft = self
            .session
            .draft
            .map(|it| &self.session.workspace.drafts[it]);
        if let Some(written) = draft.and_then(|it| it.written.as_ref()) {
            let place = written.own_expectations();
            self.carry_out(Request::Change(vec![Change::Expect(table)]));
            self.inspector.reveal(&child(&path(&["expect"]), place));
        }
    }
}

impl View {
    fn for_session(session: &Session) -> Self {
        match &session.run {
            Some(run) if run.live.is_none() => Self::Timeline,
            None if session.draft.is_some() && !session.has_world() => Self::Brain,
            _ => Self::World,
        }
    }
}
