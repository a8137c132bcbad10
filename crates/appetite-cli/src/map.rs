//! `appetite map`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn map(_: &Arguments, _: &mut dyn std::io::Write) -> Result<(), crate::failure::Failure> {
    unimplemented!()
}
