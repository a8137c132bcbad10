//! What the user's requests do.

use super::Studio;
use super::renaming::RenameDialog;
use super::request::{Request, View, Wanted};
use super::theme::{ACCENT, BAD, GOOD, WARNING};
use super::words;
use crate::tuning::{Goal, Tuning};
use crate::workspace::{Change, child, path};
use appetite::internals::{Table, Value};
use appetite_analysis::{Case, expect_as_is, should_choose};

impl Studio {
    pub(super) fn carry_out(&mut self, request: Request) {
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
            Request::Reveal(path) => {
                self.expectations_view.shows_world = false;
                self.inspector.reveal(&path);
            }
            Request::Overview => {
                self.view = View::Expectations;
                self.expectations_view.shows_world = false;
            }
            Request::Change(changes) => {
                let document = session
                    .draft
                    .map(|draft| session.workspace.drafts[draft].document);
                let edited = session
                    .workspace
                    .edit(document.map(|it| (it, changes)).as_slice());
                self.report(edited);
            }
            Request::ChangeScenario(change) => {
                let edit = session.scenario_document().map(|it| (it, vec![change]));
                let edited = session.workspace.edit(edit.as_slice());
                self.report(edited);
            }
            Request::ChangeOutcomes(changes) => {
                let edited = session.edit_outcomes(changes);
                self.report(edited);
            }
            Request::Watch(seed) => {
                session.seed = seed;
                session.restart();
                self.view = View::World;
            }
            Request::Tune(goal) => {
                let started = Tuning::start(goal, session, &self.workers);
                let started = started.map(|tuning| self.tuning = Some(tuning));
                self.report(started);
                self.show_tuning();
            }
            Request::ShowTuning => self.show_tuning(),
            Request::StopTuning => self.tuning.iter().for_each(|it| it.job.stop()),
            Request::ApplyTuning => self.apply_tuning(),
            Request::EndTuning => self.tuning = None,
            Request::AddExpectation => {
                let mut table = Table::default();
                table.set("name", Value::Text("a new expectation".into()));
                self.add_expectation(table);
            }
            Request::Assign(name) => session.assign(&name),
            Request::Expect(draft, case, wanted) => self.start_expecting(draft, &case, wanted),
            Request::Study(draft, case) => {
                (session.draft, self.view) = (Some(draft), View::Brain);
                self.brain_view.set(draft, case);
            }
        }
    }

    fn report(&mut self, result: Result<(), String>) {
        self.files.notice = result.err().map(|refusal| (BAD, refusal));
    }

    fn show_tuning(&mut self) {
        if let Some(Tuning { goal, .. }) = self.tuning {
            self.view = View::Expectations;
            self.expectations_view.shows_world = goal == Goal::World;
            if let Goal::Brain(draft) = goal {
                self.session.draft = Some(draft);
            }
        }
    }

    fn apply_tuning(&mut self) {
        let workspace = &mut self.session.workspace;
        let Some(tuning) = self.tuning.as_ref().filter(|it| !it.is_outdated(workspace)) else {
            return;
        };
        workspace.undo.end_gesture();
        self.files.notice = Some(match workspace.edit(&tuning.changes(workspace)) {
            Ok(()) => {
                self.tuning = None;
                (
                    GOOD,
                    "The edit is applied, but not yet saved. Undo takes all of it back.".into(),
                )
            }
            Err(refusal) => (BAD, refusal),
        });
    }

    fn start_expecting(&mut self, draft: usize, case: &Case, wanted: Wanted) {
        let Some(brain) = self.session.workspace.drafts[draft].valid_brain().cloned() else {
            return self.carry_out(Request::Warn("Mend the brain's errors first."));
        };
        let case = case.filled(&brain);
        self.files.notice = Some((ACCENT, "Finding the values that matter…".into()));
        self.expecting.start(&self.workers, move || match wanted {
            Wanted::AsItIs => (draft, expect_as_is(&brain, &case)),
            Wanted::Option(action, target) => {
                (draft, should_choose(&brain, &case, &action, target))
            }
        });
    }

    pub(super) fn finish_expecting(&mut self) {
        match self.expecting.finish() {
            Some(Ok((draft, Ok(new)))) => {
                self.session.draft = Some(draft);
                self.add_expectation(new.table);
                if !new.notes.is_empty() {
                    self.files
                        .notice
                        .get_or_insert((WARNING, new.notes.join(" ")));
                }
            }
            Some(Ok((_, Err(error)))) => {
                self.report(Err(format!("No expectation was added: {error}.")))
            }
            Some(Err(fault)) => self.report(Err(words::capitalized(&fault))),
            None => {}
        }
    }

    fn add_expectation(&mut self, table: Table) {
        let draft = self
            .session
            .draft
            .map(|it| &self.session.workspace.drafts[it]);
        let Some(written) = draft.and_then(|it| it.written.as_ref()) else {
            return self.carry_out(Request::Warn(
                "No expectation was added: mend the brain's text first.",
            ));
        };
        let place = written.own_expectations();
        self.carry_out(Request::Change(vec![Change::Expect(table)]));
        self.inspector.reveal(&child(&path(&["expect"]), place));
    }
}
