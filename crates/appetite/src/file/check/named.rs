//! Reads a table whose keys are the designer's own names, and looks them up.

use std::collections::HashMap;

use super::{Record, Setting};
use crate::expr::token::{RESERVED, is_identifier};
use crate::file::{Code, Place, Report, limits, quoted};

/// A table of named things.
#[derive(Clone, Copy)]
pub struct Section {
    key: &'static str,
    noun: &'static str,
    owner: &'static str,
    pub most: usize,
    /// Whether expressions must be able to spell the names.
    pub(crate) identifiers: bool,
    /// Whether a layer can write `NAME = false` to remove an included entry.
    pub(crate) can_remove: bool,
}

impl Section {
    pub const INPUTS: Self = Self::of_brain("inputs", "input", true);
    pub const CONSTANTS: Self = Self::of_brain("constants", "constant", true);
    pub const CURVES: Self = Self::of_brain("curves", "curve", true);
    pub const GROUPS: Self = Self::of_brain("groups", "group", false);
    pub const KINDS: Self = Self::of_brain("targets", "target kind", false);
    pub const ACTIONS: Self = Self::of_brain("actions", "action", false);
    pub const FIELDS: Self = Self {
        identifiers: true,
        ..Self::new("fields", "field", "a target kind", limits::FIELDS)
    };
    pub const CONSIDERATIONS: Self = Self {
        can_remove: true,
        ..Self::new(
            "consider",
            "consideration",
            "an action",
            limits::CONSIDERATIONS,
        )
    };

    pub const NEEDS: Self = Self {
        can_remove: true,
        ..Self::new("needs", "need", "an action", limits::NEEDS)
    };

    pub const fn new(
        key: &'static str,
        noun: &'static str,
        owner: &'static str,
        most: usize,
    ) -> Self {
        Self {
            key,
            noun,
            owner,
            most,
            identifiers: false,
            can_remove: false,
        }
    }

    const fn of_brain(key: &'static str, noun: &'static str, identifiers: bool) -> Self {
        Self {
            identifiers,
            ..Self::new(key, noun, "a brain", limits::DECLARATIONS)
        }
    }
}

/// The entries of one section, in file order. An entry with mistakes is kept, so that its name is known.
pub struct Named<'a, T> {
    pub items: Vec<T>,
    names: Vec<(&'a str, Place)>,
    places: HashMap<&'a str, usize>,
    section: Section,
    /// False if a mistake may have hidden some names. Then an unknown name is not reported.
    pub is_complete: bool,
}

impl<'a, T> Named<'a, T> {
    pub fn empty(section: Section) -> Self {
        Self {
            items: Vec::new(),
            names: Vec::new(),
            places: HashMap::new(),
            section,
            is_complete: true,
        }
    }

    pub fn read(
        record: &Record<'a>,
        section: Section,
        mut reader: impl FnMut(Setting<'a>) -> T,
    ) -> Self {
        let Section {
            key,
            noun,
            owner,
            most,
            ..
        } = section;
        let entries = record.read(key, |table| {
            let entries = table.entries()?;
            table.limit(entries.len(), most, owner, &format!("{noun}s"))?;
            Some(entries)
        });
        let mut named = Self::empty(section);
        named.is_complete = entries.is_some() || record.lacks(key);
        for entry in entries.into_iter().flatten() {
            let check = if section.identifiers {
                check_identifier
            } else {
                check_name
            };
            named.is_complete &= check(entry.key, entry.key_place, entry.report);
            named.add(entry.key, entry.key_place, reader(entry));
        }
        named
    }

    pub fn add(&mut self, name: &'a str, place: Place, item: T) {
        self.places.insert(name, self.items.len());
        self.names.push((name, place));
        self.items.push(item);
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        Some(&self.items[self.place(name)?])
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.names.iter().map(|(name, _)| *name)
    }

    /// The place of the thing that this value names.
    pub fn find(&self, setting: Setting) -> Option<usize> {
        self.find_at(setting.text()?, setting.place, setting.report)
    }

    pub fn find_at(&self, name: &str, place: Place, report: &Report) -> Option<usize> {
        let found = self.place(name);
        if found.is_none() && self.is_complete {
            let Section { key, noun, .. } = self.section;
            let advice = format!("declare it in `{key}`");
            let help = report.help_for_unknown(name, self.names(), &advice);
            let message = format!("unknown {noun} {}", quoted(name));
            report.add(Code::UnknownName, place, message, help);
        }
        found
    }

    pub fn refuse_names_of<U>(&self, other: &Named<U>, report: &Report) {
        for (name, place) in &self.names {
            if other.place(name).is_some() {
                let (ours, theirs) = (self.section.key, other.section.key);
                let message = format!("{} is in both `{theirs}` and `{ours}`", quoted(name));
                report.add(Code::Conflict, *place, message, "rename one of them");
            }
        }
    }
}

/// A value that gives a brain or a step its name.
pub(super) fn name(setting: Setting) -> Option<String> {
    let name = setting.text()?;
    check_name(name, setting.place, setting.report).then(|| name.to_owned())
}

fn check_name(name: &str, place: Place, report: &Report) -> bool {
    let is_valid = !name.is_empty() && !name.contains('/');
    if !is_valid {
        let message = format!("{} cannot be a name", quoted(name));
        let help = "a name is any text that is not empty and has no `/`";
        report.add(Code::BadName, place, message, help);
    }
    is_valid
}

fn check_identifier(name: &str, place: Place, report: &Report) -> bool {
    let (fault, help) = if RESERVED.contains(&name) {
        ("is a reserved word", "choose another name")
    } else if !is_identifier(name) {
        let help = "use letters, `_`, and digits after the first, as in `max_health`";
        ("cannot be spelled in an expression", help)
    } else {
        return true;
    };
    report.add(
        Code::BadName,
        place,
        format!("{} {fault}", quoted(name)),
        help,
    );
    false
}
