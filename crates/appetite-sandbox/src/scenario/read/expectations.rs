//! `[[expect]]`: what should happen in the scenario.

use super::brains::LoadedRoles;
use super::keys;
use super::values::named;
use crate::outcomes::{Expectation, Figure, Subject};
use appetite::internals::{Code, Named, Place, Record, Setting, Value, quoted};
use appetite::{Brain, InputInfo};
use std::ops::RangeInclusive;

const MOST: usize = 1024;
const FIGURE_KEYS: [&str; 4] = ["share", "input", "starts_per_minute", "counter"];

pub(super) fn read<'a, T>(
    scenario: &Record<'a>,
    loaded: &LoadedRoles<'a>,
    counters: &Named<T>,
) -> Vec<Expectation> {
    let items = scenario.read("expect", |setting| {
        let items = setting.list("[[expect]]")?;
        setting.limit(items.len(), MOST, "a scenario", "expectations")?;
        Some(items)
    });
    let numbered = items.into_iter().flatten().zip(1..);
    let read = numbered.filter_map(|(item, number)| expectation(item, number, loaded, counters));
    read.collect()
}

fn expectation<T>(
    table: Setting,
    number: usize,
    loaded: &LoadedRoles,
    counters: &Named<T>,
) -> Option<Expectation> {
    refuse_that_of_a_brain(table)?;
    let record = Record::new(table, keys::EXPECTATION, "[[expect]]");
    let name = record.read("name", Setting::text);
    let passes = record.read("passes", passes);
    let agents = record.read("agents", |setting| {
        let names = setting.one_or_more();
        setting.require(!names.is_empty(), || "a kind of agent, or a list".into())?;
        Setting::all(
            names
                .into_iter()
                .map(|it| Some((it.text()?, loaded.role(it)?))),
        )
    });
    let (agents, kinds): (Vec<_>, _) = agents.into_iter().flatten().unzip();
    let reader = Reader { loaded, kinds };

    let mut figures = Vec::new();
    let mut is_empty = FIGURE_KEYS.iter().all(|key| record.lacks(key));
    for &setting in &record.settings {
        match setting.key {
            "starts_per_minute" => figures.push(reader.starts(setting)),
            key if FIGURE_KEYS.contains(&key) => {
                let Some(entries) = setting.entries() else {
                    continue;
                };
                is_empty |= entries.len() == 0;
                figures.extend(entries.map(|entry| match key {
                    "share" => reader.share(entry),
                    "input" => reader.input(entry),
                    _ => reader.counter(entry, counters),
                }));
            }
            _ => {}
        }
    }
    if is_empty && figures.is_empty() {
        let help = "add a `share`, `input`, `starts_per_minute` or `counter`, as in `share.work = [0.3, 0.5]`";
        return table.refuse(Code::Missing, "this expects nothing", help);
    }
    let figures = Setting::all(figures.into_iter())?;
    refuse_excess_of_shares(&record, &figures)?;
    Some(Expectation {
        name: name.map_or(format!("expectation {number}"), String::from),
        line: table.report.line(table.place),
        passes: passes.unwrap_or(Expectation::PASSES),
        agents: agents.into_iter().map(String::from).collect(),
        figures,
    })
}

/// Reports a brain's expectation with one mistake, and not with one for each key.
fn refuse_that_of_a_brain(table: Setting) -> Option<()> {
    let entries = table.value.as_table().and_then(|_| table.entries());
    let is_sign = |it: &Setting| ["given", "choose", "never", "sometimes"].contains(&it.key);
    let Some(sign) = entries.into_iter().flatten().find(is_sign) else {
        return Some(());
    };
    let message = format!("{} belongs in a brain's expectation", quoted(sign.key));
    let help = "move this `[[expect]]` to the brain's file: a scenario's takes `share`, `input`, `starts_per_minute` and `counter`";
    sign.refuse_key(Code::Conflict, message, help)
}

