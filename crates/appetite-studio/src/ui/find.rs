//! The timeline's search: for whom an expression held, and when.

use super::theme::{BAD, WEAK};
use super::{widgets, words};
use crate::history::{Finder, Finds};
use crate::run::Run;
use appetite::AgentId;
use appetite_sandbox::Found;
use egui::{Button, RichText, ScrollArea, TextEdit, Ui};
use std::time::Duration;

const HELP: &str = "An expression over an agent's inputs, as in a brain. It can also read doing.ACTION, doing.nothing, elapsed and time.";

#[derive(Default)]
pub struct FindBar {
    text: String,
}

impl FindBar {
    /// Gives the agent and the time that the user wants to go to.
    pub fn show(&mut self, ui: &mut Ui, run: &mut Run) -> Option<(AgentId, Duration)> {
        let input = run.decision().and_then(|it| it.brain.inputs().next());
        let example = input.map_or("elapsed > 30".into(), |it| {
            format!("{} >= {}", it.name(), it.range().end())
        });
        let shown = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label("Find").on_hover_text(HELP);
            let field =
                TextEdit::singleline(&mut self.text).hint_text(format!("such as {example}"));
            let field = ui.add(field.desired_width((ui.available_width() * 0.4).min(320.0)));
            if field
                .accessible_name("Find in the run")
                .on_hover_text(HELP)
                .lost_focus()
            {
                run.history.find(self.text.trim());
            }
            let finder = run.history.finder.as_ref()?;
            results(ui, finder, run).map(|found| (found.agent, found.from))
        });
        if let Some(problem) = run
            .history
            .finder
            .as_ref()
            .and_then(|it| it.finds.problem.as_ref())
        {
            widgets::notice(ui, BAD, &words::capitalized(problem));
        }
        shown.inner
    }
}

fn results<'a>(ui: &mut Ui, finder: &'a Finder, run: &Run) -> Option<&'a Found> {
    let Finds {
        found,
        count,
        end,
        of_agent,
        problem: None,
    } = &finder.finds
    else {
        return None;
    };
    let now = (run.time(), run.selection.agent);
    let place = |found: &Found| (found.from, Some(found.agent));
    let earlier = found.partition_point(|it| place(it) < now).checked_sub(1);
    let later = found.partition_point(|it| place(it) <= now);
    let mut picked = None;
    for (text, name, find) in [
        ("‹", "Previous find", earlier.map(|it| &found[it])),
        ("›", "Next find", found.get(later)),
    ] {
        let button = ui.add_enabled(
            find.is_some(),
            Button::new(text).min_size(egui::vec2(26.0, 0.0)),
        );
        if button.accessible_name(name).on_hover_text(name).clicked() {
            picked = find;
        }
    }
    let agents = match of_agent.len() {
        1 => format!("1 {}", run.title.agent),
        many => format!("{many} {}", run.title.agents),
    };
    if found.is_empty() {
        ui.label("Not found");
    } else {
        let title = format!(
            "Found {}, for {agents}",
            words::counted(*count as usize, "time")
        );
        let list = ui.menu_button(title, |ui| list(ui, found, run));
        picked = list.inner.flatten().or(picked);
    }
    if *end + Duration::from_secs(2) < run.history.end() {
        widgets::line(
            ui,
            RichText::new(format!("up to {} so far", words::clock(*end, 0))).color(WEAK),
        );
    } else if *count > found.len() as u64 {
        widgets::line(
            ui,
            RichText::new(format!("The first {} are shown.", found.len())).color(WEAK),
        );
    }
    picked
}

fn list<'a>(ui: &mut Ui, found: &'a [Found], run: &Run) -> Option<&'a Found> {
    let noun = &run.title.agent;
    let names = run
        .decision()
        .map(|it| run.target_names(&it.brain))
        .unwrap_or_default();
    ui.set_min_width(340.0);
    let list = ScrollArea::vertical().max_height(320.0);
    let shown = list.show_rows(ui, 22.0, found.len(), |ui, rows| {
        found[rows].iter().find(|found| {
            let text = format!(
                "{}  {noun} {}, for {} s, doing {}",
                words::clock(found.from, 1),
                found.agent,
                words::value((found.to - found.from).as_secs_f32()),
                names.apply(found.doing.as_deref().unwrap_or("nothing"))
            );
            ui.add(Button::new(text).truncate()).clicked()
        })
    });
    shown.inner
}
