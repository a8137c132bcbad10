//! The crowd, by entities.

use crate::brains::Brains;
use crate::delivering::QueuedEvent;
use crate::goals::Goals;
use crate::grids::Grids;
use crate::run::{Run, StepViews};
use crate::spelling::Spelling;
use appetite::{
    AgentView, BrainId, Crowd, Error, Kind, Outcome, Save, SaveError, TickReport, Unbar,
};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// The crowd of all agents: for commands, questions and saves.
///
/// An agent takes commands once its brain has loaded, and not while its entity is disabled. Their events reach observers in the plugin's next set.
///
/// ```
/// # use {bevy_appetite::prelude::*, bevy_ecs::prelude::*};
/// fn sound_the_alarm(mut appetite: ResMut<Appetite>, busy: Query<Entity, With<Running>>) -> Result {
///     for agent in &busy {
///         println!("{}", appetite.agent(agent)?.explain().summary);
///         appetite.order(agent, "flee", None)?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Resource, Default)]
pub struct Appetite {
    /// The most agents that think in one tick. The others wait their turn.
    pub budget: Option<usize>,
    pub(crate) crowd: Crowd,
    pub(crate) report: TickReport,
    pub(crate) brains: Brains,
    pub(crate) steps: HashMap<BrainId, StepViews>,
    /// Agents whose brains are not ready.
    pub(crate) waiting: Vec<Entity>,
    /// Set when the brains or the whole crowd have changed, so that unchanged components are read too.
    pub(crate) must_reread: bool,
    /// The kind and id of each target that the last load mentioned, until they have been matched with entities.
    pub(crate) loaded_targets: Option<BTreeSet<(String, u64)>>,
    /// The kind under which each target is in the crowd.
    pub(crate) target_kinds: EntityHashMap<String>,
    pub(crate) goals: Goals,
    pub(crate) grids: Grids,
    /// The kinds that any brain has given `forget` or `sight`, by name.
    pub(crate) remembered: BTreeMap<String, Kind>,
    pub(crate) is_2d: bool,
    /// The agents whose brains use their facing.
    pub(crate) facing_agents: BTreeSet<Entity>,
    pub(crate) unused_ids: UnusedIds,
    /// The exit steps that wait for a system to finish them.
    pub(crate) untimed_exits: Vec<Run>,
    /// What each agent was last known to be doing. The entry outlasts an end, since a start usually follows.
    pub(crate) runs: EntityHashMap<Option<Run>>,
    pub(crate) events: Vec<QueuedEvent>,
    pub(crate) is_delivering: bool,
    pub(crate) spelling: Spelling,
    logged: BTreeSet<String>,
}

/// Gives ids to what has no entity.
#[derive(Default)]
pub(crate) struct UnusedIds(u32);

impl UnusedIds {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(1);
        // No entity has 0 for its lower half.
        u64::from(self.0) << 32
    }
}

/// Commands
impl Appetite {
    /// Starts an action, whatever blocks it, in place of all other orders. The agent makes no choices until it ends.
    pub fn order(
        &mut self,
        agent: Entity,
        action: &str,
        target: Option<Entity>,
    ) -> Result<(), Error> {
        let target = self.target_of_action(agent, action, target)?;
        self.command(|crowd| crowd.order(agent.to_bits(), action, target))
    }

    /// Ends the running action, which may well be chosen again.
    pub fn cancel(&mut self, agent: Entity) -> Result<(), Error> {
        self.command(|crowd| crowd.cancel(agent.to_bits()))
    }

    /// Finishes a step from any system, as when an animation ends. Returns `false` if the agent has moved on.
    pub fn finish(&mut self, run: &Run, outcome: Outcome) -> bool {
        self.command(|crowd| crowd.finish(run.in_crowd.ticket(), outcome))
    }

    /// Takes a place on a further target until the running action ends.
    pub fn claim(&mut self, agent: Entity, kind: &str, target: Entity) -> Result<(), Error> {
        let target = self.target_id(kind, target)?;
        self.crowd.claim(agent.to_bits(), kind, target)
    }

    /// Keeps the running action from being interrupted, or stops doing so.
    pub fn lock(&mut self, agent: Entity, on: bool) -> Result<(), Error> {
        self.crowd.lock(agent.to_bits(), on)
    }

    /// Stops or restarts an agent's clock and turns. The agent keeps its [`Running`](crate::Running).
    pub fn pause(&mut self, agent: Entity, on: bool) -> Result<(), Error> {
        self.crowd.pause(agent.to_bits(), on)
    }

    /// Has an agent think in the next tick.
    pub fn wake(&mut self, agent: Entity) -> Result<(), Error> {
        self.crowd.wake(agent.to_bits())
    }

    /// Switches an action or a group, for one agent.
    pub fn enable(&mut self, agent: Entity, switch: &str, on: bool) -> Result<(), Error> {
        self.crowd.enable(agent.to_bits(), switch, on)
    }

    /// Keeps an agent from starting an option for a while, or with no target the whole action. A running action goes on.
    pub fn bar(
        &mut self,
        agent: Entity,
        action: &str,
        target: Option<Entity>,
        length: Duration,
    ) -> Result<(), Error> {
        let target = self.target_of_action(agent, action, target)?;
        self.crowd.bar(agent.to_bits(), action, target, length)
    }

