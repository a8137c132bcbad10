//! The world from above: its places and hazards, and its agents in the colors of their actions.

use super::camera::{Camera, Projection};
use super::markers::Markers;
use super::theme::{BAD, CARD, FAINT, GROUND, IDLE, LINE, PANEL, Palette, TEXT, WEAK};
use super::{senses, widgets};
use crate::run::{Command, Run};
use crate::scene::Scene;
use appetite::AgentId;
use appetite_sandbox::{HeatMap, Shape};
use egui::{Align2, CursorIcon, Painter, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

#[derive(Default)]
pub struct MapView {
    camera: Camera,
    markers: Markers,
}

impl MapView {
    /// Gives the agent that was clicked.
    pub fn show(&mut self, ui: &mut Ui, run: &mut Run, palette: &Palette) -> Option<AgentId> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        widgets::name(&response, "Map");
        let (scene, shapes) = run.scene()?;
        let projection = self.camera.handle_input(&response, scene, shapes);
        let interpolation = run.interpolation();

        let can_drag =
            !run.shows_past() && run.live.as_ref().is_some_and(|it| it.has_movable_hazards);
        let mut hazards = 0;
        let mut moved = None;
        let is_floor = |shape: &Shape| matches!(shape, Shape::Floor { .. });
        for floor in shapes.iter().filter(|it| is_floor(it)) {
            paint(&painter, projection, floor);
        }
        if let Some(heat_map) = run.decision().and_then(|it| it.heat_map.as_ref()) {
            senses::paint_heat_map(&painter, projection, heat_map, palette);
        }
        for (index, shape) in shapes.iter().enumerate().filter(|it| !is_floor(it.1)) {
            let Shape::Hazard { name, at, reach } = shape else {
                paint(&painter, projection, shape);
                continue;
            };
            let mut at = projection.place(*at);
            if let Some((before, share)) = interpolation
                && let Some(Shape::Hazard { at: from, .. }) = before.shapes.get(index)
            {
                at = projection.place(*from).lerp(at, share);
            }
            if can_drag {
                let grip = Rect::from_center_size(at, Vec2::splat(28.0)).intersect(projection.rect);
                let grip =
                    ui.interact(grip, ui.scope_id().with(("hazard", hazards)), Sense::drag());
                widgets::name(&grip, name);
                if let Some(pointer) = grip
                    .on_hover_cursor(CursorIcon::Grab)
                    .interact_pointer_pos()
                {
                    at = pointer;
                    moved = Some(Command::MoveHazard(hazards, projection.unplace(at).into()));
                }
            }
            let label = if can_drag && hazards == 0 {
                format!("{name} (drag it)")
            } else {
                name.clone()
            };
            paint_hazard(&painter, at, reach * projection.scale, &label);
            hazards += 1;
        }
        if let Some(decision) = run.decision() {
            senses::paint_memories(
                &painter,
                projection,
                decision,
                &run.target_names(&decision.brain),
            );
        }
        let clicked = self.markers.show(ui, &response, projection, run, palette);
        run.selection.area = self.camera.is_moved().then(|| projection.area());
        if let Some((live, command)) = run.live.as_mut().zip(moved) {
            live.send(command);
        }
        clicked
    }
}

/// The actions' colors, and how many agents are at each.
pub fn legend(ui: &mut Ui, scene: &Scene, heat_map: Option<&HeatMap>, palette: &Palette) {
    let mut counts = vec![0; scene.actions.len()];
    for action in scene.markers.iter().filter_map(|it| it.action) {
        counts[action] += 1;
    }
    let drawn = scene.markers.len();
    let idle = drawn - counts.iter().sum::<usize>();
    let actions = scene.actions.iter().zip(counts);
    let actions =
        actions.map(|(action, count)| (palette.color(Some(action)), format!("{action} {count}")));
    let squares = heat_map.map(|it| {
        (
            palette.color(Some(&it.action)),
            format!("squares: up to {:.2}", it.best),
        )
    });
    widgets::legend(
        ui,
        actions
            .chain([(IDLE, format!("nothing {idle}"))])
            .chain(squares),
    );
    if scene.agents > drawn {
        let note = format!("Only {drawn} of the {} agents are drawn.", scene.agents);
        widgets::hint(ui, note);
    }
}

fn paint(painter: &Painter, projection: Projection, shape: &Shape) {
    let place = |point: &[f32; 2]| projection.place(*point);
    let rect = |from, to| Rect::from_two_pos(place(from), place(to));
    match shape {
        Shape::Floor { from, to } => {
            let floor = rect(from, to);
            painter.rect(floor, 6, PANEL, (1.0, LINE), StrokeKind::Outside);
            let step =
                5.0 * 10_f32.powf((6.0 / projection.scale).log10().ceil()) * projection.scale;
            let origin = projection.place(Pos2::ZERO);
            let seen = floor.intersect(projection.rect);
            let lines = |from: f32, to: f32, origin: f32| {
                let first = origin + ((from - origin) / step).ceil() * step;
                (0..200)
                    .map(move |line| first + line as f32 * step)
                    .take_while(move |&at| at < to)
            };
            for x in lines(seen.left() + 1.0, seen.right() - 1.0, origin.x) {
                painter.vline(x, seen.y_range(), (1.0, CARD));
            }
            for y in lines(seen.top() + 1.0, seen.bottom() - 1.0, origin.y) {
                painter.hline(seen.x_range(), y, (1.0, CARD));
            }
        }
        Shape::Wall { from, to } => _ = painter.rect_filled(rect(from, to), 2, FAINT),
        Shape::Place { name, at } if name.is_empty() => {
            _ = painter.circle_filled(place(at), 2.0, FAINT)
        }
        Shape::Place { name, at } => widgets::paint_plate(
            painter,
            place(at),
            Align2::CENTER_CENTER,
            name,
            [WEAK, FAINT],
        ),
        Shape::Line { from, to } => {
            painter.line_segment([place(from), place(to)], (1.2, TEXT.gamma_multiply(0.7)));
        }
        Shape::Hazard { .. } => {}
    }
}

fn paint_hazard(painter: &Painter, at: Pos2, reach: f32, name: &str) {
    for ring in [0.33, 0.66] {
        painter.circle_filled(at, reach * ring, BAD.gamma_multiply(0.05));
    }
    painter.circle(
        at,
        reach,
        BAD.gamma_multiply(0.04),
        (1.0, BAD.gamma_multiply(0.3)),
    );
    let corners = [
        vec2(0.0, -9.0),
        vec2(9.0, 0.0),
        vec2(0.0, 9.0),
        vec2(-9.0, 0.0),
    ];
    painter.add(egui::Shape::convex_polygon(
        corners.map(|it| at + it).into(),
        BAD,
        (1.5, GROUND),
    ));
    widgets::paint_text(
        painter,
        at + vec2(0.0, 11.0),
        Align2::CENTER_TOP,
        name,
        BAD,
        160.0,
    );
}