fn refuse_excess_of_shares(record: &Record, figures: &[Figure]) -> Option<()> {
    let is_share = |it: &&Figure| matches!(it.subject, Subject::Share(_) | Subject::Nothing);
    let shares = figures.iter().filter(is_share);
    let least: f64 = shares.map(|figure| figure.range.start()).sum();
    if least <= 1.0 + 1e-9 {
        return Some(());
    }
    let message = format!("these shares add up to at least {}", least as f32);
    let help = "an agent does one thing at a time: lower them until they can add up to 1";
    record
        .get("share")?
        .refuse_key(Code::Conflict, message, help)
}

fn passes(setting: Setting) -> Option<f64> {
    let share = setting.precise_number()?;
    setting.require(share > 0.0 && share <= 1.0, || {
        "a share of the seeds, above 0 and up to 1: 0.9 is nine in ten".into()
    })?;
    Some(share)
}

/// Reads the figures of one expectation.
struct Reader<'a> {
    loaded: &'a LoadedRoles<'a>,
    /// The roles that the expectation is about. Empty for all.
    kinds: Vec<usize>,
}

impl Reader<'_> {
    fn share(&self, entry: Setting) -> Option<Figure> {
        let name = entry.key;
        let has_action = |brain: &Brain| brain.action(name).is_some();
        let subject = if name == "nothing" && !self.loaded.brains().any(has_action) {
            Some(Subject::Nothing)
        } else {
            let known = self.loaded.brains().flat_map(Brain::actions);
            let wording = ("action", "add it to a brain");
            let known = known.map(|action| action.name());
            (self.loaded.find(key(entry), wording, known))
                .and_then(|_| self.require_of_own(entry, "action", has_action))
                .map(|()| Subject::Share(name.into()))
        };
        let range = range(entry)?;
        let (low, high) = range.clone().into_inner();
        let is_share = |end: f64| end.is_infinite() || (0.0..=1.0).contains(&end);
        entry.require(is_share(low) && is_share(high), || {
            "a share from 0 to 1: 35% is 0.35".into()
        })?;
        entry.require(low < high || low.fract() == 0.0, || {
            "a range such as [0.35, 0.45], since no run gives a share exactly".into()
        })?;
        Some(self.figure(subject?, range))
    }

    fn input(&self, entry: Setting) -> Option<Figure> {
        let name = entry.key;
        let known = self.loaded.brains().flat_map(Brain::inputs);
        let wording = ("input", "declare it in a brain");
        (self.loaded).find(key(entry), wording, known.map(InputInfo::name))?;
        self.require_of_own(entry, "input", |brain| brain.input(name).is_some())?;
        let declared = Vec::from_iter(self.own_brains().filter_map(|it| it.input(name)));
        let names = Vec::from_iter(declared[0].values().map(String::from));
        if !declared.iter().all(|it| it.values().eq(&names)) {
            let message = format!("the brains give {} different `values`", quoted(name));
            let help = "say which kind of agent is meant, with `agents`";
            return entry.refuse_key(Code::Conflict, message, help);
        }
        let range = match *entry.value {
            Value::Bool(flag) if names.is_empty() => f64::from(flag)..=f64::from(flag),
            _ if names.is_empty() => range(entry)?,
            _ => range_of_names(entry, &names)?,
        };
        let mut figure = self.figure(Subject::Input(name.into()), range);
        figure.range = figure.narrow(*figure.range.start())..=figure.narrow(*figure.range.end());
        figure.names = names;
        for input in declared {
            let (low, high) = input.range().into_inner();
            let (from, to) = figure.range.clone().into_inner();
            entry.require(
                from <= low.max(high).into() && to >= low.min(high).into(),
                || {
                    format!(
                        "within {low} to {high}, the range that the brain gives {}",
                        quoted(name)
                    )
                },
            )?;
        }
        Some(figure)
    }

    fn starts(&self, setting: Setting) -> Option<Figure> {
        let range = amount(setting)?;
        setting.require(range.start() < range.end() || *range.end() == 0.0, || {
            format!("a range, such as [0, {}]", range.end())
        })?;
        Some(self.figure(Subject::StartsPerMinute, range))
    }

    fn counter<T>(&self, entry: Setting, counters: &Named<T>) -> Option<Figure> {
        let found = counters.find_at(entry.key, entry.key_place, entry.report);
        let range = amount(entry)?;
        found?;
        if !self.kinds.is_empty() {
            let message = "a counter is summed over all agents, so it cannot go with `agents`";
            let help = "give it an `[[expect]]` of its own";
            return entry.refuse_key(Code::Conflict, message, help);
        }
        Some(self.figure(Subject::Counter(entry.key.into()), range))
    }

    fn figure(&self, subject: Subject, range: RangeInclusive<f64>) -> Figure {
        Figure {
            subject,
            range,
            kinds: self.kinds.clone(),
            names: Vec::new(),
        }
    }

    fn own_brains(&self) -> impl Iterator<Item = &Brain> {
        let brains = self.loaded.brains().enumerate();
        let own = brains.filter(|(role, _)| self.kinds.is_empty() || self.kinds.contains(role));
        own.map(|(_, brain)| brain)
    }

    /// Refuses a name that only the brains of other kinds of agent have.
    fn require_of_own(
        &self,
        entry: Setting,
        noun: &str,
        has: impl Fn(&Brain) -> bool,
    ) -> Option<()> {
        if self.own_brains().any(has) {
            return Some(());
        }
        let message = format!("these agents have no {noun} {}", quoted(entry.key));
        let help = "in `agents`, name a kind whose brain has it";
        entry.refuse_key(Code::Conflict, message, help)
    }
}

