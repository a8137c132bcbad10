//! Draws a consideration's curve, with a dot at the present value.
//!
//! Values always rise to the right, so the curve of a range that runs from high to low is mirrored.

use super::theme::{GROUND, TEXT};
use appetite::Brain;
use appetite::internals::{Consideration, Range};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Vec2, pos2, vec2};

/// From x and score, each 0 to 1, to the screen.
pub fn place(rect: Rect, [x, y]: [f32; 2]) -> Pos2 {
    rect.lerp_inside(vec2(x, 1.0 - y))
}

pub fn unplace(rect: Rect, at: Pos2) -> [f32; 2] {
    let Vec2 { x, y } = (at - rect.min) / rect.size();
    [x, 1.0 - y].map(|it| it.clamp(0.0, 1.0))
}

/// From a curve's own x to the share of the way across its plot, or back.
pub fn oriented(range: Range, [x, y]: [f32; 2]) -> [f32; 2] {
    [if range.low > range.high { 1.0 - x } else { x }, y]
}

/// The values at the left and the right of a plot.
pub fn ends(Range { low, high }: Range) -> [f32; 2] {
    [low.min(high), low.max(high)]
}

pub fn curve(
    painter: &Painter,
    rect: Rect,
    brain: &Brain,
    consideration: &Consideration,
    color: Color32,
) {
    let samples = (rect.width() / 1.5) as usize + 2;
    let points = (0..=samples).map(|sample| {
        let x = sample as f32 / samples as f32;
        [x, consideration.response(brain, x)]
    });
    let points = Vec::from_iter(
        points
            .filter(|[_, y]| !y.is_nan())
            .map(|it| place(rect, oriented(consideration.range, it))),
    );
    let mut area = Mesh::default();
    let shade = color.gamma_multiply(0.14);
    for (corner, point) in (0..).step_by(2).zip(&points) {
        area.colored_vertex(*point, shade);
        area.colored_vertex(pos2(point.x, rect.bottom()), shade);
        if corner > 0 {
            area.add_triangle(corner - 2, corner - 1, corner);
            area.add_triangle(corner - 1, corner, corner + 1);
        }
    }
    painter.add(area);
    painter.add(Shape::line(points, (1.6, color)));
}

pub fn dot(painter: &Painter, rect: Rect, range: Range, point: [f32; 2]) {
    if point.iter().all(|it| it.is_finite()) {
        let at = place(rect, oriented(range, point));
        painter.vline(at.x, at.y..=rect.bottom(), (1.0, TEXT.gamma_multiply(0.35)));
        painter.circle(at, 3.2, TEXT, (1.0, GROUND));
    }
}
