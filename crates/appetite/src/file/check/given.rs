//! Reads the `given` of an `[[expect]]`.

use super::Setting;
use super::declared::{Declared, DeclaredKind};
use super::variables::{require_possible, value};
use crate::curve::Range;
use crate::definition::Variable;
use crate::expectation::{Expectation, Gap, Given, GivenTarget};
use crate::expr::Percept;
use crate::file::{Code, Value, limits, quoted};
use crate::time::MOST_SECONDS;

pub(super) fn add_given(
    setting: Setting,
    declared: &Declared,
    expectation: &mut Expectation,
) -> Option<()> {
    let Declared {
        inputs,
        kinds,
        groups,
        ..
    } = declared;
    let name = setting.key;
    // A group may share its name with an input or a kind. Then a boolean is the group's, and a flag takes 0 or 1.
    let is_flag = matches!(setting.value, Value::Bool(_));
    match (inputs.place(name), kinds.place(name), groups.place(name)) {
        (input, kind, Some(group)) if is_flag || input.or(kind).is_none() => {
            expectation.groups.push((group, setting.flag()?));
        }
        (Some(input), ..) => {
            let given = given(setting, &inputs.items[input], input, &mut expectation.gaps)?;
            expectation.inputs.push((input, given));
        }
        (_, Some(kind), _) => {
            let targets = match setting.value {
                Value::Bool(false) => Vec::new(),
                Value::Table(_) => targets(setting, &kinds.items[kind])?,
                _ => setting.wrong_type(
                    "a table or false",
                    "{}` for any such target, or `{ distance = [0, 10] }",
                )?,
            };
            expectation.targets.push((kind, targets));
        }
        _ if inputs.is_complete && kinds.is_complete && groups.is_complete => {
            let known = inputs.names().chain(kinds.names()).chain(groups.names());
            let help = match name {
                "elapsed" | "since" | "step" | "running" | "needs_met" => {
                    format!("write `{name}` beside `given`, not in it")
                }
                "claimants" | "distance" => {
                    format!("give it to a target, as in `given.KIND.{name} = 1`")
                }
                _ => setting.report.help_for_unknown(name, known, "declare it"),
            };
            let message = format!("unknown input, target kind or group {}", quoted(name));
            setting.refuse_key(Code::UnknownName, message, help)?
        }
        _ => {}
    }
    Some(())
}

/// One target, or one for each table within the setting. The values beside those tables go to all of them.
fn targets(setting: Setting, kind: &DeclaredKind) -> Option<Vec<GivenTarget>> {
    let is_named_target = |entry: &Setting| {
        let is_a_value = kind.fields.place(entry.key).is_some() || entry.key == "distance";
        matches!(entry.value, Value::Table(_)) && !is_a_value
    };
    let (named, values): (Vec<_>, Vec<_>) = setting.entries()?.partition(is_named_target);
    let mut shared = GivenTarget::default();
    for entry in values {
        add_value(entry, kind, &mut shared);
    }
    if named.is_empty() {
        return Some(vec![shared]);
    }
    setting.limit(
        named.len(),
        limits::NAMED_TARGETS,
        "a kind",
        "named targets",
    )?;
    Setting::all(named.into_iter().map(|entry| {
        if entry.key.is_empty() || entry.key.contains([':', '/']) {
            let message = format!("{} cannot be a target's name", quoted(entry.key));
            let help = "such a name is any text that is not empty and has no `:` or `/`";
            return entry.refuse_key(Code::BadName, message, help);
        }
        let mut target = GivenTarget {
            name: Some(entry.key.into()),
            ..shared.clone()
        };
        for entry in entry.entries()? {
            add_value(entry, kind, &mut target);
        }
        Some(target)
    }))
}

