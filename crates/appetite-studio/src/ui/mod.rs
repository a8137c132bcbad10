//! The window: what goes where in it, and what the user's requests do.

mod agent;
mod bars;
mod bench;
mod camera;
mod dialog;
mod figures;
mod files;
mod inspector;
mod map;
mod plot;
mod ranking;
mod request;
mod rows;
mod ruler;
mod situation;
mod slider;
mod stage;
mod theme;
mod timeline;
mod transport;
mod welcome;
mod widgets;
mod winners;
mod words;

use crate::desk::Change;
use crate::expect::expectation;
use crate::session::Session;
use crate::study::{Findings, Study};
use crate::task::Workers;
use bench::Bench;
use egui::{Context, Frame, Margin, Panel, Ui};
use files::Files;
use inspector::Inspector;
use request::{Request, Shared, View};
use stage::Stage;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::time::Duration;
use theme::{BAD, PANEL, Palette, WARNING};

/// How often files are looked at.
const LOOK: Duration = Duration::from_millis(150);

/// Typing that stops for this many seconds is one step to undo.
const PAUSE: f64 = 1.5;

/// The whole app, but for its window.
pub struct Studio {
    workers: Workers,
    session: Session,
    study: Study,
    view: View,
    stage: Stage,
    bench: Bench,
    inspector: Inspector,
    files: Files,
    palette: Palette,
    /// The [`Session::openings`] that the stage and the palette are for.
    opening: u64,
    next_look: f64,
    /// When the user last asked for anything.
    last_request: f64,
}

impl Studio {
    /// Opens these demos and files, or with none, the village.
    pub fn new(context: &Context, names: &[PathBuf]) -> Self {
        theme::install(context);
        let (mut session, mut files) = (Session::default(), Files::default());
        let village = [PathBuf::from("village")];
        files.open_all(
            &mut session,
            if names.is_empty() { &village } else { names },
        );
        if let Some(part) = session.part_for_draft().map(str::to_owned) {
            session.cast(&part);
        }
        Self {
            workers: Workers::new(context),
            view: View::for_session(&session),
            session,
            study: Study::default(),
            stage: Stage::default(),
            bench: Bench::default(),
            inspector: Inspector::default(),
            files,
            palette: Palette::default(),
            opening: 0,
            next_look: 0.0,
            last_request: 0.0,
        }
    }

    /// Keeps the window open, and asks, if it is being closed on unsaved changes.
    pub fn guard_closing(&mut self, context: &Context) {
        self.files.guard_closing(context, &self.session.desk);
    }

    /// Waits for the work that is under way on other threads, and says whether there has been any.
    pub fn wait(&self) -> bool {
        self.workers.wait()
    }

