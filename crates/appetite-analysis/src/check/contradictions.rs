//! Warns of expectations that cannot all hold.

use super::Checker;
use crate::contradiction::{EFFORT_IN_ALL, search};
use crate::prover::Effort;
use appetite::internals::Written;

pub(super) fn check(checker: &mut Checker) {
    let mut effort = Effort(EFFORT_IN_ALL);
    let own = Written::of(checker.brain).own_expectations();
    for found in search(checker.brain, &mut effort) {
        // The one that was written last is the likeliest to be at fault.
        let places = found.expectations.iter().copied();
        let place = places.max_by_key(|&place| (place < own, place));
        let help = match found.case.flags().join(" ") {
            flags if flags.is_empty() => "narrow a `given`, or let one allow more".into(),
            flags => format!("narrow a `given`, or let one allow more. They meet at `{flags}`"),
        };
        let path = ["expect", &place.unwrap_or_default().to_string()];
        checker.warn("contradiction", &path, &found.message, &help);
    }
    checker.checkup.complete &= effort.0 > 0;
}
