//! Hiders and a seeker among walls.

use crate::demo::{Demo, files};

pub(crate) const DEMO: Demo = Demo {
    name: "hide-and-seek",
    about: "Hiders slip from spot to spot, and a seeker hunts them",
    files: files!("hide-and-seek": "hider.toml", "seeker.toml"),
    start: |_| unimplemented!(),
};
