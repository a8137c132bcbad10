//! The World and Timeline views: a run, and beside it the agent that is selected.

use super::agent::AgentPanel;
use super::map::{self, MapView};
use super::playback;
use super::request::Shared;
use super::theme::{GROUND, center, panel};
use super::timeline::Timeline;
use crate::session::Session;
use egui::{Frame, Margin, Panel, Ui};

#[derive(Default)]
pub struct RunView {
    map: MapView,
    timeline: Timeline,
    agent: AgentPanel,
    /// The brain of the agent that was selected on the last frame.
    brain: Option<String>,
}

impl RunView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        session: &mut Session,
        has_timeline: bool,
    ) {
        let width = (ui.available_width() * 0.34).clamp(310.0, 420.0);
        Panel::right("agent")
            .resizable(false)
            .exact_size(width)
            .frame(panel())
            .show(ui, |ui| {
                self.agent.show(ui, shared, session);
            });
        let bar = Frame::new()
            .fill(GROUND)
            .inner_margin(Margin::symmetric(12, 8));
        Panel::top("transport")
            .frame(bar)
            .show_separator_line(false)
            .show(ui, |ui| playback::show(ui, session));
        let Some(run) = &mut session.run else {
            return;
        };
        let mut clicked = None;
        if has_timeline {
            let height = ui.available_height();
            let lanes = Panel::bottom("timeline")
                .resizable(true)
                .default_size(height * 0.55)
                .size_range(160.0..=(height - 70.0).max(160.0));
            lanes.frame(panel()).show(ui, |ui| {
                clicked = self.timeline.show(ui, run, shared.palette)
            });
        }
        if let Some((scene, _)) = run.scene() {
            Panel::bottom("legend")
                .frame(bar)
                .show_separator_line(false)
                .show(ui, |ui| {
                    let heat_map = run.decision().and_then(|it| it.heat_map.as_ref());
                    map::legend(ui, scene, heat_map, shared.palette)
                });
        }
        center(0).show(ui, |ui| {
            clicked = self.map.show(ui, run, shared.palette).or(clicked);
        });
        if clicked.is_some() {
            run.selection.agent = clicked;
            ui.ctx().request_repaint();
        }

        // Selecting an agent that has another brain turns the inspector to that brain.
        if let Some(brain) = run
            .decision()
            .map(|decision| decision.brain.name().to_owned())
            && self
                .brain
                .replace(brain.clone())
                .is_some_and(|old| old != brain)
        {
            session.draft = session.draft_for(&brain).or(session.draft);
        }
    }
}
