//! Finds the `AnimationCurve`s in a Unity file, wherever they are.

mod syntax;

use super::ImportError;
use super::drawn::{Drawn, Found, Handle, Key, Label};
use super::names::{meaningful, words};
use super::scalar::{expected, number, slope, unquoted};
use appetite::internals::quoted;
use std::collections::{HashMap, HashSet};
use syntax::{ITEM, Node};

/// A field's name is made of at most this many of the keys that lead to it.
const KEYS_IN_A_NAME: usize = 3;
/// The wrap modes that go back and forth, and that repeat.
const REPEATING: [&str; 2] = ["0", "1"];

pub fn read(text: &str) -> Result<Found, ImportError> {
    let objects = syntax::objects(text)?;
    // Each object is a class's name, with the fields under it.
    let bodies = objects.iter().flat_map(|object| {
        let id = object.value.split(' ').find_map(|it| it.strip_prefix('&'));
        object.children.iter().map(move |body| (id, body))
    });
    let names: HashMap<_, _> = (bodies.clone())
        .filter_map(|(id, body)| Some((id?, words(&text_of(body, &["m_Name"])?))))
        .collect();
    let mut search = Search::default();
    for (_, body) in bodies {
        let game_object = || names.get(body.child("m_GameObject")?.entry("fileID")?);
        let owner = text_of(body, &["m_Name"]).map(|name| words(&name));
        let owner = owner.or_else(|| game_object().cloned()).unwrap_or_default();
        search.overridden.clear();
        for field in &body.children {
            search.visit(field, &owner)?;
        }
    }
    Ok(search.found)
}

#[derive(Default)]
struct Search<'a> {
    found: Found,
    /// What leads to the node being visited: keys, and the names of items.
    path: Vec<String>,
    /// The prefab's curves that the present object is known to change.
    overridden: HashSet<&'a str>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, node: &Node<'a>, owner: &str) -> Result<(), ImportError> {
        if node.key == "propertyPath"
            && let Some((field, _)) = node.value.trim_matches('\'').split_once(".m_Curve.Array.")
            && self.overridden.insert(field)
        {
            let field = quoted(field);
            let message = format!(
                "only changes to a prefab's {field} are here, so unpack it, or import the prefab"
            );
            return self.found.leave_out(node.line, message);
        } else if node.children.is_empty() {
            return Ok(());
        }
        // In a clip, an item says which attribute it animates, and the path to the object that has it.
        let (step, animated) = match node.key {
            ITEM => (
                text_of(node, &["attribute", "m_Name", "name", "Name"]),
                text_of(node, &["path"]),
            ),
            key => (Some(key.to_owned()), None),
        };
        let animated = animated.and_then(|path| path.rsplit('/').next().map(words));
        let owner = animated.as_deref().unwrap_or(owner);
        let depth = self.path.len();
        self.path.extend(step.as_deref().and_then(meaningful));
        match key_list(node) {
            Some(list) => self.add(node, list, owner)?,
            None => (node.children.iter()).try_for_each(|child| self.visit(child, owner))?,
        }
        self.path.truncate(depth);
        Ok(())
    }

    /// A curve of vectors, such as a position in a clip, gives one for each axis.
    fn add(&mut self, curve: &Node, list: &Node, owner: &str) -> Result<(), ImportError> {
        if !["", "[]"].contains(&list.value) {
            return Err(expected("a list of keys", list.value, list.line));
        }
        let value = list.children.first().and_then(|key| key.child("value"));
        let has = |axis: &&str| value.is_some_and(|value| value.entry(axis).is_some());
        let mut axes = Vec::from_iter(["x", "y", "z", "w"].into_iter().filter(has).map(Some));
        if axes.is_empty() {
            axes.push(None);
        }
        for axis in axes {
            let path = &self.path[self.path.len().saturating_sub(KEYS_IN_A_NAME)..];
            let field = Vec::from_iter(path.iter().map(String::as_str).chain(axis)).join("_");
            let keys = list.children.iter().map(|node| key(node, axis));
            self.found.add(Drawn {
                line: curve.line,
                label: Label {
                    field,
                    owner: owner.to_owned(),
                },
                domain: None,
                keys: keys.collect::<Result<_, _>>()?,
                remarks: remarks(curve, list),
            })?;
        }
        Ok(())
    }
}

/// The keys of a node that is a curve. A script may call any field `m_Curve`, so the name alone does not tell.
fn key_list<'a, 'b>(node: &'b Node<'a>) -> Option<&'b Node<'a>> {
    let list = node.child("m_Curve")?;
    let has_slopes = (list.children.first()).is_some_and(|key| key.child("inSlope").is_some());
    (has_slopes || node.child("m_PreInfinity").is_some()).then_some(list)
}

fn key(node: &Node, axis: Option<&str>) -> Result<Key, ImportError> {
    let field = |name, axis: Option<&str>, read: fn(&str, usize) -> Result<f32, ImportError>| {
        let missing = || ImportError::at(node.line, format!("this key has no `{name}`"));
        let field = node.child(name).ok_or_else(missing)?;
        let text = axis.and_then(|axis| field.entry(axis));
        read(text.unwrap_or(field.value), field.line)
    };
    // Keys from before Unity 2018 have no weights.
    let mode = node.child("weightedMode");
    let mode = mode.map_or(Ok(0.0), |mode| number(mode.value, mode.line))? as u8;
    let handle = |slope_name, weight_name, bit| {
        let weight = (mode & bit != 0).then(|| field(weight_name, axis, number));
        Ok(Handle {
            slope: field(slope_name, axis, slope)?,
            weight: weight.transpose()?,
        })
    };
    Ok(Key {
        time: field("time", None, number)?,
        value: field("value", axis, number)?,
        arriving: handle("inSlope", "inWeight", 1_u8)?,
        leaving: handle("outSlope", "outWeight", 2)?,
    })
}

fn remarks(curve: &Node, list: &Node) -> Vec<(&'static str, &'static str)> {
    let modes = ["m_PreInfinity", "m_PostInfinity"].map(|end| curve.child(end));
    let repeats = (modes.iter().flatten()).any(|mode| REPEATING.contains(&mode.value));
    if repeats && list.children.len() > 1 {
        vec![(
            "repeats",
            "repeats outside its range in Unity, but is flat there in a brain",
        )]
    } else if modes[0].is_none() {
        vec![(
            "cut-short",
            "does not end as Unity ends a curve, so keys may be missing",
        )]
    } else {
        Vec::new()
    }
}

/// The first of these fields that has any text.
fn text_of(node: &Node, keys: &[&str]) -> Option<String> {
    let mut texts = keys
        .iter()
        .filter_map(|key| Some(unquoted(node.child(key)?.value)));
    texts.find(|text| !text.is_empty())
}
