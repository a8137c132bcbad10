//! The agents on the map, with their scores overhead.

use super::camera::Lens;
use super::theme::{Palette, TEXT};
use super::widgets;
use crate::run::Run;
use crate::scene::{Figure, Scene, Score};
use appetite::AgentId;
use egui::{Align2, Color32, Painter, Pos2, Rect, Response, Sense, Shape, Ui, Vec2, vec2};
use std::collections::HashMap;
use std::f32::consts::TAU;

/// How near a click must come, in points.
const REACH: f32 = 16.0;
const GOLDEN_ANGLE: f32 = 2.399_963;
const MOST_BARS: usize = 12;

#[derive(Default)]
pub struct Figures {
    /// Agents that stand on one spot are drawn around it. These are how far each is drawn from its own.
    nudges: HashMap<AgentId, Vec2>,
}

impl Figures {
    /// Gives the agent that was clicked.
    pub fn show(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        lens: Lens,
        run: &Run,
        palette: &Palette,
    ) -> Option<AgentId> {
        let ((scene, shapes), painter) = (run.scene()?, ui.painter_at(lens.rect));
        let colors = Vec::from_iter(scene.actions.iter().map(|it| palette.color(Some(it))));
        let color = |figure: &Figure| {
            figure
                .action
                .map_or(palette.color(None), |action| colors[action])
        };
        let mut placed = Vec::from_iter(scene.figures.iter().map(|figure| {
            let from = run
                .glide()
                .and_then(|(before, share)| Some((before.figure(figure.agent)?.at, share)));
            // A long way in one tick is no walk: the agent was put there.
            let from = from.filter(|(from, _)| from.distance(figure.at) < 4.0);
            (
                figure,
                lens.place(from.map_or(figure.at, |(from, share)| from.lerp(figure.at, share))),
            )
        }));
        placed.retain(|(_, at)| lens.rect.expand(20.0).contains(*at));
        let are_few =
            placed.iter().filter(|(it, _)| it.scores.is_empty()).count() * 2 < placed.len();
        self.spread(ui, &mut placed, shapes, are_few, lens.scale);
        let is_selected = |figure: &Figure| Some(figure.agent) == run.interest.agent;
        placed.sort_by_key(|(figure, _)| is_selected(figure));

        let radius = if are_few {
            (lens.scale * 0.4).clamp(4.5, 10.0)
        } else {
            2.5
        };
        for &(figure, at) in &placed {
            if let Some(target) = figure.target.filter(|_| are_few || is_selected(figure)) {
                let strength = if is_selected(figure) { 0.8 } else { 0.25 };
                painter.line_segment(
                    [at, lens.place(target)],
                    (1.0, color(figure).gamma_multiply(strength)),
                );
            }
        }
        for &(figure, at) in &placed {
            let body = Rect::from_center_size(at, Vec2::splat(2.0 * radius));
            painter.add(match figure.team.is_some_and(|team| team % 2 == 1) {
                true => Shape::rect_filled(body, 1, color(figure)),
                false => Shape::circle_filled(at, radius, color(figure)),
            });
            if is_selected(figure) {
                painter.circle_stroke(at, radius + 3.5, (1.8, TEXT));
            }
            if !figure.scores.is_empty() {
                let node = ui.interact(body, ui.scope_id().with(figure.agent), Sense::hover());
                let doing = figure
                    .action
                    .map_or("nothing", |action| &scene.actions[action]);
                widgets::name(&node, || {
                    format!("{} {}: {doing}", run.title.agent, figure.agent)
                });
                let has_room = lens.scale > 8.0 || is_selected(figure);
                if has_room {
                    paint_scores(
                        &painter,
                        at - vec2(0.0, radius + 5.0),
                        &figure.scores,
                        &colors,
                        (lens.scale / 22.0).clamp(1.0, 2.5),
                    );
                }
            }
        }

        let nearest = |pointer: Pos2| {
            let gaps = placed
                .iter()
                .map(|&(figure, at)| (figure, at, at.distance(pointer)));
            gaps.filter(|&(.., gap)| gap < REACH)
                .min_by(|a, b| a.2.total_cmp(&b.2))
        };
        let hovered = canvas
            .hover_pos()
            .and_then(nearest)
            .map(|(figure, at, _)| (figure, at));
        if hovered.is_some() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        for (figure, at) in placed
            .last()
            .copied()
            .filter(|(it, _)| is_selected(it))
            .into_iter()
            .chain(hovered)
        {
            paint_caption(
                &painter,
                at + vec2(radius + 14.0, 0.0),
                figure,
                scene,
                color(figure),
            );
        }
        let clicked = canvas
            .interact_pointer_pos()
            .filter(|_| canvas.clicked())
            .and_then(nearest);
        clicked.map(|(figure, ..)| figure.agent)
    }

