//! The selected agent's decision: live, or in the past beside what the edited brain would decide.

use super::ranking::Ranking;
use super::request::{Request, Shared, Wanted};
use super::slider::slider;
use super::theme::{ACCENT, BAD, GOOD, WARNING};
use super::widgets::{self, Icon};
use super::{expect_buttons, senses, words};
use crate::history::PastTick;
use crate::run::{Command, Live};
use crate::scene::{Decision, TargetNames};
use crate::session::Session;
use appetite_analysis::Axis;
use egui::{Label, RichText, ScrollArea, Sides, Ui};

const NOT_EXPECTED: &str = "No expectation was added. This choice rests on an order, a lock or a failure, and an \
    expectation has none of those.";
const NOT_THE_SAME: &str = "The choice is another here. In the world it rested on an order, a lock or a failure, which \
    a situation does not have.";

#[derive(Default)]
pub struct AgentPanel {
    shows_edited: bool,
}

impl AgentPanel {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, session: &mut Session) {
        let Some(run) = &session.run else {
            return;
        };
        let Some(decision) = run.decision() else {
            return widgets::hint(
                ui,
                match run.selection.agent.filter(|_| run.scene().is_some()) {
                    Some(agent) => {
                        format!("There is no {} {agent} at this moment.", run.title.agent)
                    }
                    None => "Click on an agent to see it think.".into(),
                },
            );
        };
        let draft = session.draft_for(decision.brain.name());
        let title = words::capitalized(&format!("{} {}", run.title.agent, decision.agent));
        let title = |ui: &mut Ui| widgets::line(ui, RichText::new(title).heading());
        let tip = "Takes this situation to the Brain view, to find what would change the choice.";
        let study = |ui: &mut Ui| ui.button("Study").on_hover_text(tip).clicked();
        let studies = Sides::new().shrink_left().show(ui, title, study).1;
        let names = &run.target_names(&decision.brain);
        let buttons =
            |ui: &mut Ui| expect_buttons::show(ui, &decision.explanation, names, shared.palette);
        let wanted = Sides::new().show(ui, |_| {}, buttons).1;
        if let Some(draft) = draft.filter(|_| studies || wanted.is_some()) {
            let case = &decision.case;
            let study = || Request::Study(draft, case.with_best_targets(&decision.brain));
            shared
                .requests
                .extend(match (wanted, decision.follows_from_case()) {
                    (Some(Wanted::AsItIs), false) => vec![Request::Warn(NOT_EXPECTED)],
                    (Some(wanted), _) => vec![Request::Expect(draft, case.clone(), wanted)],
                    (None, true) => vec![study()],
                    (None, false) => vec![Request::Warn(NOT_THE_SAME), study()],
                });
        }

        let mut commands = Vec::new();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let shown = match (&run.live, &run.history.past_tick) {
                (_, Some(past_tick)) if run.shows_past() => {
                    self.past(ui, past_tick, decision, names)
                }
                (Some(live), _) => {
                    commands = present(ui, live, decision);
                    decision
                }
                _ => decision,
            };
            // The summary always takes two lines, so that the cards do not jump as it changes.
            ui.allocate_ui(egui::vec2(ui.available_width(), 34.0), |ui| {
                ui.set_min_height(34.0);
                ui.add(Label::new(names.apply(&shown.explanation.summary)).wrap());
            });
            senses::show(ui, shown, names);
            let is_edited = draft == session.draft;
            let ranking = Ranking {
                brain: &shown.brain,
                explanation: &shown.explanation,
                diagnostics: if is_edited { shared.diagnostics } else { &[] },
                palette: shared.palette,
                names,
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

    /// Returns the decision whose ranking is to be shown.
    fn past<'a>(
        &mut self,
        ui: &mut Ui,
        past_tick: &'a PastTick,
        recorded: &'a Decision,
        names: &TargetNames,
    ) -> &'a Decision {
        let scene = &past_tick.scene;
        let doing = scene.doing(scene.marker(recorded.agent));
        let when = words::clock(scene.time, 2);
        widgets::hint(
            ui,
            match (past_tick.is_exact, past_tick.had_turn) {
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
        let inputs = Vec::from_iter(inputs.map(|(name, value)| {
            let named = recorded.case.value_name(None, name, *value);
            format!("{name}\u{a0}{}", named.unwrap_or(&words::value(*value)))
        }));
        ui.add(Label::new(RichText::new(inputs.join("  ·  ")).size(12.5).color(ACCENT)).wrap());

        let shown = match &past_tick.edited {
            Some(edited) => {
                let (was, would) = (choice(recorded), choice(edited));
                let (color, verdict) = match was == would {
                    true => (GOOD, format!("would also have chosen {was}")),
                    false => (WARNING, format!("would have chosen {would}, not {was}")),
                };
                let verdict = names.apply(&verdict);
                widgets::notice(ui, color, &format!("The edited brain {verdict}."));
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.shows_edited, false, "As it was");
                    ui.selectable_value(&mut self.shows_edited, true, "With the edited brain");
                });
                if self.shows_edited { edited } else { recorded }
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
fn present(ui: &mut Ui, live: &Live, decision: &Decision) -> Vec<Command> {
    if let Some(mismatch) = live.state.mismatches.get(decision.brain.name()) {
        widgets::notice(
            ui,
            BAD,
            &format!("The world goes on with the brain as it was, since {mismatch}."),
        );
    }
    let mut commands = Vec::new();
    let is_measured = |name: &str| {
        decision
            .brain
            .input(name)
            .is_some_and(|it| it.is_measured())
    };
    for (name, value) in decision.case.inputs.iter().filter(|it| !is_measured(&it.0)) {
        let Ok(axis) = Axis::named(name, &decision.brain, &decision.case) else {
            continue;
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let changed = slider(ui, name, &axis, *value, None, 26.0);
            commands.extend(changed.map(|value| Command::Set(decision.agent, name.clone(), value)));
            if live.state.pinned.contains(name)
                && widgets::icon_button(ui, Icon::Cross, &format!("Let go of {name}")).clicked()
            {
                commands.push(Command::Release(decision.agent, name.clone()));
            }
        });
        ui.add_space(-3.0);
    }
    if !live.state.pinned.is_empty() {
        let names = live.state.pinned.join(", ");
        widgets::notice(
            ui,
            ACCENT,
            &format!("You are holding {names} still. The cross lets go."),
        );
    }
    ui.add_space(4.0);
    commands
}

fn choice(decision: &Decision) -> String {
    let mut options = decision.explanation.options.iter();
    let chosen = options.find(|option| decision.explanation.is_chosen(option));
    chosen.map_or("nothing".into(), |option| option.title())
}
