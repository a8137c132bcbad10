//! Checks one consideration: what it reads, over what range, through what curve.

use super::scope::{Context, Scope};
use super::{Record, Setting, curves};
use crate::curve::{Curve, Range, Shape};
use crate::definition::Consideration;
use crate::expr::{Expr, Term};
use crate::file::{Code, Value};
use crate::keys;

/// `within` is the action's, and `shapes` takes a shape that is written in place.
pub(super) fn consideration(
    setting: Setting,
    scope: Scope,
    within: Option<f32>,
    shapes: &mut Vec<Curve>,
) -> Option<Consideration> {
    let declared = scope.declared;
    let record = match setting.value {
        Value::Text(_) => Record::empty(keys::CONSIDERATION, setting.report),
        Value::Table(table) if setting.key == "target" && table.get("input").is_none() => {
            let help = "write `consider.quality = { input = \"target.quality\" }`";
            return setting.refuse_key(Code::Missing, "this consideration needs an `input`", help);
        }
        Value::Table(_) => Record::new(setting, keys::CONSIDERATION, ""),
        _ => {
            return setting
                .wrong_type("a curve's name or a table", "\"rising\"` or `{ power = 2 }");
        }
    };
    let (name, shape) = match curves::shape_setting(&record) {
        None if matches!(setting.value, Value::Text(_)) => (Some(setting), None),
        Some(name) if name.key == "curve" => (Some(name), None),
        shape => (None, shape),
    };
    let named = name.and_then(|name| declared.curves.find(name));
    let input = match record.get("input") {
        Some(input) => scope.expression(input),
        None => record
            .lacks("input")
            .then(|| scope.label(setting))
            .flatten(),
    };

    let range = match named.map(|place| &declared.curves.items[place]) {
        _ if !record.lacks("range") => record.read("range", Setting::range),
        Some(named) if named.has_range => Some(named.curve.range),
        // The curve that was meant may well have a range.
        None if name.is_some() || shape.is_none() && !record.lacks("curve") => None,
        _ => (input.as_ref()).and_then(|input| default_range(input, scope, within, setting)),
    };
    let curve = if let Some(place) = named {
        declared.count_use(&declared.curves.items[place].curve.shape, setting);
        place
    } else {
        let shape = shape.and_then(|shape| curves::shape(&record, shape, range, declared));
        let shape = shape.unwrap_or(Shape::Line);
        declared.count_use(&shape, setting);
        shapes.push(curves::unnamed(shape));
        declared.curves.items.len() + shapes.len() - 1
    };
    Some(Consideration {
        finish: curves::finish(&record),
        label: setting.key.to_owned(),
        input: input?,
        range: range?,
        curve,
    })
}

/// The range of an input when neither the consideration nor its curve gives one.
fn default_range(input: &Expr, scope: Scope, within: Option<f32>, at: Setting) -> Option<Range> {
    let Some(term) = input.as_term() else {
        return Some(Range::UNIT);
    };
    let help = match (term, within) {
        (Term::Input(input), _) => return Some(scope.declared.inputs.items[input].range),
        (Term::Field(field), _) => return Some(scope.kind()?.fields.items[field].range),
        (Term::Running | Term::X, _) => return Some(Range::UNIT),
        (Term::Distance, Some(high)) => return Some(Range { low: 0.0, high }),
        (Term::Distance, None) if matches!(scope.context, Context::BadTarget) => return None,
        (Term::Distance, None) => "add one, as in `range = [0, 20]`, or give the action a `within`",
        (Term::Claimants, _) => "add one, as in `range = [0, 4]`",
        (Term::Percept(percept), _) => return scope.kind()?.kind.range_of(percept),
        (Term::Pick { .. }, _) => return None,
        (Term::Elapsed | Term::Since | Term::SinceTarget, _) => {
            "add one in seconds, as in `range = [0, 10]`"
        }
    };
    let message = format!("`{}` has no range of its own", input.text.trim());
    at.refuse_key(Code::Missing, message, help)
}
