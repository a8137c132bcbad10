//! Generates `brain.schema.json` from the declared keys, and holds the reader to them.

use std::collections::BTreeSet;
use std::{env, fs};

use serde_json::{Map, Value, json};
use toml::de::{DeTable, DeValue};

use super::{BRAIN, FORMAT, Key, Keys, Referent, Type};
use crate::Brain;
use crate::curve::Shape;
use crate::expr::parse::MOST_CHARACTERS;
use crate::expr::token::RESERVED;
use crate::file::COMBINES;
use crate::time::MOST_SECONDS;

#[test]
fn the_schema_is_up_to_date() {
    let fresh = serde_json::to_string_pretty(&schema()).unwrap() + "\n";
    if env::var_os("APPETITE_UPDATE").is_some() {
        return fs::write("brain.schema.json", fresh).unwrap();
    }
    assert!(
        Brain::SCHEMA.replace("\r\n", "\n") == fresh,
        "brain.schema.json is stale: run this test with APPETITE_UPDATE=1"
    );
}

/// A key that no frozen brain has could change its meaning unnoticed.
#[test]
fn every_key_is_in_a_frozen_brain() {
    let files = fs::read_dir("tests/fixtures")
        .unwrap()
        .map(|it| it.unwrap().path());
    let mut unused = BTreeSet::new();
    list_keys(Type::Table(&BRAIN), &mut unused);
    for file in files.filter(|it| it.extension() == Some("toml".as_ref())) {
        let text = fs::read_to_string(file).unwrap();
        let root = DeValue::Table(DeTable::parse(&text).unwrap().into_inner());
        strike_keys(&root, Type::Table(&BRAIN), &mut unused);
    }
    assert!(unused.is_empty(), "add a fixture that has {unused:?}");
}

/// Each key within a value of some type, with the noun of its table.
fn list_keys(of: Type, all: &mut BTreeSet<[&'static str; 2]>) {
    match of.keys() {
        Some(keys) => keys.iter().for_each(|key| {
            all.insert([keys.noun, key.name]);
            list_keys(key.value, all);
        }),
        None => of
            .child("")
            .into_iter()
            .for_each(|item| list_keys(item, all)),
    }
}

fn strike_keys(value: &DeValue, of: Type, unused: &mut BTreeSet<[&'static str; 2]>) {
    let entries = value.as_table().into_iter().flatten();
    let entries = entries.map(|(key, value)| (&**key.get_ref(), value));
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .map(|item| ("", item));
    for (name, value) in entries.chain(items) {
        if let Some(keys) = of.keys()
            && let Some(key) = keys.get(name)
        {
            unused.remove(&[keys.noun, key.name]);
        }
        if let Some(child) = of.child(name) {
            strike_keys(value.get_ref(), child, unused);
        }
    }
}

/// A key that is declared, but that no reader reads, would take any value.
#[test]
fn every_declared_key_refuses_a_date() {
    check_refuses_date(BRAIN, &|pair| pair.to_owned());
}

/// `wrap` makes a brain of one `key = value` in a table with these keys.
fn check_refuses_date(keys: Keys, wrap: &dyn Fn(&str) -> String) {
    for Key { name, value, .. } in keys.iter() {
        let is_of_a_measure =
            keys.contains("over") && ["within", "where", "sum", "min", "max"].contains(name);
        let over = if is_of_a_measure { "over = 'a', " } else { "" };
        let text = wrap(&format!("{over}{name} = 2000-01-01"));
        let text = if text.starts_with("inputs") {
            format!("targets.a = {{}}\n{text}")
        } else {
            text
        };
        let error = Brain::parse(&text).unwrap_err();
        let is_refused = |mistake: &crate::Mistake| mistake.message().ends_with("a time of day");
        assert!(error.mistakes().iter().any(is_refused), "{text}\n{error}");

        let (inner, open, close) = match *value {
            Type::Named(_, entry) => (*entry, "{ a = {", "} }"),
            Type::List(item) | Type::ShortList(item, _) => (*item, "[{", "}]"),
            other => (other, "{", "}"),
        };
        if let Some(inner) = inner.keys() {
            check_refuses_date(inner, &|pair| {
                wrap(&format!("{name} = {open} {pair} {close}"))
            });
        }
    }
}

fn schema() -> Value {
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Appetite brain",
        "description": "What an agent can do, and how much it wants each thing.",
    });
    extend(&mut schema, table(BRAIN));
    schema["properties"]["format"]["maximum"] = FORMAT.version.into();
    schema
}

