//! All that is open, and what joins it: which brain on the desk plays which part in the run.

use crate::desk::{Desk, Remark};
use crate::run::{Command, Run};
use crate::scene::Mind;
use crate::source::Source;
use crate::task::Workers;
use appetite::Brain;
use appetite_sandbox::{Demo, Scenario, Setup};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Default)]
pub struct Session {
    pub desk: Desk,
    /// The brain that is being edited.
    pub draft: Option<usize>,
    pub run: Option<Run>,
    /// Why the world would not start, or not start again.
    pub failure: Vec<Remark>,
    pub seed: u64,
    /// In the place of the world's usual number.
    pub agents: Option<u64>,
    /// Counts the worlds and recordings that were opened.
    pub openings: u64,
    /// Whether a brain's file has been opened since the interface last took note.
    pub has_new_brain: bool,
    world: Option<World>,
    roles: Vec<Role>,
    /// Of the world's files, when it was last read.
    versions: u64,
}

enum World {
    Demo(Demo),
    /// With the last of it that could be read.
    File(PathBuf, Option<Scenario>),
}

/// One of the run's brains, and the draft that takes its place.
struct Role {
    /// As the run has it, with no edits.
    own: Brain,
    draft: usize,
    /// That draft under this name, and its revision.
    cast: Option<(u64, Brain)>,
}

impl Session {
    pub fn open(&mut self, source: Source) {
        let (world, run) = match source {
            Source::Brain(path) => return self.open_brain(&path),
            Source::Demo(demo) => (Some(World::Demo(demo)), None),
            Source::Scenario(path) => (Some(World::File(path, None)), None),
            Source::Recording(path) => (None, Some(Run::of_recording(&path))),
        };
        (self.world, self.run, self.agents, self.draft) = (world, run, None, None);
        self.openings += 1;
        self.roles.clear();
        self.failure.clear();
        self.desk.watched.clear();
        self.desk.tidy();
        if let Some(World::Demo(demo)) = self.world {
            let files = demo.files().iter();
            let sheets = files.map(|(name, text)| {
                (
                    name,
                    self.desk
                        .open_built_in(&format!("{}/{name}", demo.name()), text),
                )
            });
            for (name, sheet) in Vec::from_iter(sheets) {
                if *name != "scenario.toml" {
                    self.desk.list(sheet);
                }
            }
        }
        self.read_scenario();
        self.restart();
    }

    /// Starts the world anew, with the edited brains.
    pub fn restart(&mut self) {
        let plain = Setup {
            agents: self.agents,
            ..Setup::seeded(self.seed)
        };
        let brains = self
            .roles
            .iter()
            .filter_map(|role| Some(role.cast.as_ref()?.1.clone()));
        let edited = Setup {
            brains: brains.collect(),
            ..plain.clone()
        };
        let swap = |own: Brain| {
            edited
                .brains
                .iter()
                .find(|it| it.name() == own.name())
                .cloned()
                .unwrap_or(own)
        };
        // If a world will not start with the edited brains, it starts with its own and is given them after.
        let started = match &self.world {
            Some(World::Demo(demo)) => demo.start(&edited).or_else(|_| demo.start(&plain)),
            Some(World::File(path, Some(scenario))) => Scenario::load_with(path, &swap)
                .as_ref()
                .unwrap_or(scenario)
                .start(&plain),
            _ => return,
        };
        self.failure.retain(|remark| !remark.place.is_empty());
        let simulation = match started {
            Ok(simulation) => simulation,
            Err(error) => return self.failure.push(Remark::plain(error.to_string())),
        };
        let old_roles = std::mem::take(&mut self.roles);
        for brain in simulation.crowd().brains() {
            let old = old_roles
                .iter()
                .find(|role| role.own.name() == brain.name());
            let draft = old.map_or_else(|| self.draft_of(brain), |role| role.draft);
            self.add_role(brain, draft);
        }
        let mut run = Run::of_world(simulation);
        if let Some(old) = self.run.take() {
            (run.is_playing, run.speed) = (old.is_playing, old.speed);
        }
        self.run = Some(run);
    }

    /// If the demo that is running has been saved to this folder, its scenario there takes over.
    pub fn follow_saved_demo(&mut self, folder: &Path) {
        let path = folder.join("scenario.toml");
        let is_saved = self
            .roles
            .iter()
            .all(|role| self.desk.sheet_of(role.draft).is_on_disk);
        let has_scenario = |demo: Demo| demo.files()[0].0 == "scenario.toml";
        if matches!(self.world, Some(World::Demo(demo)) if has_scenario(demo))
            && is_saved
            && path.exists()
        {
            self.world = Some(World::File(path, None));
            self.read_scenario();
        }
    }

    pub fn has_world(&self) -> bool {
        self.world.is_some()
    }

    /// Lets one frame pass.
    pub fn update(
        &mut self,
        workers: &Workers,
        dt: Duration,
        is_time_to_look: bool,
        wants_past: Option<bool>,
    ) {
        if is_time_to_look {
            self.desk.look();
            if self.versions != self.world_versions() && self.read_scenario() {
                self.restart();
            }
        }
        self.meet_recorded_brains();
        let Some(run) = &mut self.run else {
            return;
        };
        for role in &mut self.roles {
            if let Some(brain) = role.recast(&self.desk)
                && let Some(live) = &mut run.live
            {
                live.send(Command::Reload(brain));
            }
        }
        run.update(workers, dt, is_time_to_look);
        // A mere copy of a recorded brain is no edit, even of an earlier version in the recording.
        let is_live = run.live.is_some();
        let casts = self.roles.iter().filter(|role| {
            let sheet = self.desk.sheet_of(role.draft);
            is_live || sheet.is_on_disk || sheet.is_unsaved()
        });
        let casts = casts.filter_map(|role| role.cast.as_ref());
        run.show(workers, wants_past, || {
            casts.map(|(_, brain)| brain.clone()).collect()
        });
    }

