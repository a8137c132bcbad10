//! Which keys and strings of a scenario name something of its brains.

use super::Namespace::{self, *};
use super::{Reading, Token, holder, keys};
use appetite::internals::Written;

pub fn read(token: &Token, written: &Written) -> Vec<Reading> {
    let namespaces = match token.is_key {
        true => key(&keys(&token.path), written),
        false => string(&holder(token, written), written),
    };
    vec![(0..token.text.len(), namespaces)]
}

fn key(path: &[&str], written: &Written) -> Vec<Namespace> {
    let has = |key| written.get(&[path, &[key]].concat()).is_some();
    let is_table = written.get(path).is_some_and(|it| it.as_table().is_some());
    vec![match *path {
        ["inputs", _] | ["agents", _, "inputs", _] | ["expect", _, "input", _] => Value,
        ["expect", _, "share", _] => Action,
        ["places" | "sounds", _] if !has("kind") => Kind,
        ["orders", _] if !has("action") => Action,
        ["places" | "sounds", name, "fields" | "per_second", _] => {
            field(written, &[path[0], name, "kind"], Some(name))
        }
        ["steps", _] => Step,
        ["steps", step, "emit", "fields", _] => {
            field(written, &["steps", step, "emit", "kind"], None)
        }
        [
            "steps",
            _,
            "on_start" | "per_second" | "on_finish",
            ref rest @ ..,
        ] => match rest {
            [_] if is_table => Need(None),
            [_] => Value,
            [_, _] => Field(None),
            _ => return Vec::new(),
        },
        ["rays", _] => return vec![Value, Field(None)],
        _ => return Vec::new(),
    }]
}

fn string(path: &[&str], written: &Written) -> Vec<Namespace> {
    vec![match *path {
        ["agents", _, "shows"] => return vec![Value, Field(None)],
        ["agents" | "places" | "sounds", _, "kind"]
        | ["steps", _, "emit", "kind"]
        | ["rays", _, "hidden_from"] => Kind,
        ["hazards" | "counters", _, "input"] => Value,
        ["hazards" | "counters", _, "field"] | ["steps", _, "scaled_by"] => Field(None),
        ["counters", _, "step"] => Step,
        ["orders", _, "action"] => Action,
        ["orders", _, "place"] => {
            let place = written.get(path).and_then(|it| it.as_text());
            return key(&["places", place.unwrap_or_default()], written);
        }
        ["steps", _, "picks_up" | "uses_up"] => Need(None),
        [.., "inputs", name, "start"]
        | [.., "fields", name]
        | ["expect", _, "input", name]
        | ["steps", _, "on_start" | "on_finish", .., name] => NamedValue(name.into()),
        _ => return Vec::new(),
    }]
}

/// A field of the kind that is written at a path, or else of the usual one.
fn field(written: &Written, kind: &[&str], usual: Option<&str>) -> Namespace {
    let kind = written.get(kind).and_then(|it| it.as_text());
    Field(kind.or(usual).map(String::from))
}
