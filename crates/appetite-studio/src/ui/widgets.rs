//! Small parts that several views share.

use super::theme::{self, BAD, GROUND, TEXT, WARNING, WEAK};
use super::words;
use crate::task::Job;
use crate::workspace::Diagnostic;
use egui::accesskit::Role;
use egui::epaint::RectShape;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, FontId, Frame, Label, Layout, Margin, Painter, Pos2, Rect,
    Response, RichText, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use std::fmt::Display;

/// Icons are drawn, since no font is sure to have them.
#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    Pause,
    Step,
    StepBack,
    Cross,
    Pencil,
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let is_small = matches!(icon, Icon::Cross | Icon::Pencil);
    let size = vec2(if is_small { 22.0 } else { 32.0 }, 22.0);
    let response = ui.add_sized(size, Button::new("").frame_when_inactive(!is_small));
    let at = |x: f32, y: f32| response.rect.center() + vec2(x, y);
    let wedge = |from: f32, to: f32| {
        Shape::convex_polygon(
            vec![at(from, -5.5), at(to, 0.0), at(from, 5.5)],
            TEXT,
            Stroke::NONE,
        )
    };
    let bar = |x: f32| Shape::line_segment([at(x, -5.5), at(x, 5.5)], (2.5, TEXT));
    let slash = |x: f32| Shape::line_segment([at(-x, -3.5), at(x, 3.5)], (1.4, WEAK));
    ui.painter().extend(match icon {
        Icon::Play => vec![wedge(-4.0, 6.0)],
        Icon::Pause => vec![bar(-3.0), bar(3.0)],
        Icon::Step => vec![wedge(-5.0, 3.0), bar(4.5)],
        Icon::StepBack => vec![wedge(5.0, -3.0), bar(-4.5)],
        Icon::Cross => vec![slash(3.5), slash(-3.5)],
        Icon::Pencil => {
            let outline = [
                (-4.5, 4.5),
                (-4.0, 1.5),
                (2.5, -5.0),
                (5.0, -2.5),
                (-1.5, 4.0),
            ];
            vec![Shape::closed_line(
                outline.map(|(x, y)| at(x, y)).into(),
                (1.2, WEAK),
            )]
        }
    });
    response.accessible_name(name).on_hover_text(name)
}

/// Gives something that is only painted a name, for screen readers and tests.
pub fn name(response: &Response, name: impl Display) {
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
}

/// Text that is cut short if it does not fit.
pub fn line(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Label::new(text).truncate())
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    let title = RichText::new(title.to_uppercase())
        .small()
        .extra_letter_spacing(1.0);
    line(ui, title.color(WEAK));
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).size(12.5).color(WEAK)).wrap());
}

/// Text in a column of this width.
pub fn cell(ui: &mut Ui, width: f32, text: impl Into<RichText>) -> Response {
    let layout = Layout::left_to_right(Align::Center);
    let cell = ui.allocate_ui_with_layout(vec2(width, 22.0), layout, |ui| {
        ui.set_min_width(width);
        line(ui, text.into())
    });
    cell.inner
}

pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().circle_filled(rect.center(), 5.0, color);
}

pub fn badge(ui: &mut Ui, text: &str, color: Color32) -> Response {
    let galley = ui
        .painter()
        .layout_no_wrap(text.into(), theme::small(), color);
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(12.0, 3.0), Sense::hover());
    ui.painter()
        .rect_filled(rect, 8, color.gamma_multiply(0.16));
    ui.painter()
        .galley(rect.min + vec2(6.0, 1.0), galley, color);
    name(&response, text);
    response
}

/// The badge of an expectation's verdict. A screen reader hears whose it is.
pub fn verdict(ui: &mut Ui, expectation: &str, word: &str, color: Color32) {
    name(&badge(ui, word, color), format!("{expectation}: {word}"));
}

/// An expectation's verdict, and then its name.
pub fn expectation_title(ui: &mut Ui, expectation: &str, word: &str, color: Color32) {
    verdict(ui, expectation, word, color);
    line(ui, RichText::new(expectation).size(14.5));
}

