//! What agents see, remember and think of the ground: on the map, and in words for the selected agent.

use super::camera::Projection;
use super::theme::{GOOD, Palette, TEXT, WEAK, card};
use super::{widgets, words};
use crate::scene::{Decision, TargetNames};
use appetite::{ExplainedMeasure, ExplainedSight, Memory};
use appetite_sandbox::{Cone, HeatMap, Shape};
use egui::{
    Align2, CollapsingHeader, Color32, Label, Mesh, Painter, Pos2, Rect, RichText, Ui, Vec2, vec2,
};
use std::f32::consts::{FRAC_PI_2, TAU};

/// The rays that outline a cone, for each radian of it.
const RAYS: f32 = 48.0;

pub fn paint_heat_map(painter: &Painter, projection: Projection, map: &HeatMap, palette: &Palette) {
    let color = palette.color(Some(&map.action));
    let side = map.spacing * projection.scale;
    let size = Vec2::splat(if side > 8.0 { side - 2.0 } else { side });
    let mut mesh = Mesh::default();
    for (at, share) in map.points() {
        let square = Rect::from_center_size(projection.place(at), size);
        mesh.add_colored_rect(square, color.gamma_multiply(0.05 + 0.65 * share));
    }
    painter.add(mesh);
}

/// All that an agent would see: its cone and the circle round it, as far as the walls.
pub fn paint_cone(
    painter: &Painter,
    projection: Projection,
    (at, cone): (Pos2, Cone),
    shapes: &[Shape],
    (color, is_selected): (Color32, bool),
) {
    let boxes = Vec::from_iter(shapes.iter().filter_map(|shape| match *shape {
        Shape::Wall { from, to } => Some((from, to, true)),
        Shape::Floor { from, to } => Some((from, to, false)),
        _ => None,
    }));
    let (middle, half) = (
        Vec2::from(cone.facing).angle(),
        cone.angle.to_radians() / 2.0,
    );
    // Far enough to leave the window, and no farther, as a range may be infinite.
    let area = projection.area();
    let farthest = area.center().distance(at) + area.size().length();
    let mut outline = Vec::new();
    for (from, to, reach) in [(-half, half, cone.range), (half, TAU - half, cone.near)] {
        let rays = ((to - from) * RAYS).round() as usize;
        outline.extend((0..=rays).filter(|_| rays > 0).map(|ray| {
            let way = Vec2::angled(middle + from + (to - from) * ray as f32 / rays as f32);
            let stops = boxes.iter().filter_map(|&it| stop(at, way, it));
            projection.place(at + way * stops.fold(reach.min(farthest), f32::min))
        }));
    }
    // The more of the view that a cone covers, the fainter it is.
    let share = half * cone.range * cone.range / area.area();
    let least = if is_selected { 0.05 } else { 0.015 };
    let fill = color.gamma_multiply((0.14 / (12.0 * share).max(1.0)).max(least));
    let mut mesh = Mesh::default();
    mesh.colored_vertex(projection.place(at), fill);
    for (&point, index) in outline.iter().zip(1..) {
        mesh.colored_vertex(point, fill);
        mesh.add_triangle(0, index, index % outline.len() as u32 + 1);
    }
    painter.add(mesh);
    if is_selected {
        let ends = outline.iter().zip(outline.iter().cycle().skip(1));
        let stroke = (1.0, color.gamma_multiply(0.6));
        painter.extend(ends.map(|(&from, &to)| egui::Shape::line_segment([from, to], stroke)));
    }
}

/// How far a ray goes before it enters a wall, or leaves the floor.
fn stop(at: Pos2, way: Vec2, (from, to, is_wall): ([f32; 2], [f32; 2], bool)) -> Option<f32> {
    let [from, to] = [from, to].map(|corner| (Pos2::from(corner) - at) / way);
    let (enters, leaves) = (from.min(to).max_elem(), from.max(to).min_elem());
    let stop = if is_wall { enters } else { leaves };
    (enters <= leaves && stop >= 0.0).then_some(stop)
}