fn table(keys: Keys) -> Value {
    let properties = Map::from_iter(keys.iter().map(|key| (key.name.into(), property(key))));
    let mut table =
        json!({ "type": "object", "properties": properties, "additionalProperties": false });
    if [super::STEP.noun, super::EXIT.noun].contains(&keys.noun) {
        table["required"] = json!(["name"]);
    }
    table
}

fn property(key: &Key) -> Value {
    let mut property = json!({ "description": key.help() });
    if key.can_unset {
        property["description"] =
            format!("{} `false` unsets an included value.", key.help()).into();
        extend(&mut property, or_false(key.value));
    } else {
        extend(&mut property, values(key.value));
    }
    if let Some(default) = key.default {
        property["default"] = serde_json::from_str(default).unwrap();
    }
    property
}

fn values(values_of: Type) -> Value {
    let number = json!({ "type": "number" });
    match values_of {
        Type::Flag => json!({ "type": "boolean" }),
        Type::Number => number,
        Type::Positive => json!({ "type": "number", "exclusiveMinimum": 0 }),
        Type::AtLeast(low) => json!({ "type": "number", "minimum": short(low) }),
        Type::Between(low, high) => {
            json!({ "type": "number", "minimum": short(low), "maximum": short(high) })
        }
        Type::Count(least) => json!({ "type": "integer", "minimum": least }),
        Type::Seconds => values(Type::Between(0.0, MOST_SECONDS as f32)),
        Type::Time => values(Type::AnyOf(&[Type::Seconds, Type::Text])),
        Type::PositiveTime => {
            let mut time = values(Type::Time);
            time["not"] = json!({ "const": 0 });
            time
        }
        Type::Word(words) => json!({ "enum": words }),
        Type::FlagOrSeconds => values(Type::AnyOf(&[Type::Flag, Type::Seconds])),
        Type::Range => list(number, 2, 2),
        Type::Points(size) => {
            let mut coordinates = vec![number; size];
            coordinates[0] = values(Type::Between(0.0, 1.0));
            list(list(coordinates.into(), size, size), 2, Shape::MOST_ENTRIES)
        }
        Type::Text => json!({ "type": "string" }),
        Type::Reference(Referent::Curve) => {
            json!({ "type": "string", "examples": ["rising", "falling"] })
        }
        Type::Name | Type::Reference(_) => json!({ "type": "string", "pattern": "^[^/]+$" }),
        Type::References(_) => values(Type::List(&Type::Name)),
        Type::Combine => json!({ "enum": COMBINES.map(|(name, _)| name) }),
        Type::Expression => {
            json!({ "type": ["string", "number", "boolean"], "maxLength": MOST_CHARACTERS })
        }
        Type::Meta => json!({ "type": "object" }),
        Type::Table(keys) | Type::InlineTable(keys) => table(*keys),
        Type::Named(section, entry) => {
            let mut named = values(Type::Map(entry));
            named["propertyNames"] = match section.identifiers {
                true => json!({
                    "type": "string",
                    "pattern": r"^([A-Za-z_]|[^\x00-\x7F])(\w|[^\x00-\x7F])*$",
                    "not": { "enum": RESERVED },
                }),
                false => values(Type::Name),
            };
            // Entries that remove others do not count toward the limit.
            match section.can_remove {
                true => named["additionalProperties"] = or_false(*entry),
                false => named["maxProperties"] = section.most.into(),
            }
            named
        }
        Type::Map(entry) => json!({ "type": "object", "additionalProperties": values(*entry) }),
        Type::List(item) => json!({ "type": "array", "items": values(*item) }),
        Type::ShortList(item, most) => list(values(*item), 1, most),
        Type::OneOrMore(item) => json!({ "anyOf": [values(*item), values(Type::List(item))] }),
        Type::AnyOf(forms) => json!({ "anyOf": Vec::from_iter(forms.iter().copied().map(values)) }),
    }
}

fn list(items: Value, least: usize, most: usize) -> Value {
    json!({ "type": "array", "minItems": least, "maxItems": most, "items": items })
}

fn or_false(other: Type) -> Value {
    json!({ "anyOf": [values(other), { "const": false }] })
}

/// Spells 0.01 as that, and not as the nearest `f64` to the `f32`.
fn short(number: f32) -> Value {
    serde_json::from_str(&number.to_string()).unwrap()
}

fn extend(object: &mut Value, mut more: Value) {
    (object.as_object_mut().unwrap()).append(more.as_object_mut().unwrap());
}
