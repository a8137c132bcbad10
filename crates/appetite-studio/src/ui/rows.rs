//! One agent's row of the timeline: its bands, dithers, exit steps and dropped orders.

use super::ruler::Span;
use super::theme::{ACCENT, BAD, CARD, GROUND, Palette, TEXT, WEAK, ink_on};
use super::{widgets, words};
use crate::history::{Finds, Lane, Lanes, Note};
use appetite::AgentId;
use egui::{
    Align2, Color32, Mesh, Painter, Rangef, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2,
};
use std::time::Duration;

pub const ROW: f32 = 22.0;
pub const NAMES: f32 = 92.0;

pub struct Rows<'a> {
    pub span: Span,
    pub across: Rangef,
    pub lanes: &'a Lanes,
    pub palette: &'a Palette,
    pub finds: Option<&'a Finds>,
    pub end: u64,
}

impl Rows<'_> {
    pub fn show(
        &self,
        ui: &mut Ui,
        name: &str,
        (agent, lane): (AgentId, &Lane),
        is_selected: bool,
    ) -> Response {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let response = ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag());
        widgets::name(
            &response,
            format!(
                "Row of {name}, with {}",
                words::counted(lane.dither_count as usize, "dither")
            ),
        );
        let painter = ui.painter();
        if is_selected {
            painter.rect_filled(rect, 3, ACCENT.gamma_multiply(0.18));
        }
        let ink = if is_selected { TEXT } else { WEAK };
        widgets::paint_text(
            painter,
            rect.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            ink,
            NAMES - 10.0,
        );
        let strip = Rect::from_x_y_ranges(self.across, rect.top() + 5.0..=rect.bottom() - 2.0);
        painter.rect_filled(strip, 0, CARD);
        let painter = painter.with_clip_rect(Rect::from_x_y_ranges(self.across, rect.y_range()));
        self.paint_bands(&painter, strip, lane);
        self.paint_finds(&painter, strip, agent);
        self.paint_dithers(&painter, rect.top(), lane);
        self.paint_notes(ui, &painter, strip, (name, lane));

        let time = response
            .hover_pos()
            .filter(|at| self.across.contains(at.x))
            .map(|at| self.span.time(self.across, at.x));
        match time
            .filter(|&time| time <= self.end)
            .and_then(|time| lane.band_at(time))
        {
            Some(band) => {
                let (start, end) = self.extent(lane, band);
                let from = words::clock(Duration::from_nanos(start), 1);
                let seconds = (end - start) as f32 / 1e9;
                let action = self.action(lane, band).unwrap_or("nothing");
                response.on_hover_text_at_pointer(format!(
                    "{action}, from {from} for {} s",
                    words::value(seconds)
                ))
            }
            None => response,
        }
    }

    /// Dims all but what the search has found, and frames that.
    fn paint_finds(&self, painter: &Painter, strip: Rect, agent: AgentId) {
        let Some(finds) = self.finds.filter(|finds| finds.problem.is_none()) else {
            return;
        };
        let x = |time: Duration| self.span.x(self.across, time.as_nanos() as u64);
        let dim = |from: f32, to: f32| {
            let part = Rect::from_x_y_ranges(from..=to, strip.y_range());
            painter.rect_filled(part, 0, GROUND.gamma_multiply(0.7));
        };
        let mut left = strip.left();
        for found in finds
            .of_agent
            .get(&agent)
            .into_iter()
            .flatten()
            .map(|&it| &finds.found[it])
        {
            let from = x(found.from).max(left);
            if x(found.to) >= left && from < strip.right() {
                dim(left, from);
                left = x(found.to).max(from + 3.0);
                let part = Rect::from_x_y_ranges(from..=left, strip.y_range());
                painter.rect_stroke(part, 0, (1.5, TEXT), egui::StrokeKind::Middle);
            }
        }
        dim(left, strip.right());
    }

    /// Paints at most one band for each point of width, however many bands the lane has.
    fn paint_bands(&self, painter: &Painter, strip: Rect, lane: &Lane) {
        let mut mesh = Mesh::default();
        let mut labels = Vec::new();
        let mut x = strip.left();
        let last = self.span.x(self.across, self.end).min(strip.right());
        while x < last {
            let band = lane.band_at(self.span.time(self.across, x + 0.5));
            let end = band.map_or(lane.bands.first().map_or(self.end, |it| it.start), |it| {
                self.extent(lane, it).1
            });
            let right = self.span.x(self.across, end).max(x + 1.0).min(last);
            if let Some(action) = band.and_then(|band| self.action(lane, band)) {
                let gap = if right - x > 5.0 { 1.0 } else { 0.0 };
                let part = Rect::from_x_y_ranges(x..=right - gap, strip.y_range());
                mesh.add_colored_rect(part, self.palette.color(Some(action)));
                labels.extend(
                    (part.width() > 12.0 + 6.5 * action.len() as f32).then_some((part, action)),
                );
            }
            x = right;
        }
        painter.add(mesh);
        for (part, action) in labels {
            widgets::paint_text(
                painter,
                part.left_center() + vec2(4.0, 0.0),
                Align2::LEFT_CENTER,
                action,
                ink_on(self.palette.color(Some(action))),
                part.width(),
            );
        }
    }

    fn paint_dithers(&self, painter: &Painter, top: f32, lane: &Lane) {
        let mut from = self.span.start as u64;
        while let Some(&time) = lane
            .dithers
            .get(lane.dithers.partition_point(|&time| time < from))
        {
            let x = self.span.x(self.across, time);
            if x > self.across.max {
                break;
            }
            painter.add(wedge(pos2(x, top + 0.5), 4.0, TEXT));
            from = self.span.time(self.across, x + 5.0).max(time + 1);
        }
    }

    /// An exit step darkens the rest of its band. A dropped order is a cross.
    fn paint_notes(&self, ui: &Ui, painter: &Painter, strip: Rect, (name, lane): (&str, &Lane)) {
        let mut from = self.span.start as u64;
        while let Some(&(time, note)) = lane.notes.get(lane.notes.partition_point(|it| it.0 < from))
        {
            let x = self.span.x(self.across, time);
            if x > self.across.max {
                break;
            }
            let (rect, text) = match note {
                Note::ExitStep => {
                    let end = lane
                        .band_at(time)
                        .map_or(time, |it| self.extent(lane, it).1);
                    let right = self.span.x(self.across, end).max(x + 2.0);
                    let rect = Rect::from_x_y_ranges(x..=right, strip.y_range());
                    painter.rect_filled(rect, 0, Color32::from_black_alpha(120));
                    (rect, "began an exit step")
                }
                Note::DroppedOrder => {
                    let rect = Rect::from_center_size(pos2(x, strip.center().y), vec2(7.0, 7.0));
                    painter.circle_filled(rect.center(), 6.0, GROUND);
                    painter.line_segment([rect.left_top(), rect.right_bottom()], (1.5, BAD));
                    painter.line_segment([rect.left_bottom(), rect.right_top()], (1.5, BAD));
                    (rect, "had an order dropped")
                }
            };
            let id = ui.scope_id().with((name, time));
            let response = ui.interact(rect.intersect(strip), id, Sense::hover());
            let text = format!(
                "At {}, {name} {text}",
                words::clock(Duration::from_nanos(time), 1)
            );
            widgets::name(&response, &text);
            response.on_hover_text(text);
            from = self.span.time(self.across, x + 5.0).max(time + 1);
        }
    }

    fn extent(&self, lane: &Lane, band: usize) -> (u64, u64) {
        (
            lane.bands[band].start,
            lane.bands.get(band + 1).map_or(self.end, |next| next.start),
        )
    }

    fn action(&self, lane: &Lane, band: usize) -> Option<&str> {
        Some(&self.lanes.actions[lane.bands[band].action? as usize])
    }
}

/// A triangle that points down from `at`.
pub fn wedge(at: egui::Pos2, size: f32, color: Color32) -> Shape {
    let corners = [vec2(-size, 0.0), vec2(size, 0.0), vec2(0.0, size * 1.6)];
    Shape::convex_polygon(
        corners.map(|it| at + it).into(),
        color,
        Stroke::new(1.0, GROUND),
    )
}