    /// A few stand in a ring, which leaves a place's name clear. Many pack like the seeds of a sunflower.
    fn spread(
        &mut self,
        ui: &Ui,
        placed: &mut [(&Figure, Pos2)],
        shapes: &[appetite_sandbox::Shape],
        are_few: bool,
        scale: f32,
    ) {
        let spot = |at: Pos2| [at.x, at.y].map(|it| (it * 20.0).round() as i64);
        let mut spots = HashMap::<_, [f32; 2]>::new();
        placed
            .iter()
            .for_each(|(figure, _)| spots.entry(spot(figure.at)).or_default()[0] += 1.0);
        let is_named = |at: Pos2| {
            shapes.iter().any(|it| matches!(it, appetite_sandbox::Shape::Place { name, at: there } if !name.is_empty() && spot((*there).into()) == spot(at)))
        };
        let ease = 1.0 - (-12.0 * ui.input(|input| input.stable_dt)).exp();
        let old = std::mem::take(&mut self.nudges);
        for (figure, at) in placed {
            let [count, turn] = spots.entry(spot(figure.at)).or_default();
            let goal = match are_few {
                true if *count > 1.0 || is_named(figure.at) => {
                    let ring = (*count * 6.5).max(26.0) * (scale / 14.0).min(1.0);
                    Vec2::angled(TAU * (*turn / *count - 0.25)) * ring
                }
                _ => Vec2::angled(*turn * GOLDEN_ANGLE) * turn.sqrt() * (scale / 6.0).min(3.5),
            };
            *turn += 1.0;
            let nudge = old
                .get(&figure.agent)
                .map_or(goal, |&old| old + (goal - old) * ease);
            if (goal - nudge).length() > 0.5 {
                ui.ctx().request_repaint();
            }
            *at += *self.nudges.entry(figure.agent).or_insert(nudge);
        }
    }
}

/// A bar for each action, in file order. It is dim if the action is ruled out.
fn paint_scores(painter: &Painter, foot: Pos2, scores: &[Score], colors: &[Color32], size: f32) {
    let scores = &scores[..scores.len().min(MOST_BARS)];
    let full = scores.iter().map(|it| it.score).fold(1.0, f32::max);
    let pitch = size * if scores.len() > 6 { 3.0 } else { 4.0 };
    let height = size * 16.0;
    let chart =
        Align2::CENTER_BOTTOM.anchor_size(foot, vec2(pitch * scores.len() as f32 - 1.0, height));
    painter.rect_filled(chart.expand(2.0), 3, Color32::from_black_alpha(150));
    for (place, it) in scores.iter().enumerate() {
        let corner = chart.left_bottom() + vec2(pitch * place as f32, 0.0);
        let size = vec2(pitch - 1.0, (it.score / full * height).max(1.0));
        let color = colors[it.action].gamma_multiply(if it.is_blocked { 0.4 } else { 1.0 });
        painter.rect_filled(Align2::LEFT_BOTTOM.anchor_size(corner, size), 0, color);
    }
}

fn paint_caption(painter: &Painter, at: Pos2, figure: &Figure, scene: &Scene, color: Color32) {
    let doing = figure
        .action
        .map_or("nothing", |action| &scene.actions[action]);
    let score = figure
        .scores
        .iter()
        .find(|it| Some(it.action) == figure.action);
    let score = score.map_or(String::new(), |it| format!(" {:.2}", it.score));
    let text = format!("{}: {doing}{score}", figure.agent);
    widgets::paint_plate(painter, at, Align2::LEFT_CENTER, &text, [TEXT, color]);
}