/// A ring for each memory, which fills with its awareness. One that is out of sight says how old it is.
pub fn paint_memories(
    painter: &Painter,
    projection: Projection,
    decision: &Decision,
    names: &TargetNames,
) {
    for (kind, remembered) in &decision.memories {
        let Memory {
            awareness,
            age,
            seen,
            ..
        } = remembered.memory;
        let at = projection.place(remembered.at);
        let radius = if seen { 15.0 } else { 8.0 };
        painter.circle_stroke(at, radius, (1.0, WEAK.gamma_multiply(0.6)));
        let turns = (0..=32).map(|part| part as f32 / 32.0 * awareness * TAU - FRAC_PI_2);
        let arc = turns.map(|turn| at + Vec2::angled(turn) * radius);
        if awareness > 0.0 {
            painter.line(arc.collect(), (2.0, TEXT));
        }
        if !seen {
            let text = format!(
                "{}, {:.0} s ago",
                names.title(kind, remembered.id),
                age.as_secs_f32()
            );
            widgets::paint_text(painter, at, Align2::CENTER_CENTER, "?", TEXT, 20.0);
            widgets::paint_text(
                painter,
                at + vec2(0.0, 10.0),
                Align2::CENTER_TOP,
                &text,
                WEAK,
                160.0,
            );
        }
    }
}

/// Why each target is in sight or not, what is remembered, and what the measured inputs are made of.
pub fn show(ui: &mut Ui, decision: &Decision, names: &TargetNames) {
    let explanation = &decision.explanation;
    let has_memories = decision.brain.kinds().any(|kind| kind.forget().is_some());
    if !has_memories && explanation.measures.is_empty() {
        return;
    }
    let header = CollapsingHeader::new("Senses").default_open(true);
    header.show_unindented(ui, |ui| {
        card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            for each in &explanation.sights {
                let color = if each.unseen.is_none() { GOOD } else { WEAK };
                line(ui, sight(each, names), color);
            }
            let unseen = decision.memories.iter().filter(|it| !it.1.memory.seen);
            if has_memories && decision.memories.is_empty() {
                line(ui, "It remembers nothing.".into(), WEAK);
            }
            for (kind, remembered) in unseen {
                let Memory { awareness, age, .. } = remembered.memory;
                let (name, age) = (names.title(kind, remembered.id), age.as_secs_f32());
                let text = format!(
                    "It remembers {name} from {age:.1} s ago, with an awareness of {awareness:.2}."
                );
                line(ui, text, TEXT);
            }
            for each in &explanation.measures {
                line(ui, measure(each, names), TEXT);
            }
        });
    });
}

fn line(ui: &mut Ui, text: String, color: Color32) {
    ui.add(Label::new(RichText::new(text).size(12.5).color(color)).wrap());
}

fn sight(sight: &ExplainedSight, names: &TargetNames) -> String {
    let name = names.title(&sight.kind, sight.target);
    let verb = if sight.unseen.is_some() {
        "does not see"
    } else {
        "sees"
    };
    format!("It {verb} {name}: {}.", sight.because)
}

/// Such as `threat is 3: 2 from wolf 4, 1 from wolf 7.`
pub fn measure(measure: &ExplainedMeasure, names: &TargetNames) -> String {
    let ExplainedMeasure {
        name,
        over,
        count,
        contributors,
        ..
    } = measure;
    let value = words::value(measure.value);
    if *count == 0 {
        return format!("{name} is {value}, as no {over} counts.");
    }
    let terms = contributors.iter();
    let terms =
        terms.map(|&(id, term)| format!("{} from {}", words::value(term), names.title(over, id)));
    let more = Some(count - contributors.len()).filter(|&more| more > 0);
    let terms = Vec::from_iter(terms.chain(more.map(|more| format!("and {more} more"))));
    format!("{name} is {value}: {}.", terms.join(", "))
}