    /// One frame. Should it panic, unsaved changes are first written to a temporary folder.
    pub fn show(&mut self, ui: &mut Ui) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.frame(ui))) {
            for path in self.session.desk.rescue() {
                eprintln!("unsaved changes were written to {path:?}");
            }
            resume_unwind(panic);
        }
    }

    fn frame(&mut self, ui: &mut Ui) {
        self.update(ui.ctx());
        let mut requests = Vec::new();
        if !self.files.show_dialog(ui, &mut self.session, &self.workers) {
            bars::shortcuts(ui, &mut self.session, &mut requests);
        }
        let findings = self.session.draft.map(|draft| {
            self.study
                .findings(&self.workers, draft, &self.session.desk.drafts[draft])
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
        requests
            .into_iter()
            .for_each(|request| self.carry_out(request));
        let is_typing = ui.ctx().text_edit_focused() && now < self.last_request + PAUSE;
        if !is_typing && !ui.input(|input| input.pointer.any_down()) {
            self.session.desk.undo.end_gesture();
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
        let is_time_to_look = now >= self.next_look;
        if is_time_to_look {
            self.next_look = now + LOOK.as_secs_f64();
        }
        if std::mem::replace(&mut self.opening, self.session.openings) != self.opening {
            (self.stage, self.palette) = Default::default();
            self.view = View::for_session(&self.session);
        }
        if std::mem::take(&mut self.session.has_new_brain) {
            match self.session.run {
                Some(_) => self.inspector.is_open = true,
                None => self.view = View::for_session(&self.session),
            }
        }
        let dt = Duration::from_secs_f32(dt.clamp(0.0, 0.25));
        self.session.update(
            &self.workers,
            dt,
            is_time_to_look,
            (self.view != View::Brain).then_some(self.view == View::Timeline),
        );
        self.session.each_brain(|brain| self.palette.meet(brain));
        match self.session.run.as_ref().is_some_and(|run| run.is_playing)
            && self.view != View::Brain
        {
            true => context.request_repaint(),
            false => context.request_repaint_after(LOOK),
        }
    }

    fn show_view(&mut self, ui: &mut Ui, findings: &Findings, requests: &mut Vec<Request>) {
        let is_bench = self.view == View::Brain;
        let is_inspecting = is_bench || self.inspector.is_open;
        if let Some(draft) = self.session.draft.filter(|_| is_inspecting) {
            let case = match is_bench {
                true => self.bench.case(draft),
                false => self.session.mind_with(draft).map(|mind| &mind.case),
            };
            let subject = inspector::Subject {
                session: &self.session,
                draft,
                findings,
                case,
                palette: &self.palette,
            };
            self.inspector.show(ui, subject, !is_bench, requests);
        }
        let mut shared = Shared {
            palette: &self.palette,
            remarks: &findings.remarks,
            focus: self.inspector.focus().filter(|_| is_inspecting),
            requests,
        };
        match (self.view, self.session.draft) {
            (View::Brain, Some(draft)) => {
                let subject = (draft, &self.session.desk.drafts[draft]);
                let selected = self.session.mind_with(draft);
                self.bench.show(
                    ui,
                    &mut shared,
                    subject,
                    selected,
                    (&mut self.study, &self.workers),
                );
            }
            (View::World | View::Timeline, _) if self.session.run.is_some() => {
                self.stage.show(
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
            Request::Open(source) => session.open(source),
            Request::Save => self.files.save(session),
            Request::Revert => {
                if let Some(draft) = session.draft {
                    session.desk.settle(session.desk.drafts[draft].sheet, true);
                }
            }
            Request::Warn(warning) => self.files.notice = Some((WARNING, warning.into())),
            Request::Undo => session.draft = session.desk.travel(true).or(session.draft),
            Request::Redo => session.draft = session.desk.travel(false).or(session.draft),
            Request::Pick(draft) => (session.draft, self.inspector.is_open) = (Some(draft), true),
            Request::Edit(draft, focus) => {
                session.draft = Some(draft);
                self.inspector.open(focus);
            }
            Request::Reveal(path) => self.inspector.reveal(&path),
            Request::Change(changes) => {
                let refusal = session
                    .draft
                    .and_then(|draft| session.desk.edit(draft, &changes).err());
                self.files.notice = refusal.map(|refusal| (BAD, refusal));
            }
            Request::Cast(part) => session.cast(&part),
            Request::Expect(draft, case) => {
                session.draft = Some(draft);
                match session.desk.drafts[draft]
                    .sound()
                    .map(|brain| expectation(brain, &case))
                {
                    Some(Some(table)) => {
                        self.carry_out(Request::Change(vec![Change::Expect(table)]));
                        self.inspector.reveal(&["expect".into()]);
                    }
                    Some(None) => self.carry_out(Request::Warn("No expectation was added. It can have only one target of a kind, and the switches of groups, and with those alone the choice is another.")),
                    None => {
                        self.carry_out(Request::Warn("Mend the brain's errors first."))
                    }
                }
            }
            Request::Study(draft, case) => {
                (session.draft, self.view) = (Some(draft), View::Brain);
                self.bench.set(draft, case);
            }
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
