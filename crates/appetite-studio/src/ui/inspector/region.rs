//! The rows of an expectation's `given`: a range for each value, and which targets are there.

use super::form::{Form, with_rows_below};
use super::typing::{self, Typing, parse_number, typed};
use crate::ui::range_slider::range_slider;
use crate::ui::widgets::{self, Icon};
use crate::workspace::{child, number};
use appetite::internals::{Definition, Kind, Percept, Table, Value, Variable};
use egui::{ComboBox, Ui, vec2};

const END: f32 = 40.0;
/// How far the slider of a distance goes, in a kind with no `within`.
const FAR: f32 = 100.0;
/// How far the slider of `claimants` goes.
const CROWDED: f32 = 8.0;

/// The values that something can be given.
#[derive(Clone)]
enum Domain {
    Numbers { range: [f32; 2], is_whole: bool },
    Flag,
    Names(Vec<String>),
}

impl Domain {
    fn of(variable: &Variable) -> (String, Self) {
        let domain = match variable {
            Variable { flag: true, .. } => Self::Flag,
            Variable { values, .. } if !values.is_empty() => Self::Names(values.clone()),
            Variable { range, whole, .. } => Self::Numbers {
                range: [range.low, range.high],
                is_whole: *whole,
            },
        };
        (variable.name.clone(), domain)
    }

    /// What a target of a kind can be given.
    fn all_of(kind: &Kind) -> Vec<(String, Self)> {
        let numbers = |range, is_whole| Self::Numbers { range, is_whole };
        let distance = (
            "distance".into(),
            numbers([0.0, kind.within.unwrap_or(FAR)], false),
        );
        let percepts = Percept::ALL.into_iter().filter_map(|percept| {
            let range = kind.range_of(percept)?;
            let domain = match percept {
                Percept::Seen => Self::Flag,
                _ => numbers([range.low, range.high], false),
            };
            Some((percept.name().into(), domain))
        });
        let fields = kind.fields.iter().map(Self::of);
        let claimants = ("claimants".into(), numbers([0.0, CROWDED], true));
        [distance]
            .into_iter()
            .chain(fields)
            .chain(percepts)
            .chain([claimants])
            .collect()
    }

    /// What a new row begins with.
    fn first(&self) -> Value {
        match self {
            Self::Numbers { range, .. } => Value::list(range.map(number)),
            Self::Flag => Value::Bool(true),
            Self::Names(names) => Value::Text(names[0].clone()),
        }
    }
}

/// `brain` is the last version that had no errors.
pub fn show(ui: &mut Ui, form: &mut Form, given: &[String], brain: Option<&Definition>) {
    let kinds = brain.map_or(&[][..], |brain| &brain.kinds);
    let domains = Vec::from_iter(brain.into_iter().flat_map(|brain| {
        let groups = brain
            .groups
            .iter()
            .map(|it| (it.name.clone(), Domain::Flag));
        brain.inputs.iter().map(Domain::of).chain(groups)
    }));
    if form.keys(given).is_empty() {
        widgets::hint(ui, "In every situation. Add a value to narrow that.");
    }
    for name in form.keys(given) {
        let at = child(given, &name);
        match kinds.iter().find(|kind| kind.name == name) {
            Some(kind) if is_target(form, &at) => targets(ui, form, &at, kind),
            _ => value(ui, form, &at, &domains),
        }
    }
    let values = domains
        .iter()
        .map(|(name, domain)| (name.clone(), domain.first()));
    let kinds = kinds
        .iter()
        .map(|kind| (kind.name.clone(), Value::Table(Table::default())));
    offer(
        ui,
        form,
        given,
        "Add a value or a target",
        values.chain(kinds),
    );
}

/// The names of the targets of a kind, if the expectation describes them one by one.
pub fn named_targets(form: &Form, kind: &[String]) -> Vec<String> {
    let mut names = form.keys(kind);
    names.retain(|name| matches!(form.written.get(&child(kind, name)), Some(Value::Table(_))));
    names
}

/// A row that ends in a cross.
pub fn removable(
    ui: &mut Ui,
    form: &mut Form,
    at: &[String],
    contents: impl FnOnce(&mut Form, &mut Ui),
) {
    form.row(ui, at, |form, ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let size = vec2(ui.available_width() - 26.0, 22.0);
        ui.allocate_ui(size, |ui| {
            ui.set_width(size.x);
            contents(form, ui)
        });
        let name = format!("Leave out {}", at[3.min(at.len() - 1)..].join("."));
        if widgets::icon_button(ui, Icon::Cross, &name).clicked() {
            let holder = &at[..at.len() - 1];
            match form.keys(holder).len() {
                // A target must not go with its last value.
                1 if holder.len() > 3 && named_targets(form, holder).is_empty() => {
                    form.set(holder, Value::Table(Table::default()))
                }
                1 if holder.len() > 2 => form.remove(holder),
                _ => form.remove(at),
            }
        }
    });
}

fn is_target(form: &Form, at: &[String]) -> bool {
    matches!(
        form.written.get(at),
        Some(Value::Table(_) | Value::Bool(false))
    )
}

