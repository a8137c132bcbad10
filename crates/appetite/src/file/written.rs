//! A brain as it is written, whether or not it makes sense: what an editor shows.

use super::tree::{Item, Place, Value};
use super::{BrainError, Document, Mistake};
use crate::Brain;

/// The keys of a file and its includes, merged but not checked.
///
/// A path is a list of keys. An item of a list goes by its number, from 0.
#[derive(Clone)]
pub struct Written(Document);

impl Written {
    /// Reads as `Brain::parse_with` does. It fails only if some file is unreadable or is not TOML.
    pub fn parse(
        path: &str,
        text: &str,
        mut resolve: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, BrainError> {
        Document::unpack(path, text.as_bytes(), &mut resolve).map(Self)
    }

    pub fn check(&self) -> Result<Brain, BrainError> {
        Brain::new(self.0.clone())
    }

    pub fn get(&self, path: &[impl AsRef<str>]) -> Option<&Value> {
        Some(&self.0.walk(path).nth(path.len().checked_sub(1)?)?.1.value)
    }

    /// The included file that a value comes from, or that a merged table begins in. `None` for the brain's own.
    pub fn inherited_from(&self, path: &[impl AsRef<str>]) -> Option<&str> {
        let (place, _) = self.0.walk(path).nth(path.len().checked_sub(1)?)?;
        let source = place.source.filter(|&source| source != 0)?;
        Some(&self.0.sources.texts[source as usize].name)
    }

    /// How many items at the start of `expect` are the brain's own. The rest are inherited.
    pub fn own_expectations(&self) -> usize {
        self.0.own_expectations()
    }

    /// The path of the key that a mistake or a warning points at. Empty if it points at none.
    pub fn path_of(&self, mistake: &Mistake) -> Vec<String> {
        let mut path = Vec::new();
        if let Some(position) = self.position(mistake) {
            let entries = self.0.root.0.iter();
            let mut children = entries.map(|entry| (entry.key.clone(), entry.place, &entry.item));
            children.any(|child| find(child, position, &mut path));
        }
        path.reverse();
        path
    }

    fn position(&self, mistake: &Mistake) -> Option<Place> {
        let mut sources = (0..).zip(&self.0.sources.texts);
        let (number, source) = sources.find(|(_, source)| source.name == mistake.file())?;
        let lines = source.text.split_inclusive('\n').take(mistake.line()? - 1);
        let line_start: usize = lines.map(str::len).sum();
        let before = source.text[line_start..].chars();
        let before = before.take(mistake.column()? - 1).map(char::len_utf8);
        let start = line_start + before.sum::<usize>();
        Some(Place::new(number, start..start))
    }
}

/// Whether a position lies in a key or its value. If so, this adds the keys that lead there, innermost first.
fn find(
    (key, place, item): (String, Place, &Item),
    position: Place,
    path: &mut Vec<String>,
) -> bool {
    let is_deeper = match &item.value {
        Value::Table(table) => (table.0.iter()).any(|entry| {
            find(
                (entry.key.clone(), entry.place, &entry.item),
                position,
                path,
            )
        }),
        Value::List(items) => (items.iter().enumerate())
            .any(|(number, item)| find((number.to_string(), item.place, item), position, path)),
        _ => false,
    };
    let covers = |place: Place| {
        place.source == position.source && place.span().contains(&position.span().start)
    };
    let is_here = is_deeper || covers(place) || covers(item.place);
    path.extend(is_here.then_some(key));
    is_here
}
