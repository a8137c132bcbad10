//! Each agent's list of waiting orders.

use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::event::{Event, Label, Moment, Run};
use crate::hash::Map;
use crate::ids::{Kind, Ticket};
use crate::store::{Lists, clone_in_place};

/// An outscored order goes back even to a full list, which is then one longer.
pub(crate) const MOST_ORDERS: usize = 256;

#[derive(Default)]
pub(crate) struct Orders {
    /// By agent, and by a number that rises along its list.
    lists: Lists<u64, i64, (Waiting, Option<u32>)>,
    /// The first number of each list, and the one after its last.
    spans: Map<u64, (i64, i64)>,
    /// Who has orders on each target, or with none on no target, and how many.
    by_target: Lists<Option<(Kind, u64)>, u64, u16>,
}
clone_in_place!(Orders {
    lists,
    spans,
    by_target
});

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Waiting {
    /// The action and its kind, with no step.
    pub label: Label,
    /// 0 if there is no kind.
    pub target: u64,
    /// Infinite for an order that nothing can win over.
    pub priority: f32,
}

impl Waiting {
    pub fn kind_and_id(&self) -> Option<(Kind, u64)> {
        self.label.kind.map(|kind| (kind, self.target))
    }
}

impl Orders {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn of(&self, agent: u64) -> impl ExactSizeIterator<Item = Waiting> {
        let (first, end) = self.spans.get(&agent).copied().unwrap_or_default();
        (0..(end - first) as usize).map(move |place| {
            let listed = self.lists.get(agent, first + place as i64);
            listed.expect("a list has no gaps").0
        })
    }

    pub fn first(&self, agent: u64) -> Option<Waiting> {
        self.of(agent).next()
    }

    /// In no order that a result may depend on.
    pub fn agents_on(&self, target: Option<(Kind, u64)>) -> impl Iterator<Item = u64> {
        self.by_target.of(target).map(|(agent, _)| agent)
    }
}

impl State {
    /// The place of an order's action in an agent's brain, unless that is gone or has another kind.
    pub fn place_of_order(&self, address: Address, order: &Waiting) -> Option<usize> {
        let binding = &self.agents.tables[address.table()].binding;
        let place = binding.action_places.get(order.label.action)?;
        (binding.actions[place].label.kind == order.label.kind).then_some(place)
    }

    /// Adds an order at the head of an agent's list, or else at its end. It claims its target if its action does.
    pub fn add_order(&mut self, address: Address, order: Waiting, at_head: bool) {
        let place = self.place_of_order(address, &order);
        let (table, row) = self.agents.at_mut(address);
        table.jobs.has_orders.set(row, true);
        let agent = table.records[row].id;
        let claims = place.is_some_and(|place| table.binding.actions[place].claims);
        let slot = order.label.kind.filter(|_| claims).map(|kind| {
            let slot = self.targets[kind].open_slot(order.target);
            self.edit_claim(address, kind, slot, |claim| claim.orders += 1);
            slot
        });

        let orders = &mut self.jobs.orders;
        let (first, end) = orders.spans.entry(agent).or_default();
        let number = if at_head { *first - 1 } else { *end };
        (*first, *end) = (number.min(*first), (number + 1).max(*end));
        orders.lists.insert(agent, number, (order, slot));
        let count = orders.by_target.get(order.kind_and_id(), agent);
        orders
            .by_target
            .insert(order.kind_and_id(), agent, count.unwrap_or(0) + 1);
    }

    /// Takes the first order off an agent's list. Its claim counts until the next release.
    pub fn take_order(&mut self, address: Address) -> Option<Waiting> {
        let (table, row) = self.agents.at_mut(address);
        let agent = table.records[row].id;
        let orders = &mut self.jobs.orders;
        let (first, end) = orders.spans.get_mut(&agent)?;
        let (order, slot) = orders.lists.remove(agent, *first)?;
        *first += 1;
        if first == end {
            orders.spans.remove(&agent);
            table.jobs.has_orders.set(row, false);
        }
        match orders.by_target.get_mut(order.kind_and_id(), agent) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(orders.by_target.remove(order.kind_and_id(), agent)),
        }
        if let (Some(kind), Some(slot)) = (order.label.kind, slot) {
            self.hold_until_release(address, kind, slot);
            self.edit_claim(address, kind, slot, |claim| claim.orders -= 1);
        }
        Some(order)
    }

    pub fn clear_orders(&mut self, address: Address) {
        while !self.jobs.orders.is_empty() && self.take_order(address).is_some() {}
    }

    /// Tells the game that an order, which is off the list, will not be carried out.
    pub fn announce_drop(&mut self, agent: u64, order: &Waiting) {
        let run = Run {
            ticket: Ticket::new(agent, 0),
            target: order.target,
            label: order.label,
        };
        self.events.push(Event::new(run, Moment::Dropped));
    }
}
