//! `[orders]`.

use super::brains::LoadedRoles;
use super::keys;
use super::values::{name_or_own, time};
use crate::scenario::plan::{Order, Place};
use appetite::internals::{Code, Named, Record, Setting, quoted};
use appetite::{ActionInfo, Brain};

/// As many as can wait on an agent's list.
const MOST_EACH: u32 = 256;

pub(super) fn read(
    scenario: &Record,
    loaded: &LoadedRoles,
    places: &Named<Option<Place>>,
) -> Vec<Order> {
    let orders = Named::read(scenario, keys::ORDERS, |table| {
        let record = Record::new(table, keys::ORDER, "{ every = 30 }");
        let action = action(table, &record, loaded);
        Order {
            action: action.unwrap_or_default().into(),
            role: record.read("agents", |it| role(it, action, loaded)),
            count: record.read("count", |it| it.count(0)).unwrap_or(1),
            place: record.read("place", |it| place(it, action, loaded, places)),
            times: record.read("times", times).unwrap_or(1),
            after: record.read("after", time).unwrap_or_default(),
            every: record.read("every", |it| it.positive().and_then(|_| time(it))),
            priority: record.read("priority", Setting::number),
            is_queued: record.read("queue", Setting::flag).unwrap_or(false),
        }
    });
    orders.items
}

/// The order's `action`, or else its own name.
fn action<'a>(table: Setting<'a>, record: &Record<'a>, loaded: &LoadedRoles) -> Option<&'a str> {
    let (name, place) = name_or_own(table, record, "action")?;
    let known = loaded.brains().flat_map(Brain::actions);
    let advice = "give this order an `action` that a brain has under `[actions]`";
    loaded.find(
        (name, place),
        ("action", advice),
        known.map(ActionInfo::name),
    )?;
    Some(name)
}

fn role(setting: Setting, action: Option<&str>, loaded: &LoadedRoles) -> Option<usize> {
    let index = loaded.role(setting)?;
    if loaded.roles[index].role.brain.action(action?).is_none() {
        let message = format!("these agents have no action {}", quoted(action?));
        let help = "name a kind of agent whose brain has it";
        return setting.refuse(Code::Conflict, message, help);
    }
    Some(index)
}

fn place(
    setting: Setting,
    action: Option<&str>,
    loaded: &LoadedRoles,
    places: &Named<Option<Place>>,
) -> Option<usize> {
    let index = places.find(setting)?;
    let kind = &places.items[index].as_ref()?.kind;
    let action = action?;
    let mut kinds = loaded.brains().filter_map(|it| it.action(action)?.target());
    if kinds.all(|taken| taken.name() != kind) {
        let message = format!(
            "the action {} takes no target of the kind {}",
            quoted(action),
            quoted(kind)
        );
        let help = "name a place of the action's `target` kind, or leave `place` out";
        return setting.refuse(Code::Conflict, message, help);
    }
    Some(index)
}

fn times(setting: Setting) -> Option<u32> {
    let times = setting.count(1)?;
    setting.require(times <= MOST_EACH, || format!("at most {MOST_EACH}"))?;
    Some(times)
}
