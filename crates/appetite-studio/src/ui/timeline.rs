//! The run from left to right, a row for each agent, and the means to get about in it.

use super::find::FindBar;
use super::rows::{NAMES, ROW, Rows, wedge};
use super::ruler::Span;
use super::theme::{ACCENT, Palette};
use super::{widgets, words};
use crate::history::{Lane, Lanes};
use crate::run::Run;
use appetite::AgentId;
use egui::{Button, Rangef, Rect, Response, ScrollArea, Sense, Ui, pos2, vec2};
use std::time::Duration;

#[derive(Default)]
pub struct Timeline {
    /// `None` shows the whole run.
    zoomed: Option<Span>,
    only_ditherers: bool,
    find: FindBar,
    /// The time and the agent on the last frame, so that a change can be scrolled into view.
    shown: (Duration, Option<AgentId>),
}

/// What the user has pointed at.
#[derive(Default)]
struct Pick {
    time: Option<u64>,
    agent: Option<AgentId>,
}

impl Timeline {
    /// Gives the agent that was clicked.
    pub fn show(&mut self, ui: &mut Ui, run: &mut Run, palette: &Palette) -> Option<AgentId> {
        let found = self.find.show(ui, run);
        let now = run.time();
        let selected = run.selection.agent;
        let shared = run.history.index.clone();
        let index = shared.lock();
        let whole = Span::whole(index.end.as_nanos() as f64, run.live.is_some());
        let mut pick = Pick::default();
        let lane = selected.and_then(|agent| index.lanes.lanes.get(&agent));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            pick.time = jumps(ui, lane, now.as_nanos() as u64);
            self.options(ui, &index.lanes, whole, now.as_nanos() as f64);
        });
        notes(ui, &index.lanes);
        if let Some((agent, time)) = found {
            pick.agent = Some(agent);
            pick.time = Some(time.as_nanos() as u64);
        }

        let (was, had) = std::mem::replace(&mut self.shown, (now, selected));
        let area = ui.available_rect_before_wrap();
        let across = Rangef::new(
            area.left() + NAMES,
            (area.right() - 12.0).max(area.left() + NAMES + 1.0),
        );
        let span = self.handle_input(
            ui,
            area,
            across,
            whole,
            (now != was).then_some(now.as_nanos() as f64),
        );
        let (ruler, _) = ui.allocate_exact_size(vec2(area.width(), 20.0), Sense::hover());
        let ruler = Rect::from_x_y_ranges(across, ruler.y_range());
        let response = ui.interact(ruler, ui.scope_id().with("ruler"), Sense::click_and_drag());
        widgets::name(&response, "Ruler");
        span.paint(&ui.painter_at(ruler), ruler);
        let pointed = |response: &Response| {
            response
                .interact_pointer_pos()
                .map(|at| span.time(across, across.clamp(at.x)))
        };
        pick.time = pointed(&response).or(pick.time);

        let lanes = || {
            (index.lanes.lanes.iter())
                .filter(|(_, lane)| !self.only_ditherers || lane.dither_count > 0)
        };
        let rows = Rows {
            span,
            across,
            lanes: &index.lanes,
            palette,
            finds: run.history.finder.as_ref().map(|finder| &finder.finds),
            end: index.end.as_nanos() as u64,
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW,
            lanes().count(),
            |ui, visible| {
                if selected != had
                    && let Some(row) = lanes().position(|(agent, _)| Some(*agent) == selected)
                {
                    let top = ui.cursor().top() + (row as f32 - visible.start as f32) * ROW;
                    ui.scroll_to_rect(Rect::from_x_y_ranges(across, top..=top + ROW), None);
                }
                for (&agent, lane) in lanes().skip(visible.start).take(visible.len()) {
                    let response = rows.show(
                        ui,
                        &format!("{} {agent}", run.title.agent),
                        (agent, lane),
                        Some(agent) == selected,
                    );
                    if response.interact_pointer_pos().is_some() {
                        let is_on_bands = ui
                            .input(|input| input.pointer.press_origin())
                            .or(response.interact_pointer_pos())
                            .is_some_and(|at| at.x >= across.min);
                        pick.agent = Some(agent);
                        pick.time = pointed(&response).filter(|_| is_on_bands);
                    }
                }
            },
        );
        let x = span.x(across, now.as_nanos() as u64);
        if across.contains(x) {
            let painter = ui.painter();
            painter.vline(x, ruler.top()..=area.bottom(), (1.5, ACCENT));
            painter.add(wedge(pos2(x, ruler.top()), 6.0, ACCENT));
        }
        drop(index);
        if let Some(time) = pick.time {
            run.go_to(Duration::from_nanos(time));
        }
        pick.agent.filter(|&agent| Some(agent) != selected)
    }

    fn options(&mut self, ui: &mut Ui, lanes: &Lanes, whole: Span, now: f64) {
        ui.add_space(8.0);
        for (text, name, factor) in [("+", "Zoom in", 2.0), ("−", "Zoom out", 0.5)] {
            let button = ui
                .add(Button::new(text).min_size(vec2(26.0, 0.0)))
                .accessible_name(name);
            if button
                .on_hover_text(format!("{name} (Ctrl and the wheel)"))
                .clicked()
            {
                self.zoomed = Some(self.zoomed.unwrap_or(whole).zoomed(factor, now));
            }
        }
        ui.add_space(8.0);

        let only = ui.checkbox(
            &mut self.only_ditherers,
            format!(
                "Only those who dither ({})",
                words::counted(lanes.dithers as usize, "time")
            ),
        );
        only.on_hover_text(
            "A white wedge is a dither: a start of what the agent gave up less than a second before.",
        );
    }

    /// Zooms and pans by the wheel, and keeps a time that has just changed in view.
    fn handle_input(
        &mut self,
        ui: &Ui,
        area: Rect,
        across: Rangef,
        whole: Span,
        follow: Option<f64>,
    ) -> Span {
        let mut span = self.zoomed.unwrap_or(whole);
        let pointer = ui.input(|it| it.pointer.hover_pos());
        let zoom = ui.input(|it| it.zoom_delta());
        let pan = ui.input(|it| it.smooth_scroll_delta.x);
        let is_dragging = ui.input(|it| it.pointer.any_down());
        if let Some(pointer) = pointer.filter(|_| ui.rect_contains_pointer(area)) {
            span = span.zoomed(zoom.into(), span.time(across, pointer.x) as f64);
            span.start -= f64::from(pan / across.span()) * span.length;
        }
        if let Some(time) = follow
            .filter(|&time| !is_dragging && (time < span.start || time > span.start + span.length))
        {
            span.start = time - span.length / 2.0;
        }
        span.start = span.start.min(whole.length - span.length).max(0.0);
        self.zoomed = Some(span).filter(|span| span.length < whole.length);
        self.zoomed.unwrap_or(whole)
    }
}

