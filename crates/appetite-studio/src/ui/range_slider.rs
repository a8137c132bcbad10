//! A slider with two grips, for the two ends of a range.

use super::theme::{ACCENT, GROUND, LINE, TEXT};
use super::{widgets, words};
use egui::{Rangef, Rect, Sense, Ui, pos2, remap_clamp, vec2};

const GRIP: f32 = 6.0;

/// Gives the new ends, if the user has moved one. They stay in order, and within `whole`.
pub fn range_slider(
    ui: &mut Ui,
    name: &str,
    ends: [f32; 2],
    whole: [f32; 2],
    is_whole_number: bool,
    width: f32,
) -> Option<[f32; 2]> {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 20.0), Sense::drag());
    let rail = Rect::from_center_size(rect.center(), vec2(width - 2.0 * GRIP, 5.0));
    widgets::name(&response.clone().with_new_rect(rail), name);
    let values = Rangef::new(whole[0], whole[1]);
    let [left, right] = ends.map(|end| remap_clamp(end, values, rail.x_range()));
    let painter = ui.painter();
    painter.rect_filled(rail, 2, LINE);
    painter.rect_filled(
        Rect::from_x_y_ranges(left..=right, rail.y_range()),
        0,
        ACCENT,
    );
    for x in [left, right] {
        painter.circle(pos2(x, rail.center().y), GRIP, TEXT, (1.5, GROUND));
    }

    // A drag keeps the far end where it was, so that the grips can pass one another.
    let Some(pointer) = response.interact_pointer_pos() else {
        ui.data_mut(|data| data.remove::<f32>(response.id));
        return None;
    };
    let far = ends[usize::from(pointer.x < left.midpoint(right))];
    let far = ui.data_mut(|data| *data.get_temp_mut_or(response.id, far));
    let pointed = match remap_clamp(pointer.x, rail.x_range(), values) {
        end if whole.contains(&end) => end,
        pointed if is_whole_number => pointed.round(),
        // A hundredth of the rail or so is as fine as a hand can point.
        pointed => words::between([0.0, values.span() * 50.0], pointed)
            .parse()
            .unwrap_or(pointed),
    };
    Some([far.min(pointed), far.max(pointed)]).filter(|moved| *moved != ends)
}
