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
    /// All of them, the simplest first.
    pub const ALL: [Self; 6] = [
        scenario::VILLAGE,
        scenario::GATHERER,
        scenario::NEEDS,
        household::DEMO,
        skirmish::DEMO,
        hide_and_seek::DEMO,
    ];

    /// The one of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|demo| demo.name == name)
    }

    /// What `appetite run` calls it.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What goes on there, in a line.
    pub fn about(self) -> &'static str {
        self.about
    }

    /// The name and text of each of its files: first its scenario, if it has one, and then its brains.
    pub fn files(self) -> &'static [(&'static str, &'static str)] {
        self.files
    }

    /// One of its brains, by the name of its file.
    ///
    /// # Panics
    ///
    /// If it has no brain of that name.
    pub fn brain(self, file: &str) -> Brain {
        let text = |file: &str| {
            let found = self.files.iter().find(|(name, _)| *name == file);
            found.map(|(_, text)| *text).ok_or("it is not built in")
        };
        let source = text(file).expect("a demo has this file");
        Brain::parse_with(file, source, text).expect("the built-in brains are tested")
    }

    /// Its world at the first moment.
    pub fn start(self, setup: &Setup) -> Result<Simulation, SetupError> {
        (self.start)(setup)
    }
}
