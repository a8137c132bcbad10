//! The worlds that are built in.

use crate::setup::{Setup, SetupError};
use crate::simulation::Simulation;
use crate::{hide_and_seek, household, scenario, skirmish};
use appetite::Brain;

/// A world that is built in.
#[derive(Clone, Copy, Debug)]
pub struct Demo {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) files: &'static [(&'static str, &'static str)],
    pub(crate) start: fn(&Setup) -> Result<Simulation, SetupError>,
}

/// The names and texts of some files in one folder of `demos`.
macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/demos/", $folder, "/", $name)))),*]
    };
}
pub(crate) use files;

impl Demo {
    /// Every demo, the simplest first.
    pub const ALL: [Self; 8] = [
        scenario::VILLAGE,
        scenario::GATHERER,
        scenario::NEEDS,
        scenario::COLONY,
        scenario::STEALTH,
        household::DEMO,
        skirmish::DEMO,
        hide_and_seek::DEMO,
    ];

    /// The demo of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|demo| demo.name == name)
    }

    /// The name that `appetite run` takes.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// A description in one line.
    pub fn about(self) -> &'static str {
        self.about
    }

    /// The name and text of each file: first the scenario, if there is one, and then the brains.
    pub fn files(self) -> &'static [(&'static str, &'static str)] {
        self.files
    }

    /// One of the demo's brains, by the name of its file.
    ///
    /// # Panics
    ///
    /// If the demo has no such brain.
    pub fn brain(self, file: &str) -> Brain {
        let text = |file: &str| {
            let found = self.files.iter().find(|(name, _)| *name == file);
            found.map(|(_, text)| *text).ok_or("it is not built in")
        };
        let source = text(file).expect("a demo has this file");
        Brain::parse_with(file, source, text).expect("the built-in brains are tested")
    }

    /// Starts the demo's world.
    pub fn start(self, setup: &Setup) -> Result<Simulation, SetupError> {
        (self.start)(setup)
    }
}
