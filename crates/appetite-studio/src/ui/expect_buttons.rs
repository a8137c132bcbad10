//! The buttons that turn a situation into an expectation.

use super::request::Wanted;
use super::theme::Palette;
use super::widgets;
use crate::scene::TargetNames;
use appetite::Explanation;
use appetite_analysis::ranked;
use egui::{ScrollArea, Ui};

/// How many of an action's targets the menu lists.
const MOST_TARGETS: usize = 6;

/// For a layout from right to left.
pub fn show(
    ui: &mut Ui,
    explanation: &Explanation,
    names: &TargetNames,
    palette: &Palette,
) -> Option<Wanted> {
    let menu = ui.menu_button("Should have chosen…", |ui| {
        ui.set_min_width(220.0);
        let list = ScrollArea::vertical().max_height(520.0);
        list.show(ui, |ui| options(ui, explanation, names, palette))
            .inner
    });
    menu.response.on_hover_text("Adds an expectation that the brain chooses otherwise in situations like this one. Tune can then make it so.");
    let tip = "Adds an expectation that the brain goes on choosing as it does now, in situations like this one.";
    let keeps = ui.button("Expect this").on_hover_text(tip).clicked();
    menu.inner.flatten().or(keeps.then_some(Wanted::AsItIs))
}

/// Each action that was not chosen, and the best targets of any action that has several.
fn options(
    ui: &mut Ui,
    explanation: &Explanation,
    names: &TargetNames,
    palette: &Palette,
) -> Option<Wanted> {
    let ranked = ranked(explanation);
    let mut wanted = None;
    for options in explanation.options.chunk_by(|a, b| a.action == b.action) {
        let action = &options[0].action;
        let mut offer = |ui: &mut Ui, title: &str, target| {
            let button = widgets::action_button(ui, palette.color(Some(action)), title);
            if button
                .accessible_name(format!("Should have chosen {title}"))
                .clicked()
            {
                wanted = Some(Wanted::Option(action.clone(), target));
            }
        };
        if !options.iter().any(|it| explanation.is_chosen(it)) {
            offer(ui, action, None);
        }
        let others = ranked
            .iter()
            .filter(|it| it.action == *action && !explanation.is_chosen(it));
        for option in others.take(if options.len() > 1 { MOST_TARGETS } else { 0 }) {
            offer(ui, &names.apply(&option.title()), option.target);
        }
    }
    wanted
}
