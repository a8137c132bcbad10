//! A slider for one value of a situation, whose rail shows what would win along it.

use super::theme::{GROUND, LINE, Palette, TEXT, WEAK};
use super::{widgets, words};
use appetite_analysis::{Axis, Stretch};
use egui::{Align2, DragValue, Rect, Sense, Slider, SliderClamping, Stroke, Ui, pos2, vec2};

const NUMBER: f32 = 54.0;

/// Gives the new value, if the user has changed it. `spare` is room to leave at the right.
pub fn slider(
    ui: &mut Ui,
    text: &str,
    axis: &Axis,
    value: f32,
    winners: Option<(&[Stretch], &Palette)>,
    spare: f32,
) -> Option<f32> {
    let mut changed = value;
    label(ui, text);
    let spacing = ui.spacing().item_spacing.x;
    let width = (ui.available_width() - NUMBER - spacing - spare).max(40.0);
    // The rail is painted later, since only the slider knows where it is.
    let rail = ui.painter().add(egui::Shape::Noop);
    let response = ui.scope(|ui| {
        let style = ui.style_mut();
        (style.spacing.slider_width, style.spacing.slider_rail_height) = (width, 0.0);
        style.spacing.interact_size.y = 18.0;
        let states = &mut style.visuals.widgets;
        for state in [
            &mut states.inactive,
            &mut states.hovered,
            &mut states.active,
        ] {
            (state.bg_fill, state.fg_stroke) = (TEXT, Stroke::new(2.0, GROUND));
        }
        let slider = Slider::new(&mut changed, axis.low..=axis.high).show_value(false);
        let slider = slider
            .clamping(SliderClamping::Edits)
            .step_by(axis.is_whole.into());
        ui.add(slider).accessible_name(&axis.name)
    });
    let rect = response.inner.rect;
    let track = Rect::from_center_size(rect.center(), vec2(width - 2.0 * rect.height() / 2.5, 7.0));
    let mut shapes = vec![egui::Shape::rect_filled(track, 2, LINE)];
    if let Some((stretches, palette)) = winners {
        shapes.extend(flips(ui, track, axis, stretches, palette));
        let along = response
            .inner
            .hover_pos()
            .map(|it| (it.x - track.left()) / track.width());
        let pointed = along.and_then(|along| stretches.iter().rfind(|it| it.from <= along.into()));
        if let Some(stretch) = pointed {
            let winner = stretch.action.as_deref().unwrap_or("Nothing");
            response
                .inner
                .clone()
                .on_hover_text_at_pointer(format!("{winner} wins here"));
        }
    }
    ui.painter().set(rail, shapes);

    let slid =
        Some(changed).filter(|it| response.inner.changed() && it.to_bits() != value.to_bits());
    number(ui, axis, value).or(slid)
}

pub fn label(ui: &mut Ui, text: &str) -> egui::Response {
    widgets::cell(ui, (ui.available_width() * 0.23).max(60.0), text)
}

/// While the user types or drags, the field shows the user's value and ignores a running world's.
fn number(ui: &mut Ui, axis: &Axis, value: f32) -> Option<f32> {
    let id = ui.scope_id().with(&axis.name);
    let before = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(value);
    let mut value = before;
    let number = DragValue::new(&mut value)
        .speed((axis.high - axis.low) / 200.0)
        .custom_formatter(|value, _| words::along(axis, value as f32))
        .custom_parser(|text| {
            let named = axis.values.iter().position(|name| name == text.trim());
            named
                .map(|index| index as f64)
                .or(text.trim().replace(',', ".").parse().ok())
        })
        .update_while_editing(false);
    let number = ui
        .add_sized([NUMBER, 20.0], number)
        .accessible_name(format!("Value of {}", axis.name));
    if number.has_focus() || number.lost_focus() || number.dragged() {
        ui.data_mut(|data| data.insert_temp(id, value));
    }
    let possible = if axis.is_whole {
        value.round() + 0.0
    } else {
        value
    };
    (number.changed() && value.to_bits() != before.to_bits()).then_some(possible)
}

/// The rail in the winners' colors, with a mark and a value at each flip.
fn flips(
    ui: &Ui,
    track: Rect,
    axis: &Axis,
    stretches: &[Stretch],
    palette: &Palette,
) -> Vec<egui::Shape> {
    let x = |fraction: f64| track.lerp_inside(vec2(fraction as f32, 0.0)).x;
    let mut shapes = Vec::new();
    let mut written_to = f32::MIN;
    for (index, stretch) in stretches.iter().enumerate() {
        let from = x(stretch.from);
        let part = Rect::from_x_y_ranges(from..=track.right(), track.y_range());
        shapes.push(egui::Shape::rect_filled(
            part,
            0,
            palette.color(stretch.action.as_deref()),
        ));
        if index == 0 {
            continue;
        }
        let mark = Rect::from_center_size(pos2(from, track.center().y), vec2(2.0, 13.0));
        shapes.push(egui::Shape::rect_filled(mark, 0, TEXT));
        let value = words::along(axis, axis.value(stretch.from));
        let winner = stretch.action.as_deref().unwrap_or("Nothing");
        let text = format!("{winner} wins from {} = {value}", axis.name);
        let response = ui.interact(
            mark.expand(4.0),
            ui.scope_id().with((&axis.name, index)),
            Sense::hover(),
        );
        widgets::name(&response, &text);
        response.on_hover_text(text);
        if from > written_to + 14.0 {
            let at = mark.center_bottom() + vec2(0.0, 1.0);
            written_to =
                widgets::paint_text(ui.painter(), at, Align2::CENTER_TOP, &value, WEAK, 60.0)
                    .right();
        }
    }
    shapes
}
