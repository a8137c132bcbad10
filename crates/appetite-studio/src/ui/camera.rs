//! From metres on the map to the screen.

use crate::scene::Scene;
use appetite_sandbox::Shape;
use egui::{Pos2, Rect, Response, Vec2, vec2};

#[derive(Default)]
pub struct Camera {
    /// The middle and the scale, once the user has moved them.
    moved: Option<(Pos2, f32)>,
    /// The bounds of all that was seen on a map with no floor. They only grow, so the picture holds still.
    seen: Option<Rect>,
}

#[derive(Clone, Copy)]
pub struct Projection {
    pub rect: Rect,
    middle: Pos2,
    /// Screen points per metre.
    pub scale: f32,
}

impl Camera {
    /// The wheel zooms, a drag pans, and a double click shows the whole map again.
    pub fn handle_input(
        &mut self,
        response: &Response,
        scene: &Scene,
        shapes: &[Shape],
    ) -> Projection {
        let whole = self.whole(scene, shapes);
        let fit = ((response.rect.size() - vec2(32.0, 32.0)) / whole.size())
            .min_elem()
            .max(1e-9);
        let (middle, scale) = self.moved.unwrap_or((whole.center(), fit));
        let mut projection = Projection {
            rect: response.rect,
            middle,
            scale,
        };
        let zoom = response
            .ctx
            .input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            let under = projection.unplace(pointer);
            projection.scale = (scale * zoom).clamp(fit / 4.0, fit * 1000.0);
            projection.middle += under - projection.unplace(pointer);
        }
        projection.middle -= flip(response.drag_delta()) / projection.scale;
        if response.double_clicked() {
            self.moved = None;
        } else if (projection.middle, projection.scale) != (middle, scale) {
            self.moved = Some((projection.middle, projection.scale));
        }
        projection
    }

    pub fn is_moved(&self) -> bool {
        self.moved.is_some()
    }

    fn whole(&mut self, scene: &Scene, shapes: &[Shape]) -> Rect {
        let floor = shapes.iter().find_map(|shape| match *shape {
            Shape::Floor { from, to } => Some(Rect::from_two_pos(from.into(), to.into())),
            _ => None,
        });
        floor.unwrap_or_else(|| {
            let points = scene
                .markers
                .iter()
                .flat_map(|it| [it.at].into_iter().chain(it.target));
            let around = points.map(|point| Rect::from_center_size(point, Vec2::splat(8.0)));
            self.seen = around.chain(self.seen).reduce(Rect::union);
            self.seen
                .unwrap_or(Rect::from_min_size(Pos2::ZERO, Vec2::ONE))
        })
    }
}

impl Projection {
    pub fn place(self, point: impl Into<Pos2>) -> Pos2 {
        self.rect.center() + flip(point.into() - self.middle) * self.scale
    }

    pub fn unplace(self, at: Pos2) -> Pos2 {
        self.middle + flip(at - self.rect.center()) / self.scale
    }

    /// What is in view, in metres.
    pub fn area(self) -> Rect {
        Rect::from_two_pos(self.unplace(self.rect.min), self.unplace(self.rect.max))
    }
}

/// On the map, y points up.
fn flip(step: Vec2) -> Vec2 {
    vec2(step.x, -step.y)
}
