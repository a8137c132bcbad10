//! The demos that are scenario files.

use super::{Scenario, read};
use crate::demo::{Demo, files};

pub(crate) const VILLAGE: Demo = Demo {
    name: "village",
    about: "Villagers work, eat, sleep, and run from a roaming threat",
    files: files!("village": "scenario.toml", "villager.toml", "grazer.toml", "feaster.toml"),
    start: |setup| built_in(VILLAGE).start(setup),
};

pub(crate) const GATHERER: Demo = Demo {
    name: "gatherer",
    about: "Gatherers haul wood between four buildings",
    files: files!("gatherer": "scenario.toml", "gatherer.toml", "plain.toml"),
    start: |setup| built_in(GATHERER).start(setup),
};

pub(crate) const NEEDS: Demo = Demo {
    name: "needs",
    about: "The lowest of four needs wins, if any is low enough",
    files: files!("needs": "scenario.toml", "needs.toml"),
    start: |setup| built_in(NEEDS).start(setup),
};

pub(crate) const COLONY: Demo = Demo {
    name: "colony",
    about: "200 colonists haul, craft, lift in pairs, chat, and obey orders",
    files: files!("colony": "scenario.toml", "colonist.toml"),
    start: |setup| built_in(COLONY).start(setup),
};

pub(crate) const STEALTH: Demo = Demo {
    name: "stealth",
    about: "Guards patrol, listen, shout and search, and a thief takes cover",
    files: files!("stealth": "scenario.toml", "guard.toml", "thief.toml"),
    start: |setup| built_in(STEALTH).start(setup),
};

impl Demo {
    /// The demo's scenario. `None` for a world that is written in code.
    pub fn scenario(self) -> Option<Scenario> {
        (self.files[0].0 == "scenario.toml").then(|| built_in(self))
    }
}

/// A demo's first file is its scenario.
fn built_in(demo: Demo) -> Scenario {
    let (name, text) = demo.files[0];
    let plan = read::FORMAT.parse(name, text, |root, report| {
        read::plan(root, report, demo.name, &|file| Ok(demo.brain(file)))
    });
    Scenario(plan.expect("the built-in scenarios are tested").into())
}
