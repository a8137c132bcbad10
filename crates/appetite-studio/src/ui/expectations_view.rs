//! The Expectations view: those of the edited brain or of the scenario, and the tuning that makes them hold.

use super::inspector::ScenarioEditor;
use super::overview::Overview;
use super::request::{Request, Shared};
use super::theme::center;
use super::{outcomes, proposal};
use crate::analyses::Findings;
use crate::session::Session;
use crate::trial::Trial;
use crate::tuning::{Goal, Tuning};
use egui::{Button, RichText, Sides, Ui};

#[derive(Default)]
pub struct ExpectationsView {
    /// Whether the scenario's are on show, if there is a scenario.
    pub shows_world: bool,
    overview: Overview,
    editor: ScenarioEditor,
}

pub struct Subject<'a> {
    pub session: &'a Session,
    pub findings: &'a Findings,
    pub trial: &'a Trial,
    pub tuning: Option<&'a Tuning>,
    /// The place of the brain's expectation that is open in the inspector.
    pub selected: Option<usize>,
}

impl ExpectationsView {
    /// What is on show. `None` if nothing is open.
    pub fn goal(&self, session: &Session) -> Option<Goal> {
        let world = session.scenario_document().map(|_| Goal::World);
        world
            .filter(|_| self.shows_world)
            .or(session.draft.map(Goal::Brain))
            .or(world)
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, goal: Goal, subject: Subject) {
        let Subject {
            session,
            findings,
            trial,
            tuning,
            selected,
        } = subject;
        let workspace = &session.workspace;
        if let Some(document) = session.scenario_document().filter(|_| goal == Goal::World) {
            self.editor
                .show(ui, &workspace.documents[document], trial, shared.requests);
        }
        let tuning = tuning.filter(|tuning| tuning.goal == goal);
        center(12).show(ui, |ui| {
            let has_work = match goal {
                Goal::Brain(_) => findings.proofs.iter().any(|it| !it.is_proved()),
                Goal::World if trial.job.is_some() => trial
                    .scenario
                    .iter()
                    .any(|it| !it.expectations().is_empty()),
                Goal::World => trial.outcomes.iter().any(|it| !it.holds()),
            };
            let tune = |ui: &mut Ui| tuning.is_none() && tune_button(ui, has_work);
            if Sides::new()
                .shrink_left()
                .show(ui, |ui| self.tabs(ui, session, goal), tune)
                .1
            {
                shared.requests.push(Request::Tune(goal));
            }
            match (tuning, goal) {
                (Some(tuning), _) => {
                    ui.separator();
                    proposal::show(ui, tuning, workspace, shared.palette, shared.requests)
                }
                (None, Goal::Brain(draft)) => self.overview.show(
                    ui,
                    shared,
                    (draft, &workspace.drafts[draft]),
                    findings,
                    selected,
                ),
                (None, Goal::World) => {
                    outcomes::show(ui, shared, trial, &mut self.editor.expectation)
                }
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, session: &Session, goal: Goal) {
        if session.scenario_document().is_none() {
            return drop(ui.heading("What the brain must choose"));
        }
        for (is_world, title) in [
            (false, "What the brain must choose"),
            (true, "What must happen in the world"),
        ] {
            let tab = Button::selectable(
                is_world == (goal == Goal::World),
                RichText::new(title).size(15.0),
            );
            if ui.add(tab.truncate()).clicked() {
                self.shows_world = is_world;
            }
        }
    }
}

pub fn tune_button(ui: &mut Ui, has_work: bool) -> bool {
    let button = Button::new("Tune")
        .selected(has_work)
        .min_size(egui::vec2(64.0, 24.0));
    let button = ui.add_enabled(has_work, button);
    let button = button.on_hover_text(
        "Looks for a small edit after which every expectation holds, and shows it to you first.",
    );
    button
        .on_disabled_hover_text("No expectation is known to fail.")
        .clicked()
}
