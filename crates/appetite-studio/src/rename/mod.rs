//! Changes a name wherever some brains and scenarios use it, and nothing else in their texts.
//!
//! One word can name several things at once: the label of `consider.health = "rising"` is the
//! input too. Such a word ties its [`Namespace`]s together, and a rename covers all that are tied.

mod brain;
mod scenario;
#[cfg(test)]
mod tests;
mod tokens;

use appetite::internals::{Expr, Written, quoted};
use std::ops::Range;
use tokens::{Token, tokens};

/// What sort of thing a name stands for.
#[derive(Clone, Debug, PartialEq)]
enum Namespace {
    /// An input, a constant or a built-in value.
    Value,
    /// The `x` of a formula, which hides a constant of that name.
    Argument,
    /// A curve or a function.
    Curve,
    Group,
    Kind,
    Action,
    Step,
    /// Of this kind. A scenario can name a field without its kind.
    Field(Option<String>),
    /// Of this action. A scenario names a need without its action.
    Need(Option<String>),
    /// Of this action.
    Consideration(String),
    /// Of the inputs and fields that have this name.
    NamedValue(String),
}

/// A brain's or a scenario's text.
pub struct File {
    name: String,
    text: String,
    /// The text merged with its includes.
    written: Written,
    tokens: Vec<Token>,
}

/// A name in a token.
struct Mention {
    token: usize,
    /// The name's bytes in the token's text.
    span: Range<usize>,
    namespaces: Vec<Namespace>,
}

/// The bytes of a token's text that may be a name, and what they would name.
type Reading = (Range<usize>, Vec<Namespace>);

impl File {
    pub fn new(name: String, text: String, written: Written) -> Self {
        Self {
            tokens: tokens(&text),
            name,
            text,
            written,
        }
    }

    pub fn is_scenario(&self) -> bool {
        self.written.get(&["agents"]).is_some()
    }

    /// The paths that a scenario gives for its brains.
    pub fn brain_paths(&self) -> impl Iterator<Item = &str> {
        let is_brain =
            |it: &&Token| !it.is_key && matches!(keys(&it.path)[..], ["agents", _, "brain"]);
        self.tokens.iter().filter(is_brain).map(|it| &*it.text)
    }

    /// Whether anything in the file has this name.
    pub fn has(&self, name: &str) -> bool {
        !self.mentions(name, &self.written).is_empty()
    }

    /// `whole` is a brain that has what this file may leave to a layer above it.
    fn mentions(&self, name: &str, whole: &Written) -> Vec<Mention> {
        let mut found = Vec::new();
        let tokens = self.tokens.iter().enumerate();
        for (index, token) in tokens.filter(|(_, token)| token.text.contains(name)) {
            let readings = match self.is_scenario() {
                true => scenario::read(token, &self.written),
                false => brain::read(token, &self.written, whole),
            };
            let readings = readings.into_iter().filter(|(span, namespaces)| {
                token.text[span.clone()] == *name && !namespaces.is_empty()
            });
            found.extend(readings.map(|(span, namespaces)| Mention {
                token: index,
                span,
                namespaces,
            }));
        }
        found
    }

    fn with_name(&self, mentions: &[Mention], name: &str) -> String {
        let mut file = self.text.clone();
        for mentions in mentions.chunk_by(|a, b| a.token == b.token).rev() {
            let token = &self.tokens[mentions[0].token];
            let mut text = token.text.clone();
            for mention in mentions.iter().rev() {
                text.replace_range(mention.span.clone(), name);
            }
            file.replace_range(token.span.clone(), &token.respelled(&self.text, &text));
        }
        file
    }
}

