//! A consideration's curve, large, with handles to drag.

use super::form::Form;
use super::handles::{self, Handle};
use super::presets::{curve_name, reshape};
use crate::ui::theme::{CARD, GROUND, TEXT, WEAK};
use crate::ui::{plot, widgets, words};
use crate::workspace::{Path, child, number, path};
use appetite::internals::{Consideration, Definition, Shape, Value};
use appetite::{Brain, ExplainedConsideration};
use egui::{Align2, Color32, CursorIcon, Painter, Rect, Sense, Ui, Vec2, vec2};

pub const HEIGHT: f32 = 170.0;

pub struct CurveEditor<'a> {
    pub brain: &'a Brain,
    pub consideration: &'a Consideration,
    pub at: &'a [String],
    pub seen: Option<&'a ExplainedConsideration>,
    pub color: Color32,
}

/// The table that a consideration's shape is written in: its own, or that of the curve that it names.
pub fn shape_path(form: &Form, at: &[String]) -> Path {
    let named = curve_name(form, at).map(|name| path(&["curves", name]));
    named
        .filter(|named| form.written.get(named).is_some())
        .unwrap_or(at.into())
}

impl CurveEditor<'_> {
    pub fn show(&self, ui: &mut Ui, form: &mut Form) {
        let (whole, canvas) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
        let rect = Rect::from_min_max(whole.min + vec2(28.0, 10.0), whole.max - vec2(14.0, 22.0));
        widgets::name(&canvas.clone().with_new_rect(rect), "Curve");
        let painter = ui.painter().clone();
        painter.rect_filled(whole, 5, GROUND);
        let range = self.consideration.range;
        paint_axes(&painter, rect, plot::ends(range));
        plot::curve(&painter, rect, self.brain, self.consideration, self.color);
        if let Some(seen) = self.seen {
            plot::dot(&painter, rect, range, [seen.x, seen.score]);
        }

        let curve = &Definition::of(self.brain).curves[self.consideration.curve];
        let shape = &curve.shape;
        let shape_path = shape_path(form, self.at);
        // `invert` and `floor` stretch the shape's y in a straight line.
        let finished = |y: f32| self.consideration.finish.apply(curve.finish.apply(y));
        let unplace = |pointer| {
            let [x, shown] = plot::oriented(range, plot::unplace(rect, pointer));
            let y = (shown - finished(0.0)) / (finished(1.0) - finished(0.0));
            [
                x,
                if y.is_finite() {
                    y.clamp(0.0, 1.0)
                } else {
                    shown
                },
            ]
        };
        for (place, Handle { name, x, y }) in handles::handles(shape).into_iter().enumerate() {
            let y = y.map_or_else(
                || self.consideration.response(self.brain, x),
                |y| finished(y.clamp(0.0, 1.0)),
            );
            let handle = Rect::from_center_size(
                plot::place(rect, plot::oriented(range, [x, y])),
                Vec2::splat(18.0),
            );
            let handle = ui.interact(
                handle,
                egui::Id::unique(("handle", self.at, place)),
                Sense::click_and_drag(),
            );
            widgets::name(&handle, &name);
            let radius = if handle.hovered() || handle.dragged() {
                7.0
            } else {
                5.5
            };
            painter.circle(handle.rect.center(), radius, self.color, (2.0, TEXT));
            match handle
                .interact_pointer_pos()
                .filter(|_| handle.dragged_by(egui::PointerButton::Primary))
                .map(unplace)
            {
                // A built-in curve cannot bend, so the consideration gets a shape of its own.
                Some(point) if curve.name.is_some() && shape_path == self.at => {
                    let mut keys = vec![("power", number(handles::power_through(point)))];
                    keys.extend(
                        (finished(0.0) > finished(1.0)).then_some(("invert", Value::Bool(true))),
                    );
                    reshape(form, self.at, keys);
                }
                Some(point) => form
                    .changes
                    .extend(handles::drag(shape, &shape_path, place, point)),
                None if handle.secondary_clicked() => {
                    form.changes
                        .extend(handles::remove_point(shape, &shape_path, place))
                }
                None => {}
            }
            handle.on_hover_cursor(CursorIcon::Grab);
        }
        if let Some(pointer) = canvas
            .interact_pointer_pos()
            .filter(|_| canvas.double_clicked())
        {
            form.changes
                .extend(handles::add_point(shape, &shape_path, unplace(pointer)));
        }
        if !handles::entries(shape).is_empty() {
            widgets::hint(
                ui,
                "Double-click to add a point, right-click to remove one.",
            );
        }
        if shape_path != self.at {
            widgets::hint(
                ui,
                format!(
                    "This is the curve “{}”. Changing it changes all that use it.",
                    shape_path[1]
                ),
            );
        }
    }
}

/// The numbers of whatever shape is written at `shape_path`.
pub fn parameters(ui: &mut Ui, form: &mut Form, shape_path: &[String]) {
    for key in form.keys(shape_path) {
        let at = child(shape_path, &key);
        match &*key {
            "power" => form.amount(ui, &at, 1.0, 0.1..=10.0),
            "step" => form.amount(ui, &at, 0.5, 0.0..=1.0),
            "logistic" => {
                form.slider(ui, &at, "midpoint", 0.0..=1.0);
                form.slider(ui, &at, "steepness", 0.5..=200.0);
            }
            "bell" => {
                form.slider(ui, &at, "center", 0.0..=1.0);
                form.slider(ui, &at, "width", 0.01..=0.5);
            }
            "curve" => {}
            shape if Shape::KEYS.contains(&shape) => form.rows(ui, shape_path, &[shape]),
            _ => {}
        }
    }
}

fn paint_axes(painter: &Painter, rect: Rect, ends @ [low, high]: [f32; 2]) {
    for along in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let at = plot::place(rect, [along, along]);
        painter.vline(at.x, rect.y_range(), (1.0, CARD));
        painter.hline(rect.x_range(), at.y, (1.0, CARD));
        let value = words::between(ends, low + along * (high - low));
        widgets::paint_text(
            painter,
            egui::pos2(at.x, rect.bottom() + 6.0),
            Align2::CENTER_TOP,
            &value,
            WEAK,
            48.0,
        );
        if along * 2.0 % 1.0 == 0.0 {
            widgets::paint_text(
                painter,
                egui::pos2(rect.left() - 8.0, at.y),
                Align2::RIGHT_CENTER,
                &words::value(along),
                WEAK,
                24.0,
            );
        }
    }
}
