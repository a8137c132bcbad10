//! What the keys and strings of a brain name.

use super::Namespace::{self, *};
use super::{Reading, Token, holder, keys};
use appetite::internals::{self, Expr, Keys, Type, Written};
use std::ops::Range;

/// A file merged with its includes, and a brain that has what the file may leave to a layer above it.
#[derive(Clone, Copy)]
struct Context<'a> {
    own: &'a Written,
    whole: &'a Written,
}

pub fn read(token: &Token, own: &Written, whole: &Written) -> Vec<Reading> {
    let context = Context { own, whole };
    match token.is_key {
        true => context.key(&keys(&token.path), &token.text),
        false => context.string(&holder(token, own), &token.text),
    }
}

impl<'a> Context<'a> {
    fn key(self, path: &[&str], text: &str) -> Vec<Reading> {
        let lacks =
            |key| self.own.get(path).is_some() && self.own.get(&[path, &[key]].concat()).is_none();
        let mut namespaces = Vec::from_iter(Namespace::declared_at(path));
        match *path {
            ["actions", _] if lacks("steps") => namespaces.push(Step),
            ["actions", _, "needs", _] if lacks("kind") => namespaces.push(Kind),
            ["actions", _, "consider", _] if lacks("input") => match text.contains('.') {
                true => return self.expression(path, text),
                false => namespaces.push(Value),
            },
            ["expect", _, "given", name] => namespaces.push(self.given(path, name)),
            ["expect", _, "given", kind, .., _] if !self.is_table(path) => {
                namespaces.push(Field(Some(kind.into())))
            }
            ["expect", _, "sometimes", _] => return self.option(text),
            ["expect", _, "since" | "needs_met", _] => namespaces.push(Action),
            _ => {}
        }
        vec![(0..text.len(), namespaces)]
    }

    fn string(self, path: &[&str], text: &str) -> Vec<Reading> {
        let namespace = match *path {
            ["inputs", name, "values" | "default"]
            | ["targets", _, "fields", name, "values" | "default"]
            | ["expect", _, "given", .., name] => Some(NamedValue(name.into())),
            ["expect", _, "running" | "choose" | "never"] => return self.option(text),
            ["actions", _, "partner"] | ["actions", _, "needs", _, "action"] => Some(Action),
            ["actions", action, "steps", _, "to"] => Some(Need(Some(action.into()))),
            ["expect", _, "step"]
            | ["actions", _, "steps" | "exit"]
            | ["actions", _, "exit", "name"]
            | ["actions", _, "steps", _, "name" | "exit"]
            | ["actions", _, "steps", _, "exit", "name"] => Some(Step),
            _ => match declared_type(path) {
                Some(Type::Expression | Type::Time | Type::PositiveTime) => {
                    return self.expression(path, text);
                }
                declared => declared.and_then(referent),
            },
        };
        vec![(0..text.len(), Vec::from_iter(namespace))]
    }

    /// A group can share its name with an input or a kind. Then a boolean is the group's.
    fn given(self, path: &[&str], name: &str) -> Namespace {
        let is_in = |section| self.get(&[section, name]).is_some();
        let is_flag = matches!(self.own.get(path), Some(internals::Value::Bool(_)));
        match (is_in("groups"), is_in("targets")) {
            (true, _) if is_flag => Group,
            (_, true) => Kind,
            _ => Value,
        }
    }

    /// An action, perhaps with a target, as in `heal:far`.
    fn option(self, text: &str) -> Vec<Reading> {
        let is_action = self.get(&["actions", text]).is_some();
        let colon = text.rfind(':').filter(|_| !is_action);
        vec![(0..colon.unwrap_or(text.len()), vec![Action])]
    }

    fn expression(self, path: &[&str], text: &str) -> Vec<Reading> {
        let mut readings = Vec::new();
        for chain in chains(text) {
            let word = |index: usize| chain.get(index).map_or("", |span| &text[span.clone()]);
            let field_of = |kind: Option<&str>| {
                let field = kind.map(|kind| Field(Some(kind.into())));
                [field, Some(NamedValue(word(1).into()))]
            };
            let is_call = text[chain[0].end..].trim_start().starts_with('(');
            let (head, rest) = match *path {
                _ if is_call => (Some(Curve), [None, None]),
                [.., "formula"] if word(0) == "x" => (Some(Argument), [None, None]),
                _ if word(0) == "target" => (None, field_of(self.kind_of_target(path))),
                ["actions", action, "needs", label, "when"]
                    if word(0) == label && chain.len() > 1 =>
                {
                    let kind = self.text(&["actions", action, "needs", label, "kind"]);
                    (
                        Some(Need(Some(action.into()))),
                        field_of(kind.or(Some(label))),
                    )
                }
                _ => (Some(Value), [Some(NamedValue(word(0).into())), None]),
            };
            let namespaces = [head].into_iter().chain(rest).map(Vec::from_iter);
            readings.extend(chain.iter().cloned().zip(namespaces));
        }
        readings
    }

    /// The kind that `target` stands for in the expression at a path.
    fn kind_of_target(self, path: &[&'a str]) -> Option<&'a str> {
        match *path {
            ["actions", action, ..] => self.text(&["actions", action, "target"]),
            ["inputs", input, ..] => self.text(&["inputs", input, "over"]),
            ["targets", kind, "fields", field, ..] => {
                self.text(&["targets", kind, "fields", field, "over"])
            }
            ["targets", kind, ..] => Some(kind),
            _ => None,
        }
    }

    fn get(self, path: &[&str]) -> Option<&'a internals::Value> {
        self.own.get(path).or(self.whole.get(path))
    }

    fn text(self, path: &[&str]) -> Option<&'a str> {
        self.get(path)?.as_text()
    }

    fn is_table(self, path: &[&str]) -> bool {
        self.own.get(path).is_some_and(|it| it.as_table().is_some())
    }
}

fn declared_type(path: &[&str]) -> Option<Type> {
    let (section, rest) = path.split_first()?;
    let section = Keys::at(&[])?.get(section)?.value;
    rest.iter().try_fold(section, |table, key| table.child(key))
}

fn referent(declared: Type) -> Option<Namespace> {
    match declared {
        Type::Reference(it) | Type::References(it) => Namespace::of_section(it.section()),
        Type::AnyOf(forms) => forms.iter().copied().find_map(referent),
        _ => None,
    }
}

/// The words of an expression. Those that dots join, as in `target.type.wood`, are in one list.
fn chains(text: &str) -> Vec<Vec<Range<usize>>> {
    let is_letter = |it: char| Expr::is_identifier(&format!("_{it}"));
    let mut chains: Vec<Vec<Range<usize>>> = Vec::new();
    let mut end = 0;
    while let Some(start) = text[end..].find(is_letter).map(|gap| end + gap) {
        let is_joined = text[end..start].trim() == ".";
        end = text[start..]
            .find(|it| !is_letter(it))
            .map_or(text.len(), |it| start + it);
        match chains.last_mut().filter(|_| is_joined) {
            Some(chain) => chain.push(start..end),
            None => chains.push(Vec::from([start..end; 1])),
        }
    }
    chains
}
