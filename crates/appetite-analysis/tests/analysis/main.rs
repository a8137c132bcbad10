//! The analyses, through the public API.

mod checking;
mod generate;
mod proving;
mod soundness;
mod why_not;

use appetite::Brain;

#[track_caller]
fn brain(text: &str) -> Brain {
    Brain::parse(text).unwrap()
}
