//! Turns a situation into an `[[expect]]`.

use crate::scene::{agree_with, possible_choices, ranking, values_mut};
use crate::workspace::number;
use appetite::internals::{Definition, Table, Value};
use appetite::{Brain, Explanation};
use appetite_analysis::Case;

/// Expects a new agent in this situation to choose as the brain does now, in round numbers if possible.
///
/// `None` if that cannot be written: an expectation describes one target of a kind, and has switches
/// only for groups.
pub fn expectation(brain: &Brain, case: &Case) -> Option<Table> {
    let case = case.filled(brain);
    let explanation = brain.explain(&case).ok()?;
    let exact = expressible(brain, case, &explanation);
    let (case, chosen) = [rounded, finite].into_iter().find_map(|tidy| {
        let case = with_values(exact.clone(), tidy);
        let chosen = possible_choices(&brain.explain(&case).ok()?);
        agree_with(&chosen, &explanation).then_some((case, chosen))
    })?;

    let mut table = Table::default();
    table.set("name", Value::Text(name(brain, &chosen)));
    table.set("given", given(brain, &case));
    if let Some((action, _)) = case.running {
        table.set("running", Value::Text(action));
    }
    let choose = match <[_; 1]>::try_from(chosen) {
        Ok([only]) => Value::Text(only),
        Err(several) => Value::list(several.into_iter().map(Value::Text)),
    };
    table.set("choose", choose);
    Some(table)
}

/// Keeps one target of each kind: the best option's, with the copies of it that needs may want.
fn expressible(brain: &Brain, mut case: Case, explanation: &Explanation) -> Case {
    let mut options = Vec::from_iter(&explanation.options);
    options.sort_by(|a, b| ranking(explanation, a, b));
    case.targets.sort_by_key(|target| {
        let rank = options
            .iter()
            .position(|it| it.kind.as_ref() == Some(&target.kind) && it.target == Some(target.id));
        (target.kind.clone(), rank.unwrap_or(usize::MAX))
    });
    case.targets.dedup_by_key(|target| target.kind.clone());
    case.add_copies_for_needs(brain);
    case.switches
        .retain(|(name, _)| brain.groups().any(|group| group.name() == name));
    case.filled(brain)
}

fn with_values(mut case: Case, tidy: fn(f32) -> f32) -> Case {
    values_mut(&mut case).for_each(|value| *value = tidy(*value));
    case
}

fn finite(value: f32) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(-1e38, 1e38)
    }
}

/// Four digits are as many as a designer wants to read.
fn rounded(value: f32) -> f32 {
    format!("{:.3e}", finite(value)).parse().unwrap_or(value)
}

fn given(brain: &Brain, case: &Case) -> Value {
    let numbers = |kind: Option<&str>, values: &[(String, f32)], mut table: Table| {
        for (name, value) in values {
            let named = case.value_name(kind, name, *value);
            table.set(
                name,
                named.map_or(number(*value), |it| Value::Text(it.into())),
            );
        }
        table
    };
    let mut given = numbers(None, &case.inputs, Table::default());
    for kind in brain.kinds() {
        let target = case
            .targets
            .iter()
            .find(|target| target.kind == kind.name());
        let target = target.map(|target| {
            let distance = numbers(
                None,
                &[("distance".into(), target.distance)],
                Table::default(),
            );
            Value::Table(numbers(Some(kind.name()), &target.fields, distance))
        });
        given.set(kind.name(), target.unwrap_or(Value::Bool(false)));
    }
    for (group, is_on) in &case.switches {
        given.set(group, Value::Bool(*is_on));
    }
    Value::Table(given)
}

fn name(brain: &Brain, chosen: &[String]) -> String {
    let what = if chosen.is_empty() {
        "nothing".into()
    } else {
        chosen.join(" or ")
    };
    let taken = &Definition::of(brain).expectations;
    let names = (1..).map(|count| match count {
        1 => format!("chooses {what}"),
        _ => format!("chooses {what} ({count})"),
    });
    let mut names = names.filter(|name| taken.iter().all(|it| it.name.as_ref() != Some(name)));
    names.next().unwrap_or_default()
}
