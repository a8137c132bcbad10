//! The targets of one kind, as one agent knows them.

use super::Targets;
use super::kind::{KindStore, TargetData, UNLIMITED};
use super::search::{Query, length};
use super::shortlist::Shortlist;
use crate::choose::{Search, TargetRef};
use crate::crowd::agents::{Address, Agents, RunTarget};
use crate::ids::Kind;
use crate::lanes::{BLOCK, Simd};

pub(crate) struct KnownTargets<'a> {
    agents: &'a Agents,
    targets: &'a Targets,
    kind: Kind,
    store: &'a KindStore,
    agent: u64,
    position: [f32; 3],
    /// In the agent's brain.
    capacity: u32,
    /// The link of its running option, if that is to a target of this kind.
    own_link: Option<RunTarget>,
}

impl<'a> KnownTargets<'a> {
    #[inline(always)]
    pub fn new(agents: &'a Agents, targets: &'a Targets, address: Address, kind: Kind) -> Self {
        let (table, row) = agents.at(address);
        let capacity = table
            .binding
            .kind_places
            .get(kind)
            .and_then(|place| table.binding.kinds[place].capacity);
        let action = table.binding.actions.get(usize::from(table.actions[row]));
        let runs_on_kind = action.is_some_and(|action| action.label.kind == Some(kind));
        Self {
            agents,
            targets,
            kind,
            store: &targets[kind],
            agent: table.records[row].id,
            position: table.positions.get(row),
            capacity: capacity.map_or(UNLIMITED, |capacity| capacity.min(UNLIMITED)),
            own_link: runs_on_kind.then(|| table.links.get(row)),
        }
    }

    /// The slot of a target that the agent knows.
    pub fn find(&self, id: u64) -> Option<u32> {
        self.store
            .slot(id)
            .filter(|&slot| self.data(slot).is_some())
    }

    /// What the agent knows of a slot, and the place of its goal there.
    #[inline(always)]
    pub fn data(&self, slot: u32) -> Option<(TargetData, u32)> {
        self.data_given(slot, self.store.goals.place(self.agent, slot))
    }

    /// The target of the running option, known or not.
    #[inline(always)]
    pub fn running_target(&self) -> TargetRef {
        let Some(RunTarget { slot, .. }) = self.own_link else {
            return TargetRef::NOTHING;
        };
        match self.data(slot) {
            Some((data, goal)) => self.see(slot, data, goal),
            None => TargetRef {
                id: self.store.slots[slot].id,
                distance: f32::NAN,
                slot,
                goal: TargetRef::ABSENT,
            },
        }
    }

    #[inline(always)]
    pub fn has_room(&self, slot: u32) -> bool {
        self.data(slot)
            .is_some_and(|(data, _)| self.has_room_given(slot, data))
    }

    pub fn nearby(&self, simd: Simd, search: Search, found: &mut Vec<TargetRef>) {
        let store = self.store;
        let mut shortlist = Shortlist::new(found, search);
        let mut consider = |slot, goal| {
            if let Some((data, goal)) = self.data_given(slot, goal)
                && (!search.needs_room || self.has_room_given(slot, data))
            {
                shortlist.offer(self.see(slot, data, goal));
            }
        };
        let mut goals = 0;
        for goal in store.goals.places(self.agent) {
            goals += 1;
            consider(store.goals.at(goal).0, Some(goal));
        }
        let has_goal_on = |slot| goals > 0 && store.goals.place(self.agent, slot).is_some();

        // The index knows only how full a target is for a newcomer, and the agent may be one of those who fill it.
        let capacity = if search.needs_room {
            self.capacity
        } else {
            u32::MAX
        };
        let further = self
            .targets
            .further_links
            .of(self.agent)
            .filter(|((kind, _), _)| *kind == self.kind);
        for slot in further
            .map(|((_, slot), _)| slot)
            .chain(self.own_link.map(|own| own.slot))
        {
            if !has_goal_on(slot) && store.slots[slot].need() > capacity {
                consider(slot, None);
            }
        }

        let skip = |id, slot| self.is_self(id) || has_goal_on(slot);
        let most_skipped = goals + usize::from(store.of_agents);
        for (tree, from) in [(&store.placeless, [0.0; 3]), (&store.placed, self.position)] {
            if !tree.is_empty() {
                simd.run(
                    BLOCK,
                    Query {
                        tree,
                        from,
                        capacity,
                        shortlist: &mut shortlist,
                        skip: &skip,
                        most_skipped,
                    },
                );
            }
        }
        simd.run(shortlist.len(), shortlist);
    }

    /// The agent's link to a slot, if it has one.
    #[inline]
    pub fn link_to(&self, slot: u32) -> Option<u32> {
        let own = self
            .own_link
            .filter(|own| own.slot == slot)
            .map(|own| own.link);
        own.or_else(|| {
            self.targets
                .further_links
                .get(self.agent, (self.kind, slot))
        })
    }

    #[inline(always)]
    fn data_given(&self, slot: u32, goal: Option<u32>) -> Option<(TargetData, u32)> {
        let target = &self.store.slots[slot];
        match goal {
            _ if self.is_self(target.id) => None,
            Some(place) => {
                let (_, goal) = self.store.goals.at(place);
                (!goal.set_aside).then(|| (goal.data.over(target.shared), place))
            }
            None => Some((target.shared?, TargetRef::ABSENT)),
        }
    }

    #[inline(always)]
    fn has_room_given(&self, slot: u32, data: TargetData) -> bool {
        let mine = self
            .link_to(slot)
            .is_some_and(|link| self.store.links[link].claims());
        self.store.slots[slot].claims - u32::from(mine) < data.capacity.unwrap_or(self.capacity)
    }

    #[inline(always)]
    fn see(&self, slot: u32, data: TargetData, goal: u32) -> TargetRef {
        let id = self.store.slots[slot].id;
        let position = self.store.position(data, || self.agents.position(id));
        let distance = position.map_or(0.0, |position| {
            length([
                position[0] - self.position[0],
                position[1] - self.position[1],
                position[2] - self.position[2],
            ])
        });
        TargetRef {
            id,
            distance,
            slot,
            goal,
        }
    }

    #[inline]
    fn is_self(&self, id: u64) -> bool {
        self.store.of_agents && id == self.agent
    }
}
