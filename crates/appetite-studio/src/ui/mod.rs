//! The window, and what goes where in it.

mod agent;
mod bars;
mod brain_view;
mod camera;
mod carry_out;
mod dialog;
mod expect_buttons;
mod expectations_view;
mod files;
mod find;
mod inspector;
mod map;
mod markers;
mod outcomes;
mod overview;
mod playback;
mod plot;
mod proposal;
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
use crate::session::Session;
use crate::task::{Task, Workers};
use crate::trial::Trial;
use crate::tuning::{Goal, Tuning};
use appetite_analysis::{ExpectError, NewExpectation};
use brain_view::BrainView;
use egui::{Context, Frame, Margin, Panel, Ui};
use expectations_view::ExpectationsView;
use files::Files;
use inspector::Inspector;
use renaming::RenameDialog;
use request::{Focus, Request, Shared, View};
use run_view::RunView;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::time::Duration;
use theme::{PANEL, Palette};

/// How often files are checked for changes.
const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// Typing that stops for this many seconds is one step to undo.
const PAUSE: f64 = 1.5;

/// The whole app, but for its window.
pub struct Studio {
    workers: Workers,
    session: Session,
    analyses: Analyses,
    trial: Trial,
    tuning: Option<Tuning>,
    /// Makes an expectation for a draft out of a situation.
    expecting: Task<(usize, Result<NewExpectation, ExpectError>)>,
    view: View,
    /// The view of the last frame.
    last_view: View,
    run_view: RunView,
    brain_view: BrainView,
    expectations_view: ExpectationsView,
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
            trial: Trial::default(),
            tuning: None,
            expecting: Task::default(),
            run_view: RunView::default(),
            brain_view: BrainView::default(),
            inspector: Inspector::default(),
            expectations_view: ExpectationsView::default(),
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
                bars::bottom(
                    ui,
                    findings.as_ref(),
                    self.tuning.as_ref(),
                    &mut self.files.notice,
                    &mut requests,
                );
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
            (self.run_view, self.palette, self.trial) = Default::default();
            self.tuning.take_if(|tuning| tuning.goal == Goal::World);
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
        self.tuning.iter_mut().for_each(Tuning::update);
        self.finish_expecting();
        let is_tuning = self.tuning.as_ref().is_some_and(|it| it.result.is_none());
        match self.shown_goal() == Some(Goal::World) && !is_tuning {
            true => self.trial.update(&mut self.session, &self.workers),
            false => self.trial.stop(),
        }
        self.palette.update(&self.session.brains());
        match self.session.run.as_ref().is_some_and(|run| run.is_playing) && self.view.shows_run() {
            true => context.request_repaint(),
            false => context.request_repaint_after(POLL_INTERVAL),
        }
    }

    /// What the Expectations view has on show, if that is the view.
    fn shown_goal(&self) -> Option<Goal> {
        let goal = self.expectations_view.goal(&self.session);
        goal.filter(|_| self.view == View::Expectations)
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
            self.inspector.turn_to_expectations();
        }
        let goal = self.shown_goal();
        let is_inspecting = (is_brain_view || self.inspector.is_open) && goal != Some(Goal::World);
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
                description: self.analyses.description(
                    &self.workers,
                    draft,
                    &self.session.workspace.drafts[draft],
                ),
                has_tune_button: goal.is_some(),
            };
            self.inspector.show(ui, subject, !is_brain_view, requests);
        }
        let mut shared = Shared {
            palette: &self.palette,
            diagnostics: &findings.diagnostics,
            focus: self.inspector.focus().filter(|_| is_inspecting),
            requests,
        };
        if let Some(goal) = goal {
            let subject = expectations_view::Subject {
                session: &self.session,
                findings,
                trial: &self.trial,
                tuning: self.tuning.as_ref(),
                selected: self.inspector.expectation(),
            };
            return self.expectations_view.show(ui, &mut shared, goal, subject);
        }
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
