//! `appetite import`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn import(_: &Arguments, _: &mut dyn std::io::Write) -> Result<(), crate::failure::Failure> {
    unimplemented!()
}