    /// Lifts bars and forgets the failures behind them: of one agent or all, on one target, a kind or everything.
    pub fn unbar(
        &mut self,
        agent: Option<Entity>,
        on: Option<(&str, Option<Entity>)>,
    ) -> Result<(), Error> {
        let bars = match on {
            None => Unbar::all(),
            Some((kind, None)) => Unbar::kind(self.crowd.handle(kind)?),
            Some((kind, Some(target))) => Unbar::target(self.crowd.handle(kind)?, target.to_bits()),
        };
        self.crowd
            .unbar(agent.map_or(bars, |agent| bars.of(agent.to_bits())))
    }

    /// Forgets an agent's last use of an action, and wakes the agent.
    pub fn reset_cooldown(&mut self, agent: Entity, action: &str) -> Result<(), Error> {
        self.crowd.reset_cooldown(agent.to_bits(), action)
    }

    /// Any other command, such as to record or to set the seed. An entity's id is [`Entity::to_bits`].
    ///
    /// Leave spawning, ticking and taking events to the plugin.
    pub fn command<T>(&mut self, work: impl FnOnce(&mut Crowd) -> T) -> T {
        let result = work(&mut self.crowd);
        self.collect();
        result
    }

    pub(crate) fn log_once(&mut self, message: String) {
        if !self.logged.contains(&message) {
            tracing::error!("{message}");
            self.logged.insert(message);
        }
    }

    pub(crate) fn warn_once(&mut self, message: &str) {
        if !self.logged.contains(message) {
            tracing::warn!("{message}");
            self.logged.insert(message.into());
        }
    }

    /// In 2D, z is only the order of drawing.
    pub(crate) fn flatten(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        [x, y, if self.is_2d { 0.0 } else { z }]
    }
}

/// Questions
impl Appetite {
    /// For questions about one agent, such as [`explain`](AgentView::explain).
    pub fn agent(&self, agent: Entity) -> Result<AgentView<'_>, Error> {
        self.crowd.agent(agent.to_bits())
    }

    /// The agents that have claimed a target.
    pub fn claimants(&self, kind: &str, target: Entity) -> Result<Vec<Entity>, Error> {
        let agents = self.crowd.claimants(kind, target.to_bits())?.into_iter();
        Ok(agents
            .filter_map(|agent| Entity::try_from_bits(agent.get()))
            .collect())
    }

    /// Up to `count` targets of a kind that have room for an agent, nearest first, each with its distance.
    pub fn nearest(
        &self,
        agent: Entity,
        kind: &str,
        count: usize,
    ) -> Result<Vec<(Entity, f32)>, Error> {
        let kind: Kind = self.crowd.handle(kind)?;
        let targets = self.agent(agent)?.nearest(kind, count)?.into_iter();
        Ok(targets
            .filter_map(|(id, distance)| Some((self.grids.entity(Some(kind), Some(id))?, distance)))
            .collect())
    }

    /// An agent's goals of a kind, and its [memories](Self::memories) that have an entity.
    pub fn goals(&self, agent: Entity, kind: &str) -> Result<Vec<Entity>, Error> {
        let kind: Kind = self.crowd.handle(kind)?;
        Ok(self.grids.entities(kind, self.agent(agent)?.goals(kind)?))
    }

    /// All the targets of a kind that an agent knows, full ones too. With no agent, the shared targets.
    pub fn targets(&self, agent: Option<Entity>, kind: &str) -> Result<Vec<Entity>, Error> {
        let kind: Kind = self.crowd.handle(kind)?;
        let ids = match agent {
            Some(agent) => self.agent(agent)?.targets(kind)?,
            None => self.crowd.targets(kind)?,
        };
        Ok(self.grids.entities(kind, ids))
    }

    /// What the last tick did.
    pub fn last_tick(&self) -> TickReport {
        self.report
    }

    /// For any other question. An entity's id is [`Entity::to_bits`].
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }
}

/// Saving
impl Appetite {
    /// What every agent is doing and remembers. Your components are yours to save.
    pub fn save(&self) -> Save {
        self.crowd.save()
    }

    /// Goes back to a save, once the entities are there and their brains have loaded.
    ///
    /// `new_entity` gives today's entity for a saved one. A saved agent or target that has no entity, or a disabled one, is dropped, though memories of it stay,
    /// and an agent that the save lacks starts afresh. Running actions end, and the saved ones start again.
    pub fn load(
        &mut self,
        save: Save,
        mut new_entity: impl FnMut(Entity) -> Option<Entity>,
    ) -> Result<(), SaveError> {
        let mut ids = HashMap::<u64, u64>::new();
        let mut targets = BTreeSet::new();
        let mut unused_ids = UnusedIds::default();
        let mut new_id = |old: u64| {
            *ids.entry(old).or_insert_with(|| {
                Entity::try_from_bits(old)
                    .and_then(&mut new_entity)
                    .map_or_else(|| unused_ids.next(), Entity::to_bits)
            })
        };
        let save = save
            .remap_agents(|old| new_id(old.get()).into())?
            .remap_targets(|kind, old| {
                targets.insert((kind.to_owned(), new_id(old.get())));
                new_id(old.get()).into()
            })?;
        self.crowd.load(&save)?;
        // A target in a kind with `agents` need not be an agent, as the player is not.
        let kinds = self.crowd.brains().flat_map(|brain| brain.kinds());
        for kind in kinds.filter(|kind| kind.is_agents()) {
            let ids = self.crowd.targets(kind.name()).unwrap_or_default();
            targets.extend(ids.into_iter().map(|id| (kind.name().into(), id.get())));
        }
        self.unused_ids = unused_ids;
        self.goals = Goals::default();
        self.collect();
        self.loaded_targets = Some(targets);
        self.must_reread = true;
        Ok(())
    }
}
