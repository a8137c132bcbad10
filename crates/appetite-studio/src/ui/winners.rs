//! The map of which action wins over two values. A click on the map sets both values.

use super::theme::{BAD, GROUND, Palette, TEXT, WEAK};
use super::{plot, situation, widgets, words};
use appetite_analysis::{Axis, Case, Map};
use egui::{Align2, ComboBox, Mesh, Rect, Sense, Ui, pos2, vec2};

/// Lets the user pick the axes, and replaces any that the case has lost. False if the case has fewer than two.
pub fn pick_axes(ui: &mut Ui, axes: &mut [String; 2], case: &Case) -> bool {
    let names = situation::axes(case);
    for (own, other) in [(0, 1), (1, 0)] {
        if !names.contains(&axes[own]) || own == 1 && axes[0] == axes[1] {
            let Some(free) = names.iter().find(|name| **name != axes[other]) else {
                return false;
            };
            axes[own].clone_from(free);
        }
    }
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 90.0) / 2.0;
        for (own, label) in ["across", "up"].into_iter().enumerate() {
            let label = ui.weak(label);
            let list = ComboBox::from_id_salt(("axis", own))
                .selected_text(&axes[own])
                .width(width);
            let list = ui.allocate_ui(vec2(width, 22.0), |ui| {
                list.truncate().show_ui(ui, |ui| {
                    for name in &names {
                        if ui.selectable_label(*name == axes[own], name).clicked() {
                            match *name == axes[1 - own] {
                                true => axes.swap(0, 1),
                                false => axes[own].clone_from(name),
                            }
                        }
                    }
                })
            });
            list.inner.response.labelled_by(label.id);
        }
    });
    true
}

pub fn show(
    ui: &mut Ui,
    map: Option<&Result<Map, String>>,
    case: &mut Case,
    palette: &Palette,
    height: f32,
) {
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
    let rect = Rect::from_min_max(whole.min + vec2(32.0, 6.0), whole.max - vec2(12.0, 18.0));
    let painter = ui.painter();
    painter.rect_filled(rect, 0, GROUND);
    let map = match map {
        Some(Ok(map)) => map,
        Some(Err(error)) => return widgets::notice(ui, BAD, error),
        None => return,
    };
    widgets::name(&response.clone().with_new_rect(rect), "Map of winners");

    let size = rect.size() / vec2(map.rows[0].len() as f32, map.rows.len() as f32);
    let mut mesh = Mesh::default();
    for (row, cells) in map.rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let color = palette.color(map.winners[cell.winner].action.as_deref());
            let is_striped = cell.is_draw && (row + column) % 4 == 0;
            let color = color.lerp_to_gamma(GROUND, if is_striped { 0.55 } else { 0.12 });
            mesh.add_colored_rect(
                Rect::from_min_size(rect.min + size * vec2(column as f32, row as f32), size),
                color,
            );
        }
    }
    painter.add(mesh);
    for (along, text) in map.x.ticks() {
        let at = pos2(
            plot::place(rect, [along as f32, 0.0]).x,
            rect.bottom() + 3.0,
        );
        widgets::paint_text(painter, at, Align2::CENTER_TOP, &text, WEAK, 50.0);
    }
    for (along, text) in map.y.ticks() {
        let at = plot::place(rect, [0.0, along as f32]) - vec2(4.0, 0.0);
        widgets::paint_text(painter, at, Align2::RIGHT_CENTER, &text, WEAK, 30.0);
    }

    if let Some(pointer) = response.interact_pointer_pos() {
        for (axis, along) in [&map.x, &map.y]
            .into_iter()
            .zip(plot::unplace(rect, pointer))
        {
            let pointed = axis.value(along.into());
            if let Some(value) = situation::value(case, &axis.name) {
                *value = words::along(axis, pointed).parse().unwrap_or(pointed);
            }
        }
    }
    if let Some(pointer) = response.hover_pos().filter(|it| rect.contains(*it)) {
        let cell = (pointer - rect.min) / size;
        let cell = map
            .rows
            .get(cell.y as usize)
            .and_then(|row| row.get(cell.x as usize));
        if let Some(cell) = cell {
            let at = pointer - vec2(0.0, 10.0);
            let name = map.winners[cell.winner].name();
            widgets::paint_plate(painter, at, Align2::CENTER_BOTTOM, name, [TEXT, WEAK]);
        }
    }
    let mut along = |axis: &Axis| {
        let value = *situation::value(case, &axis.name)?;
        Some(axis.fraction(value.into()) as f32).filter(|along| !along.is_nan())
    };
    if let Some((x, y)) = along(&map.x).zip(along(&map.y)) {
        painter.circle(plot::place(rect, [x, y]), 5.5, TEXT, (2.0, GROUND));
    }
    widgets::legend(
        ui,
        map.winners.iter().map(|winner| {
            (
                palette.color(winner.action.as_deref()),
                format!("{} {:.0}%", winner.name(), winner.share * 100.0),
            )
        }),
    );
    if map.drawn_share() > 0.0 {
        widgets::hint(ui, "In the stripes, `variety` may draw another action.");
    }
}
