//! Every action as a ranked bar, with its considerations, and why it wins or loses.

use super::request::Focus;
use super::theme::{ACCENT, BAD, GOOD, GROUND, Palette, TEXT, WEAK, card};
use super::{plot, senses, widgets, words};
use crate::scene::{TargetNames, best_options};
use crate::workspace::Diagnostic;
use appetite::internals::{Consideration, Definition};
use appetite::{Brain, ExplainedConsideration, ExplainedOption, Explanation, TargetId};
use appetite_analysis::ranked;
use egui::{
    Align2, Button, Color32, CursorIcon, Rect, RichText, Sense, Sides, StrokeKind, Ui, UiBuilder,
    vec2,
};

const MOST_CARDS: usize = 100;
const MOST_TARGETS: usize = 8;

pub struct Ranking<'a> {
    pub brain: &'a Brain,
    pub explanation: &'a Explanation,
    pub diagnostics: &'a [Diagnostic],
    pub palette: &'a Palette,
    pub names: &'a TargetNames,
    /// What is open in the inspector, if that is on show.
    pub focus: Option<&'a Focus>,
}

impl Ranking<'_> {
    /// Gives what the user has clicked on, to edit.
    pub fn show(&self, ui: &mut Ui) -> Option<Focus> {
        let best = Vec::from_iter(best_options(self.explanation));
        let ranked = ranked(self.explanation);
        let scores = best
            .iter()
            .flat_map(|option| [option.score, option.competes]);
        let full = scores
            .flatten()
            .filter(|it| it.is_finite())
            .fold(1.0, f32::max);
        let mut clicked = None;
        for option in best.iter().take(MOST_CARDS) {
            // Cards change places, so each is identified by its action to keep a click on the right card.
            let builder = UiBuilder::new()
                .scope_id(ui.scope_id().with(&option.action))
                .sense(Sense::click());
            let card = ui.scope_builder(builder, |ui| self.card(ui, option, &ranked, full));
            let whole = card
                .response
                .clicked()
                .then(|| Focus::action(&option.action));
            clicked = clicked.or(card.inner).or(whole);
        }
        if best.len() > MOST_CARDS {
            let rest = words::counted(best.len() - MOST_CARDS, "action");
            widgets::hint(ui, format!("And {rest} that rank lower."));
        }
        clicked
    }

    fn card(
        &self,
        ui: &mut Ui,
        best: &ExplainedOption,
        ranked: &[&ExplainedOption],
        full: f32,
    ) -> Option<Focus> {
        let action = &best.action;
        let color = self.palette.color(Some(&best.action));
        let options = Vec::from_iter(ranked.iter().copied().filter(|it| it.action == *action));
        let picked = ui.data(|data| data.get_temp::<TargetId>(ui.scope_id()));
        let option = options
            .iter()
            .find(|it| picked.is_some() && it.target == picked)
            .unwrap_or(&best);
        let is_focused = self
            .focus
            .is_some_and(|focus| focus.action.as_ref() == Some(action));
        let stroke = if is_focused {
            ACCENT
        } else {
            Color32::TRANSPARENT
        };
        let memory = ui.scope_id();

        let frame = card().stroke((1.0, stroke));
        let shown = frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let mut clicked = self.title(ui, option, color).then(|| Focus::action(action));
            bar(ui, option, color, full);
            if !self.explanation.is_chosen(option) {
                let why = match &option.because {
                    Some(because) => format!("Ruled out: {because}."),
                    None => appetite_analysis::why_option(option, self.explanation),
                };
                widgets::hint(ui, self.names.apply(&why));
            }
            let mut actions = Definition::of(self.brain).actions.iter();
            let considerations = &actions.find(|it| it.name == *action)?.considerations;
            if !considerations.is_empty() {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.x = 6.0;
                    let columns = (ui.available_width() / 88.0).floor().max(1.0);
                    let width = ((ui.available_width() + 6.0) / columns - 6.0).floor();
                    for (index, each) in considerations.iter().enumerate() {
                        if self.small_plot(
                            ui,
                            option,
                            each,
                            option.considerations.get(index),
                            width,
                        ) {
                            clicked = Some(Focus::consideration(action, &each.label));
                        }
                    }
                });
            }
            for measure in &option.measures {
                widgets::hint(ui, senses::measure(measure, self.names));
            }
            if options.len() > 1 {
                targets(ui, &options, option, self.names, memory);
            }
            let is_about_action = |diagnostic: &&Diagnostic| {
                diagnostic
                    .path
                    .starts_with(&["actions".into(), action.clone()])
            };
            for diagnostic in self.diagnostics.iter().filter(is_about_action) {
                let text = RichText::new(words::capitalized(&diagnostic.message)).size(12.5);
                ui.label(text.color(widgets::diagnostic_color(diagnostic)));
            }
            clicked
        });
        shown.inner
    }

    /// Says whether the name was clicked.
    fn title(&self, ui: &mut Ui, option: &ExplainedOption, color: Color32) -> bool {
        let name = |ui: &mut Ui| {
            widgets::swatch(ui, color);
            let name = Button::new(RichText::new(self.names.apply(&option.title())).size(15.0))
                .frame(false)
                .truncate();
            let name = ui
                .add(name)
                .accessible_name(format!("Edit {}", option.action));
            name.on_hover_cursor(CursorIcon::PointingHand).clicked()
        };
        let score = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            let score = option
                .score
                .map_or("none".into(), |score| format!("{score:.3}"));
            let ink = if option.blocked.is_some() { WEAK } else { TEXT };
            let name = format!("{} scores {score}", option.action);
            widgets::name(
                &ui.label(RichText::new(score).monospace().size(13.0).color(ink)),
                &name,
            );
            if self.explanation.is_chosen(option) {
                widgets::badge(ui, "wins", GOOD);
            }
            if option.running {
                widgets::badge(ui, if option.held { "held" } else { "running" }, ACCENT);
            }
            if let Some(priority) = option.priority.filter(|&priority| priority != 0.0) {
                widgets::badge(ui, &format!("priority {}", words::value(priority)), WEAK);
            }
        };
        Sides::new().shrink_left().show(ui, name, score).0
    }

    /// Says whether the plot was clicked.
    fn small_plot(
        &self,
        ui: &mut Ui,
        option: &ExplainedOption,
        consideration: &Consideration,
        seen: Option<&ExplainedConsideration>,
        width: f32,
    ) -> bool {
        let (rect, response) = ui.allocate_exact_size(vec2(width, 64.0), Sense::click());
        let Consideration { label, input, .. } = consideration;
        widgets::name(&response, format!("Curve of {label} in {}", option.action));
        if !ui.is_rect_visible(rect) {
            return false;
        }
        let painter = ui.painter();
        painter.rect_filled(rect, 4, GROUND);
        if response.hovered() || self.focus == Some(&Focus::consideration(&option.action, label)) {
            painter.rect_stroke(rect, 4, (1.0, ACCENT), StrokeKind::Inside);
        }
        let area = Rect::from_min_max(rect.min + vec2(6.0, 20.0), rect.max - vec2(6.0, 17.0));
        plot::curve(
            painter,
            area,
            self.brain,
            consideration,
            self.palette.color(Some(&option.action)),
        );
        let ends = plot::ends(consideration.range);
        let [low, high] = ends.map(|end| words::between(ends, end));
        for (text, at, anchor) in [
            (&low, area.left_bottom(), Align2::LEFT_TOP),
            (&high, area.right_bottom(), Align2::RIGHT_TOP),
        ] {
            widgets::paint_text(
                painter,
                at + vec2(0.0, 2.0),
                anchor,
                text,
                WEAK,
                area.width() / 2.0,
            );
        }
        let mut room = rect.width() - 10.0;
        let mut tip = input.text.clone();
        if let Some(seen) = seen {
            plot::dot(painter, area, consideration.range, [seen.x, seen.score]);
            let ink = if seen.score > 0.0 { TEXT } else { BAD };
            let at = rect.right_top() + vec2(-5.0, 2.0);
            room -= widgets::paint_text(
                painter,
                at,
                Align2::RIGHT_TOP,
                &format!("{:.2}", seen.score),
                ink,
                room,
            )
            .width()
                + 3.0;
            tip += &format!(
                " is {}, which scores {:.3}",
                words::value(seen.value),
                seen.score
            );
        }
        widgets::paint_text(
            painter,
            rect.min + vec2(5.0, 2.0),
            Align2::LEFT_TOP,
            label,
            WEAK,
            room,
        );
        let response = response.on_hover_text(format!(
            "{tip}.\nThe plot runs from {low} to {high}. Click to edit it."
        ));
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}

