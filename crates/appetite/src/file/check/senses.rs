//! Checks sight, memory, hearing, measures and grids.

use super::declared::Declared;
use super::scope::{Context, Scope, Usage};
use super::{Record, Setting};
use crate::definition::{Aggregate, Kind, Measure, Sight};
use crate::expr::Expr;
use crate::file::{Code, Value, quoted};
use crate::grid::{Grid, MOST_POINTS, MOST_SPACINGS};
use crate::keys;
use crate::time::{self, Nanos};

const AGGREGATES: [(&str, Aggregate); 3] = [
    ("sum", Aggregate::Sum),
    ("min", Aggregate::Min),
    ("max", Aggregate::Max),
];

/// How long a memory lasts in a kind that has `sight` and no `forget`.
const USUAL_FORGET: f64 = 5.0;

/// Even a `forget` or a `sight` that has a mistake gives memories, so that no second mistake follows.
pub(super) fn forget(kind: &Record) -> Option<Nanos> {
    let has_memories = !kind.lacks("forget") || !kind.lacks("sight");
    let usual = has_memories.then(|| time::from_seconds(USUAL_FORGET));
    kind.optional("forget").or(usual)
}

pub(super) fn sight_and_hearing(
    kind: &Record,
    declared: &Declared,
    place: usize,
) -> (Option<Sight>, Expr) {
    let scope = Scope::new(declared, Context::Targeted(&declared.kinds.items[place]));
    let hearing = kind.read_or_default("hearing", |it| scope.of(Usage::Hearing).expression(it));
    (kind.read("sight", |it| sight(it, scope)), hearing)
}

fn sight(setting: Setting, scope: Scope) -> Option<Sight> {
    let example = "sight = { range = 20, angle = 110 }";
    let record = Record::new(setting, keys::SIGHT, example);
    if record.lacks("range") {
        let help = format!("say how far agents see, as in `{example}`");
        setting.refuse_key::<()>(Code::Missing, "`sight` needs a `range`", help);
    }
    let range = record.read("range", |it| scope.of(Usage::SightRange).expression(it));
    let scope = scope.of(Usage::Sight);
    Some(Sight {
        angle: record.value("angle"),
        near: record.value("near"),
        when: record.read("when", |it| scope.expression(it)),
        notice: record.read_or_default("notice", |it| scope.expression(it)),
        range: range?,
    })
}

pub(super) fn grid(kind: &Record) -> Option<Grid> {
    let axis = kind.read("plane", |it| match it.text()? {
        "xy" => Some(1),
        "xz" => Some(2),
        word => {
            let help = "write \"xz\" if y is up in your world, and otherwise \"xy\"";
            it.refuse(
                Code::BadValue,
                format!("{} is not a plane", quoted(word)),
                help,
            )
        }
    });
    let setting = kind.get("grid")?;
    if kind.lacks("within") {
        let help = "add one, such as `within = 12`: a grid has no end";
        setting.refuse_key::<()>(Code::Missing, "a kind with `grid` needs `within`", help);
    }
    for key in ["agents", "sight", "forget"] {
        if let Some(other) = kind
            .get(key)
            .filter(|it| !matches!(it.value, Value::Bool(false)))
        {
            let message = format!("a kind with `grid` cannot have `{key}`");
            let help = "remove one of them: every point is always known, and none is an agent";
            other.refuse_key::<()>(Code::Conflict, message, help);
        }
    }
    Some(Grid {
        spacing: kind.optional("grid")?,
        axis: axis.unwrap_or(1),
    })
}

/// Refuses an action or a need, at its own `within` if it has one, that would reach too many points.
pub(super) fn limit_reach(kind: &Kind, within: Option<f32>, record: &Record, owner: Setting) {
    if let Some((grid, within)) = kind.grid.zip(within)
        && grid.is_too_fine_for(within)
    {
        let message = format!(
            "a reach of {within} takes in more than {MOST_POINTS} points of the grid {}",
            quoted(&kind.name)
        );
        let help = format!(
            "bring `within` down to {}, or widen the `grid`",
            grid.spacing * MOST_SPACINGS
        );
        let setting = record.get("within").unwrap_or(owner);
        setting.refuse_key::<()>(Code::Limit, message, help);
    }
}

/// As much of a measure as can be read before every name is known.
pub(super) fn stand_in(variable: &Record) -> Option<Measure> {
    if variable.lacks("over") {
        refuse_keys_of_measures(variable);
        return None;
    }
    variable.get("over")?;
    for key in ["lazy", "shared", "values"] {
        if let Some(other) = variable
            .get(key)
            .filter(|it| !matches!(it.value, Value::Bool(false)))
        {
            let message = format!("a measure cannot have `{key}`");
            let help = "remove it: the crowd works a measure out for each agent, as a number, and only when it matters";
            other.refuse_key::<()>(Code::Conflict, message, help);
        }
    }
    let mut given = AGGREGATES
        .iter()
        .filter_map(|&(key, aggregate)| Some((variable.get(key)?, aggregate)));
    let first = given.next();
    if let (Some((first, _)), Some((second, _))) = (first, given.next()) {
        let message = format!("`{}` and `{}` cannot both be given", first.key, second.key);
        second.refuse_key::<()>(Code::Conflict, message, "declare a second measure");
    }
    Some(Measure {
        over: 0,
        within: None,
        condition: None,
        aggregate: first.map_or(Aggregate::Sum, |(_, aggregate)| aggregate),
        term: Expr::number(1.0),
    })
}

fn refuse_keys_of_measures(variable: &Record) {
    for setting in &variable.settings {
        let help = match setting.key {
            "min" | "max" => "write `range = [low, high]`, or for a measure add `over = \"KIND\"`",
            "within" | "where" | "sum" => {
                "add `over = \"KIND\"`, to say which targets count; a layer replaces an included measure whole"
            }
            _ => continue,
        };
        let message = format!("`{}` is only for a measure", setting.key);
        setting.refuse_key::<()>(Code::UnknownKey, message, help);
    }
}

pub(super) fn measure(variable: &Record, declared: &Declared) -> Option<Measure> {
    let setting = variable.get("over")?;
    let over = declared.kinds.find(setting)?;
    let kind = &declared.kinds.items[over];
    if kind.kind.grid.is_some() {
        let help =
            "measure over a kind whose targets the game adds; a grid's own fields can be measures";
        return setting.refuse(Code::Conflict, "nothing can be measured over a grid", help);
    }
    let scope = Scope::new(declared, Context::Targeted(kind)).of(Usage::Measure);
    let given = AGGREGATES
        .iter()
        .find(|(key, _)| variable.get(key).is_some());
    let (key, aggregate) = *given.unwrap_or(&AGGREGATES[0]);
    Some(Measure {
        over,
        within: variable.optional("within").or(kind.kind.within),
        condition: variable.read("where", |it| scope.expression(it)),
        aggregate,
        term: variable
            .read(key, |it| scope.expression(it))
            .unwrap_or(Expr::number(1.0)),
    })
}
