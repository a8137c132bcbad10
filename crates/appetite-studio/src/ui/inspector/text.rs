//! A file as text, for all that the other pages have no row for.

use crate::ui::theme::{ACCENT, TEXT, WEAK};
use crate::ui::widgets;
use crate::workspace::{Change, Diagnostic, Document};
use egui::text::LayoutJob;
use egui::{Color32, Panel, ScrollArea, TextBuffer, TextEdit, TextFormat, TextStyle, Ui};

pub fn show(
    ui: &mut Ui,
    document: &Document,
    diagnostics: &[Diagnostic],
    title: &str,
) -> Option<Change> {
    Panel::bottom("diagnostics")
        .frame(egui::Frame::new())
        .show_separator_line(false)
        .show(ui, |ui| {
            widgets::diagnostics(ui, diagnostics.iter().take(3))
        });
    let mut text = document.text.clone()?;
    let name = document.name();
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        let mut job = LayoutJob::default();
        for (number, line) in (1..).zip(text.as_str().split_inclusive('\n')) {
            let place = format!("{name}, line {number}");
            let diagnostic = diagnostics
                .iter()
                .find(|diagnostic| diagnostic.place == place);
            job.append(
                line,
                0.0,
                TextFormat {
                    font_id: TextStyle::Monospace.resolve(ui.style()),
                    color: match line.trim_start().chars().next() {
                        Some('#') => WEAK,
                        Some('[') => ACCENT,
                        _ => TEXT,
                    },
                    background: diagnostic.map_or(Color32::TRANSPARENT, |it| {
                        widgets::diagnostic_color(it).gamma_multiply(0.25)
                    }),
                    ..TextFormat::default()
                },
            );
        }
        ui.painter().layout_job(job)
    };
    let size = ui.available_size();
    let shown = ScrollArea::both()
        .id_salt("text")
        .auto_shrink(false)
        .show(ui, |ui| {
            let editor = TextEdit::multiline(&mut text)
                .id(egui::Id::unique(("text", &document.path)))
                .code_editor();
            ui.add(
                editor
                    .layouter(&mut layouter)
                    .desired_width(f32::INFINITY)
                    .min_size(size - egui::vec2(12.0, 4.0)),
            )
        });
    shown
        .inner
        .accessible_name(title)
        .changed()
        .then_some(Change::Text(text))
}