/// Buttons that go to the selected agent's changes of action.
fn jumps(ui: &mut Ui, lane: Option<&Lane>, now: u64) -> Option<u64> {
    let dithers = || lane.iter().flat_map(|lane| &lane.dithers).copied();
    let starts = || lane.into_iter().flat_map(Lane::starts);
    let past = |time: &u64| *time < now;
    let future = |time: &u64| *time > now;
    let mut picked = None;
    for (text, name, time) in [
        ("‹ Choice", "Previous choice", starts().rfind(past)),
        ("Choice ›", "Next choice", starts().find(future)),
        ("‹ Dither", "Previous dither", dithers().rfind(past)),
        ("Dither ›", "Next dither", dithers().find(future)),
    ] {
        let button = ui
            .add_enabled(time.is_some(), Button::new(text))
            .accessible_name(name);
        if button
            .on_hover_text(format!("{name} of the selected agent"))
            .clicked()
        {
            picked = time;
        }
    }
    picked
}

fn notes(ui: &mut Ui, lanes: &Lanes) {
    if lanes.resolution > 0 {
        let resolution = words::value(lanes.resolution as f32 / 1e9);
        widgets::hint(
            ui,
            format!(
                "The run is so full that bands of {resolution} s or less are left out. Explanations are still exact."
            ),
        );
    }
    if lanes.is_crowded {
        widgets::hint(
            ui,
            format!("Only the first {} agents have a row.", lanes.lanes.len()),
        );
    }
}
