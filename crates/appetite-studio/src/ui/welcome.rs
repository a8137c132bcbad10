//! What shows when no world is open, or the open world would not start.

use super::request::Request;
use super::theme::center;
use super::{bars, widgets};
use crate::workspace::Diagnostic;
use egui::Ui;

pub fn show(ui: &mut Ui, failure: &[Diagnostic], requests: &mut Vec<Request>) {
    center(32).show(ui, |ui| {
        egui::ScrollArea::vertical().show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(620.0));
            if !failure.is_empty() {
                ui.heading("The world cannot start");
                widgets::hint(
                    ui,
                    "It will start by itself once the files are mended and saved.",
                );
                widgets::diagnostics(ui, failure);
                ui.add_space(16.0);
            }
            ui.heading("Open a world or a recording");
            ui.horizontal(|ui| {
                for (text, request) in [
                    ("Open a file…", Request::AskToOpen),
                    ("Make a new brain…", Request::AskForNewBrain),
                    ("Make a world for this brain", Request::MakeWorld),
                ] {
                    requests.extend(ui.button(text).clicked().then_some(request));
                }
            });
            widgets::section(ui, "Or one of the demos");
            bars::demos(ui, requests);
        });
    });
}
