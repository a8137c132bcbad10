//! The keys of a brain file. Each is declared once, in [`brain`].
//!
//! The reader, the merging of includes, the writer, the builders, the JSON schema, `diff` and the
//! studio's form all work from those declarations.
#![allow(
    missing_docs,
    reason = "`internals` shares these, but not with the public"
)]
#![cfg_attr(
    not(feature = "internals"),
    allow(dead_code, reason = "only the tools read a key's help and effect")
)]

mod brain;
#[cfg(feature = "internals")]
pub(crate) mod checked;
mod declare;
#[cfg(test)]
mod tests;

pub use brain::*;

use crate::file::check::Section;

/// The keys that one kind of table may have, in the order in which they are written out.
#[derive(Clone, Copy)]
pub struct Keys {
    /// What messages call such a table.
    pub noun: &'static str,
    declared: &'static [Key],
    /// Declared keys that this kind of table does not take.
    excluded: &'static [&'static str],
    /// The keys of a file that is not a brain, which have nothing but a name.
    plain: &'static [&'static str],
}

pub struct Key {
    pub name: &'static str,
    pub value: Type,
    /// As TOML spells it.
    pub default: Option<&'static str>,
    /// Whether a layer can write `false` to take an included value away.
    pub can_unset: bool,
    doc: &'static str,
}

/// The values that a key takes.
#[derive(Clone, Copy)]
pub enum Type {
    Flag,
    Number,
    Positive,
    AtLeast(f32),
    Between(f32, f32),
    /// A whole number, no less than this.
    Count(u32),
    Seconds,
    FlagOrSeconds,
    /// Seconds, or an expression for them.
    Time,
    PositiveTime,
    /// `[low, high]`
    Range,
    /// The points of a curve, each a list of this many numbers.
    Points(usize),
    Text,
    /// Text that is not empty and has no `/`.
    Name,
    /// The name of something that the brain declares.
    Reference(Referent),
    /// A list of such names, in any order.
    References(Referent),
    Combine,
    /// One of these.
    Word(&'static [&'static str]),
    Expression,
    Meta,
    /// A table that is written under its own header. A layer amends it key by key.
    Table(&'static Keys),
    /// A table that is written on one line. A layer replaces it whole.
    InlineTable(&'static Keys),
    /// A table whose keys are the designer's own names. A layer amends it name by name.
    Named(&'static Section, &'static Type),
    /// A table with any keys. A layer replaces it whole.
    Map(&'static Type),
    List(&'static Type),
    /// A list of at least one item, and at most this many.
    ShortList(&'static Type, usize),
    /// A list, or one item without the brackets.
    OneOrMore(&'static Type),
    AnyOf(&'static [Type]),
}

/// What a [`Type::Reference`] names.
#[derive(Clone, Copy)]
pub enum Referent {
    Action,
    Curve,
    Group,
    Kind,
}

/// What messages need to know of one sort of file.
#[derive(Clone, Copy)]
pub struct Format {
    /// What messages call such a file.
    pub noun: &'static str,
    /// The newest `format` that can be read.
    pub version: u32,
    /// Where to look for a key that was written in the wrong table.
    pub homes: &'static [Keys],
    /// Words from other tools that no measure of spelling would lead to ours.
    pub synonyms: &'static [(&'static str, &'static str)],
}

impl Keys {
    /// A table of a file that is not a brain.
    pub const fn plain(noun: &'static str, names: &'static [&'static str]) -> Self {
        Self {
            noun,
            declared: &[],
            excluded: &[],
            plain: names,
        }
    }

    /// The keys of the table at a path in a brain file.
    pub fn at(path: &[String]) -> Option<Self> {
        let root = Type::Table(&BRAIN);
        (path.iter().try_fold(root, |table, key| table.child(key)))?.keys()
    }

    const fn without(self, excluded: &'static [&'static str], noun: &'static str) -> Self {
        Self {
            noun,
            excluded,
            ..self
        }
    }

    pub fn iter(self) -> impl Iterator<Item = &'static Key> {
        let declared = self.declared.iter();
        declared.filter(move |key| !self.excluded.contains(&key.name))
    }

    pub fn get(self, name: &str) -> Option<&'static Key> {
        self.iter().find(|key| key.name == name)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let declared = self.iter().map(|key| key.name);
        declared.chain(self.plain.iter().copied())
    }

    pub fn position(self, name: &str) -> Option<usize> {
        self.names().position(|known| known == name)
    }

    pub fn contains(self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// The declaration of a key that the code names, even one that this table excludes.
    pub(crate) fn declaration(self, name: &str) -> &'static Key {
        let key = self.declared.iter().find(|key| key.name == name);
        key.expect("the code reads only keys that are declared")
    }
}

impl Key {
    /// What the key is for, as editors and the studio show it.
    pub fn help(&self) -> &'static str {
        self.doc.trim_start()
    }
}

impl Type {
    /// The words that a [`Type::Combine`] may be.
    pub fn combines() -> [&'static str; 6] {
        crate::file::COMBINES.map(|(name, _)| name)
    }

    /// The fixed keys of such a value, in its longest form.
    pub fn keys(self) -> Option<Keys> {
        match self {
            Self::Table(keys) | Self::InlineTable(keys) => Some(*keys),
            Self::AnyOf(forms) => forms.iter().find_map(|form| form.keys()),
            _ => None,
        }
    }

    /// The type of what such a value holds under a key, a name or a number.
    pub fn child(self, key: &str) -> Option<Self> {
        match self {
            Self::Named(_, item) | Self::Map(item) => Some(*item),
            Self::List(item) | Self::ShortList(item, _) | Self::OneOrMore(item) => Some(*item),
            _ => Some(self.keys()?.get(key)?.value),
        }
    }
}

impl Referent {
    /// The top-level key under which such things are declared.
    pub fn section(self) -> &'static str {
        match self {
            Self::Action => "actions",
            Self::Curve => "curves",
            Self::Group => "groups",
            Self::Kind => "targets",
        }
    }
}
