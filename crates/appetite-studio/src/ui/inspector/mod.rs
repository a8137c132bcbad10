//! The panel in which a brain is edited.

mod action;
mod curve;
mod declared;
mod entries;
mod expectations;
mod form;
mod handles;
mod job;
mod kind;
mod pages;
mod presets;
mod region;
mod scenario;
mod text;
mod typing;
mod variable;

pub use scenario::ScenarioEditor;

use super::request::{Focus, Request};
use super::theme::{ACCENT, BAD, Palette};
use super::widgets::{self, Icon};
use crate::analyses::Findings;
use crate::session::Session;
use crate::workspace::Diagnostic;
use action::ActionPage;
use appetite_analysis::{Case, Described, Description};
use egui::{Button, Panel, RichText, ScrollArea, Ui};
use form::Form;

#[derive(Default)]
pub struct Inspector {
    /// The Brain view shows the inspector even while this is false.
    pub is_open: bool,
    page: Page,
    focus: Focus,
    /// The place of the expectation that is open.
    expectation: usize,
    /// The kind of target that is open.
    kind: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum Page {
    #[default]
    Actions,
    Inputs,
    Targets,
    Settings,
    Expect,
    Text,
}

pub struct Subject<'a> {
    pub session: &'a Session,
    pub draft: usize,
    pub findings: &'a Findings,
    /// The situation on show, for the dots on curves.
    pub case: Option<&'a Case>,
    pub palette: &'a Palette,
    pub description: Option<&'a Description>,
    /// Whether the rest of the window has one.
    pub has_tune_button: bool,
}

impl Page {
    /// The page that has a key's row.
    fn of(path: &[String]) -> Self {
        match path.first().map(String::as_str) {
            Some("actions") => Self::Actions,
            Some("inputs") => Self::Inputs,
            Some("targets") => Self::Targets,
            Some("decide" | "constants" | "groups" | "curves") => Self::Settings,
            Some("expect") => Self::Expect,
            _ => Self::Text,
        }
    }
}

impl Inspector {
    pub fn focus(&self) -> Option<&Focus> {
        (self.page == Page::Actions).then_some(&self.focus)
    }

    pub fn open(&mut self, focus: Focus) {
        self.is_open = true;
        self.page = Page::Actions;
        self.focus = focus;
    }

    pub fn reveal(&mut self, path: &[String]) {
        self.is_open = true;
        self.page = Page::of(path);
        match (self.page, path.get(1)) {
            (Page::Actions, action) => {
                self.focus = Focus {
                    action: action.cloned(),
                    consideration: path.get(3).cloned(),
                }
            }
            (Page::Targets, kind) => self.kind = kind.cloned(),
            (Page::Expect, Some(place)) => self.expectation = place.parse().unwrap_or_default(),
            _ => {}
        }
    }

    pub fn turn_to_expectations(&mut self) {
        self.page = Page::Expect;
    }

    /// The place of the expectation on show.
    pub fn expectation(&self) -> Option<usize> {
        (self.page == Page::Expect).then_some(self.expectation)
    }

    /// Keeps open what was declared at a path, under its new name.
    pub fn follow_rename(&mut self, path: &[String], name: &str) {
        let open = match &Vec::from_iter(path.iter().map(String::as_str))[..] {
            ["actions", _] => &mut self.focus.action,
            ["actions", _, "consider", _] => &mut self.focus.consideration,
            ["targets", _] => &mut self.kind,
            _ => return,
        };
        *open = Some(name.into());
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        can_close: bool,
        requests: &mut Vec<Request>,
    ) {
        let width = width(ui);
        let panel = match self.page {
            // Lines of text want more room, and the user may give it.
            Page::Text => Panel::right("text")
                .default_size(width)
                .size_range(width..=width.max(ui.available_width() - 620.0)),
            _ => Panel::right("inspector").resizable(false).exact_size(width),
        };
        panel.frame(super::theme::panel()).show(ui, |ui| {
            self.tabs(ui, &subject.findings.diagnostics, can_close);
            notices(ui, &subject, requests);
            let draft = &subject.session.workspace.drafts[subject.draft];
            let document = subject.session.workspace.document_of(subject.draft);
            match draft.written.as_ref().filter(|_| self.page != Page::Text) {
                Some(written) => {
                    let mut form =
                        Form::new(written, document.name(), &subject.findings.diagnostics);
                    self.plain_words(ui, subject.description);
                    ScrollArea::vertical()
                        .id_salt(self.page)
                        .auto_shrink(false)
                        .show(ui, |ui| {
                            self.page(ui, &mut form, &subject, requests);
                        });
                    requests.extend(form.renaming.map(Request::AskToRename));
                    requests.extend(
                        (!form.changes.is_empty()).then_some(Request::Change(form.changes)),
                    );
                }
                None => {
                    self.page = Page::Text;
                    let change = text::show(
                        ui,
                        document,
                        &subject.findings.diagnostics,
                        "Text of the brain",
                    );
                    requests.extend(change.map(|change| Request::Change(vec![change])));
                }
            }
        });
    }

