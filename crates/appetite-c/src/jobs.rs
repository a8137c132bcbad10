//! Orders that wait, the picks of needs, and parties.

use crate::crowd::{Crowd, Inner, Name, command, on};
use crate::raw::{Answer, put, put_if_wanted, put_list, read_struct, room};
use crate::status::{Result, Status};
use crate::tick::Reason;
use crate::{NONE, id_or_none, some};
use appetite::{Action, AgentId, AgentView, Event, Kind, Need, Order, Picks, Ticket};
use std::collections::HashMap;
use std::mem::MaybeUninit;

/// More for an order.
#[repr(C)]
pub struct OrderOptions {
    pub size: u32,
    /// It waits behind the agent's other orders, in place of replacing them.
    pub is_queued: bool,
    pub has_priority: bool,
    /// An option of another action and a higher priority can win over the order, which then waits to start again.
    pub priority: f32,
}

/// An order on an agent's list.
#[repr(C)]
pub struct WaitingOrder {
    /// Or APPETITE_NONE.
    pub target: u64,
    pub action: Name,
    /// 0 if the action takes no target.
    pub kind: Name,
    /// NaN if it has none.
    pub priority: f32,
}

/// A target that was picked for one of an action's needs.
#[repr(C)]
pub struct Pick {
    pub target: u64,
    /// The need's key under `needs`.
    pub label: Name,
    pub kind: Name,
}

/// How an agent's current step stands.
#[repr(C)]
pub struct Progress {
    pub size: u32,
    /// During an exit step: the reason that the run will end with.
    pub exit_reason: Reason,
    /// Who invited the agent, while it is a guest in a party. Otherwise APPETITE_NONE.
    pub leader: u64,
    /// Where the step takes place: at the first pick still held of its `to`, or else at the action's target. Or APPETITE_NONE.
    pub destination: u64,
    /// 0 if there is no destination.
    pub destination_kind: Name,
    /// By `seconds` or by `meet`, so that the game need not finish it.
    pub finishes_by_itself: bool,
    /// How long the step takes in all, if it has `seconds`. Otherwise NaN.
    pub step_seconds: f64,
}

/// The starts with picks or a leader that were taken since the last tick. The library is asked for those by the event, and a
/// caller has only its ticket.
#[derive(Default)]
pub(crate) struct Starts(HashMap<Ticket, Event>);

impl Starts {
    pub fn note(&mut self, crowd: &appetite::Crowd, event: Event) {
        if has_details(crowd, &event) {
            self.0.insert(event.ticket(), event);
        }
    }

    /// After anything that may have ticked the crowd.
    pub fn forget_old(&mut self, crowd: &appetite::Crowd) {
        self.0.retain(|_, start| has_details(crowd, start));
    }

    fn find(&self, agent: u64, ticket: u64) -> Option<&Event> {
        self.0.get(&Ticket::new(agent, ticket))
    }
}

fn has_details(crowd: &appetite::Crowd, event: &Event) -> bool {
    crowd.leader(event).is_some() || !crowd.needs(event).is_empty()
}

/// As appetite_crowd_order, for an order that has a priority or waits behind others. The 257th to wait is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_give_order(
    crowd: *mut Crowd,
    agent: u64,
    action: Name,
    target: u64,
    options: *const OrderOptions,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let options = unsafe { read_struct(options, "options") }?;
        let mut order = Order::new(it.handle::<Action>(action)?);
        if let Some(target) = some(target) {
            order = order.on(target);
        }
        if options.has_priority {
            order = order.priority(options.priority);
        }
        if options.is_queued {
            order = order.queued();
        }
        Ok(it.crowd.give_order(agent, order)?)
    })
}

/// As appetite_crowd_cancel, and empties the agent's list of orders too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_cancel_all(crowd: *mut Crowd, agent: u64) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        Ok(it.crowd.cancel_all(agent)?)
    })
}

/// Lists an agent's waiting orders, first to last. The one that it is running is not among them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_orders(
    crowd: Option<&Crowd>,
    agent: u64,
    orders: *mut WaitingOrder,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        let room = unsafe { room(orders, capacity, "orders") }?;
        let orders = it.crowd.agent(agent)?.orders().map(|order| WaitingOrder {
            target: id_or_none(order.target),
            action: it.names.of_any(&it.crowd, Some(order.action)),
            kind: it.names.of_any(&it.crowd, order.kind),
            priority: order.priority.unwrap_or(f32::NAN),
        });
        put_list(room, count, orders)
    })
}

