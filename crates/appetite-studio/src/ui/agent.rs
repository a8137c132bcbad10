//! The selected agent's brain at work: live, or at a moment of the past beside the edited one.

use super::bench::expect_button;
use super::ranking::Ranking;
use super::request::{Request, Shared};
use super::slider::slider;
use super::theme::{ACCENT, BAD, GOOD, WARNING};
use super::widgets::{self, Icon};
use super::words;
use crate::history::Glance;
use crate::run::{Command, Live};
use crate::scene::{Mind, is_chosen};
use crate::session::Session;
use appetite_analysis::Axis;
use egui::{Label, RichText, ScrollArea, Sides, Ui};

const NOT_EXPECTED: &str = "No expectation was added. This choice rests on the agent's past, such as a held step or a \
    cooldown, and an expectation speaks of a new agent.";
const NOT_THE_SAME: &str = "The choice is another here. In the world it rested on the agent's past, such as a held step \
    or a cooldown, which a situation does not have.";

#[derive(Default)]
pub struct AgentPanel {
    shows_rival: bool,
}

impl AgentPanel {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, session: &mut Session) {
        let Some(run) = &session.run else {
            return;
        };
        let Some(mind) = run.mind() else {
            return widgets::hint(
                ui,
                match run.interest.agent.filter(|_| run.scene().is_some()) {
                    Some(agent) => {
                        format!("There is no {} {agent} at this moment.", run.title.agent)
                    }
                    None => "Click on an agent to see it think.".into(),
                },
            );
        };
        let draft = session.draft_playing(mind.brain.name());
        let title = words::capitalized(&format!("{} {}", run.title.agent, mind.agent));
        let title = |ui: &mut Ui| ui.add(Label::new(RichText::new(title).heading()).truncate());
        let buttons = |ui: &mut Ui| {
            let tip =
                "Takes this situation to the Brain view, to find what would change the choice.";
            (
                expect_button(ui),
                ui.button("Study").on_hover_text(tip).clicked(),
            )
        };
        let (expects, studies) = Sides::new().shrink_left().show(ui, title, buttons).1;
        if let Some(draft) = draft.filter(|_| expects || studies) {
            let is_told = mind.is_told_by_its_case();
            let case = mind.case.clone();
            shared
                .requests
                .extend((!is_told).then_some(Request::Warn(if expects {
                    NOT_EXPECTED
                } else {
                    NOT_THE_SAME
                })));
            match expects {
                true => shared
                    .requests
                    .extend(is_told.then_some(Request::Expect(draft, case))),
                false => shared.requests.push(Request::Study(draft, case)),
            }
        }

        let mut commands = Vec::new();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let shown = match (&run.live, &run.history.glance) {
                (_, Some(glance)) if run.shows_past() => self.past(ui, glance, mind),
                (Some(live), _) => {
                    commands = present(ui, live, mind);
                    mind
                }
                _ => mind,
            };
            // Two lines are kept for it, so that the cards do not jump as it changes.
            ui.allocate_ui(egui::vec2(ui.available_width(), 34.0), |ui| {
                ui.set_min_height(34.0);
                ui.add(Label::new(&shown.explanation.summary).wrap());
            });
            let is_edited = draft == session.draft;
            let ranking = Ranking {
                brain: &shown.brain,
                explanation: &shown.explanation,
                remarks: if is_edited { shared.remarks } else { &[] },
                palette: shared.palette,
                focus: shared.focus.filter(|_| is_edited),
            };
            shared.requests.extend(
                ranking
                    .show(ui)
                    .zip(draft)
                    .map(|(focus, draft)| Request::Edit(draft, focus)),
            );
        });
        if let Some(live) = session.run.as_mut().and_then(|run| run.live.as_mut()) {
            commands.into_iter().for_each(|command| live.send(command));
        }
    }

    /// Gives the mind whose ranking is to be shown.
    fn past<'a>(&mut self, ui: &mut Ui, glance: &'a Glance, recorded: &'a Mind) -> &'a Mind {
        let figure = glance.scene.figure(recorded.agent);
        let doing = figure
            .and_then(|it| it.action)
            .map_or("nothing", |it| &glance.scene.actions[it]);
        let when = words::clock(glance.scene.time, 2);
        widgets::hint(
            ui,
            match (glance.is_exact, glance.had_turn) {
                (false, _) => format!(
                    "The ticks of this old part of the run are not all kept. This is the nearest, at {when}."
                ),
                (true, true) => format!("At {when} it took a turn, and came out doing {doing}."),
                (true, false) => format!(
                    "At {when} it was between turns, doing {doing}. This is what it would have chosen."
                ),
            },
        );
        let inputs = recorded.case.inputs.iter().take(64);
        let inputs = Vec::from_iter(
            inputs.map(|(name, value)| format!("{name}\u{a0}{}", words::value(*value))),
        );
        ui.add(Label::new(RichText::new(inputs.join("  ·  ")).size(12.5).color(ACCENT)).wrap());

        let shown = match &glance.rival {
            Some(rival) => {
                let (was, would) = (choice(recorded), choice(rival));
                match was == would {
                    true => widgets::notice(
                        ui,
                        GOOD,
                        &format!("The edited brain would also have chosen {was}."),
                    ),
                    false => widgets::notice(
                        ui,
                        WARNING,
                        &format!("The edited brain would have chosen {would}, not {was}."),
                    ),
                }
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.shows_rival, false, "As it was");
                    ui.selectable_value(&mut self.shows_rival, true, "With the edited brain");
                });
                if self.shows_rival { rival } else { recorded }
            }
            None => {
                widgets::hint(ui, "Edit the brain to see what it would have done instead.");
                recorded
            }
        };
        if !shown.guessed.is_empty() {
            let names = shown.guessed.join(", ");
            widgets::hint(
                ui,
                format!(
                    "The game was not always asked for {names}. There, the value last set is shown."
                ),
            );
        }
        shown
    }
}

/// The agent's inputs, as sliders that change it.
fn present(ui: &mut Ui, live: &Live, mind: &Mind) -> Vec<Command> {
    if let Some(misfit) = live.sight.misfits.get(mind.brain.name()) {
        widgets::notice(
            ui,
            BAD,
            &format!("The world goes on with the brain as it was, since {misfit}."),
        );
    }
    let mut commands = Vec::new();
    for (name, value) in &mind.case.inputs {
        let Ok(axis) = Axis::named(name, &mind.brain, &mind.case) else {
            continue;
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let changed = slider(ui, name, &axis, *value, None, 26.0);
            commands.extend(changed.map(|value| Command::Set(mind.agent, name.clone(), value)));
            if live.sight.pinned.contains(name)
                && widgets::icon_button(ui, Icon::Cross, &format!("Let go of {name}")).clicked()
            {
                commands.push(Command::Release(mind.agent, name.clone()));
            }
        });
        ui.add_space(-3.0);
    }
    if !live.sight.pinned.is_empty() {
        let names = live.sight.pinned.join(", ");
        widgets::notice(
            ui,
            ACCENT,
            &format!("You are holding {names} still. The cross lets go."),
        );
    }
    ui.add_space(4.0);
    commands
}

fn choice(mind: &Mind) -> String {
    let mut options = mind.explanation.options.iter();
    let chosen = options.find(|option| is_chosen(&mind.explanation, option));
    chosen.map_or("nothing".into(), |option| option.title())
}
