//! Two teams of shooters among walls.

use crate::demo::{Demo, files};

pub(crate) const DEMO: Demo = Demo {
    name: "skirmish",
    about: "Two teams of shooters flank, take cover and fetch ammunition",
    files: files!("skirmish": "soldier.toml", "brave.toml", "coward.toml"),
    start: |_| unimplemented!(),
};