/// Gives up a pick, or a place that was taken with appetite_crowd_claim. Releasing what is not held is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_release(
    crowd: *mut Crowd,
    agent: u64,
    kind: Name,
    target: u64,
) -> Status {
    unsafe {
        command(crowd, kind, |it, kind: Kind| {
            it.release(agent, kind, target)
        })
    }
}

/// As appetite_crowd_claim, but does nothing if the ticket is no longer current. It says which in `was_current`, unless that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_claim_with(
    crowd: *mut Crowd,
    agent: u64,
    ticket: u64,
    kind: Name,
    target: u64,
    was_current: Option<&mut MaybeUninit<bool>>,
) -> Status {
    unsafe {
        command(crowd, kind, |it, kind: Kind| {
            let is_current = it.claim_with(Ticket::new(agent, ticket), kind, target)?;
            put_if_wanted(was_current, is_current);
            Ok(())
        })
    }
}

/// As appetite_crowd_release, but does nothing if the ticket is no longer current. It says which in `was_current`, unless that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_release_with(
    crowd: *mut Crowd,
    agent: u64,
    ticket: u64,
    kind: Name,
    target: u64,
    was_current: Option<&mut MaybeUninit<bool>>,
) -> Status {
    unsafe {
        command(crowd, kind, |it, kind: Kind| {
            let is_current = it.release_with(Ticket::new(agent, ticket), kind, target)?;
            put_if_wanted(was_current, is_current);
            Ok(())
        })
    }
}

/// Lists the picks that an agent still holds: need by need, in the order in which they were picked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_picks(
    crowd: Option<&Crowd>,
    agent: u64,
    picks: *mut Pick,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        let room = unsafe { room(picks, capacity, "picks") }?;
        let needs = it.crowd.agent(agent)?.needs();
        put_list(room, count, flatten(it, &needs))
    })
}

/// Lists the picks that a start came with, even if its run is over. Ask after you take the event, and before the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_start_picks(
    crowd: Option<&Crowd>,
    agent: u64,
    ticket: u64,
    picks: *mut Pick,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        let room = unsafe { room(picks, capacity, "picks") }?;
        let start = it.starts.find(agent, ticket);
        let needs = start.map_or(Vec::new(), |start| it.crowd.needs(start));
        put_list(room, count, flatten(it, &needs))
    })
}

/// Who invited the agent to a start, or APPETITE_NONE. Ask after you take the event, and before the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_start_leader(
    crowd: Option<&Crowd>,
    agent: u64,
    ticket: u64,
    leader: Option<&mut MaybeUninit<u64>>,
) -> Status {
    on(crowd, |it| {
        let start = it.starts.find(agent, ticket);
        let found = start.and_then(|start| it.crowd.leader(start));
        put(leader, "leader", found.map_or(NONE, AgentId::get))
    })
}

/// Lists, by id, all who are left in an agent's party, itself too. There are none if it is in no party.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_party(
    crowd: Option<&Crowd>,
    agent: u64,
    agents: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    on(crowd, |it| {
        let room = unsafe { room(agents, capacity, "agents") }?;
        put_list(room, count, it.crowd.agent(agent)?.party())
    })
}

/// Where an agent's current step takes place, how long it takes, and whether it is an exit step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_progress(
    crowd: Option<&Crowd>,
    agent: u64,
    progress: *mut Progress,
) -> Status {
    on(crowd, |it| {
        let answer = unsafe { Answer::new(progress, "progress") }?;
        let view = it.crowd.agent(agent)?;
        let (kind, destination) = view.destination().unzip();
        answer.give(Progress {
            size: 0,
            exit_reason: Reason::new(view.exit_reason()),
            leader: view.leader().map_or(NONE, AgentId::get),
            destination: id_or_none(destination),
            destination_kind: it.names.of_any(&it.crowd, kind),
            finishes_by_itself: view.finishes_by_itself(),
            step_seconds: view
                .step_seconds()
                .map_or(f64::NAN, |time| time.as_secs_f64()),
        })
    })
}

fn flatten(it: &mut Inner, needs: &[Picks]) -> Vec<Pick> {
    let mut picks = Vec::new();
    for need in needs {
        let label = it.name::<Need>(need.label);
        let kind = it.name::<Kind>(need.kind);
        picks.extend(need.targets.iter().map(|target| Pick {
            target: target.get(),
            label,
            kind,
        }));
    }
    picks
}
