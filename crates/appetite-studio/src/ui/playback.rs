//! Play, pause, step and speed; and a world's seed and size.

use super::theme::{BAD, WARNING};
use super::widgets::{self, Icon};
use super::words;
use crate::run::Run;
use crate::session::Session;
use egui::{Button, ComboBox, DragValue, RichText, Ui};

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 5.0, 20.0, 100.0];
const MOST_AGENTS: u64 = 10_000;

pub fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal_wrapped(|ui| {
        if let Some(run) = &mut session.run {
            controls(ui, run);
        }
        if session.has_world() && session.run.as_ref().is_some_and(|run| !run.shows_past()) {
            setup(ui, session);
        }
    });
    widgets::diagnostics(ui, session.failure.iter().take(4));
    if let Some(run) = &session.run {
        problems(ui, run);
    }
}

fn controls(ui: &mut Ui, run: &mut Run) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let (icon, name) = if run.is_playing {
        (Icon::Pause, "Pause")
    } else {
        (Icon::Play, "Play")
    };
    if widgets::icon_button(ui, icon, name).clicked() {
        run.toggle();
    }
    if run.shows_past() && widgets::icon_button(ui, Icon::StepBack, "Step back").clicked() {
        run.step_back();
    }
    if widgets::icon_button(ui, Icon::Step, "Step").clicked() {
        run.step();
    }
    let list = ComboBox::from_id_salt("speed")
        .selected_text(format!("{}×", run.speed))
        .width(62.0);
    let list = list.show_ui(ui, |ui| {
        for speed in SPEEDS {
            ui.selectable_value(&mut run.speed, speed, format!("{speed}×"));
        }
    });
    list.response
        .accessible_name("Speed")
        .on_hover_text("Speed");
    ui.add_space(4.0);
    let time = words::clock(run.time(), 2);
    widgets::name(
        &ui.label(RichText::new(&time).monospace().size(14.0)),
        format!("Time {time}"),
    );
    ui.add_space(4.0);
    if run.shows_past() {
        let follow = ui.add(Button::new("Follow").selected(run.cursor.is_none()));
        if follow
            .on_hover_text("Stay at the end, as the run grows")
            .clicked()
        {
            run.follow();
        }
    }
}

fn setup(ui: &mut Ui, session: &mut Session) {
    let Some(run) = &session.run else {
        return;
    };
    let mut agents = session
        .agents
        .unwrap_or(run.scene().map_or(0, |(scene, _)| scene.agents as u64));
    let seed = ui.add(
        DragValue::new(&mut session.seed)
            .prefix("seed ")
            .speed(0.1)
            .update_while_editing(false),
    );
    let seed = seed
        .accessible_name("Seed")
        .on_hover_text("The same seed gives the same run");
    let count = DragValue::new(&mut agents)
        .range(1..=MOST_AGENTS)
        .clamp_existing_to_range(false);
    let count = count
        .suffix(format!(" {}", run.title.agents))
        .update_while_editing(false);
    let count = ui
        .add(count)
        .accessible_name("Agents")
        .on_hover_text("How many agents there are");
    if count.changed() {
        session.agents = Some(agents);
    }
    let is_settled =
        |number: &egui::Response| number.drag_stopped() || number.changed() && !number.dragged();
    if ui.button("Restart").clicked() || is_settled(&seed) || is_settled(&count) {
        session.restart();
    }
}

fn problems(ui: &mut Ui, run: &Run) {
    let index = run.history.index.lock();
    let mut warnings = Vec::new();
    if let Some(live) = &run.live {
        if let Some(problem) = &live.problem {
            let text = format!("The world has stopped: {problem}. Restart it to go on.");
            widgets::notice(ui, BAD, &text);
        }
        warnings.extend(live.state.recording_error.iter().map(|error| {
            format!("The timeline has stopped, as its temporary file cannot be written: {error}.")
        }));
    } else if run.history.is_behind() {
        let share = index.read as f32 / run.history.recording.extent().end.max(1) as f32;
        let bar = egui::ProgressBar::new(share).text("Reading the recording");
        ui.add(bar.desired_height(16.0));
    } else if index.end.is_zero() && index.problem.is_none() {
        warnings.push("The recording has no tick yet. It will show as the game writes it.".into());
    }
    let problem = index.problem.as_ref().or(run.history.problem.as_ref());
    warnings.extend(problem.map(|problem| words::capitalized(problem)));
    if let Some(time) = index.diverges_at {
        let time = words::clock(time, 2);
        let cause = "it was edited, or made by another version of Appetite";
        warnings.push(format!(
            "From {time} on, the rerun parts from the recording: {cause}."
        ));
    }
    for warning in warnings {
        widgets::notice(ui, WARNING, &warning);
    }
}
