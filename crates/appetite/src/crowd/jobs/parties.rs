//! Parties: a leader and its guests, whose runs end together.

use crate::event::Reason;
use crate::hash::Map;
use crate::store::{Lists, Slab, clone_in_place};

#[derive(Default)]
pub(crate) struct Parties {
    all: Slab<Party>,
    members: Lists<u32, u64, ()>,
    of_agent: Map<u64, u32>,
    /// The parties whose fate has changed since the last tick began.
    changed: Vec<u32>,
}
clone_in_place!(Parties {
    all,
    members,
    of_agent,
    changed
});

#[derive(Clone, Copy)]
pub(crate) struct Party {
    /// It stays named once it has left.
    pub leader: u64,
    /// What its members are to end as, once somebody has left.
    pub fate: Option<Reason>,
    /// The fate as it stood when the present tick began.
    pub fate_in_force: Option<Reason>,
}

impl Parties {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.of_agent.is_empty()
    }

    #[inline]
    pub fn of(&self, agent: u64) -> Option<&Party> {
        Some(&self.all[*self.of_agent.get(&agent)?])
    }

    /// The leader of a guest's party.
    pub fn leader_of(&self, agent: u64) -> Option<u64> {
        Some(self.of(agent)?.leader).filter(|&leader| leader != agent)
    }

    /// All who are left in an agent's party, in no order that a result may depend on.
    pub fn members_with(&self, agent: u64) -> impl Iterator<Item = u64> {
        let party = self.of_agent.get(&agent).into_iter();
        party.flat_map(|&party| self.members.of(party).map(|(member, ())| member))
    }

    /// Every party with its members, in no order that a result may depend on.
    pub fn iter(&self) -> impl Iterator<Item = (&Party, Vec<u64>)> {
        self.all.places().filter_map(|party| {
            let members = Vec::from_iter(self.members.of(party).map(|(member, ())| member));
            (!members.is_empty()).then_some((&self.all[party], members))
        })
    }

    /// Gives a number to [`join`](Self::join), which somebody must.
    pub fn open(&mut self, leader: u64, fate: Option<Reason>) -> u32 {
        self.all.insert(Party {
            leader,
            fate,
            fate_in_force: fate,
        })
    }

    pub fn join(&mut self, party: u32, agent: u64) {
        self.members.insert(party, agent, ());
        self.of_agent.insert(agent, party);
    }

    #[inline]
    pub fn leave(&mut self, agent: u64, reason: Reason) {
        if self.is_empty() {
            return;
        }
        let Some(number) = self.of_agent.remove(&agent) else {
            return;
        };
        self.members.remove(number, agent);
        if self.members.of(number).next().is_none() {
            return self.all.remove(number);
        }
        let party = &mut self.all[number];
        let fate = match reason {
            Reason::Done if agent == party.leader => party.fate.or(Some(Reason::Done)),
            Reason::Done => party.fate,
            _ => Some(Reason::Abandoned),
        };
        if std::mem::replace(&mut party.fate, fate) != fate {
            self.changed.push(number);
        }
    }

    /// The members whose party's fate has changed since the last tick began.
    pub fn affected(&self) -> impl Iterator<Item = u64> {
        let members = self
            .changed
            .iter()
            .flat_map(|&party| self.members.of(party));
        members.map(|(member, ())| member)
    }

    pub fn begin_tick(&mut self) {
        for party in self.changed.drain(..) {
            self.all[party].fate_in_force = self.all[party].fate;
        }
    }
}
