//! A crowd at one moment, copied out so that it can be drawn while the crowd goes on.

mod decision;
mod names;
mod options;

pub use decision::{Decision, values_mut};
pub use names::TargetNames;
pub use options::best_options;

use decision::Sensor;

use appetite::{AgentId, AgentView, Crowd};
use appetite_sandbox::{Cone, Pose, Shape};
use egui::{Pos2, Rect};
use std::collections::HashMap;
use std::time::Duration;

const MOST_MARKERS: usize = 20_000;
/// With more agents in view than this, their scores would cover the map.
const MOST_SCORED: usize = 60;

/// What the user is looking at.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub agent: Option<AgentId>,
    /// The part of the map that is in view, in metres. `None` for all of it.
    pub area: Option<Rect>,
}

#[derive(Default)]
pub struct Scene {
    pub time: Duration,
    pub shapes: Vec<Shape>,
    /// Sorted by agent id.
    pub markers: Vec<Marker>,
    /// How many agents there are, drawn or not.
    pub agents: usize,
    /// The actions of all the brains. Markers refer to them by index.
    pub actions: Vec<String>,
}

pub struct Marker {
    pub agent: AgentId,
    pub at: Pos2,
    pub team: Option<usize>,
    pub action: Option<usize>,
    pub target: Option<Pos2>,
    pub cone: Option<Cone>,
    /// The best score of each action, in file order. Empty if too many agents are in view.
    pub scores: Vec<Score>,
}

pub struct Score {
    pub action: usize,
    pub score: f32,
    pub is_blocked: bool,
}

impl Scene {
    pub fn of(
        crowd: &Crowd,
        time: Duration,
        selection: &Selection,
        sensor: Sensor,
        team: &dyn Fn(AgentId) -> Option<usize>,
    ) -> Self {
        let mut actions = Vec::new();
        let mut indices = HashMap::new();
        for action in crowd.brains().flat_map(|brain| brain.actions()) {
            indices.entry(action.name()).or_insert_with(|| {
                actions.push(action.name().to_owned());
                actions.len() - 1
            });
        }
        let marker = |agent: AgentView| {
            let pose = Pose::of(agent, crowd, team(agent.id()));
            Marker {
                agent: agent.id(),
                at: pose.at.into(),
                team: pose.team,
                action: pose
                    .action
                    .and_then(|action| indices.get(crowd.name(action)).copied()),
                target: pose.target.map(Pos2::from),
                cone: pose.cone,
                scores: Vec::new(),
            }
        };
        let mut markers = Vec::from_iter(crowd.agents().take(MOST_MARKERS).map(marker));
        markers.sort_unstable_by_key(|marker| marker.agent);
        if markers.iter().all(|marker| marker.at == Pos2::ZERO) {
            arrange_in_rows(&mut markers);
        }

        let is_in_view =
            |marker: &Marker| selection.area.is_none_or(|area| area.contains(marker.at));
        let are_few = markers.iter().filter(|marker| is_in_view(marker)).count() <= MOST_SCORED;
        for marker in &mut markers {
            if (are_few && is_in_view(marker) || Some(marker.agent) == selection.agent)
                && let Ok(agent) = crowd.agent(marker.agent)
            {
                let explanation =
                    agent.explain_with(|sense| sensor(sense).unwrap_or(sense.last_set()));
                marker.scores = Vec::from_iter(best_options(&explanation).map(|best| Score {
                    action: indices[&*best.action],
                    score: best.score.unwrap_or(0.0),
                    is_blocked: best.blocked.is_some(),
                }));
                // The bars keep their places as the scores change.
                marker.scores.sort_by_key(|score| score.action);
            }
        }
        Self {
            time,
            shapes: Vec::new(),
            markers,
            agents: crowd.agent_count(),
            actions,
        }
    }

    /// The name of the action that a marker's agent runs.
    pub fn doing(&self, marker: Option<&Marker>) -> &str {
        let action = marker.and_then(|marker| marker.action);
        action.map_or("nothing", |action| &self.actions[action])
    }

    pub fn marker(&self, agent: AgentId) -> Option<&Marker> {
        let index = self
            .markers
            .binary_search_by_key(&agent, |marker| marker.agent);
        index.ok().map(|index| &self.markers[index])
    }
}

/// Agents that have no positions stand in rows.
fn arrange_in_rows(markers: &mut [Marker]) {
    let columns = (markers.len() as f32).sqrt().ceil() as usize;
    for (index, marker) in markers.iter_mut().enumerate() {
        marker.at = Pos2::new(
            (index % columns) as f32 * 4.0,
            (index / columns) as f32 * -4.0,
        );
        (marker.target, marker.cone) = (None, None);
    }
}