/// Each file's text with a new name for what is declared at a path of the brain `whole`, and how many names
/// changed in it. The path to a named value is that of its `values`, and then its name.
pub fn rename(
    files: &[File],
    whole: &Written,
    path: &[String],
    new: &str,
) -> Result<Vec<(String, usize)>, String> {
    let (first, old) = (Namespace::declared_at(&keys(path)).zip(path.last()))
        .ok_or("This has no name to change.")?;
    // An action with no steps is a step of its own name, which only a scenario has to be told.
    let has_scenario = files.iter().any(File::is_scenario);
    let mentions = |file: &File, name: &str| {
        let mut mentions = file.mentions(name, whole);
        for mention in &mut mentions {
            (mention.namespaces).retain(|it| has_scenario || *it != Namespace::Step);
        }
        mentions
    };
    let all = Vec::from_iter(files.iter().map(|file| mentions(file, old)));
    let mut tied = tied(first, &all);
    let all = all.into_iter().map(|mut mentions| {
        mentions.retain(|mention| mention.is_in(&tied));
        mentions
    });
    let all = Vec::from_iter(all);

    let is_word = Expr::is_identifier(new) && !Expr::RESERVED.contains(&new);
    if !is_word && tied.iter().any(Namespace::is_for_expressions) {
        let reserved = Expr::RESERVED.join(", ");
        return Err(format!(
            "Expressions must be able to read the name, so make it of letters, digits and _, with no digit first. These words are taken: {reserved}."
        ));
    }
    tied.extend((path[0] == "constants").then_some(Namespace::Argument));
    for file in files {
        if let Some(taken) = mentions(file, new).iter().find(|it| it.is_in(&tied)) {
            let before = &file.text[..file.tokens[taken.token].span.start];
            let line = 1 + before.matches('\n').count();
            let (name, file) = (quoted(new), &file.name);
            return Err(format!(
                "{name} has a meaning already, in line {line} of {file}."
            ));
        }
    }
    let renamed =
        |(file, mentions): (&File, Vec<Mention>)| (file.with_name(&mentions, new), mentions.len());
    Ok(files.iter().zip(all).map(renamed).collect())
}

/// A namespace, and all that some mention ties to it.
fn tied(first: Namespace, mentions: &[Vec<Mention>]) -> Vec<Namespace> {
    let mut tied = vec![first];
    loop {
        let touched = mentions.iter().flatten().filter(|it| it.is_in(&tied));
        match touched
            .flat_map(|it| &it.namespaces)
            .find(|it| !tied.contains(it))
        {
            Some(next) => tied.push(next.clone()),
            None => return tied,
        }
    }
}

impl Mention {
    fn is_in(&self, namespaces: &[Namespace]) -> bool {
        let mut own = self.namespaces.iter();
        own.any(|own| namespaces.iter().any(|other| own.overlaps(other)))
    }
}

impl Namespace {
    fn declared_at(path: &[&str]) -> Option<Self> {
        Some(match *path {
            [section, _] => return Self::of_section(section),
            ["targets", kind, "fields", _] => Self::Field(Some(kind.into())),
            ["actions", action, "needs", _] => Self::Need(Some(action.into())),
            ["actions", action, "consider", _] => Self::Consideration(action.into()),
            ["inputs", name, "values", _] | ["targets", _, "fields", name, "values", _] => {
                Self::NamedValue(name.into())
            }
            _ => return None,
        })
    }

    fn of_section(section: &str) -> Option<Self> {
        Some(match section {
            "inputs" | "constants" => Self::Value,
            "curves" => Self::Curve,
            "groups" => Self::Group,
            "targets" => Self::Kind,
            "actions" => Self::Action,
            _ => return None,
        })
    }

    fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Field(a), Self::Field(b)) | (Self::Need(a), Self::Need(b)) => {
                a.is_none() || b.is_none() || a == b
            }
            _ => self == other,
        }
    }

    fn is_for_expressions(&self) -> bool {
        matches!(
            self,
            Self::Value | Self::Curve | Self::Field(_) | Self::NamedValue(_)
        )
    }
}

fn keys(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

/// A string's path, without its index if it is an item of a list.
fn holder<'a>(token: &'a Token, written: &Written) -> Vec<&'a str> {
    let list = &token.path[..token.path.len().saturating_sub(1)];
    let is_item = written.get(list).is_some_and(|it| it.as_list().is_some());
    keys(if is_item { list } else { &token.path })
}
