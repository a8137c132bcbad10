//! Finds the name that a designer probably meant.

/// Longer names get no suggestion, since comparing two names costs the product of their lengths.
const LONGEST: usize = 64;

/// The known name that is nearest to `word`, if any is near. Case counts for nothing.
pub fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = (word.chars().count() + 1) / 3;
    known
        .filter(|name| name.len() <= LONGEST)
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
        .filter(|(edits, _)| *edits <= allowed)
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, name)| name)
}

/// The first few names, for when none is near.
pub fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let mut shown: Vec<_> = names.by_ref().take(24).map(quoted).collect();
    shown.extend(names.next().map(|_| "…".to_owned()));
    shown.join(", ")
}

/// A name as a message shows it.
pub fn quoted(name: &str) -> String {
    match name.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}…`", &name[..end]),
        None => format!("`{name}`"),
    }
}
