//! The bars along the top and the bottom of the window.

use super::request::{Request, View};
use super::theme::{ACCENT, BAD, GOOD, WARNING, WEAK};
use super::{widgets, words};
use crate::analyses::Findings;
use crate::session::Session;
use crate::source::Source;
use crate::tuning::Tuning;
use appetite_analysis::Verdict;
use appetite_sandbox::Demo;
use egui::{
    Button, Color32, ComboBox, Key, KeyboardShortcut, Label, Modifiers, RichText, Sides, Ui,
};

const NEW: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::N);
const OPEN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);
const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
const REDO_TOO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);

pub fn shortcuts(ui: &Ui, session: &mut Session, requests: &mut Vec<Request>) {
    let is_pressed = |shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut));
    requests.extend(is_pressed(NEW).then_some(Request::AskForNewBrain));
    requests.extend(is_pressed(OPEN).then_some(Request::AskToOpen));
    requests.extend(is_pressed(SAVE).then_some(Request::Save));
    requests.extend((is_pressed(REDO) || is_pressed(REDO_TOO)).then_some(Request::Redo));
    requests.extend(is_pressed(UNDO).then_some(Request::Undo));
    if let Some(run) = session
        .run
        .as_mut()
        .filter(|_| !ui.ctx().egui_wants_keyboard_input())
    {
        let is_pressed = |key| is_pressed(KeyboardShortcut::new(Modifiers::NONE, key));
        if is_pressed(Key::Space) {
            run.toggle();
        } else if is_pressed(Key::ArrowRight) {
            run.step();
        } else if run.shows_past() && is_pressed(Key::ArrowLeft) {
            run.step_back();
        }
    }
}

pub fn top(ui: &mut Ui, session: &mut Session, view: &mut View, requests: &mut Vec<Request>) {
    ui.spacing_mut().interact_size.y = 26.0;
    let keys = |ui: &Ui, shortcut| ui.ctx().format_shortcut(&shortcut);
    ui.horizontal(|ui| {
        ui.menu_button("File", |ui| {
            for (name, shortcut, request) in [
                ("New brain…", keys(ui, NEW), Request::AskForNewBrain),
                (
                    "New world for this brain",
                    String::new(),
                    Request::MakeWorld,
                ),
                ("Open…", keys(ui, OPEN), Request::AskToOpen),
                ("Save all", keys(ui, SAVE), Request::Save),
                ("Save a copy…", String::new(), Request::AskToCopy),
                ("Revert this brain", String::new(), Request::Revert),
            ] {
                let mut button = Button::new(name);
                if !shortcut.is_empty() {
                    button = button.shortcut_text(shortcut);
                }
                requests.extend(ui.add(button).clicked().then_some(request));
            }
        });
        ui.menu_button("Demos", |ui| demos(ui, requests));
        ui.separator();
        for (each, name) in [
            (View::World, "World"),
            (View::Brain, "Brain"),
            (View::Timeline, "Timeline"),
            (View::Expectations, "Expectations"),
        ] {
            let tab = Button::selectable(*view == each, RichText::new(name).size(15.0));
            if ui.add(tab.min_size(egui::vec2(72.0, 26.0))).clicked() {
                *view = each;
            }
        }
        ui.separator();
        let title = session
            .run
            .as_ref()
            .map_or(String::new(), |run| run.title.world.clone());
        let title = |ui: &mut Ui| widgets::line(ui, RichText::new(title).color(WEAK));
        Sides::new()
            .shrink_left()
            .height(26.0)
            .show(ui, title, |ui| {
                let workspace = &session.workspace;
                let is_unsaved = workspace.unsaved().next().is_some();
                for (name, shortcut, is_enabled, request) in [
                    ("Save", SAVE, is_unsaved, Request::Save),
                    ("Redo", REDO, workspace.undo.can_redo(), Request::Redo),
                    ("Undo", UNDO, workspace.undo.can_undo(), Request::Undo),
                ] {
                    let button = ui.add_enabled(
                        is_enabled,
                        Button::new(name).selected(is_enabled && name == "Save"),
                    );
                    requests.extend(
                        button
                            .on_hover_text(keys(ui, shortcut))
                            .clicked()
                            .then_some(request),
                    );
                }
                if let Some(draft) = session.draft {
                    if view.shows_run() {
                        let edit = ui
                            .button("Edit")
                            .on_hover_text("Opens this brain beside the world");
                        requests.extend(edit.clicked().then_some(Request::Pick(draft)));
                    }
                    brains(ui, session, draft, requests);
                }
            });
    });
}