fn key(entry: Setting<'_>) -> (&str, Place) {
    (entry.key, entry.key_place)
}

/// A [`range`] for something that is never negative.
fn amount(setting: Setting) -> Option<RangeInclusive<f64>> {
    let range = range(setting)?;
    setting.require(*range.end() >= 0.0, || "at least 0".into())?;
    Some(range)
}

/// A number, or `[low, high]`, where `-inf` or `inf` leaves an end open.
fn range(setting: Setting) -> Option<RangeInclusive<f64>> {
    let end = |it: Setting| match *it.value {
        Value::Float(open) if open.is_infinite() => Some(open),
        _ => it.precise_number(),
    };
    let ends = match setting.value {
        Value::List(_) => Setting::all(setting.one_or_more().into_iter().map(end))?,
        Value::Integer(_) | Value::Float(_) => vec![setting.precise_number()?; 2],
        _ => return setting.wrong_type("a range", "[0, 1]` or `[60, inf]"),
    };
    let [low, high] = ends[..] else {
        let message = format!("a range has 2 numbers, but this has {}", ends.len());
        let help =
            "write `[low, high]`, with `inf` for no limit, and with decimals as 0.5, not 0,5";
        return setting.refuse(Code::BadValue, message, help);
    };
    setting.require(low <= high, || format!("from low to high: [{high}, {low}]"))?;
    setting.require(low.is_finite() || high.is_finite(), || {
        "a range with a number at one end at least".into()
    })?;
    Some(low..=high)
}

/// A named value, or a list of some that are neighbours.
fn range_of_names(setting: Setting, names: &[String]) -> Option<RangeInclusive<f64>> {
    let items = setting.one_or_more().into_iter();
    let mut indices = Setting::all(items.map(|item| named(item, names)))?;
    indices.sort_unstable();
    let has_no_gap = indices.windows(2).all(|pair| pair[1] - pair[0] <= 1);
    setting.require(has_no_gap && !indices.is_empty(), || {
        "a name, or a list of names that stand next to one another in the brain's `values`".into()
    })?;
    Some(indices[0] as f64..=indices[indices.len() - 1] as f64)
}
