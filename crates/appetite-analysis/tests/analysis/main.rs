//! The analyses, through the public API.

mod checking;
mod describing;
mod expecting;
mod generate;
mod jobs;
mod moments;
mod proving;
mod released;
mod rich_soundness;
#[path = "../../../appetite/tests/model/seeds.rs"]
mod seeds;
mod senses;
mod soundness;
mod values;
mod why_not;

use appetite::Brain;

#[track_caller]
fn brain(text: &str) -> Brain {
    Brain::parse(text).unwrap()
}
