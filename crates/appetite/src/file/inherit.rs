//! Gathers the expectations of all of a brain's files, except the waived ones.

use std::collections::BTreeSet;

use super::{Code, Item, Place, Report, Table, Value, quoted};
use crate::file::check::Setting;

/// What a brain's list of expectations has inherited from included files.
#[derive(Clone, Default)]
pub(super) struct Inheritance {
    /// How many expectations at the end of the list are inherited.
    pub count: usize,
    /// The names of the waived expectations.
    pub waived: BTreeSet<String>,
    /// Where the waived expectations were written, in order.
    waived_places: Vec<Place>,
}

impl Inheritance {
    /// Leaves all expectations in the top layer: its own, and then those of each layer below it.
    /// Only the top layer keeps its `waive`.
    pub fn gather(&mut self, layers: &mut [Table], report: &Report) {
        let Some((top, below)) = layers.split_last_mut() else {
            return;
        };
        let mut inherited = Vec::new();
        for layer in below {
            self.waive(layer, &mut inherited, report);
            layer.remove("waive");
            let items = match layer.remove("expect").map(|entry| entry.item) {
                Some(Item {
                    value: Value::List(items),
                    ..
                }) => items,
                other => Vec::from_iter(other),
            };
            inherited.splice(..0, items);
        }
        self.waive(top, &mut inherited, report);
        self.count = 0;
        if top.get("expect").is_none() && !inherited.is_empty() {
            top.set("expect", Value::list([]));
        }
        // An `expect` that is not a list stays for the checker to refuse.
        let own = top.0.iter_mut().find(|entry| entry.key == "expect");
        if let Some(Value::List(items)) = own.map(|entry| &mut entry.item.value) {
            self.count = inherited.len();
            items.append(&mut inherited);
        }
    }

    fn waive(&mut self, layer: &Table, inherited: &mut Vec<Item>, report: &Report) {
        let Some(entry) = layer.get("waive") else {
            return;
        };
        // Two layers over one file may waive the same expectation.
        let known = self.waived.iter().map(String::as_str);
        let known = BTreeSet::from_iter(known.chain(inherited.iter().filter_map(name)));
        let mut waived = BTreeSet::new();
        for setting in Setting::new(entry, report).one_or_more() {
            let Some(wanted) = setting.text() else {
                continue;
            };
            if known.contains(wanted) {
                waived.insert(wanted.to_owned());
            } else {
                let message = format!(
                    "no included file has an expectation named {}",
                    quoted(wanted)
                );
                let advice = "give the expectation that `name` where it is written";
                let help = report.help_for_unknown(wanted, known.iter().copied(), advice);
                report.add(Code::UnknownName, setting.place, message, help);
            }
        }
        let dropped = inherited.extract_if(.., |item| {
            name(item).is_some_and(|name| waived.contains(name))
        });
        self.waived_places.extend(dropped.map(|item| item.place));
        self.waived_places.sort_unstable();
        self.waived.append(&mut waived);
    }

    /// How many waived expectations come before this place in its file.
    #[cfg(feature = "internals")]
    pub fn waived_before(&self, place: Place) -> usize {
        let in_earlier_files = self
            .waived_places
            .partition_point(|it| it.source < place.source);
        self.waived_places.partition_point(|it| *it < place) - in_earlier_files
    }
}

/// The `name` of an expectation that has not been checked.
pub(super) fn name(expectation: &Item) -> Option<&str> {
    let name = expectation.value.as_table()?.get("name")?;
    name.item.value.as_text()
}