fn add_value(entry: Setting, kind: &DeclaredKind, target: &mut GivenTarget) -> Option<()> {
    let built_in = entry.key.strip_prefix("perceived.").unwrap_or(entry.key);
    let percept = Percept::named(built_in).and_then(|it| Some((it, kind.kind.range_of(it)?)));
    if let Some(field) = kind.fields.place(entry.key) {
        target.fields.retain(|(other, _)| *other != field);
        target.gaps.retain(|gap| gap.variable != field);
        let given = given(entry, &kind.fields.items[field], field, &mut target.gaps)?;
        target.fields.push((field, given));
    } else if entry.key == "distance" {
        let high = kind.kind.within.unwrap_or(1e6);
        let ends = values(entry, Range { low: 0.0, high })?;
        entry.require(ends[0] >= 0.0, || "at least 0".into())?;
        target.distance = Some(ends);
    } else if built_in == "claimants" {
        let high = 1e6;
        let ends = values(entry, Range { low: 0.0, high })?;
        let is_count = |end: &f32| (0.0..=high).contains(end) && end.fract() == 0.0;
        entry.require(ends.iter().all(is_count), || {
            format!("whole, from 0 to {high}")
        })?;
        target.claimants = Some(ends);
    } else if let Some((percept, range)) = percept {
        target.percepts.retain(|(other, _)| *other != percept);
        target
            .percepts
            .push((percept, given_percept(entry, percept, range)?));
    } else if kind.fields.is_complete {
        let percepts = Percept::ALL
            .into_iter()
            .filter(|_| kind.kind.forget.is_some());
        let known = ["distance", "claimants"]
            .into_iter()
            .chain(kind.fields.names())
            .chain(percepts.map(|it| it.name()));
        let help = entry
            .report
            .help_for_unknown(entry.key, known, "declare it in `fields`");
        let message = format!("unknown field {}", quoted(entry.key));
        entry.refuse_key(Code::UnknownName, message, help)?
    }
    Some(())
}

/// An `elapsed` or a `since`.
pub(super) fn seconds(setting: Setting) -> Option<Given> {
    let high = MOST_SECONDS as f32;
    let ends = values(setting, Range { low: 0.0, high })?;
    setting.require(ends[0] >= 0.0 && ends[1] <= high, || {
        format!("from 0 to {high} seconds")
    })?;
    Some(ends)
}

fn given_percept(setting: Setting, percept: Percept, range: Range) -> Option<Given> {
    let ends = match setting.value {
        Value::Bool(seen) if percept == Percept::Seen => [f32::from(*seen); 2],
        _ => values(setting, range)?,
    };
    // A memory outlasts `forget` while an action that consumes it runs.
    let is_possible = |end: f32| match percept {
        Percept::Seen => end == 0.0 || end == 1.0,
        Percept::Age => end >= 0.0,
        Percept::Ahead | Percept::Awareness => (range.low..=range.high).contains(&end),
    };
    setting.require(ends.into_iter().all(is_possible), || match percept {
        Percept::Seen => "true or false".into(),
        _ => format!("from {} to {}", range.low, range.high),
    })?;
    Some(ends)
}

/// The values of an input, or of a kind's field, at this place.
fn given(
    setting: Setting,
    declared: &Variable,
    variable: usize,
    gaps: &mut Vec<Gap>,
) -> Option<Given> {
    // Many a flag is only declared as `[0, 1]`.
    let may_be_flag = declared.range == Range::UNIT && declared.values.is_empty();
    if let (true, Value::Bool(flag)) = (may_be_flag, setting.value) {
        return Some([f32::from(*flag); 2]);
    }
    if declared.values.is_empty() {
        let ends = values(setting, declared.range)?;
        ends.into_iter()
            .try_for_each(|end| require_possible(setting, declared, end))?;
        return Some(ends);
    }
    let names = setting.one_or_more().into_iter();
    let mut named = Setting::all(names.map(|name| value(name, declared)))?;
    setting.require(!named.is_empty(), || "a name, or a list of some".into())?;
    named.sort_by(f32::total_cmp);
    let between = named
        .windows(2)
        .flat_map(|pair| pair[0] as u16 + 1..pair[1] as u16);
    gaps.extend(between.map(|value| Gap {
        variable,
        value: value.into(),
    }));
    Some([named[0], named[named.len() - 1]])
}

/// `range` serves only to word the help.
fn values(setting: Setting, range: Range) -> Option<Given> {
    let [low, high] = match setting.value {
        Value::List(_) => setting.numbers("[low, high]")?,
        Value::Text(text) if text.trim().replace(',', ".").parse::<f32>().is_err() => {
            let message = format!(
                "{} must be a number or `[low, high]`, but is text",
                quoted(setting.key)
            );
            return setting.refuse(Code::WrongType, message, help_for_text(text, range));
        }
        _ => [setting.number()?; 2],
    };
    setting.require(low <= high, || format!("from low to high: [{high}, {low}]"))?;
    Some([low, high])
}

/// Turns a comparison such as `< 30` into the values that it means.
fn help_for_text(text: &str, Range { low, high }: Range) -> String {
    let bound = |sign: char| {
        let (_, number) = text.split_once(sign)?;
        number.trim_start_matches('=').trim().parse::<f32>().ok()
    };
    let values = match (bound('<'), bound('>')) {
        (Some(most), _) if most >= low => format!("`[{low}, {most}]`"),
        (_, Some(least)) if least <= high => format!("`[{least}, {high}]`"),
        _ => "`[low, high]`".to_owned(),
    };
    format!("write {values}, which includes both ends; a condition on inputs goes in `where`")
}
