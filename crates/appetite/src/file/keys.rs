//! The keys that each kind of table may have, in the order in which they are written out.

#[derive(Clone, Copy)]
pub struct Keys {
    /// What messages call such a table.
    pub noun: &'static str,
    pub names: &'static [&'static str],
}

/// What messages need to know of one sort of file.
#[derive(Clone, Copy)]
pub struct Format {
    /// What they call such a file.
    pub noun: &'static str,
    /// The newest `format` that can be read.
    pub version: u32,
    /// Where to look for a key that was written in the wrong table.
    pub homes: &'static [Keys],
    /// Words from other tools that no measure of spelling would lead to ours.
    pub synonyms: &'static [(&'static str, &'static str)],
}

pub(super) const FORMAT: Format = Format {
    noun: "brain",
    version: 1,
    homes: &[BRAIN, DECIDE, ACTION, CONSIDERATION, KIND, INPUT, STEP],
    synonyms: &SYNONYMS,
};

pub const fn keys(noun: &'static str, names: &'static [&'static str]) -> Keys {
    Keys { noun, names }
}

#[rustfmt::skip]
pub const BRAIN: Keys = keys("the top level of the file", &[
    "format", "name", "include", "waive", "meta", "decide", "inputs", "constants", "curves",
    "groups", "targets", "actions", "expect",
]);

#[rustfmt::skip]
pub(super) const DECIDE: Keys = keys("`[decide]`", &[
    "interval", "variety", "top", "combine", "commitment", "threshold", "retry",
]);

pub(super) const INPUT: Keys = keys("an input", &["range", "default", "lazy", "shared", "meta"]);

pub(super) const FIELD: Keys = keys("a field", &["range", "default", "lazy", "meta"]);

#[rustfmt::skip]
pub(super) const KIND: Keys = keys("a target kind", &[
    "fields", "capacity", "within", "nearest", "agents", "meta",
]);

#[rustfmt::skip]
pub(super) const ACTION: Keys = keys("an action", &[
    "groups", "enabled", "target", "within", "nearest", "claim", "priority", "weight", "consider",
    "combine", "threshold", "commitment", "when", "require", "grace", "until", "steps", "hold",
    "locked", "timeout", "cooldown", "retry", "meta",
]);

pub(super) const STEP: Keys = keys(
    "a step",
    &["name", "hold", "locked", "detached", "spends", "meta"],
);

#[rustfmt::skip]
pub(super) const CONSIDERATION: Keys = keys("a consideration", &[
    "input", "range", "curve", "power", "logistic", "bell", "step", "points", "smooth", "keys",
    "formula", "invert", "floor",
]);

/// A consideration's keys, but for `input` and `curve`.
#[rustfmt::skip]
pub(super) const CURVE: Keys = keys("a curve", &[
    "range", "power", "logistic", "bell", "step", "points", "smooth", "keys", "formula", "invert",
    "floor",
]);

/// A curve or a consideration has at most one of these.
#[rustfmt::skip]
pub const SHAPES: [&str; 9] = [
    "curve", "power", "logistic", "bell", "step", "points", "smooth", "keys", "formula",
];

pub(super) const LOGISTIC: Keys = keys("`logistic`", &["steepness", "midpoint"]);

pub(super) const BELL: Keys = keys("`bell`", &["center", "width"]);

#[rustfmt::skip]
pub(super) const EXPECTATION: Keys = keys("an expectation", &[
    "name", "given", "where", "running", "choose", "never",
]);

const SYNONYMS: [(&str, &str); 16] = [
    ("considerations", "consider"),
    ("consideration", "consider"),
    ("scorers", "consider"),
    ("score", "weight"),
    ("condition", "when"),
    ("if", "when"),
    ("while", "require"),
    ("duration", "timeout"),
    ("inertia", "commitment"),
    ("momentum", "commitment"),
    ("radius", "within"),
    ("exponent", "power"),
    ("sigmoid", "logistic"),
    ("variables", "inputs"),
    ("import", "include"),
    ("extends", "include"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schema_has_the_same_keys_and_describes_each() {
        let schema: serde_json::Value = serde_json::from_str(crate::Brain::SCHEMA).unwrap();
        let check = |pointer: &str, keys: Keys| {
            let table = schema.pointer(pointer).unwrap();
            let properties = table["properties"].as_object().unwrap();
            assert_eq!(properties.keys().collect::<Vec<_>>(), keys.names);
            assert_eq!(table["additionalProperties"], false);
            for (key, property) in properties {
                let shared = property["$ref"]
                    .as_str()
                    .and_then(|to| schema.pointer(&to[1..]));
                assert!(
                    shared.unwrap_or(property)["description"].is_string(),
                    "{key}"
                );
            }
        };
        check("", BRAIN);
        check("/definitions/decide", DECIDE);
        check("/definitions/input", INPUT);
        check("/definitions/field", FIELD);
        check("/definitions/kind", KIND);
        check("/definitions/action", ACTION);
        check("/definitions/step", STEP);
        check("/definitions/consideration", CONSIDERATION);
        check("/definitions/curve", CURVE);
        check("/definitions/logistic", LOGISTIC);
        check("/definitions/bell", BELL);
        check("/definitions/expectation", EXPECTATION);
    }
}
