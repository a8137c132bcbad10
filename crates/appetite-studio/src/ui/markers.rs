//! The agents on the map, with their scores overhead.

use super::camera::Projection;
use super::theme::{Palette, TEXT};
use super::{senses, widgets};
use crate::run::Run;
use crate::scene::{Marker, Scene, Score};
use appetite::AgentId;
use egui::{Align2, Color32, Painter, Pos2, Rect, Response, Sense, Shape, Ui, Vec2, vec2};
use std::collections::HashMap;
use std::f32::consts::TAU;

/// How near a click must come, in points.
const REACH: f32 = 16.0;
const GOLDEN_ANGLE: f32 = 2.399_963;
const MOST_BARS: usize = 12;

#[derive(Default)]
pub struct Markers {
    /// Agents on one spot are drawn around it, each at this offset from its true position.
    nudges: HashMap<AgentId, Vec2>,
}

impl Markers {
    /// Gives the agent that was clicked.
    pub fn show(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        projection: Projection,
        run: &Run,
        palette: &Palette,
    ) -> Option<AgentId> {
        let (scene, shapes) = run.scene()?;
        let painter = ui.painter_at(projection.rect);
        let colors = Vec::from_iter(scene.actions.iter().map(|it| palette.color(Some(it))));
        let color = |marker: &Marker| {
            marker
                .action
                .map_or(palette.color(None), |action| colors[action])
        };
        let mut placed = Vec::from_iter(scene.markers.iter().map(|marker| {
            let from = run
                .interpolation()
                .and_then(|(before, share)| Some((before.marker(marker.agent)?.at, share)));
            // An agent that moved far in one tick was teleported, and is not interpolated.
            let from = from.filter(|(from, _)| from.distance(marker.at) < 4.0);
            let at = from.map_or(marker.at, |(from, share)| from.lerp(marker.at, share));
            (marker, projection.place(at))
        }));
        placed.retain(|(_, at)| projection.rect.expand(20.0).contains(*at));
        let are_few =
            placed.iter().filter(|(it, _)| it.scores.is_empty()).count() * 2 < placed.len();
        let is_selected = |marker: &Marker| Some(marker.agent) == run.selection.agent;
        for &(marker, at) in placed.iter().filter(|it| are_few || is_selected(it.0)) {
            if let Some(cone) = marker.cone {
                let style = (color(marker), is_selected(marker));
                senses::paint_cone(
                    &painter,
                    projection,
                    (projection.unplace(at), cone),
                    shapes,
                    style,
                );
            }
        }
        self.spread(ui, &mut placed, shapes, are_few, projection.scale);
        placed.sort_by_key(|(marker, _)| is_selected(marker));

        let radius = if are_few {
            (projection.scale * 0.4).clamp(4.5, 10.0)
        } else {
            2.5
        };
        for &(marker, at) in &placed {
            if let Some(target) = marker.target.filter(|_| are_few || is_selected(marker)) {
                let strength = if is_selected(marker) { 0.8 } else { 0.25 };
                painter.line_segment(
                    [at, projection.place(target)],
                    (1.0, color(marker).gamma_multiply(strength)),
                );
            }
        }
        for &(marker, at) in &placed {
            let body = Rect::from_center_size(at, Vec2::splat(2.0 * radius));
            painter.add(match marker.team.is_some_and(|team| team % 2 == 1) {
                true => Shape::rect_filled(body, 1, color(marker)),
                false => Shape::circle_filled(at, radius, color(marker)),
            });
            if is_selected(marker) {
                painter.circle_stroke(at, radius + 3.5, (1.8, TEXT));
            }
            if !marker.scores.is_empty() {
                let node = ui.interact(body, ui.scope_id().with(marker.agent), Sense::hover());
                let doing = scene.doing(Some(marker));
                widgets::name(
                    &node,
                    format!("{} {}: {doing}", run.title.agent, marker.agent),
                );
                if projection.scale > 8.0 || is_selected(marker) {
                    let foot = at - vec2(0.0, radius + 5.0);
                    let size = (projection.scale / 22.0).clamp(1.0, 2.5);
                    paint_scores(&painter, foot, &marker.scores, &colors, size);
                }
            }
        }

        let nearest = |pointer: Pos2| {
            let gap = |(_, at): &(&Marker, Pos2)| at.distance(pointer);
            let near = placed.iter().copied().filter(|it| gap(it) < REACH);
            near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        let hovered = canvas.hover_pos().and_then(nearest);
        if hovered.is_some() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        let selected = placed.last().copied().filter(|(it, _)| is_selected(it));
        for (marker, at) in selected.into_iter().chain(hovered) {
            let beside = at + vec2(radius + 14.0, 0.0);
            paint_caption(&painter, beside, marker, scene, color(marker));
        }
        let click = canvas.interact_pointer_pos().filter(|_| canvas.clicked());
        Some(nearest(click?)?.0.agent)
    }

    /// A few agents form a ring, which leaves a place's name clear. Many pack like the seeds of a sunflower.
    fn spread(
        &mut self,
        ui: &Ui,
        placed: &mut [(&Marker, Pos2)],
        shapes: &[appetite_sandbox::Shape],
        are_few: bool,
        scale: f32,
    ) {
        let spot = |at: Pos2| [at.x, at.y].map(|it| (it * 20.0).round() as i64);
        let mut spots = HashMap::<_, [f32; 2]>::new();
        for (marker, _) in &*placed {
            spots.entry(spot(marker.at)).or_default()[0] += 1.0;
        }
        let is_named = |at: Pos2| {
            shapes.iter().any(|it| matches!(it, appetite_sandbox::Shape::Place { name, at: there } if !name.is_empty() && spot((*there).into()) == spot(at)))
        };
        let ease = 1.0 - (-12.0 * ui.input(|input| input.stable_dt)).exp();
        let old = std::mem::take(&mut self.nudges);
        for (marker, at) in placed {
            let [count, turn] = spots.entry(spot(marker.at)).or_default();
            let goal = match are_few {
                true if *count > 1.0 || is_named(marker.at) => {
                    let ring = (*count * 6.5).max(26.0) * (scale / 14.0).min(1.0);
                    Vec2::angled(TAU * (*turn / *count - 0.25)) * ring
                }
                _ => Vec2::angled(*turn * GOLDEN_ANGLE) * turn.sqrt() * (scale / 6.0).min(3.5),
            };
            *turn += 1.0;
            let nudge = old
                .get(&marker.agent)
                .map_or(goal, |&old| old + (goal - old) * ease);
            if (goal - nudge).length() > 0.5 {
                ui.ctx().request_repaint();
            }
            *at += *self.nudges.entry(marker.agent).or_insert(nudge);
        }
    }
}

/// A bar for each action, in file order. The bar of a blocked action is dim.
fn paint_scores(painter: &Painter, foot: Pos2, scores: &[Score], colors: &[Color32], size: f32) {
    let scores = &scores[..scores.len().min(MOST_BARS)];
    let full = scores.iter().map(|it| it.score).fold(1.0, f32::max);
    let pitch = size * if scores.len() > 6 { 3.0 } else { 4.0 };
    let height = size * 16.0;
    let chart =
        Align2::CENTER_BOTTOM.anchor_size(foot, vec2(pitch * scores.len() as f32 - 1.0, height));
    painter.rect_filled(chart.expand(2.0), 3, Color32::from_black_alpha(150));
    for (index, it) in scores.iter().enumerate() {
        let corner = chart.left_bottom() + vec2(pitch * index as f32, 0.0);
        let size = vec2(pitch - 1.0, (it.score / full * height).max(1.0));
        let color = colors[it.action].gamma_multiply(if it.is_blocked { 0.4 } else { 1.0 });
        painter.rect_filled(Align2::LEFT_BOTTOM.anchor_size(corner, size), 0, color);
    }
}

fn paint_caption(painter: &Painter, at: Pos2, marker: &Marker, scene: &Scene, color: Color32) {
    let doing = scene.doing(Some(marker));
    let score = marker
        .scores
        .iter()
        .find(|it| Some(it.action) == marker.action);
    let score = score.map_or(String::new(), |it| format!(" {:.2}", it.score));
    let text = format!("{}: {doing}{score}", marker.agent);
    widgets::paint_plate(painter, at, Align2::LEFT_CENTER, &text, [TEXT, color]);
}
