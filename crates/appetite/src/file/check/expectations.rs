//! Checks that each `[[expect]]` makes sense. Whether an expectation holds is a question for the analyses.

use super::declared::{Declared, DeclaredKind};
use super::scope::{Context, Scope};
use super::variables::{require_possible, value};
use super::{Named, Record, Setting};
use crate::curve::Range;
use crate::definition::{Action, Expectation, Gap, Given, GivenTarget, Variable};
use crate::expr::Percept;
use crate::file::{BrokenExpectations, Code, Value, quoted};
use crate::keys;

/// The last `inherited` items of the list come from other files.
pub(super) fn expectations(
    setting: Setting,
    inherited: usize,
    declared: &Declared,
    actions: &Named<Action>,
) -> Option<(Vec<Expectation>, BrokenExpectations)> {
    let items = setting.list("[[expect]]")?;
    let own = items.len() - inherited;
    let inherited_report = setting.report.fresh();
    let mut sound = Vec::new();
    let mut broken = BrokenExpectations::new();
    for (place, mut item) in items.enumerate() {
        if place >= own {
            item.report = &inherited_report;
        }
        let before = inherited_report.count();
        let expectation = expectation(item, declared, actions);
        if inherited_report.count() == before {
            sound.push(expectation);
        } else {
            broken.insert(place, inherited_report.nth(before));
        }
    }
    Some((sound, broken))
}

fn expectation(setting: Setting, declared: &Declared, actions: &Named<Action>) -> Expectation {
    let record = Record::new(setting, keys::EXPECTATION, "[[expect]]");
    let named =
        |names: Setting| Setting::all(names.one_or_more().into_iter().map(|it| actions.find(it)));
    let scope = Scope::new(declared, Context::Region);
    let mut expectation = Expectation {
        name: record.read("name", Setting::text).map(str::to_owned),
        inputs: Vec::new(),
        gaps: Vec::new(),
        targets: Vec::new(),
        groups: Vec::new(),
        condition: record.read("where", |it| scope.expression(it)),
        running: record.read("running", |it| actions.find(it)),
        choose: record.read("choose", named),
        never: record.read("never", named).unwrap_or_default(),
    };
    for given in record.read("given", Setting::entries).into_iter().flatten() {
        add_given(given, declared, &mut expectation);
    }
    expectation
}

fn add_given(setting: Setting, declared: &Declared, expectation: &mut Expectation) -> Option<()> {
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
            let given = given(
                setting,
                &inputs.items[input],
                (None, input),
                &mut expectation.gaps,
            )?;
            expectation.inputs.push((input, given));
        }
        (_, Some(kind), _) => {
            let target = match setting.value {
                Value::Bool(false) => None,
                Value::Table(_) => Some(target(
                    setting,
                    &kinds.items[kind],
                    kind,
                    &mut expectation.gaps,
                )?),
                _ => setting.wrong_type("a table or false", "{ distance = [0, 10] }")?,
            };
            expectation.targets.push((kind, target));
        }
        _ if inputs.is_complete && kinds.is_complete && groups.is_complete => {
            let known = inputs.names().chain(kinds.names()).chain(groups.names());
            let help = setting.report.help_for_unknown(name, known, "declare it");
            let message = format!("unknown input, target kind or group {}", quoted(name));
            setting.refuse_key(Code::UnknownName, message, help)?
        }
        _ => {}
    }
    Some(())
}

fn target(
    setting: Setting,
    kind: &DeclaredKind,
    place: usize,
    gaps: &mut Vec<Gap>,
) -> Option<GivenTarget> {
    let mut target = GivenTarget::default();
    for entry in setting.entries()? {
        if let Some(field) = kind.fields.place(entry.key) {
            let given = given(entry, &kind.fields.items[field], (Some(place), field), gaps);
            target.fields.extend(given.map(|given| (field, given)));
        } else if entry.key == "distance" {
            let high = kind.kind.within.unwrap_or(1e6);
            target.distance = values(entry, Range { low: 0.0, high });
            let is_distance = target.distance.is_none_or(|[low, _]| low >= 0.0);
            entry.require(is_distance, || "at least 0".into());
        } else if let Some((percept, range)) =
            Percept::named(entry.key.strip_prefix("perceived.").unwrap_or(entry.key))
                .and_then(|it| Some((it, kind.kind.range_of(it)?)))
        {
            target
                .percepts
                .extend(given_percept(entry, percept, range).map(|given| (percept, given)));
        } else if kind.fields.is_complete {
            let percepts = Percept::ALL
                .into_iter()
                .filter(|_| kind.kind.forget.is_some());
            let known = ["distance"]
                .into_iter()
                .chain(kind.fields.names())
                .chain(percepts.map(|it| it.name()));
            let help = entry
                .report
                .help_for_unknown(entry.key, known, "declare it in `fields`");
            let message = format!("unknown field {}", quoted(entry.key));
            entry.refuse_key::<()>(Code::UnknownName, message, help);
        }
    }
    Some(target)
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

/// The values of an input, or of a kind's field, at these places.
fn given(
    setting: Setting,
    declared: &Variable,
    (kind, variable): (Option<usize>, usize),
    gaps: &mut Vec<Gap>,
) -> Option<Given> {
    if declared.flag && matches!(setting.value, Value::Bool(_)) {
        return Some([value(setting, declared)?; 2]);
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
        kind,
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
