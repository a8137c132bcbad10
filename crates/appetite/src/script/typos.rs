//! Advice for a line that was typed by hand, or printed with a locale's commas.

use crate::file::syntax_errors::{CURLY_QUOTES, is_invisible};

pub(super) const EXAMPLE: &str =
    r#"a command is one JSON object on one line, such as {"do": "tick", "dt": 0.1}"#;

/// What to do about a line that stops being JSON at this byte.
pub(super) fn advice(line: &str, stop: usize) -> &'static str {
    let (before, rest) = line.split_at(line.floor_char_boundary(stop));
    let starts = |words: &[&str]| words.iter().any(|word| rest.starts_with(word));
    if starts(&["NaN", "Infinity"]) {
        r#"write it in quotes, as "nan", "inf" or "-inf""#
    } else if starts(&["True", "False", "TRUE", "FALSE"]) {
        "write `true` and `false` in lower case"
    } else if starts(&["#", "//"]) {
        "a comment has a line to itself, which starts with `#`"
    } else if starts(&["```"]) {
        "this is a Markdown code fence, so remove the line"
    } else if rest.starts_with(is_invisible) {
        "this is a no-break or invisible space, so type the spaces on this line again"
    } else if before.ends_with('\\') {
        "write paths with `/`, and any other backslash twice"
    } else if (before.strip_suffix(',')).is_some_and(|before| is_between_digits(before, rest)) {
        "write decimals with a point, as in 0.5, not with a comma"
    } else if rest.starts_with('.') {
        "write a digit before the point, as in 0.5"
    } else if rest.starts_with('\'') || line.contains(CURLY_QUOTES) {
        r#"put text in straight double quotes: ""#
    } else {
        EXAMPLE
    }
}

/// Whether `at` is written like `[4, 1,5]`, which is sound JSON for quite another position.
pub(super) fn has_decimal_comma_in_position(line: &str, key: &str) -> bool {
    let key = format!("\"{key}\"");
    let mut lists = line.split(&key).skip(1).filter_map(|rest| {
        let list = rest.trim_start_matches([' ', ':']).strip_prefix('[')?;
        list.split(']').next()
    });
    lists.any(|list| {
        let mut commas = list.match_indices(',');
        list.contains(", ")
            && !list.contains('.')
            && commas.any(|(at, _)| is_between_digits(&list[..at], &list[at + 1..]))
    })
}

fn is_between_digits(before: &str, after: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    before.ends_with(is_digit) && after.starts_with(is_digit)
}
