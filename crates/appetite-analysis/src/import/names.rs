//! From what a designer called a curve to a name that a brain accepts.

use super::drawn::Drawn;
use appetite::internals::Expr;
use heck::ToSnakeCase;
use std::collections::{HashMap, HashSet};

/// The most bytes in each part of a name.
const LONGEST: usize = 96;

/// Fields that say only that a curve is a curve, or where the engine files it.
const VAGUE: [&str; 12] = [
    "curve",
    "curves",
    "animation_curve",
    "response_curve",
    "texture",
    "presets",
    "float_curves",
    "editor_curves",
    "euler_editor_curves",
    "references",
    "ref_ids",
    "data",
];

/// `Fear of Fire` and `m_FearOfFire` both give `fear_of_fire`.
pub fn words(text: &str) -> String {
    let text = &text[..text.floor_char_boundary(LONGEST)];
    // Unity's name for the field behind a C# property is `<Name>k__BackingField`.
    let text = text.trim_end_matches("k__BackingField");
    let is_foreign = |character| !Expr::is_identifier(&format!("_{character}"));
    let text = text.trim_start_matches("m_").replace(is_foreign, " ");
    with_dimensions_apart(&text).to_snake_case()
}

/// Makes a word of the `2D` in `Particles2D`, which would otherwise be split at its capital.
fn with_dimensions_apart(text: &str) -> String {
    let mut spaced = String::new();
    let mut rest = text;
    while let Some(start) = ["1D", "2D", "3D", "4D"]
        .iter()
        .filter_map(|it| rest.find(it))
        .min()
    {
        let (before, tail) = rest.split_at(start);
        let (word, after) = tail.split_at(2);
        // In `Wave2Damage` the capital starts a word, and in `Room12D` the digit ends a number.
        if after.starts_with(char::is_lowercase) || before.ends_with(char::is_numeric) {
            spaced.extend([before, word]);
        } else {
            spaced.extend([before, " ", &word.to_lowercase(), " "]);
        }
        rest = after;
    }
    spaced + rest
}

/// A field's words, unless they say nothing.
pub fn meaningful(field: &str) -> Option<String> {
    Some(words(field)).filter(|words| !words.is_empty() && !VAGUE.contains(&words.as_str()))
}

/// A different name for each curve.
pub fn assign(curves: &[Drawn], file_stem: &str) -> Vec<String> {
    let mut owners = HashMap::<&str, HashSet<&str>>::new();
    for Drawn { label, .. } in curves {
        owners.entry(&label.field).or_default().insert(&label.owner);
    }
    let wanted = curves.iter().map(|Drawn { label, .. }| {
        allowed(match (label.owner.as_str(), label.field.as_str()) {
            ("", "") => words(file_stem),
            (only, "") | ("", only) => only.to_owned(),
            (owner, field) if owners[field].len() > 1 => format!("{owner}_{field}"),
            (_, field) => field.to_owned(),
        })
    });
    numbered(&Vec::from_iter(wanted))
}

fn allowed(name: String) -> String {
    if name.is_empty() {
        "curve".to_owned()
    } else if !Expr::is_identifier(&name) {
        format!("curve_{name}")
    } else if Expr::RESERVED.contains(&name.as_str())
        || Expr::built_in_names().any(|(_, it)| it == name)
    {
        format!("{name}_curve")
    } else {
        name
    }
}

/// Numbers the repeats of a name from 2, passing over any name that the designer gave.
fn numbered(wanted: &[String]) -> Vec<String> {
    let given: HashSet<_> = wanted.iter().collect();
    let mut counts = HashMap::new();
    let names = wanted.iter().map(|name| {
        let count = counts.entry(name).or_insert(0);
        loop {
            *count += 1;
            match format!("{name}_{count}") {
                _ if *count == 1 => return name.clone(),
                numbered if !given.contains(&numbered) => return numbered,
                _ => {}
            }
        }
    });
    names.collect()
}
