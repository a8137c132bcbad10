//! Checks inputs and fields: numbers, flags, whole numbers and named values.

use super::{Record, Setting, senses};
use crate::curve::Range;
use crate::definition::{Aggregate, Variable};
use crate::expr::token::{RESERVED, is_identifier};
use crate::file::{Code, Value, limits, quoted};
use crate::keys::Keys;

/// A measure is left with a stand-in, since it can name what is declared later. Its record is given back for then.
pub(super) fn variable<'a>(setting: Setting<'a>, keys: Keys) -> (Variable, Record<'a>) {
    let is_short_flag = matches!(setting.value, Value::Text(text) if text == "flag");
    let (record, range) = match setting.value {
        Value::List(_) => (Record::empty(keys, setting.report), rising_range(setting)),
        _ if is_short_flag => (Record::empty(keys, setting.report), None),
        Value::Table(table) => {
            let record = Record::of_table(table, keys, setting.report);
            let range = record.read("range", rising_range);
            (record, range)
        }
        _ => {
            let wanted = "a range, \"flag\" or a table";
            let example = "[0, 100]`, `\"flag\"` or `{ range = [0, 100], default = 50 }";
            (Record::refused(setting, keys, wanted, example), None)
        }
    };
    let values = record.read("values", names).unwrap_or_default();
    let of_values = Range {
        low: 0.0,
        high: values.len().max(2) as f32 - 1.0,
    };
    let mut variable = Variable {
        name: setting.key.to_owned(),
        range: range.unwrap_or(of_values),
        default: 0.0,
        flag: is_short_flag || record.value("flag"),
        whole: record.value("whole"),
        values,
        lazy: record.value("lazy"),
        shared: record.value("shared"),
        measure: senses::stand_in(&record),
        meta: record.optional("meta"),
    };
    refuse_conflicts(setting, &record, &variable);
    // If the list has a mistake, nothing can be said of a default that is one of its names.
    let is_readable = record.lacks("values") || !variable.values.is_empty();
    let default = record.get("default").filter(|_| is_readable);
    variable.default = default.and_then(|it| value(it, &variable)).unwrap_or(
        match variable.measure.as_ref().map(|it| it.aggregate) {
            Some(Aggregate::Sum) => 0.0,
            Some(Aggregate::Min) => variable.range.high,
            Some(Aggregate::Max) | None => variable.range.low,
        },
    );
    (variable, record)
}

/// One value that the variable can have.
pub(super) fn value(setting: Setting, variable: &Variable) -> Option<f32> {
    if !variable.values.is_empty() {
        let name = setting.text()?;
        return variable.value(name).or_else(|| {
            let known = variable.values.iter().map(String::as_str);
            let help = setting
                .report
                .help_for_unknown(name, known, "add it to `values`");
            setting.refuse(
                Code::UnknownName,
                format!("unknown value {}", quoted(name)),
                help,
            )
        });
    }
    let value = match setting.value {
        Value::Bool(flag) if variable.flag => f32::from(*flag),
        _ => setting.number()?,
    };
    require_possible(setting, variable, value)?;
    Some(value)
}

pub(super) fn require_possible(setting: Setting, variable: &Variable, value: f32) -> Option<()> {
    setting.require(!variable.flag || value == 0.0 || value == 1.0, || {
        "true or false".into()
    })?;
    setting.require(!variable.whole || value.fract() == 0.0, || {
        "whole, as it is declared".into()
    })
}

fn refuse_conflicts(setting: Setting, record: &Record, variable: &Variable) {
    if variable.lazy && variable.shared {
        let help = "remove `lazy`: the game sets a shared input once for the whole crowd";
        setting.refuse_key::<()>(Code::Conflict, "a shared input cannot be lazy", help);
    }
    let has = |key| record.get(key).is_some();
    let given = [
        ("values", has("values")),
        ("flag", variable.flag),
        ("range", has("range")),
        ("whole", variable.whole),
    ];
    let mut given = given
        .into_iter()
        .filter_map(|(key, is_given)| is_given.then_some(key));
    if let (Some(first @ ("values" | "flag")), Some(second)) = (given.next(), given.next()) {
        let message = format!("`{first}` and `{second}` cannot both be given");
        let help = format!("remove `{second}`: `{first}` says all that the value can be");
        setting.refuse_key::<()>(Code::Conflict, message, help);
    } else if let Some(range) = record.get("range") {
        let Range { low, high } = variable.range;
        require_possible(range, variable, low)
            .and_then(|()| require_possible(range, variable, high));
    }
}

fn rising_range(setting: Setting) -> Option<Range> {
    let range @ Range { low, high } = setting.range()?;
    if low > high {
        let help = format!("write [{high}, {low}], and reverse it in the consideration");
        return setting.refuse(Code::BadValue, "this range must go from low to high", help);
    }
    Some(range)
}

fn names(setting: Setting) -> Option<Vec<String>> {
    let items = setting.list("values = [\"flee\", \"fight\"]")?;
    setting.limit(items.len(), limits::VALUES, "an input or a field", "values")?;
    setting.require(items.len() >= 2, || "a list of two names or more".into())?;
    let mut names = Vec::<String>::new();
    for item in items {
        let name = item.text()?;
        if !is_identifier(name) || RESERVED.contains(&name) {
            let message = format!("{} cannot be written in an expression", quoted(name));
            let help = "use letters, digits and `_`, begin with a letter, and avoid words such as `and` and `true`";
            return item.refuse(Code::BadValue, message, help);
        }
        if names.iter().any(|known| known == name) {
            let message = format!("{} is listed twice", quoted(name));
            return item.refuse(Code::BadValue, message, "remove one");
        }
        names.push(name.into());
    }
    Some(names)
}
