//! What a save holds, in the order in which it is written. `docs/reference/save-format.md` describes the same.
//!
//! Released saves must open for ever, so the fields that serde sees here never change: they are
//! format 1, and the first part of format 2. Any later field is skipped, and has one of the
//! [sections](super::sections) to itself.

use crate::event::Reason;
use crate::time::Nanos;
use serde::{Deserialize, Serialize};

/// Lists are sorted by name or id unless they say otherwise, so that equal crowds give equal bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub seed: u64,
    pub time: Nanos,
    pub ticks: u64,
    pub ticket_floor: u64,
    /// Every input that a brain has had, with its value if one has had it as shared.
    pub inputs: Vec<(String, Option<f32>)>,
    /// Every switch that a brain has had.
    pub switches: Vec<String>,
    /// The kinds whose ids are agents' ids.
    pub agent_kinds: Vec<String>,
    /// The brains that have agents.
    pub brains: Vec<SavedBrain>,
    /// The kinds that have targets or goals.
    pub kinds: Vec<SavedKind>,
    /// Every action that a brain has had, and that none of [`Self::brains`] has.
    #[serde(skip)]
    pub other_actions: Vec<String>,
    /// The inputs that the game has ever set for an agent.
    #[serde(skip)]
    pub ever_set: Vec<String>,
    #[serde(skip)]
    pub ever_set_shared: Vec<String>,
    /// Agents that were given `wake` took all the turns of the last tick, while others were due.
    #[serde(skip)]
    pub others_starved: bool,
    /// By their lowest members.
    #[serde(skip)]
    pub parties: Vec<SavedParty>,
    /// The names that the numbers of an input, or of a kind's field, stand for.
    #[serde(skip)]
    pub value_lists: Vec<SavedValues>,
    /// The kinds whose ids are points of a grid, and not the game's.
    #[serde(skip)]
    pub grid_kinds: Vec<String>,
}

impl Contents {
    pub fn agents(&self) -> impl Iterator<Item = &SavedAgent> {
        self.brains.iter().flat_map(|brain| &brain.agents)
    }

    pub fn agents_mut(&mut self) -> impl Iterator<Item = &mut SavedAgent> {
        self.brains.iter_mut().flat_map(|brain| &mut brain.agents)
    }

