//! Everything that is open, and which of the workspace's brains replaces which brain of the run.

use crate::run::{Command, Run};
use crate::scene::Decision;
use crate::source::Source;
use crate::task::Workers;
use crate::workspace::{Diagnostic, Workspace};
use appetite::Brain;
use appetite_sandbox::{Demo, Scenario, Setup};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Default)]
pub struct Session {
    pub workspace: Workspace,
    /// The brain that is being edited.
    pub draft: Option<usize>,
    pub run: Option<Run>,
    /// Why the world would not start, or not start again.
    pub failure: Vec<Diagnostic>,
    pub seed: u64,
    /// Overrides the world's usual number of agents.
    pub agents: Option<u64>,
    /// Counts the worlds and recordings that were opened.
    pub openings: u64,
    /// Whether a brain's file has been opened since the interface last took note.
    pub has_new_brain: bool,
    world: Option<World>,
    roles: Vec<Role>,
    /// The sum of the versions of the world's files when they were last read.
    versions: u64,
}

enum World {
    Demo(Demo),
    /// A scenario file, and its last version that had no errors.
    File(PathBuf, Option<Scenario>),
}

/// One of the run's brains, and the draft that takes its place.
struct Role {
    /// The run's brain, with no edits.
    own: Brain,
    draft: usize,
    /// The draft's revision, and its brain renamed to match `own`.
    edited: Option<(u64, Brain)>,
}