fn targets(ui: &mut Ui, form: &mut Form, at: &[String], kind: &Kind) {
    let names = named_targets(form, at);
    let is_there = matches!(form.written.get(at), Some(Value::Table(_)));
    let pair = || {
        let mut pair = Table::default();
        let first = form.written.get(at).filter(|_| is_there).cloned();
        pair.set("first", first.unwrap_or(Value::Table(Table::default())));
        pair.set("second", Value::Table(Table::default()));
        Value::Table(pair)
    };
    let first = names
        .first()
        .and_then(|it| form.written.get(&child(at, it)))
        .cloned();
    let options = [
        ("none is there", Value::Bool(false)),
        (
            "one is there",
            first.unwrap_or(Value::Table(Table::default())),
        ),
        ("several are there", pair()),
    ];
    let now = usize::from(is_there) + usize::from(!names.is_empty());
    with_rows_below(form, at, |form| {
        removable(ui, form, at, |form, ui| pick(ui, form, at, now, options))
    });
    if !is_there {
        return;
    }
    ui.indent(at, |ui| {
        if names.is_empty() {
            return target(ui, form, at, kind);
        }
        for name in &names {
            let at = child(at, name);
            with_rows_below(form, &at, |form| removable(ui, form, &at, |_, _| {}));
            ui.indent(&at, |ui| target(ui, form, &at, kind));
        }
        if let Some(name) = form.add_entry(ui, at, "target") {
            form.set(&child(at, name), Value::Table(Table::default()));
        }
    });
}

fn target(ui: &mut Ui, form: &mut Form, at: &[String], kind: &Kind) {
    let domains = Domain::all_of(kind);
    for name in form.keys(at) {
        value(ui, form, &child(at, name), &domains);
    }
    let title = format!("Add a value of {}", at[at.len() - 1]);
    offer(
        ui,
        form,
        at,
        &title,
        domains
            .iter()
            .map(|(name, domain)| (name.clone(), domain.first())),
    );
}

/// A menu of the keys that a table lacks, each with its first value.
fn offer(
    ui: &mut Ui,
    form: &mut Form,
    at: &[String],
    title: &str,
    offers: impl Iterator<Item = (String, Value)>,
) {
    let given = form.keys(at);
    let offers = offers.filter(|(name, _)| !given.contains(name));
    if let Some((name, value)) = widgets::menu(ui, title, offers.map(|it| (it.0.clone(), it))) {
        form.set(&child(at, name), value);
    }
}

fn value(ui: &mut Ui, form: &mut Form, at: &[String], domains: &[(String, Domain)]) {
    let domain = domains.iter().find(|(name, _)| at.last() == Some(name));
    let written = form.written.get(at);
    let ends = form.ends(at).or(written.map(|it| [it.clone(), it.clone()]));
    let ends = ends.and_then(|[low, high]| Some([as_number(&low)?, as_number(&high)?]));
    removable(ui, form, at, |form, ui| {
        match (domain.map(|it| &it.1), written, ends) {
            (_, Some(&Value::Bool(is_true)), _) => {
                let options = [("false", Value::Bool(false)), ("true", Value::Bool(true))];
                pick(ui, form, at, is_true.into(), options)
            }
            (Some(Domain::Names(names)), ..) => form.several(ui, at, names, false),
            (Some(Domain::Flag), _, Some(ends)) => span(ui, form, at, ends, [0.0, 1.0], true),
            (Some(&Domain::Numbers { range, is_whole }), _, Some(ends)) => {
                span(ui, form, at, ends, range, is_whole)
            }
            _ => form.field(ui, at, Typing::Toml, "", ui.available_width()),
        }
    });
}

fn pick<const N: usize>(
    ui: &mut Ui,
    form: &mut Form,
    at: &[String],
    now: usize,
    options: [(&str, Value); N],
) {
    let list = ComboBox::from_id_salt(at).selected_text(options[now].0);
    let list = list.width(ui.available_width()).show_ui(ui, |ui| {
        for (place, (text, value)) in options.into_iter().enumerate() {
            if ui.selectable_label(place == now, text).clicked() && place != now {
                form.set(at, value);
            }
        }
    });
    list.response.accessible_name(typing::name(at));
}

/// A range's two ends, with a slider between them.
fn span(
    ui: &mut Ui,
    form: &mut Form,
    at: &[String],
    ends: [f32; 2],
    range: [f32; 2],
    is_whole: bool,
) {
    let end = |ui: &mut Ui, word: &str, end: f32| {
        let is_number = |text: &str| parse_number(text).is_some();
        let text = typed(
            ui,
            &child(at, word),
            number(end).to_string(),
            "",
            END,
            is_number,
        );
        as_number(&parse_number(&text?)?)
    };
    let low = end(ui, "from", ends[0]).map(|low| [low, ends[1]]);
    let name = format!("Range of {}", typing::name(at));
    let width = (ui.available_width() - END - 4.0).max(24.0);
    let slid = range_slider(ui, &name, ends, range, is_whole, width);
    let high = end(ui, "to", ends[1]).map(|high| [ends[0], high]);
    match low.or(slid).or(high) {
        Some([low, high]) if low == high => form.set(at, number(low)),
        Some(ends) => form.set(at, Value::list(ends.map(number))),
        None => {}
    }
}

pub fn as_number(value: &Value) -> Option<f32> {
    match *value {
        Value::Integer(number) => Some(number as f32),
        Value::Float(number) => Some(number as f32),
        _ => None,
    }
}