    /// The draft that plays the brain of this name.
    pub fn draft_playing(&self, name: &str) -> Option<usize> {
        let role = self.roles.iter().find(|role| role.own.name() == name);
        role.map(|role| role.draft)
    }

    /// The selected agent, if this draft is its brain.
    pub fn mind_with(&self, draft: usize) -> Option<&Mind> {
        let mind = self.run.as_ref()?.mind();
        mind.filter(|mind| self.draft_playing(mind.brain.name()) == Some(draft))
    }

    /// The brains whose actions may be on show.
    pub fn each_brain(&self, mut visit: impl FnMut(&Brain)) {
        if let Some(run) = &self.run {
            run.history.index.lock().brains.iter().for_each(&mut visit);
        }
        let drafts = self.roles.iter().map(|role| role.draft).chain(self.draft);
        drafts
            .filter_map(|draft| self.desk.drafts[draft].brain.as_ref())
            .for_each(visit);
    }

    /// The name of the brain that the edited one could take over from, if it has no part yet.
    pub fn part_for_draft(&self) -> Option<&str> {
        if self.roles.iter().any(|role| Some(role.draft) == self.draft) {
            return None;
        }
        let selected = self.run.as_ref()?.mind().map(|mind| mind.brain.name());
        selected.or(self.roles.first().map(|role| role.own.name()))
    }

    /// Has the edited brain take over from the one of this name.
    pub fn cast(&mut self, name: &str) {
        let role = self.roles.iter_mut().find(|role| role.own.name() == name);
        if let Some((role, draft)) = role.zip(self.draft) {
            (role.draft, role.cast) = (draft, None);
        }
    }

    fn open_brain(&mut self, path: &Path) {
        self.has_new_brain = true;
        let sheet = self.desk.open(path);
        let draft = *self.draft.insert(self.desk.list(sheet));
        if let Some(brain) = self.desk.drafts[draft].brain.clone() {
            self.cast(brain.name());
        }
    }

    /// Says whether there is a scenario file, and it could be read.
    fn read_scenario(&mut self) -> bool {
        let Some(World::File(path, scenario)) = &mut self.world else {
            return false;
        };
        self.desk.watched = vec![self.desk.open(path)];
        self.failure.clear();
        match Scenario::load(&*path) {
            Ok(read) => *scenario = Some(read),
            Err(error) => {
                self.failure = Remark::errors(&error, None);
                // The fault may lie in a brain, which can be mended here.
                for file in error.files().iter().filter(|file| *file != path) {
                    let sheet = self.desk.open(file);
                    self.desk.watched.push(sheet);
                    let draft = self.desk.list(sheet);
                    self.draft.get_or_insert(draft);
                }
            }
        }
        self.versions = self.world_versions();
        self.failure.is_empty()
    }

    fn world_versions(&self) -> u64 {
        let watched = self.desk.watched.iter();
        watched.map(|&sheet| self.desk.sheets[sheet].version).sum()
    }

    fn draft_of(&mut self, brain: &Brain) -> usize {
        let file = &brain.files()[0];
        let sheet = match self.world {
            Some(World::Demo(demo)) => {
                let (name, text) = (demo
                    .files()
                    .iter()
                    .find(|(name, _)| file == Path::new(name)))
                .expect("a demo's brains are among its files");
                self.desk
                    .open_built_in(&format!("{}/{name}", demo.name()), text)
            }
            _ => self.desk.open(file),
        };
        self.desk.list(sheet)
    }

    /// A recorded brain is played by an open file of its name, or failing that by a copy of itself.
    fn meet_recorded_brains(&mut self) {
        let Some(run) = self.run.as_ref().filter(|run| run.live.is_none()) else {
            return;
        };
        let brains = run.history.index.lock().brains.clone();
        let folder = run.title.world.clone();
        for brain in brains {
            let copy = |desk: &mut Desk| {
                let stem = brain
                    .name()
                    .replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
                desk.open_built_in(&format!("{folder}/{stem}.toml"), &brain.to_toml())
            };
            if let Some(role) = self
                .roles
                .iter_mut()
                .find(|role| role.own.name() == brain.name())
            {
                if std::mem::replace(&mut role.own, brain.clone()) != brain
                    && !self.desk.sheet_of(role.draft).is_on_disk
                {
                    copy(&mut self.desk);
                }
                continue;
            }
            let file = self.desk.drafts.iter().rposition(|draft| {
                self.desk.sheets[draft.sheet].is_on_disk
                    && draft
                        .brain
                        .as_ref()
                        .is_some_and(|own| own.name() == brain.name())
            });
            let draft = file.unwrap_or_else(|| {
                let sheet = copy(&mut self.desk);
                self.desk.list(sheet)
            });
            self.add_role(&brain, draft);
        }
    }

    fn add_role(&mut self, brain: &Brain, draft: usize) {
        self.draft.get_or_insert(draft);
        self.roles.push(Role {
            own: brain.clone(),
            draft,
            cast: None,
        });
    }
}

impl Role {
    /// Its draft's brain under its name, once for each change.
    fn recast(&mut self, desk: &Desk) -> Option<Brain> {
        let draft = &desk.drafts[self.draft];
        if self
            .cast
            .as_ref()
            .is_some_and(|(revision, _)| *revision == draft.revision)
        {
            return None;
        }
        let brain = draft.brain.as_ref()?.with_name(self.own.name()).ok()?;
        self.cast = Some((draft.revision, brain.clone()));
        Some(brain)
    }
}