pub fn demos(ui: &mut Ui, requests: &mut Vec<Request>) {
    for demo in Demo::ALL {
        ui.horizontal(|ui| {
            if ui
                .add(Button::new(demo.name()).min_size(egui::vec2(110.0, 0.0)))
                .clicked()
            {
                requests.push(Request::Open(Source::Demo(demo)));
            }
            ui.add(Label::new(RichText::new(demo.about()).weak()).extend());
        });
    }
}

fn brains(ui: &mut Ui, session: &Session, draft: usize, requests: &mut Vec<Request>) {
    let title = |draft: usize| {
        let document = session.workspace.document_of(draft);
        match document.is_unsaved() {
            true => format!("{} (unsaved)", document.name()),
            false => document.name(),
        }
    };
    let list = ComboBox::from_id_salt("brain")
        .selected_text(title(draft))
        .width(180.0);
    let list = list.show_ui(ui, |ui| {
        let drafts = &session.workspace.drafts;
        for index in (0..drafts.len()).filter(|&index| drafts[index].is_listed) {
            let path = session.workspace.document_of(index).path.to_string_lossy();
            let item = ui.selectable_label(index == draft, title(index));
            if item.on_hover_text(path).clicked() {
                requests.push(Request::Pick(index));
            }
        }
    });
    list.response
        .accessible_name("Brain to edit")
        .on_hover_text("The brain that you are editing");
}

/// The edited brain's errors, warnings and proofs, and the studio's last notice.
pub fn bottom(
    ui: &mut Ui,
    findings: Option<&Findings>,
    tuning: Option<&Tuning>,
    notice: &mut Option<(Color32, String)>,
    requests: &mut Vec<Request>,
) {
    if let Some((color, text)) = notice.clone() {
        ui.horizontal_top(|ui| {
            if widgets::icon_button(ui, widgets::Icon::Cross, "Dismiss").clicked() {
                *notice = None;
            }
            widgets::notice(ui, color, &text);
        });
    }
    let Some(Findings {
        diagnostics,
        proofs,
        is_pending,
    }) = findings
    else {
        return;
    };
    ui.horizontal(|ui| {
        let mut item = |ui: &mut Ui, text: String, color: Color32, request: Request| {
            let button = Button::new(RichText::new(text).size(12.5).color(color))
                .frame(false)
                .truncate();
            let button = ui
                .add(button)
                .on_hover_cursor(egui::CursorIcon::PointingHand);
            requests.extend(button.clicked().then_some(request));
        };
        if let Some(tuning) = tuning {
            let text = match tuning.result {
                None => format!("Tuning: {}", tuning.job.progress().1),
                Some(_) => "Tuning has finished".into(),
            };
            item(ui, text, ACCENT, Request::ShowTuning);
            ui.separator();
        }
        let proved = appetite_tune::count_proved(proofs);
        let fails = proofs
            .iter()
            .any(|proof| matches!(proof.verdict, Verdict::Fails { .. }));
        if !proofs.is_empty() {
            let color = if *is_pending {
                WEAK
            } else if fails {
                BAD
            } else if proved < proofs.len() {
                WARNING
            } else {
                GOOD
            };
            let text = format!(
                "{proved} of {} proved{}",
                words::counted(proofs.len(), "expectation"),
                if *is_pending { " before this edit" } else { "" }
            );
            item(ui, text, color, Request::Overview);
            ui.separator();
        }
        match diagnostics.first() {
            Some(first) => {
                let noun = if first.is_error { "error" } else { "warning" };
                let count = words::counted(diagnostics.len(), noun);
                let text = format!("{count}: {}", first.message);
                let color = widgets::diagnostic_color(first);
                item(ui, text, color, Request::Reveal(first.path.clone()));
            }
            None if *is_pending => widgets::hint(ui, "Checking…"),
            None => widgets::hint(ui, "No errors or warnings"),
        }
    });
}
