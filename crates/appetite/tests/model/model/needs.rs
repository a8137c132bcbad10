//! Finding an option its partner and its needs.

use std::collections::BTreeMap;

use super::Key;
use super::choose::Winner;
use super::score::Candidate;
use super::targets::Claims;
use crate::brain::{Name, Need};
use crate::expr::{Term, holds};
use crate::script::Id;

/// How many more than its `count` a need may ask.
const SPARE_INVITATIONS: usize = 16;

/// The targets that a run holds, by the labels of its needs.
pub type Picks = BTreeMap<Name, Vec<Key>>;

/// What an option would take if it started now.
#[derive(Clone, Default)]
pub struct Plan {
    pub picks: Picks,
    pub guests: BTreeMap<Id, Winner>,
}

impl Plan {
    pub fn picked(&self) -> impl Iterator<Item = Key> {
        self.picks.values().flatten().copied()
    }
}

impl Candidate<'_> {
    /// None if its partner or its needs cannot be had.
    pub fn plan(&self) -> Option<Plan> {
        let mut plan = Plan::default();
        if let Some(action) = self.action.partner {
            let (_, guest) = self.target?;
            let start = self.invite(guest, action, None, &plan)?;
            plan.guests.insert(guest, start);
        }
        for need in &self.action.needs {
            self.fill(need, &mut plan)?;
        }
        Some(plan)
    }

    fn fill(&self, need: &Need, plan: &mut Plan) -> Option<()> {
        let mut found = 0;
        let mut asked = 0;
        for key in self.line_for(need) {
            if !self.would_pick(need, key, plan) {
                continue;
            }
            if let Some(action) = need.action {
                if asked == need.count + SPARE_INVITATIONS {
                    return None;
                }
                asked += 1;
                let Some(start) = self.invite(key.1, action, Some(need), plan) else {
                    continue;
                };
                plan.guests.insert(key.1, start);
            }
            plan.picks.entry(need.label).or_default().push(key);
            found += 1;
            if found == need.count {
                return Some(());
            }
        }
        None
    }

    /// The targets that a need goes through: those ordered to join, then all within its reach.
    fn line_for(&self, need: &Need) -> Vec<Key> {
        let Candidate { world, agent, .. } = *self;
        let target = self
            .target
            .filter(|_| !need.from_agent && !self.is_target_gone());
        let from = target.and_then(|key| world.position(agent, key));
        let known = world.known(agent, need.kind, from.unwrap_or(agent.position), None);
        let (ordered, mut others): (Vec<_>, Vec<_>) =
            (known.into_iter()).partition(|(_, key)| self.order_to_join(key.1, need).is_some());
        if let Some(within) = need.within.or(agent.brain.kinds[need.kind].within) {
            others.retain(|(distance, _)| *distance <= within);
        }
        ordered
            .into_iter()
            .chain(others)
            .map(|(_, key)| key)
            .collect()
    }

    fn would_pick(&self, need: &Need, key: Key, plan: &Plan) -> bool {
        let Candidate { world, agent, .. } = *self;
        let read = |term| match term {
            Term::Pick(_, name) => {
                (self.standing).note(world, agent, Term::Field(name), Some(key));
                self.read_at(Some(key), Term::Field(name))
            }
            _ => self.read(term),
        };
        need.when
            .as_ref()
            .is_none_or(|when| holds(when.value(&read)))
            && world.has_room(agent, key, &self.claims_on(key, plan))
            && !agent.bars.is_on_pick(self.action.name, key, agent.clock)
            && self.target != Some(key)
            && !plan.picked().any(|pick| pick == key)
    }

    /// The claims on one target, with those that the leader and its guests so far would add.
    pub fn claims_on(&self, key: Key, plan: &Plan) -> Claims {
        let mut claims = self.standing.claims.only(key);
        claims.add(self.agent.id, plan.picked().chain(self.claim()));
        for (guest, start) in &plan.guests {
            claims.add(*guest, start.claim);
        }
        claims
    }
}
