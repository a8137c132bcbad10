//! The analyses, through the public API.

mod checking;
mod generate;
mod jobs;
mod proving;
mod senses;
mod soundness;
mod values;
mod why_not;

use appetite::Brain;

#[track_caller]
fn brain(text: &str) -> Brain {
    Brain::parse(text).unwrap()
}
