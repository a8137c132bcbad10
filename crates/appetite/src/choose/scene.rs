//! All that choosing needs to know of agents and their surroundings.

use super::fetched::Senses;
use super::needs::{Accepted, Invitation, Refusal};
use super::shortlists::{Shortlists, Tier};
use crate::expr::Percept;
use crate::lanes::{BLOCK, Bits, Row};
use crate::time::{self, Nanos};

/// In the place of the running action, for an agent that runs nothing.
pub(crate) const IDLE: u16 = u16::MAX;

/// A block of agents that share a brain: part of a crowd, or the one agent of `Brain::decide`.
///
/// Inputs, actions, kinds and fields are named by their places in that brain.
pub(crate) trait Scene {
    /// How many lanes are in use.
    fn count(&self) -> usize;
    /// The lanes whose agents take a turn. The others are only along for the ride.
    fn present(&self) -> Bits;
    fn agent(&self, lane: usize) -> u64;
    fn input(&self, lane: usize, input: usize) -> f32;
    /// A row for each input that is not shared. `spare` is there to gather them in.
    fn columns<'a>(&'a self, spare: &'a mut Vec<Row>) -> &'a [Row];
    /// The columns that the next scene is likely to have, to be fetched into the cache meanwhile.
    fn upcoming(&self) -> &[Row] {
        &[]
    }
    /// A number in 0..1 for the agent's next draw.
    fn dice(&self, lane: usize) -> f32;

    /// The place of each agent's running action.
    fn running(&self, actions: &mut [u16; BLOCK]);
    fn running_target(&self, lane: usize) -> TargetRef;
    fn progress(&self, lane: usize) -> Progress;

    /// Whether any luck may be other than 1.
    fn may_be_lucky(&self) -> bool;
    /// The agents that the game has locked, that are in an exit step, or that run an order with no priority.
    fn commanded(&self) -> Bits;
    /// The agents whose running option's `require` failed at their last choice.
    fn failing(&self) -> Bits;

    /// For each action, the agents for whom it is switched off.
    fn disabled(&self, lanes: &mut [Bits]);
    /// Whether a switch is on: that of the action's `group`-th group, or with `None` the action's own.
    fn is_on(&self, lane: usize, action: usize, group: Option<usize>) -> bool;
    /// The time since the last use, for an action that remembers it.
    fn since(&self, lane: usize, action: usize) -> Option<Nanos>;
    /// The length of the cooldown that followed that use.
    fn cooldown(&self, lane: usize, action: usize) -> Nanos;
    /// `None` once it is over.
    fn cooldown_left(&self, lane: usize, action: usize) -> Option<Nanos> {
        let since = self.since(lane, action)?;
        let length = self.cooldown(lane, action);
        (!time::is_over(length, since)).then_some(length - since)
    }
    /// The agents for whom an action's cooldown is not over.
    fn cooling(&self, action: usize) -> Bits;
    /// The agents for whom [`Scene::bar`] is worth asking.
    fn may_be_barred(&self) -> Bits;
    /// The bar on an action for one target, or with none on the whole action.
    fn bar(&self, lane: usize, action: usize, target: Option<u64>) -> Option<Wait>;

    /// Replaces `found` with the targets that the agent knows: nearest first, then by id.
    fn nearby(&self, lane: usize, search: Search, found: &mut Vec<TargetRef>);
    /// One field of each target, or NaN for one that is gone.
    fn fields(
        &self,
        lane: usize,
        targets: &[TargetRef],
        kind: usize,
        field: usize,
        values: &mut [f32],
    );

    /// Likewise.
    fn percepts(
        &self,
        lane: usize,
        targets: &[TargetRef],
        kind: usize,
        percept: Percept,
        values: &mut [f32],
    );

    /// A measured input: for these agents, and for those that it has been worked out for. NaN for the others.
    fn measure(&self, lanes: Bits, input: usize) -> Row;

    // What follows takes other agents or a past. The defaults are for an agent that has neither.

    fn exiting(&self) -> Bits {
        0
    }
    /// The agents for whom [`Scene::order`] is worth asking.
    fn with_orders(&self) -> Bits {
        0
    }
    /// The order that an agent is running, or else the first that waits.
    fn order(&self, _lane: usize) -> Option<OrderRef> {
        None
    }
    fn claimants(&self, _lane: usize, _kind: usize, _slot: u32) -> u32 {
        0
    }
    /// The time since an action's last use on one target.
    fn since_target(&self, _lane: usize, _action: usize, _target: u64) -> Option<Nanos> {
        None
    }
    fn is_pick_barred(&self, _lane: usize, _action: usize, _kind: usize, _target: u64) -> bool {
        false
    }
    /// Those of these agents for whom a search is sure to find nothing, from wherever it is made and however far.
    fn hopeless(&self, _lanes: Bits, _search: Search) -> Bits {
        0
    }