    /// Drops the other agents and their goals. The parties that they were in are abandoned.
    pub fn retain_agents(&mut self, is_kept: impl Fn(u64) -> bool) {
        for brain in &mut self.brains {
            brain.agents.retain(|agent| is_kept(agent.id));
        }
        self.brains.retain(|brain| !brain.agents.is_empty());
        for party in &mut self.parties {
            if party.members.extract_if(.., |id| !is_kept(*id)).count() > 0 {
                party.fate = Some(Reason::Abandoned as u8);
            }
        }
        self.parties.retain(|party| !party.members.is_empty());
        for kind in &mut self.kinds {
            kind.targets.retain(|it| it.goal_of.is_none_or(&is_kept));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SavedValues {
    /// `None` for an input.
    pub kind: Option<String>,
    pub variable: String,
    pub names: Vec<String>,
}

/// Enough of a brain to carry its agents over to a changed one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedBrain {
    pub name: String,
    pub fingerprint: u64,
    /// The inputs that are not shared, in file order.
    pub inputs: Vec<String>,
    /// In file order.
    pub actions: Vec<SavedAction>,
    /// In the crowd's own order, which is the order of their events.
    pub agents: Vec<SavedAgent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedAction {
    pub name: String,
    pub kind: Option<String>,
    pub steps: Vec<String>,
    pub remembers_use: bool,
    /// The first step that has `spends = true`.
    #[serde(skip)]
    pub spends_from: Option<u8>,
    /// It reads `since_target`.
    #[serde(skip)]
    pub remembers_targets: bool,
}

/// Times are on the agent's own clock, and actions are places in [`SavedBrain::actions`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedAgent {
    pub id: u64,
    pub ticket: u64,
    pub starts: u64,
    pub clock: Nanos,
    pub position: [f32; 3],
    pub paused: bool,
    pub awake: bool,
    pub urgent: bool,
    /// The tick that found it due, if it is waiting for its turn. Otherwise 0.
    pub found_due: u64,
    /// A value for each of [`SavedBrain::inputs`].
    pub inputs: Vec<f32>,
    pub other_inputs: Vec<(String, f32)>,
    pub switches: Vec<(String, bool)>,
    pub last_uses: Vec<(u16, Nanos)>,
    pub bars: Vec<SavedBar>,
    pub run: Option<SavedRun>,
    /// The last uses of actions that its brain lacks.
    #[serde(skip)]
    pub other_uses: Vec<(String, Nanos)>,
    #[serde(skip)]
    pub imposed_bars: Vec<SavedImposed>,
    /// For an action with a target: its failures since it was last done.
    #[serde(skip)]
    pub streaks: Vec<(u16, u32)>,
    /// The agent's switches that `withdraw` turned off.
    #[serde(skip)]
    pub withdrawn: Vec<String>,
    /// The length that was worked out at the last use of each action whose `cooldown` was an expression.
    #[serde(skip)]
    pub cooldowns: Vec<(String, Nanos)>,
    /// First to last.
    #[serde(skip)]
    pub orders: Vec<SavedOrder>,
    /// By action, and then the oldest first.
    #[serde(skip)]
    pub visits: Vec<SavedVisit>,
    /// It has a length of 1.
    #[serde(skip)]
    pub facing: Option<[f32; 3]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedOrder {
    pub action: String,
    /// A kind and an id.
    pub target: Option<(String, u64)>,
    pub priority: Option<f32>,
}

/// The last use of an action on one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedVisit {
    pub action: String,
    pub kind: String,
    pub id: u64,
    pub time: Nanos,
}

/// Reasons are places in the list of them, which only grows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedParty {
    pub members: Vec<u64>,
    pub leader: u64,
    pub fate: Option<u8>,
}

/// What jobs add to a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedJob {
    pub step_end: Option<Nanos>,
    pub step_deadline: Option<Nanos>,
    /// The length that was worked out from an expression.
    pub timeout: Option<Nanos>,
    /// The length that the action's expression gives now, in case the run cannot go on.
    pub cooldown: Option<Nanos>,
    pub order_priority: Option<f32>,
    pub exit: Option<SavedExit>,
    /// In file order.
    pub needs: Vec<SavedNeed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedExit {
    pub name: String,
    pub reason: u8,
    /// The run failed, or only changes target.
    pub is_fruitless: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedNeed {
    pub label: String,
    pub kind: String,
    /// In the order in which they were picked.
    pub picks: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SavedBar {
    pub action: u16,
    /// 0 if the action takes none.
    pub target: u64,
    pub until: Nanos,
    pub length: Nanos,
    #[serde(skip)]
    pub tried: Nanos,
    /// The failures before the last one.
    #[serde(skip)]
    pub earlier_failures: u32,
    /// Only for a bar on a pick.
    #[serde(skip)]
    pub kind: Option<String>,
}

/// A bar that the game set, or a rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SavedImposed {
    pub action: u16,
    /// `None` for the whole action.
    pub target: Option<u64>,
    pub until: Nanos,
    pub failures: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRun {
    pub action: u16,
    /// 0 if the action takes none.
    pub target: u64,
    pub step: u8,
    pub started: Nanos,
    pub luck: f32,
    pub failing_since: Option<Nanos>,
    pub locked: bool,
    pub ordered: bool,
    /// The kind and id of each place that was taken by the `claim` command.
    pub claims: Vec<(String, u64)>,
    /// The priority that the run started with.
    #[serde(skip)]
    pub priority: f32,
    /// How long after its start the current step began.
    #[serde(skip)]
    pub step_offset: Nanos,
    #[serde(skip)]
    pub job: SavedJob,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedKind {
    pub name: String,
    /// The fields that any target or goal was given.
    pub fields: Vec<String>,
    /// The shared targets, then each agent's goals.
    pub targets: Vec<SavedTarget>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedTarget {
    pub goal_of: Option<u64>,
    pub id: u64,
    pub position: Option<[f32; 3]>,
    pub capacity: Option<u32>,
    /// A value for each of [`SavedKind::fields`].
    pub fields: Vec<Option<f32>>,
    /// A goal whose shared target has been removed since the last tick.
    #[serde(skip)]
    pub set_aside: bool,
    /// Only for a goal that has begun to age.
    #[serde(skip)]
    pub memory: Option<SavedMemory>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedMemory {
    pub awareness: f32,
    pub age: Nanos,
    /// The time since it was last looked at, or else made.
    pub unobserved: Nanos,
    pub seen: bool,
}