/// A button that opens a list of texts. Returns what goes with the text that is clicked.
pub fn menu<T>(
    ui: &mut Ui,
    title: &str,
    items: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let shown = ui.menu_button(title, |ui| {
        let list = egui::ScrollArea::vertical().max_height(480.0);
        let mut items = items.into_iter();
        list.show(ui, |ui| {
            items.find_map(|(text, item)| ui.button(text).clicked().then_some(item))
        })
        .inner
    });
    shown.inner.flatten()
}

/// A button with an action's color and name.
pub fn action_button(ui: &mut Ui, color: Color32, text: &str) -> Response {
    let dot = egui::Atom::custom(egui::IdSalt::new("dot"), vec2(10.0, 10.0));
    let shown = Button::new((dot, text)).truncate().atom_ui(ui);
    for (_, rect) in shown.custom_rects() {
        ui.painter()
            .circle(rect.center(), 5.5, color, (1.0, GROUND));
    }
    shown.response
}

/// The names of some colors, in as many rows as they need.
pub fn legend(ui: &mut Ui, entries: impl IntoIterator<Item = (Color32, String)>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 2.0);
        ui.spacing_mut().interact_size.y = 16.0;
        for (color, text) in entries.into_iter().take(33) {
            let galley = ui
                .painter()
                .layout_job(one_line(&text, theme::small(), TEXT, 300.0));
            let (rect, response) =
                ui.allocate_exact_size(galley.size() + vec2(14.0, 0.0), Sense::hover());
            ui.painter()
                .circle_filled(rect.left_center() + vec2(5.0, 0.0), 4.5, color);
            ui.painter()
                .galley(rect.min + vec2(14.0, 0.0), galley, TEXT);
            name(&response, &text);
        }
    });
}

pub fn banner<R>(ui: &mut Ui, color: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(GROUND.lerp_to_gamma(color, 0.16))
        .corner_radius(5);
    let shown = frame.inner_margin(Margin::symmetric(8, 6)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.vertical(contents).inner
    });
    shown.inner
}

pub fn progress<T>(ui: &mut Ui, job: &Job<T>) {
    let (share, status) = job.progress();
    ui.visuals_mut().extreme_bg_color = theme::CARD;
    ui.add(
        egui::ProgressBar::new(share)
            .text(status)
            .desired_height(18.0),
    );
}

pub fn notice(ui: &mut Ui, color: Color32, text: &str) {
    banner(ui, color, |ui| {
        ui.add(Label::new(RichText::new(text).color(color)).wrap())
    });
}

pub fn diagnostic_color(diagnostic: &Diagnostic) -> Color32 {
    if diagnostic.is_error { BAD } else { WARNING }
}

pub fn diagnostics<'a>(ui: &mut Ui, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    for diagnostic in diagnostics {
        banner(ui, diagnostic_color(diagnostic), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let message = RichText::new(words::capitalized(&diagnostic.message)).size(12.5);
            ui.add(Label::new(message.color(diagnostic_color(diagnostic))).wrap());
            if !diagnostic.place.is_empty() {
                hint(
                    ui,
                    format!(
                        "{} ({})",
                        words::capitalized(&diagnostic.help),
                        diagnostic.place
                    ),
                );
            }
        });
    }
}

/// Paints text that is cut short if it is wider than `width`.
pub fn paint_text(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    color: Color32,
    width: f32,
) -> Rect {
    let galley = painter.layout_job(one_line(text, theme::small(), color, width));
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(pos2(rect.min.x.round(), rect.min.y.round()), galley, color);
    rect
}

/// Paints text on a plate with a rim.
pub fn paint_plate(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    [ink, rim]: [Color32; 2],
) {
    let plate = painter.add(Shape::Noop);
    let rect = paint_text(painter, at, anchor, text, ink, 160.0).expand2(vec2(5.0, 2.0));
    painter.set(
        plate,
        RectShape::new(rect, 4, GROUND, (1.0, rim), StrokeKind::Inside),
    );
}

fn one_line(text: &str, font: FontId, color: Color32, width: f32) -> LayoutJob {
    let mut job = LayoutJob::simple_singleline(text.chars().take(200).collect(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width);
    job
}