    /// Whether an action's partner and needs can be had, if that is given and takes no search.
    fn needs_met(&self, _action: usize) -> Option<bool> {
        None
    }
    fn is_in_party(&self, _lane: usize) -> bool {
        false
    }
    /// Adds those that a need's search would find at any distance, and whose first waiting order is to help with this target.
    fn ordered_guests(
        &self,
        _lane: usize,
        _need: (usize, usize),
        _target: TargetRef,
        _search: Search,
        _found: &mut Vec<TargetRef>,
    ) {
    }
    /// `None` where there is no guest to start anything.
    fn invite(
        &self,
        _lane: usize,
        _invitation: &Invitation,
        _senses: Option<&mut Senses>,
    ) -> Result<Option<Accepted>, Refusal> {
        Ok(None)
    }

    /// The scene's side of choosing together, which a scene of one agent has no use for.
    fn together(&self) -> Option<&dyn BlockScene> {
        None
    }
}

/// The targets of a whole block of agents at once.
pub(crate) trait BlockScene {
    /// Adds the targets of these agents, who all run this action.
    fn running_targets(&self, action: usize, lanes: Bits, targets: &mut Tier);
    /// Adds the target of a slot for each of these agents.
    fn targets(&self, kind: usize, lanes: Bits, slots: &[u32; BLOCK], targets: &mut Tier);

    /// Fills empty lists with what [`Scene::nearby`] would find for each agent, within its own reach. Gives those whose targets fit.
    fn nearby(
        &self,
        lanes: Bits,
        search: Search,
        within: &Row,
        around: Around,
        lists: &mut Shortlists,
    ) -> Bits;

    /// One field of each target, or NaN for one that is gone.
    fn fields(&self, targets: &Tier, kind: usize, field: usize, values: &mut Row);
    /// Likewise.
    fn percepts(&self, targets: &Tier, kind: usize, percept: Percept, values: &mut Row);

    fn target_id(&self, kind: usize, slot: u32) -> u64;
    /// Whether a search with no bound would find the target of this slot for every agent, and with the same fields.
    fn is_open_to_all(&self, search: Search, slot: u32) -> bool;
}

/// Where the agents of a block search from.
#[derive(Clone, Copy)]
pub(crate) enum Around<'a> {
    /// With the targets that they are running on.
    Agents(Option<&'a Tier>),
    /// Of this kind, where they have a position.
    Targets(usize, &'a Tier),
}

/// An agent's order, in its present brain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OrderRef {
    pub is_running: bool,
    pub priority: f32,
    /// `None` if the brain has none of that name.
    pub action: Option<usize>,
    /// The target of an order that waits, and is not to be dropped.
    pub to_start: Option<TargetRef>,
}

/// How far a running option has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub step: usize,
    pub elapsed: Nanos,
    pub luck: f32,
    /// The priority that the run started with.
    pub priority: f32,
    /// How long the action's `require` has been failing.
    pub failing_for: Nanos,
}

/// What is left of a bar or a cooldown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wait {
    pub left: Nanos,
    /// How many failures led to the wait: none for a cooldown, or for the game's bar.
    pub failures: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Search {
    pub kind: usize,
    /// Inclusive.
    pub within: f32,
    /// The most targets to find.
    pub limit: usize,
    /// This many of the nearest may come in any order.
    pub unordered: usize,
    pub needs_room: bool,
    /// A place among the brain's filters. Targets that fail it may be left out, but not that of the running option.
    pub filter: Option<usize>,
    /// Targets that are barred for this action may be left out likewise.
    pub bars_of: Option<usize>,
    /// A target to measure from, if it has a position, in place of the agent: its kind, id and slot.
    pub from: Option<(usize, u64, u32)>,
}

/// A target as one agent sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetRef {
    pub id: u64,
    /// NaN if the target is gone.
    pub distance: f32,
    /// Where the scene keeps the target, and the agent's goal on it. Most points of a grid are kept nowhere.
    pub slot: u32,
    pub goal: u32,
}

impl Search {
    /// For every target of a kind, however far.
    pub fn everywhere(kind: usize, needs_room: bool) -> Self {
        Self {
            kind,
            within: f32::INFINITY,
            limit: usize::MAX,
            unordered: usize::MAX,
            needs_room,
            filter: None,
            bars_of: None,
            from: None,
        }
    }
}

impl TargetRef {
    /// In the place of a slot or a goal that there is not.
    pub const ABSENT: u32 = u32::MAX;

    /// Stands for the target of an action that takes none. Its id wins every tie.
    pub const NOTHING: Self = Self {
        id: 0,
        distance: 0.0,
        slot: Self::ABSENT,
        goal: Self::ABSENT,
    };

    pub const GONE: Self = Self {
        distance: f32::NAN,
        ..Self::NOTHING
    };

    pub fn is_gone(&self) -> bool {
        self.distance.is_nan()
    }

    /// Sorts nearest first, then by id. The bits of a distance rise as it does.
    #[inline]
    pub fn order(&self) -> (u32, u64) {
        (self.distance.to_bits(), self.id)
    }
}
