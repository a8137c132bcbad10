//! Finds where something was written in a brain that has loaded.
//!
//! A path is a list of keys. An item of a list goes by its number, from 0.

use super::check::scope::BUILT_IN;
use super::error::{Code, Mistake};
use super::merge::CaseClash;
use super::tree::{Item, Place, Value};
use super::{Document, inherit};
use crate::Brain;
use crate::definition::Expectation;
use crate::expr::parse::FUNCTIONS;

pub fn is_written(brain: &Brain, path: &[&str]) -> bool {
    brain.document().walk(path).count() == path.len()
}

/// A warning that points at as much of the path as was written.
pub fn warning(
    brain: &Brain,
    path: &[&str],
    code: &'static str,
    message: &str,
    help: &str,
) -> Mistake {
    let document = brain.document();
    let places = document.walk(path).map(|(place, _)| place);
    let place = places.filter(|place| place.source.is_some()).last();
    let warning = Mistake::new(Code::Warning(code), message, help);
    document.sources.locate(warning, place.unwrap_or_default())
}

/// The names that differ from an included one only by letter case.
pub fn case_clashes(brain: &Brain) -> &[CaseClash] {
    &brain.document().case_clashes
}

/// A warning that points at the key of a clash, which the merged tree may no longer hold.
pub fn clash_warning(
    brain: &Brain,
    clash: &CaseClash,
    code: &'static str,
    message: &str,
    help: &str,
) -> Mistake {
    let warning = Mistake::new(Code::Warning(code), message, help);
    brain.document().sources.locate(warning, clash.place)
}

/// An item of a brain's list of expectations, and where it was written.
pub struct ListedExpectation<'a> {
    /// The expectation's `name`, or else its number in its file, as in `expectation 2`.
    pub name: String,
    /// The included file that has the expectation. `None` for the brain's own.
    pub inherited_from: Option<&'a str>,
    pub line: usize,
    /// `Err` for an inherited expectation that makes no sense in this brain.
    pub checked: Result<&'a Expectation, &'a Mistake>,
}

/// The brain's own expectations, and then the inherited ones. The path to each is `expect` and its index here.
pub fn expectations(brain: &Brain) -> Vec<ListedExpectation<'_>> {
    let document = brain.document();
    let own = document.own_expectations();
    let mut sound = brain.definition().expectations.iter();
    let mut listed = Vec::new();
    for items in document
        .expectations()
        .chunk_by(|a, b| a.place.source == b.place.source)
    {
        let source = document.sources.get(items[0].place);
        let text = source.map_or("", |source| &source.text);
        let mut line = 1;
        let mut counted = 0;
        for (item, number) in items.iter().zip(1..) {
            let start = item.place.span().start;
            line += text
                .get(counted..start)
                .map_or(0, |text| text.matches('\n').count());
            counted = start;
            let place = listed.len();
            let number = number + document.inheritance.waived_before(item.place);
            listed.push(ListedExpectation {
                name: inherit::name(item).map_or(format!("expectation {number}"), str::to_owned),
                inherited_from: source.filter(|_| place >= own).map(|source| &*source.name),
                line,
                checked: match brain.broken_expectations().get(&place) {
                    Some(mistake) => Err(mistake),
                    None => Ok(sound.next().expect("each is sound or broken")),
                },
            });
        }
    }
    listed
}

/// The names of the expectations that some layer waives.
pub fn waived(brain: &Brain) -> impl Iterator<Item = &str> {
    let waived = &brain.document().inheritance.waived;
    waived.iter().map(String::as_str)
}

/// Each section, with each built-in name that a declaration there would hide.
pub fn built_in_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let values = BUILT_IN
        .into_iter()
        .flat_map(|(name, _)| [("inputs", name), ("constants", name)]);
    let curves = FUNCTIONS
        .into_iter()
        .map(|(name, _)| name)
        .chain(["rising", "falling"]);
    values.chain(curves.map(|name| ("curves", name)))
}

impl Document {
    pub(super) fn own_expectations(&self) -> usize {
        self.expectations().len() - self.inheritance.count
    }

    /// The place and value of each key on a path, as far as the path is written.
    pub(super) fn walk<'a>(
        &'a self,
        path: &[impl AsRef<str>],
    ) -> impl Iterator<Item = (Place, &'a Item)> {
        let mut table = Some(&self.root);
        let mut list = None::<&'a Vec<Item>>;
        path.iter().map(AsRef::as_ref).map_while(move |key| {
            let (place, item) = match (table, list) {
                (Some(table), _) => table.get(key).map(|entry| (entry.place, &entry.item))?,
                (_, list) => list?
                    .get(key.parse::<usize>().ok()?)
                    .map(|item| (item.place, item))?,
            };
            (table, list) = match &item.value {
                Value::Table(table) => (Some(table), None),
                Value::List(items) => (None, Some(items)),
                _ => (None, None),
            };
            Some((place, item))
        })
    }
}