/// The pale part is what commitment adds.
fn bar(ui: &mut Ui, option: &ExplainedOption, color: Color32, full: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    let part = |score: Option<f32>| {
        let share = (score.unwrap_or(0.0) / full).clamp(0.0, 1.0);
        rect.with_max_x(rect.left() + share * rect.width())
    };
    let strength = if option.blocked.is_some() { 0.35 } else { 1.0 };
    ui.painter().rect_filled(rect, 3, GROUND);
    let competes = option.competes.filter(|it| it.is_finite());
    ui.painter()
        .rect_filled(part(competes), 3, color.gamma_multiply(0.35));
    ui.painter()
        .rect_filled(part(option.score), 3, color.gamma_multiply(strength));
}

/// Lets the user look at another of an action's targets than the best.
fn targets(
    ui: &mut Ui,
    options: &[&ExplainedOption],
    shown: &ExplainedOption,
    names: &TargetNames,
    memory: egui::Id,
) {
    let button = |ui: &mut Ui, index: usize| {
        let option = options[index];
        let Some((kind, target)) = option.kind.as_ref().zip(option.target) else {
            return;
        };
        let name = names.title(kind, target);
        let score = option.score.unwrap_or(f32::NAN);
        let text = RichText::new(format!("{name}: {score:.2}")).small();
        if ui
            .add(Button::selectable(option.target == shown.target, text).small())
            .clicked()
        {
            ui.data_mut(|data| match index {
                0 => data.remove::<TargetId>(memory),
                _ => drop(data.insert_temp(memory, target)),
            });
        }
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().interact_size.y = 16.0;
        (0..options.len().min(MOST_TARGETS)).for_each(|index| button(ui, index));
        if options.len() > MOST_TARGETS {
            let more = options.len() - MOST_TARGETS;
            ui.menu_button(RichText::new(format!("{more} more")).small(), |ui| {
                egui::ScrollArea::vertical().show_rows(ui, 16.0, more, |ui, rows| {
                    rows.for_each(|row| button(ui, MOST_TARGETS + row));
                });
            });
        }
    });
}
