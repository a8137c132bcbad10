//! Finds what was written where, for editors and for warnings.
//!
//! A path is a list of keys. An item of a list goes by its number, from 0.

use super::{BrainError, Code, Item, Mistake, Place, Table, Value, Written, inherit};
use crate::Brain;
use crate::expectation::Expectation;

impl Written {
    pub fn of(brain: &Brain) -> &Self {
        brain.written()
    }

    /// The name and text of the brain's own file, and then of each that it includes.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        let sources = self.sources.texts.iter();
        sources.map(|source| (&*source.name, &*source.text))
    }

    pub fn to_brain(&self) -> Result<Brain, BrainError> {
        Brain::new(self.clone())
    }

    pub fn get(&self, path: &[impl AsRef<str>]) -> Option<&Value> {
        Some(&self.walk(path).nth(path.len().checked_sub(1)?)?.1.value)
    }

    /// The included file that a value comes from, or that a merged table begins in. `None` for the brain's own.
    pub fn inherited_from(&self, path: &[impl AsRef<str>]) -> Option<&str> {
        let (place, _) = self.walk(path).nth(path.len().checked_sub(1)?)?;
        let source = place.source.filter(|&source| source != 0)?;
        Some(&self.sources.texts[source as usize].name)
    }

    /// The place of as much of the path as was written.
    pub fn place_of(&self, path: &[&str]) -> Place {
        let places = self.walk(path).map(|(place, _)| place);
        let place = places.filter(|place| place.source.is_some()).last();
        place.unwrap_or_default()
    }

    /// The path of the key that one of this brain's mistakes or warnings points at. Empty if it points at none.
    pub fn path_of(&self, mistake: &Mistake) -> Vec<String> {
        find_in_table(&self.root, mistake.place).unwrap_or_default()
    }

    pub fn warning(&self, place: Place, code: &'static str, message: &str, help: &str) -> Mistake {
        let warning = Mistake::new(Code::Warning(code), message, help);
        self.sources.locate(warning, place)
    }

    /// How many items at the start of `expect` are the brain's own. The rest are inherited.
    pub fn own_expectations(&self) -> usize {
        self.expectations().len() - self.inheritance.count
    }

    /// The names of the expectations that some layer waives.
    pub fn waived(&self) -> Vec<String> {
        self.inheritance.waived.iter().cloned().collect()
    }

    /// The place and value of each key on a path, as far as the path is written.
    fn walk(&self, path: &[impl AsRef<str>]) -> impl Iterator<Item = (Place, &Item)> {
        let mut holder: Option<&Value> = None;
        path.iter().map(AsRef::as_ref).map_while(move |key| {
            let (place, item) = match holder {
                None => self.root.get(key).map(|it| (it.place, &it.item)),
                Some(Value::Table(table)) => table.get(key).map(|it| (it.place, &it.item)),
                Some(Value::List(items)) => items
                    .get(key.parse::<usize>().ok()?)
                    .map(|it| (it.place, it)),
                Some(_) => None,
            }?;
            holder = Some(&item.value);
            Some((place, item))
        })
    }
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

impl Expectation {
    /// The brain's own expectations, and then the inherited ones. The path to each is `expect` and its index here.
    pub fn list(brain: &Brain) -> Vec<ListedExpectation<'_>> {
        let written = brain.written();
        let own = written.own_expectations();
        let mut sound = brain.definition().expectations.iter();
        let mut listed = Vec::new();
        let all = written.expectations();
        for items in all.chunk_by(|a, b| a.place.source == b.place.source) {
            let source = written.sources.get(items[0].place);
            let text = source.map_or("", |source| &source.text);
            let mut line = 1;
            let mut counted = 0;
            for (item, number) in items.iter().zip(1..) {
                let start = item.place.span().start;
                line += text.get(counted..start).unwrap_or("").matches('\n').count();
                counted = start;
                let place = listed.len();
                let number = number + written.inheritance.waived_before(item.place);
                listed.push(ListedExpectation {
                    name: inherit::name(item)
                        .map_or(format!("expectation {number}"), str::to_owned),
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
}

fn find_in_table(table: &Table, sought: Place) -> Option<Vec<String>> {
    let mut entries = table.0.iter();
    entries.find_map(|entry| find(&entry.key, entry.place, &entry.item, sought))
}

/// The path from a key to the start of `sought`, if that lies in the key or in its value.
fn find(key: &str, key_place: Place, item: &Item, sought: Place) -> Option<Vec<String>> {
    let deeper = match &item.value {
        Value::Table(table) => find_in_table(table, sought),
        Value::List(items) => (items.iter().enumerate())
            .find_map(|(number, item)| find(&number.to_string(), item.place, item, sought)),
        _ => None,
    };
    let covers = |place: Place| {
        place.source == sought.source && (place.start..place.end).contains(&sought.start)
    };
    let is_here = deeper.is_some() || covers(key_place) || covers(item.place);
    is_here.then(|| [vec![key.into()], deeper.unwrap_or_default()].concat())
}
