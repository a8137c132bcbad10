//! `appetite diff`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn diff(_: &Arguments, _: &mut dyn std::io::Write) -> Result<(), crate::failure::Failure> {
    unimplemented!()
}
