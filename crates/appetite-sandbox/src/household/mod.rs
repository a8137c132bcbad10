//! People who share a house.

use crate::demo::{Demo, files};

pub(crate) const DEMO: Demo = Demo {
    name: "household",
    about: "People share a house, and use whatever its furniture offers",
    files: files!("household": "household.toml"),
    start: |_| unimplemented!(),
};