impl Session {
    pub fn open(&mut self, source: Source) {
        (self.world, self.run) = match source {
            Source::Brain(path) => return self.open_brain(&path),
            Source::Demo(demo) => (Some(World::Demo(demo)), None),
            Source::Scenario(path) => (Some(World::File(path, None)), None),
            Source::Recording(path) => (None, Some(Run::of_recording(&path))),
        };
        self.agents = None;
        self.draft = None;
        self.openings += 1;
        self.roles.clear();
        self.failure.clear();
        self.workspace.watched.clear();
        self.workspace.unlist_unedited();
        if let Some(World::Demo(demo)) = self.world {
            // A brain is read as it is listed, so every file that it may include is opened first.
            for (name, text) in demo.files() {
                self.open_demo_file(demo, name, text);
            }
            for (name, text) in demo.files().iter().filter(|it| it.0 != "scenario.toml") {
                let document = self.open_demo_file(demo, name, text);
                self.workspace.list(document);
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
            .filter_map(|role| Some(role.edited.as_ref()?.1.clone()));
        let edited = Setup {
            brains: brains.collect(),
            ..plain.clone()
        };
        let swap = |own: Brain| {
            let namesake = edited.brains.iter().find(|it| it.name() == own.name());
            namesake.cloned().unwrap_or(own)
        };
        // A world that refuses the edited brains starts with its own, and reloads the edited ones later.
        let started = match &self.world {
            Some(World::Demo(demo)) => demo.start(&edited).or_else(|_| demo.start(&plain)),
            Some(World::File(path, Some(scenario))) => Scenario::load_with(path, &swap)
                .as_ref()
                .unwrap_or(scenario)
                .start(&plain),
            _ => return,
        };
        self.failure
            .retain(|diagnostic| !diagnostic.place.is_empty());
        let simulation = match started {
            Ok(simulation) => simulation,
            Err(error) => return self.failure.push(Diagnostic::plain(error.to_string())),
        };
        let old_roles = std::mem::take(&mut self.roles);
        for brain in simulation.crowd().brains() {
            let old = old_roles.iter().find(|role| role.is_for(brain.name()));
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
            .all(|role| self.workspace.document_of(role.draft).is_on_disk);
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
        should_poll: bool,
        wants_past: Option<bool>,
    ) {
        if should_poll {
            self.workspace.poll();
            if self.versions != self.world_versions() && self.read_scenario() {
                self.restart();
            }
        }
        self.assign_recorded_brains();
        let Some(run) = &mut self.run else {
            return;
        };
        for role in &mut self.roles {
            if let Some(brain) = role.refresh(&self.workspace)
                && let Some(live) = &mut run.live
            {
                live.send(Command::Reload(brain));
            }
        }
        run.update(workers, dt, should_poll);
        // A mere copy of a recorded brain is no edit, even of an earlier version in the recording.
        let is_live = run.live.is_some();
        let edited = self.roles.iter().filter(|role| {
            let document = self.workspace.document_of(role.draft);
            is_live || document.is_on_disk || document.is_unsaved()
        });
        let edited = edited.filter_map(|role| role.edited.as_ref());
        run.show(workers, wants_past, || {
            edited.map(|(_, brain)| brain.clone()).collect()
        });
    }

    /// The draft that replaces the run's brain of this name.
    pub fn draft_for(&self, name: &str) -> Option<usize> {
        let role = self.roles.iter().find(|role| role.is_for(name));
        role.map(|role| role.draft)
    }

    /// The selected agent, if this draft is its brain.
    pub fn decision_with(&self, draft: usize) -> Option<&Decision> {
        let decision = self.run.as_ref()?.decision();
        decision.filter(|decision| self.draft_for(decision.brain.name()) == Some(draft))
    }

    /// Each brain whose actions may be on screen.
    pub fn brains(&self) -> Vec<Brain> {
        let recorded = self.run.iter().flat_map(|run| run.history.index.lock().brains.clone());
        let drafts = self.roles.iter().map(|role| role.draft).chain(self.draft);
        let edited = drafts.filter_map(|draft| self.workspace.drafts[draft].brain.clone());
        recorded.chain(edited).collect()
    }

    /// The name of a brain that the edited draft could replace, if the draft has no role yet.
    pub fn role_for_draft(&self) -> Option<&str> {
        if self.roles.iter().any(|role| Some(role.draft) == self.draft) {
            return None;
        }
        let selected = self.run.as_ref()?.decision().map(|it| &it.brain);
        Some(selected.or(self.roles.first().map(|it| &it.own))?.name())
    }

    /// Replaces the run's brain of this name with the edited draft.
    pub fn assign(&mut self, name: &str) {
        let role = self.roles.iter_mut().find(|role| role.is_for(name));
        if let Some((role, draft)) = role.zip(self.draft) {
            (role.draft, role.edited) = (draft, None);
        }
    }

    fn open_brain(&mut self, path: &Path) {
        self.has_new_brain = true;
        let document = self.workspace.open(path);
        let draft = *self.draft.insert(self.workspace.list(document));
        if let Some(brain) = self.workspace.drafts[draft].brain.clone() {
            self.assign(brain.name());
        }
    }

    /// Says whether there is a scenario file, and it could be read.
    fn read_scenario(&mut self) -> bool {
        let Some(World::File(path, scenario)) = &mut self.world else {
            return false;
        };
        self.workspace.watched = vec![self.workspace.open(path)];
        self.failure.clear();
        match Scenario::load(&*path) {
            Ok(read) => *scenario = Some(read),
            Err(error) => {
                self.failure = Diagnostic::errors(&error, None);
                // The fault may lie in a brain, which can be mended here.
                for file in error.files().iter().filter(|file| *file != path) {
                    let document = self.workspace.open(file);
                    self.workspace.watched.push(document);
                    let draft = self.workspace.list(document);
                    self.draft.get_or_insert(draft);
                }
            }
        }
        self.versions = self.world_versions();
        self.failure.is_empty()
    }

    fn world_versions(&self) -> u64 {
        let watched = self.workspace.watched.iter();
        watched
            .map(|&document| self.workspace.documents[document].version)
            .sum()
    }

    fn draft_of(&mut self, brain: &Brain) -> usize {
        let file = &brain.files()[0];
        let document = match self.world {
            Some(World::Demo(demo)) => {
                let mut files = demo.files().iter();
                let found = files.find(|(name, _)| file == Path::new(name));
                let (name, text) = found.expect("a demo's brains are among its files");
                self.open_demo_file(demo, name, text)
            }
            _ => self.workspace.open(file),
        };
        self.workspace.list(document)
    }

    /// Gives each recorded brain a draft: an open file of the same name, or else a copy of the brain.
    fn assign_recorded_brains(&mut self) {
        let Some(run) = self.run.as_ref().filter(|run| run.live.is_none()) else {
            return;
        };
        let brains = run.history.index.lock().brains.clone();
        let folder = run.title.world.clone();
        for brain in brains {
            let copy = |workspace: &mut Workspace| {
                let stem = brain
                    .name()
                    .replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
                workspace.open_built_in(&format!("{folder}/{stem}.toml"), &brain.to_toml())
            };
            if let Some(role) = self.roles.iter_mut().find(|role| role.is_for(brain.name())) {
                if std::mem::replace(&mut role.own, brain.clone()) != brain
                    && !self.workspace.document_of(role.draft).is_on_disk
                {
                    copy(&mut self.workspace);
                }
                continue;
            }
            let file = self.workspace.drafts.iter().rposition(|draft| {
                let name = draft.brain.as_ref().map(Brain::name);
                self.workspace.documents[draft.document].is_on_disk && name == Some(brain.name())
            });
            let draft = file.unwrap_or_else(|| {
                let document = copy(&mut self.workspace);
                self.workspace.list(document)
            });
            self.add_role(&brain, draft);
        }
    }

    fn open_demo_file(&mut self, demo: Demo, name: &str, text: &str) -> usize {
        let path = format!("{}/{name}", demo.name());
        self.workspace.open_built_in(&path, text)
    }

    fn add_role(&mut self, brain: &Brain, draft: usize) {
        self.draft.get_or_insert(draft);
        self.roles.push(Role {
            own: brain.clone(),
            draft,
            edited: None,
        });
    }
}

impl Role {
    fn is_for(&self, name: &str) -> bool {
        self.own.name() == name
    }

    /// The draft's brain under the role's name, if the draft has changed since the last call.
    fn refresh(&mut self, workspace: &Workspace) -> Option<Brain> {
        let draft = &workspace.drafts[self.draft];
        if matches!(self.edited, Some((revision, _)) if revision == draft.revision) {
            return None;
        }
        let brain = draft.brain.as_ref()?.with_name(self.own.name()).ok()?;
        self.edited = Some((draft.revision, brain.clone()));
        Some(brain)
    }
}