    /// What is open, read back in words. They stand at the bottom, so that no slider moves as they change.
    fn plain_words(&self, ui: &mut Ui, description: Option<&Description>) {
        fn of<'a>(all: &'a [Described], open: &Option<String>) -> &'a [String] {
            let found = all.iter().find(|it| open.as_ref() == Some(&it.name));
            found.map_or(&[], |it| &it.sentences)
        }
        let sentences = match (self.page, description) {
            (Page::Actions, Some(description)) => of(&description.actions, &self.focus.action),
            (Page::Targets, Some(description)) => of(&description.kinds, &self.kind),
            (Page::Settings, Some(description)) => &description.overview,
            _ => &[],
        };
        if sentences.is_empty() {
            return;
        }
        let height = (ui.available_height() * 0.17).min(140.0);
        let panel = Panel::bottom("plain words")
            .resizable(false)
            .exact_size(height);
        panel.frame(egui::Frame::new()).show(ui, |ui| {
            widgets::section(ui, "In plain words");
            ScrollArea::vertical()
                .id_salt("plain words")
                .auto_shrink(false)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    for sentence in sentences {
                        ui.add(egui::Label::new(RichText::new(sentence).size(12.5)).wrap());
                    }
                });
        });
    }

    fn tabs(&mut self, ui: &mut Ui, diagnostics: &[Diagnostic], can_close: bool) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for page in [
                Page::Actions,
                Page::Inputs,
                Page::Targets,
                Page::Settings,
                Page::Expect,
                Page::Text,
            ] {
                let mut title = RichText::new(format!("{page:?}"));
                if let Some(diagnostic) = diagnostics
                    .iter()
                    .find(|diagnostic| Page::of(&diagnostic.path) == page)
                {
                    title = title.color(widgets::diagnostic_color(diagnostic));
                }
                if ui
                    .add(Button::selectable(self.page == page, title))
                    .clicked()
                {
                    self.page = page;
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.is_open &= !(can_close
                    && widgets::icon_button(ui, Icon::Cross, "Close the editor").clicked());
            });
        });
        ui.separator();
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        subject: &Subject,
        requests: &mut Vec<Request>,
    ) {
        match self.page {
            Page::Actions => {
                let brain = subject.session.workspace.drafts[subject.draft].valid_brain();
                let explanation = brain
                    .zip(subject.case)
                    .and_then(|(brain, case)| brain.explain(&case.filled(brain)).ok());
                ActionPage {
                    form,
                    focus: &mut self.focus,
                    brain,
                    explanation,
                    palette: subject.palette,
                }
                .show(ui);
            }
            Page::Inputs => pages::inputs(ui, form),
            Page::Targets => kind::page(ui, form, &mut self.kind),
            Page::Expect => expectations::show(ui, form, subject, &mut self.expectation, requests),
            Page::Settings | Page::Text => pages::settings(ui, form),
        }
        // A diagnostic on another action, kind or expectation waits until that is opened.
        let rowless = form.diagnostics.iter().filter(|it| {
            matches!(self.page, Page::Inputs | Page::Settings) && Page::of(&it.path) == self.page
        });
        widgets::diagnostics(ui, rowless.copied());
    }
}

fn width(ui: &Ui) -> f32 {
    (ui.available_width() * 0.27).clamp(372.0, 440.0)
}

/// What the user should know of the file, and of its part in the run.
fn notices(ui: &mut Ui, Subject { session, draft, .. }: &Subject, requests: &mut Vec<Request>) {
    let documents = session.workspace.drafts[*draft]
        .documents
        .iter()
        .map(|&document| &session.workspace.documents[document]);
    for document in documents.clone().filter(|document| document.text.is_some()) {
        if let Some(problem) = &document.problem {
            widgets::notice(
                ui,
                BAD,
                &format!(
                    "{} can no longer be read: {problem}. This is how it last was.",
                    document.name()
                ),
            );
        }
    }
    let name = session.workspace.document_of(*draft).name();
    if let Some(part) = session.role_for_draft() {
        widgets::banner(ui, ACCENT, |ui| {
            ui.label(format!("No agent has {name} for its brain."));
            let button = ui.add(Button::new(format!("Try it in the place of {part}")).truncate());
            requests.extend(button.clicked().then(|| Request::Assign(part.into())));
        });
    }
    let included = Vec::from_iter(documents.skip(1).map(|document| document.name()));
    if !included.is_empty() {
        widgets::hint(
            ui,
            format!(
                "Keys in italics come from {}. Changes go to {name}.",
                included.join(", ")
            ),
        );
    }
}
