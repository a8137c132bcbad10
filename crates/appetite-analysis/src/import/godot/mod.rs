//! Finds the `Curve` resources in a file of Godot 3 or 4.

mod syntax;

use super::ImportError;
use super::drawn::{Drawn, Found, Handle, Key, Label};
use super::names::{meaningful, words};
use super::scalar::{number, slope, unquoted};
use appetite::internals::quoted;
use std::collections::HashMap;
use syntax::{Section, Tokens};

/// Godot takes points that are nearer than this for a jump.
const NEAREST: f32 = 1e-5;
/// How many resources up a name is looked for. They may hold one another in a circle.
const FARTHEST_OWNER: usize = 8;

pub fn read(text: &str) -> Result<Found, ImportError> {
    let sections = syntax::sections(text)?;
    let file_type = sections.first().and_then(|file| file.attribute("type"));
    let holders = Holders::new(&sections);
    let mut found = Found::default();
    for (index, section) in sections.iter().enumerate() {
        let line = section.header.line;
        match (section.kind(), section.attribute("type").or(file_type)) {
            ("resource" | "sub_resource", Some("\"Curve\"")) => found.add(Drawn {
                line,
                label: holders.label(index),
                domain: Some(domain(section)?),
                keys: keys(section)?,
                remarks: Vec::new(),
            })?,
            ("ext_resource", Some("\"Curve\"")) => {
                let path = quoted(&unquoted(section.attribute("path").unwrap_or("")));
                found.leave_out(line, format!("a curve is kept in {path}, so import that"))?;
            }
            _ => {}
        }
    }
    if let Some(file) = sections.first()
        && file.kind() == "gd_resource"
        && !sections.iter().any(|section| section.kind() == "resource")
    {
        let message = "there is no `[resource]` after this header: is the file cut short?";
        return Err(ImportError::at(file.header.line, message));
    }
    Ok(found)
}

/// The limits on values bind only Godot's editor, so they are passed over.
fn domain(curve: &Section) -> Result<[f32; 2], ImportError> {
    let Some(mut limits) = curve.property("_limits") else {
        return Ok([0.0, 1.0]);
    };
    limits.expect("[")?;
    let [_, _, low, high] = items(&mut limits, number)?;
    Ok([low, high])
}

/// Tangent modes are passed over too: the editor has already worked them into the slopes.
fn keys(curve: &Section) -> Result<Vec<Key>, ImportError> {
    let mut keys = Vec::<Key>::new();
    if let Some(mut data) = curve.property("_data") {
        data.expect("[")?;
        while !data.accept("]") {
            data.expect("Vector2")?;
            data.expect("(")?;
            let [mut time, value] = items(&mut data, number)?;
            data.expect(")")?;
            data.expect(",")?;
            let [arriving, leaving, _, _] = items(&mut data, slope)?.map(|slope| Handle {
                slope,
                weight: None,
            });
            data.accept(",");
            // At the first point itself, Godot still gives that point's value.
            if let [_, .., before] = keys[..]
                && (time - before.time).abs() < NEAREST
            {
                time = before.time;
            }
            keys.push(Key {
                time,
                value,
                arriving,
                leaving,
            });
        }
    }
    if let Some(mut count) = curve.property("point_count")
        && items(&mut count, number)? != [keys.len() as f32]
    {
        let message = format!("`point_count` should be {}, to match `_data`", keys.len());
        return Err(ImportError::at(count.line, message));
    }
    Ok(keys)
}

/// `N` numbers with commas between them.
fn items<const N: usize>(
    tokens: &mut Tokens,
    read: fn(&str, usize) -> Result<f32, ImportError>,
) -> Result<[f32; N], ImportError> {
    let mut numbers = [0.0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        if index > 0 {
            tokens.expect(",")?;
        }
        *number = read(tokens.next().unwrap_or(""), tokens.line)?;
    }
    Ok(numbers)
}

/// Which section refers to which. A curve seldom has a name and its id is random, so it is named after the sections that hold it.
struct Holders<'a> {
    /// For each section: its name in words, which may be empty.
    names: Vec<String>,
    /// For each section: the first section that refers to it, and by which property.
    holders: Vec<Option<(usize, &'a str)>>,
    /// For each section: whether it only wraps a curve for a shader.
    is_texture: Vec<bool>,
}

impl<'a> Holders<'a> {
    fn new(sections: &[Section<'a>]) -> Self {
        let mut by_id = HashMap::new();
        for (index, section) in sections.iter().enumerate() {
            for &(property, mut value) in &section.properties {
                while value.any(|token| token == "SubResource") {
                    by_id.entry(value.nth(1)).or_insert((index, property));
                }
            }
        }
        let holder = |section: &Section<'a>| {
            let id = section.attribute("id")?;
            by_id.get(&Some(id)).copied()
        };
        let is_texture = |section: &Section| section.attribute("type") == Some("\"CurveTexture\"");
        Self {
            names: sections.iter().map(name).collect(),
            holders: sections.iter().map(holder).collect(),
            is_texture: sections.iter().map(is_texture).collect(),
        }
    }

    fn label(&self, curve: usize) -> Label {
        let chain = std::iter::successors(self.holders[curve], |(index, _)| self.holders[*index]);
        let mut chain = chain.take(FARTHEST_OWNER);
        let field = match self.names[curve].clone() {
            own if !own.is_empty() => Some(own),
            _ => (chain.clone().find(|(index, _)| !self.is_texture[*index]))
                .and_then(|(_, property)| meaningful(property.rsplit('/').next()?)),
        };
        let owner = chain.find(|(index, _)| !self.names[*index].is_empty());
        Label {
            field: field.unwrap_or_default(),
            owner: owner.map_or(String::new(), |(index, _)| self.names[index].clone()),
        }
    }
}

fn name(section: &Section) -> String {
    let text = |property| section.property(property)?.find(|it| it.starts_with('"'));
    let name = (section.attribute("name"))
        .or_else(|| text("resource_name"))
        .or_else(|| text("name"));
    words(&unquoted(name.unwrap_or("")))
}
