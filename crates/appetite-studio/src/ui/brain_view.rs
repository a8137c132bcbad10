//! The Brain view: one brain, in a situation that the user sets up.

use super::ranking::Ranking;
use super::request::{Request, Shared};
use super::situation::{self, Situation};
use super::theme::{BAD, center, panel};
use super::{expect_buttons, widgets, winners};
use crate::analyses::Analyses;
use crate::scene::{Decision, TargetNames};
use crate::task::Workers;
use crate::workspace::Draft;
use appetite_analysis::Case;
use egui::{Frame, Label, Panel, RichText, ScrollArea, Sides, Ui};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct BrainView {
    /// The situation of each draft that this view has shown.
    cases: HashMap<usize, Case>,
    /// The kinds that each draft has had. One that is new gets a target in the situation.
    kinds: HashMap<usize, HashSet<String>>,
    axes: [String; 2],
    visible: Vec<String>,
}

impl BrainView {
    pub fn set(&mut self, draft: usize, case: Case) {
        self.cases.insert(draft, case);
    }

    pub fn case(&self, draft: usize) -> Option<&Case> {
        self.cases.get(&draft)
    }

    /// Keeps the sliders and the map where they were, when what is declared at a path gets a new name.
    pub fn follow_rename(&mut self, path: &[String], name: &str) {
        for case in self.cases.values_mut() {
            let before = situation::axes(case);
            situation::rename(case, path, name);
            for (old, new) in before.iter().zip(situation::axes(case)) {
                if let Some(axis) = self.axes.iter_mut().find(|axis| *axis == old) {
                    *axis = new;
                }
            }
        }
    }

    /// `selected` is the decision of an agent with this brain. Its situation is the first that is shown.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        (index, draft): (usize, &Draft),
        selected: Option<&Decision>,
        (analyses, workers): (&mut Analyses, &Workers),
    ) {
        let Some(brain) = &draft.brain else {
            center(24).show(ui, |ui| {
                ui.heading("This brain has mistakes");
                widgets::hint(
                    ui,
                    "Mend them at the right, or in your text editor, and it will come to life.",
                );
                ScrollArea::vertical().show(ui, |ui| widgets::diagnostics(ui, &draft.errors));
            });
            return;
        };
        let fresh = || match selected {
            // An action that is held would win wherever the sliders went.
            Some(decision) => {
                let mut case = decision.case.with_best_targets(&decision.brain);
                case.running = None;
                case.since.clear();
                case.needs_met.clear();
                case
            }
            None => situation::usual(brain),
        };
        let case = self.cases.entry(index).or_insert_with(fresh);
        let kinds = || brain.kinds().map(|kind| kind.name().to_owned());
        let known = self.kinds.entry(index).or_insert_with(|| kinds().collect());
        for kind in kinds().filter(|kind| known.insert(kind.clone())) {
            if case.targets.iter().all(|target| target.kind != kind) {
                situation::add_target(brain, case, &kind);
            }
        }
        let revision = (index, draft.revision);
        *case = case.filled(brain);

        let width = (ui.available_width() * 0.42).clamp(290.0, 440.0);
        Panel::left("situation")
            .resizable(false)
            .exact_size(width)
            .frame(panel())
            .show(ui, |ui| {
                let map_height = (ui.available_height() * 0.27).clamp(120.0, width - 40.0);
                Panel::bottom("winners")
                    .resizable(false)
                    .frame(Frame::new())
                    .show(ui, |ui| {
                        widgets::section(ui, "What wins where");
                        match winners::pick_axes(ui, &mut self.axes, case) {
                            true => {
                                let map = analyses.map(workers, revision, brain, case, &self.axes);
                                winners::show(ui, map, case, shared.palette, map_height);
                            }
                            false => widgets::hint(ui, "A map takes two values to vary."),
                        }
                    });
                let reset = |ui: &mut Ui| {
                    ui.button("Reset")
                        .on_hover_text("Default inputs, and one target of each kind")
                };
                if Sides::new()
                    .show(ui, |ui| ui.heading("Situation"), reset)
                    .1
                    .clicked()
                {
                    *case = situation::usual(brain).filled(brain);
                }
                widgets::hint(ui, "A slider has the color of what would win there.");
                let visible = std::mem::take(&mut self.visible);
                let sweeps = analyses.sweeps(workers, revision, brain, case, &visible);
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    Situation {
                        brain,
                        case,
                        sweeps,
                        palette: shared.palette,
                        visible: &mut self.visible,
                    }
                    .show(ui);
                });
            });

        *case = case.filled(brain);
        center(12).show(ui, |ui| {
            let explanation = brain.explain(&*case);
            let names = &TargetNames::default().with_grids_of(brain);
            let buttons = |ui: &mut Ui| {
                expect_buttons::show(ui, explanation.as_ref().ok()?, names, shared.palette)
            };
            let wanted = Sides::new()
                .shrink_left()
                .show(
                    ui,
                    |ui| widgets::line(ui, RichText::new("Choice").heading()),
                    buttons,
                )
                .1;
            shared
                .requests
                .extend(wanted.map(|it| Request::Expect(index, case.clone(), it)));
            match explanation {
                Ok(explanation) => {
                    ui.add(Label::new(RichText::new(names.apply(&explanation.summary))).wrap());
                    if draft.valid_brain().is_none() {
                        widgets::notice(
                            ui,
                            BAD,
                            "The brain has errors. This is the last version that had none.",
                        );
                    }
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                        let ranking = Ranking {
                            brain,
                            explanation: &explanation,
                            diagnostics: shared.diagnostics,
                            palette: shared.palette,
                            names,
                            focus: shared.focus,
                        };
                        let clicked = ranking.show(ui);
                        shared
                            .requests
                            .extend(clicked.map(|focus| Request::Edit(index, focus)));
                    });
                }
                Err(error) => widgets::notice(ui, BAD, &error.to_string()),
            }
        });
    }
}
