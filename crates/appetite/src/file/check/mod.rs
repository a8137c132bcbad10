//! Checks a merged tree, and turns it into a [`Definition`].
//!
//! A mistake never stops the checking, and never causes another: what is broken gets a stand-in.
//! So a definition means something only if its report is empty.

mod actions;
mod considerations;
mod curves;
mod declared;
mod expectations;
mod given;
mod jobs;
mod named;
mod record;
pub(crate) mod scope;
mod senses;
mod setting;
pub(crate) mod typed;
mod variables;

pub use named::{Named, Section};
pub use record::Record;
pub use setting::Setting;

use super::{BrokenExpectations, Code, Place, Report, Table, limits};
use crate::definition::Definition;
use crate::keys;
use actions::Inherited;
use declared::Declared;

/// Takes out the two keys that belong to one file and not to the brain, `format` and `include`.
/// Gives the paths to include.
pub(super) fn take_header(file: &mut Table, report: &Report) -> Vec<(String, Place)> {
    if is_too_new(file, report) {
        return Vec::new();
    }
    let Some(entry) = file.remove("include") else {
        return Vec::new();
    };
    let setting = Setting::new(&entry, report);
    let paths = setting.one_or_more();
    if setting
        .limit(paths.len(), limits::INCLUDES, "a brain", "includes")
        .is_none()
    {
        return Vec::new();
    }
    let path = |setting: Setting| Some((setting.text()?.to_owned(), setting.place));
    paths.into_iter().filter_map(path).collect()
}

/// Takes out `format`, and refuses a format that this version cannot read.
pub(super) fn is_too_new(file: &mut Table, report: &Report) -> bool {
    let Some(entry) = file.remove("format") else {
        return false;
    };
    let setting = Setting::new(&entry, report);
    let newest = report.format.version;
    let Some(format) = setting.count(1).filter(|format| *format > newest) else {
        return false;
    };
    let message = format!("this file is in format {format}, which is newer than {newest}");
    setting.refuse::<()>(Code::NewerFormat, message, "upgrade Appetite to read it");
    true
}

/// A scenario that is given for a brain has one mistake, not one for each key.
pub(super) fn refuse_scenario(root: &Table, report: &Report) {
    if let Some(agents) = root.get("agents").filter(|_| root.is_scenario()) {
        let help = "give one of the brains that it names; `appetite run` checks a scenario";
        let message = "this is a scenario, not a brain";
        report.add(Code::Conflict, agents.place, message, help);
    }
}

/// The last `inherited_expectations` items of `expect` come from other files.
pub(super) fn brain(
    root: &Table,
    inherited_expectations: usize,
    report: &Report,
) -> (Definition, BrokenExpectations) {
    let brain = Record::of_table(root, keys::BRAIN, report);
    let decide = match brain.get("decide") {
        Some(setting) => Record::new(setting, keys::DECIDE, "[decide]"),
        None => Record::empty(keys::DECIDE, report),
    };
    let inherited = Inherited::read(&decide);
    let declared = Declared::read(&brain, report);

    let mut shapes = Vec::new();
    let actions = Named::read(&brain, Section::ACTIONS, |it| {
        actions::action(it, &declared, inherited, &mut shapes)
    });
    actions.refuse_names_of(&declared.groups, report);
    if actions.items.is_empty() && actions.is_complete {
        let place = brain
            .get("actions")
            .map_or(Place::new(0, 0..0), |it| it.key_place);
        let help = "add one, such as `[actions.idle]`";
        report.add(
            Code::Missing,
            place,
            "a brain needs at least one action",
            help,
        );
    }
    let expectations = brain.read("expect", |it| {
        expectations::expectations(it, inherited_expectations, &declared, &actions)
    });
    let (expectations, broken) = expectations.unwrap_or_default();

    let named_curves = declared.curves.items.into_iter().map(|named| named.curve);
    let definition = Definition {
        name: brain.read("name", named::name).unwrap_or_default(),
        interval: decide.value("interval"),
        variety: decide.value("variety"),
        top: decide.optional("top"),
        inputs: declared.inputs.items,
        curves: named_curves.chain(shapes).collect(),
        groups: declared.groups.items,
        kinds: declared.kinds.items.into_iter().map(|it| it.kind).collect(),
        actions: actions.items,
        expectations,
        meta: brain.optional("meta"),
    };
    (definition, broken)
}
