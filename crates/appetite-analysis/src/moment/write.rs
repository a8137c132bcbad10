//! Spells a sketch as the keys of an `[[expect]]`.

use super::sketch::Sketch;
use crate::case::format_number;
use crate::prover::Quantity;
use appetite::internals::{ExpectedOption, Table, Value};

pub(super) fn table(sketch: &Sketch, name: &str) -> Table {
    let brain = sketch.moment.brain;
    let expectation = sketch.expectation();
    let option =
        |option: ExpectedOption| Value::Text(crate::expect::spelling(brain, &expectation, option));
    let action = |place: usize| &*brain.actions[place].name;

    let mut given = values(sketch, |it| matches!(it, Quantity::Input(_)));
    for &kind in &sketch.kinds {
        given.push((brain.kinds[kind].name.clone(), targets(sketch, kind)));
    }
    let groups = expectation.groups.iter();
    given.extend(groups.map(|&(group, on)| (brain.groups[group].name.clone(), Value::Bool(on))));
    let since = expectation
        .since
        .iter()
        .map(|&(place, ends)| (action(place), numbers(ends)));
    let needs_met = expectation
        .needs_met
        .iter()
        .map(|&(place, met)| (action(place), Value::Bool(met)));
    let running = expectation.running;
    let step = running
        .filter(|_| expectation.step > 0)
        .map(|it| &brain.actions[it.action].steps[expectation.step]);
    let choose = match sketch.choose[..] {
        [only] => option(only),
        _ => Value::list(sketch.choose.iter().copied().map(option)),
    };
    let unless_empty = |table: Table| (!table.0.is_empty()).then_some(Value::Table(table));
    let keys = [
        ("name", Some(Value::Text(name.into()))),
        ("given", unless_empty(table_of(given))),
        ("running", running.map(option)),
        ("step", step.map(|step| Value::Text(step.name.clone()))),
        ("elapsed", expectation.elapsed.map(numbers)),
        ("since", unless_empty(table_of(since))),
        ("needs_met", unless_empty(table_of(needs_met))),
        ("choose", Some(choose)),
    ];
    table_of(
        keys.into_iter()
            .filter_map(|(key, value)| Some((key, value?))),
    )
}

fn table_of(entries: impl IntoIterator<Item = (impl AsRef<str>, Value)>) -> Table {
    let mut table = Table::default();
    for (key, value) in entries {
        table.set(key.as_ref(), value);
    }
    table
}

fn targets(sketch: &Sketch, kind: usize) -> Value {
    let target = |place| Value::Table(table_of(values(sketch, |it| it.target() == Some(place))));
    let places = sketch.moment.targets_of(kind);
    match places.len() {
        0 => Value::Bool(false),
        1 => target(places.start),
        _ => Value::Table(table_of(
            places.filter_map(|it| Some((sketch.name_of(it)?, target(it)))),
        )),
    }
}

fn values(sketch: &Sketch, is_wanted: impl Fn(Quantity) -> bool) -> Vec<(String, Value)> {
    let moment = &sketch.moment;
    let values = sketch.values.iter().filter(|it| is_wanted(*it.0));
    let values = values.filter_map(|(&quantity, &ends @ [value, _])| {
        let key = moment.key(quantity)?;
        let names = moment.variable(quantity).map(|it| &it.values);
        // A boolean would be taken for the switch of a group of the same name.
        let is_a_group = moment.brain.groups.iter().any(|group| group.name == key);
        let value = match names.and_then(|names| names.get(value as usize)) {
            Some(name) => Value::Text(name.clone()),
            None if moment.is_flag(quantity) && [0.0, 1.0].contains(&value) && !is_a_group => {
                Value::Bool(value == 1.0)
            }
            None => numbers(ends),
        };
        Some((key, value))
    });
    values.collect()
}

fn numbers([low, high]: [f32; 2]) -> Value {
    let number = |value: f32| match format_number(value).parse() {
        Ok(whole) => Value::Integer(whole),
        Err(_) => Value::Float(format_number(value).parse().unwrap_or(value.into())),
    };
    match low == high {
        true => number(low),
        false => Value::list([low, high].map(number)),
    }
}
