//! A tuning that is under way, and then the edit that it proposes.

use super::request::Request;
use super::theme::{BAD, GOOD, Palette, WARNING, WEAK, card};
use super::{widgets, words};
use crate::tuning::{EditedBrain, Goal, Proposal, Standing, Tuning};
use crate::workspace::{Workspace, child, path};
use appetite_analysis::Diff;
use egui::{Button, Color32, Label, RichText, ScrollArea, Ui};

/// How many of the ways in which choices change are listed.
const MOST_CHANGES: usize = 6;

pub fn show(
    ui: &mut Ui,
    tuning: &Tuning,
    workspace: &Workspace,
    palette: &Palette,
    requests: &mut Vec<Request>,
) {
    let mut button = |ui: &mut Ui, button: Button, request| {
        requests.extend(ui.add(button).clicked().then_some(request));
    };
    let proposal = match &tuning.result {
        None => {
            ui.heading("Tuning");
            widgets::hint(
                ui,
                "It looks for the smallest edit after which every expectation holds. Nothing changes until you apply it, and you can look around meanwhile.",
            );
            widgets::progress(ui, &tuning.job);
            ui.horizontal(|ui| {
                button(ui, Button::new("Cancel"), Request::EndTuning);
                // The search for a scenario has nothing to show until it has confirmed it.
                if tuning.goal != Goal::World {
                    button(
                        ui,
                        Button::new("Stop, and show the best so far"),
                        Request::StopTuning,
                    );
                }
            });
            return;
        }
        Some(Err(failure)) => {
            widgets::notice(ui, BAD, &words::capitalized(failure));
            return button(ui, Button::new("Close"), Request::EndTuning);
        }
        Some(Ok(proposal)) => proposal,
    };
    let is_outdated = tuning.is_outdated(workspace);
    ui.horizontal(|ui| {
        ui.heading(match proposal.lines() {
            0 => "No edit to propose".into(),
            lines => format!("A proposal of {}", words::counted(lines, "line")),
        });
        ui.add_space(8.0);
        if is_outdated {
            button(
                ui,
                Button::new("Tune again").selected(true),
                Request::Tune(tuning.goal),
            );
        } else if proposal.lines() > 0 {
            button(
                ui,
                Button::new("Apply").selected(true),
                Request::ApplyTuning,
            );
        }
        let word = if proposal.lines() > 0 {
            "Discard"
        } else {
            "Close"
        };
        button(ui, Button::new(word), Request::EndTuning);
    });
    if is_outdated {
        widgets::notice(
            ui,
            WARNING,
            "A file has changed since this was worked out, so it cannot be applied.",
        );
    }
    ScrollArea::vertical()
        .id_salt("proposal")
        .auto_shrink(false)
        .show(ui, |ui| {
            standings(ui, proposal, tuning.goal);
            for obstacle in &proposal.obstacles {
                widgets::banner(ui, WARNING, |ui| {
                    ui.add(Label::new(RichText::new(&obstacle.message).color(WARNING)).wrap());
                    widgets::hint(ui, obstacle.help);
                    ui.horizontal_wrapped(|ui| {
                        if let (Some(case), Goal::Brain(draft)) = (&obstacle.case, tuning.goal) {
                            button(
                                ui,
                                Button::new("Show the situation"),
                                Request::Study(draft, case.clone()),
                            );
                        }
                        for &place in &obstacle.expectations {
                            let text = format!("Edit “{}”", proposal.standings[place].name);
                            button(
                                ui,
                                Button::new(text).truncate(),
                                Request::Reveal(child(&path(&["expect"]), place)),
                            );
                        }
                    });
                });
            }
            for file in proposal.files.iter().filter(|it| !it.lines.is_empty()) {
                ui.add_space(4.0);
                changes(ui, &file.diff, palette);
                ui.add_space(4.0);
                ui.strong(workspace.document_of(file.draft).name());
                lines(ui, file);
            }
        });
}

fn standings(ui: &mut Ui, proposal: &Proposal, goal: Goal) {
    let all = &proposal.standings;
    let count = |holds: fn(&Standing) -> bool| all.iter().filter(|it| holds(it)).count();
    let (before, after) = (count(|it| it.before), count(|it| it.after));
    let verb = if goal == Goal::World { "met" } else { "proved" };
    let whole = words::counted(all.len(), "expectation");
    let text = match proposal.lines() {
        0 => format!("{after} of {whole} {verb}."),
        _ => format!("With it, {after} of {whole} {verb}. Without it, {before}."),
    };
    ui.colored_label(if after == all.len() { GOOD } else { WARNING }, text);
    for warning in &proposal.warnings {
        ui.colored_label(WARNING, warning);
    }
    for note in &proposal.notes {
        ui.label(note);
    }
}

fn changes(ui: &mut Ui, diff: &Diff, palette: &Palette) {
    let share = words::percent(diff.changed);
    ui.label(format!("The choice changes in {share} of all situations."));
    let common = diff.changes.iter().filter(|it| it.share > 0.0);
    let entries = common.take(MOST_CHANGES).map(|change| {
        let [from, to] = [&change.from, &change.to].map(|it| it.as_deref().unwrap_or("nothing"));
        let text = format!("{to} in place of {from}, {}", words::percent(change.share));
        (palette.color(change.to.as_deref()), text)
    });
    widgets::legend(ui, entries);
}

fn lines(ui: &mut Ui, file: &EditedBrain) {
    let code = |ui: &mut Ui, text: String, color: Color32| {
        ui.add(Label::new(RichText::new(text).monospace().color(color)).wrap());
    };
    for lines in file.lines.chunk_by(|a, b| a.0.section() == b.0.section()) {
        card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            code(ui, lines[0].0.section(), WEAK);
            for (edit, reason) in lines {
                ui.horizontal_top(|ui| {
                    let width = ui.available_width() * 0.6;
                    ui.vertical(|ui| {
                        ui.set_width(width);
                        if let Some(old) = edit.old_line() {
                            code(ui, format!("- {old}"), BAD);
                        }
                        code(ui, format!("+ {}", edit.new_line()), GOOD);
                    });
                    widgets::hint(ui, reason);
                });
            }
        });
    }
}
