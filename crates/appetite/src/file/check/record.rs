//! Reads a table whose keys are fixed, and refuses any others.

use super::Setting;
use crate::file::{Code, Report, Table, Value, listed, quoted};
use crate::keys::Keys;

pub struct Record<'a> {
    /// In file order.
    pub settings: Vec<Setting<'a>>,
    /// The keys that unknown keys seem to be misspellings of.
    misspelled: Vec<&'static str>,
    is_unreadable: bool,
    pub(super) keys: Keys,
    pub(super) report: &'a Report,
}

impl<'a> Record<'a> {
    /// A table that is not written, or that a short form stands for.
    pub(super) fn empty(keys: Keys, report: &'a Report) -> Self {
        Self {
            settings: Vec::new(),
            misspelled: Vec::new(),
            is_unreadable: false,
            keys,
            report,
        }
    }

    pub fn of_table(table: &'a Table, keys: Keys, report: &'a Report) -> Self {
        let mut record = Self::empty(keys, report);
        for setting in table.0.iter().map(|entry| Setting::new(entry, report)) {
            if keys.contains(setting.key) {
                record.settings.push(setting);
            } else {
                record.misspelled.extend(refuse_unknown(setting, keys));
            }
        }
        record
    }

    /// A value that is not a table is refused with this `example`, and reads as an empty one.
    pub fn new(setting: Setting<'a>, keys: Keys, example: &str) -> Self {
        if let Value::Table(table) = setting.value {
            return Self::of_table(table, keys, setting.report);
        }
        Self::refused(setting, keys, "a table", example)
    }

    /// Refuses a value that is not what is `wanted`, and reads as an empty table.
    pub fn refused(setting: Setting<'a>, keys: Keys, wanted: &str, example: &str) -> Self {
        setting.wrong_type::<()>(wanted, example);
        Self {
            is_unreadable: true,
            ..Self::empty(keys, setting.report)
        }
    }

    pub fn get(&self, key: &str) -> Option<Setting<'a>> {
        self.settings.iter().copied().find(|each| each.key == key)
    }

    /// `None` if the key is absent, or if `reader` refuses its value.
    pub fn read<T>(&self, key: &str, reader: impl FnOnce(Setting<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(reader)
    }

    /// Whether the key is absent with no sign that the designer meant to give it. Only then is
    /// its absence a mistake of its own, and not the result of a mistake that has been reported.
    pub fn lacks(&self, key: &str) -> bool {
        self.get(key).is_none() && !self.misspelled.contains(&key) && !self.is_unreadable
    }
}

/// Gives the key that was probably meant.
fn refuse_unknown(setting: Setting, keys: Keys) -> Option<&'static str> {
    let Setting { key, report, .. } = setting;
    let synonym = (report.format.synonyms)
        .iter()
        .find(|(word, ours)| *word == key && keys.contains(ours));
    let meant = (synonym.map(|(_, ours)| *ours)).or_else(|| report.nearest(key, keys.names()));
    let home = report.format.homes.iter().find(|home| home.contains(key));
    let help = match (meant, home) {
        _ if report.is_full() => String::new(),
        (Some(meant), _) => format!("did you mean `{meant}`?"),
        (_, Some(home)) => format!("`{key}` belongs in {}", home.noun),
        _ if matches!(key, "min" | "max") && keys.contains("range") => {
            "write `range = [low, high]`".to_owned()
        }
        _ => format!("the keys here are {}", listed(keys.names())),
    };
    let message = format!("unknown key {} in {}", quoted(key), keys.noun);
    report.add(Code::UnknownKey, setting.key_place, message, help);
    meant
}
